kind: beam
function: local_beam_search
hint: >
  Both of the best neighbours belong to the same state. The other state leaves nothing
  behind.
values: [1, 2, 3, 0, 8, 5, 9]
starts: [1, 5]
