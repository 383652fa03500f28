kind: beam
function: local_beam_search
hint: >
  The old beam does not compete with its neighbours, and the search runs all its rounds.
values: [1, 9, 2, 3, 8, 4]
starts: [1, 4]
rounds: 3
