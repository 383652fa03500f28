kind: beam
function: local_beam_search
hint: >
  State 2 neighbours both states of the beam, and is still in the pool only once.
values: [4, 1, 9, 2, 3]
starts: [1, 3]
rounds: 2
