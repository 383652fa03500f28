kind: genetic
function: genetic_algorithm
hint: >
  Each cut from 1 to 7 has the same chance. A cut of 0 or 8 would only copy one parent, and
  `randint(a, b)` can give b too.
hint_for: [cut_rate]
boards: [15863724, 84136275]
trials: 5000
