kind: beam
function: local_beam_search
hint: >
  The first pool has only one state, but k is still 2 in the next round.
values: [3, 1, 2]
starts: [0, 2]
rounds: 2
