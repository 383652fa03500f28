kind: genetic
function: genetic_algorithm
hint: >
  Each cut from 1 to 7 has the same chance. The two parents are drawn separately, so here
  they are the same board half of the time.
hint_for: [cut_rate]
boards: [15863724, 84136275]
trials: 5000
