kind: beam
function: local_beam_search
hint: >
  The first pool has only one state, so the beam has only one too. But k is still 2 in the
  next round.
hint_for: [beam_size]
values: [3, 1, 2]
starts: [0, 2]
rounds: 2
