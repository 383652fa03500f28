kind: beam
function: local_beam_search
hint: >
  The pool holds states 0, 2, 4 and 6. The best two are 4 and 6, and both are neighbours
  of state 5.
hint_for: [not_best, separate_climbs]
values: [1, 2, 3, 0, 8, 5, 9]
starts: [1, 5]
