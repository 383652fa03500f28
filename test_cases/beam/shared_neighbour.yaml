kind: beam
function: local_beam_search
hint: >
  State 2 is a neighbour of both 1 and 3, but it is in the pool only once. A set removes
  such repeats.
hint_for: [duplicate]
values: [4, 1, 9, 2, 3]
starts: [1, 3]
rounds: 2
