kind: annealing
hint: >
  T is very small. A move uphill is still always taken, and a move downhill is never
  taken.
hint_for: [impossible_move, refused_move]
values: [0, 1]
starts: [0]
temperatures: [0.001, 0.001]
