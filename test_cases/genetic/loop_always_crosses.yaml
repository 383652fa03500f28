kind: genetic
function: genetic_algorithm
hint: >
  Every child comes from a crossover, with a cut from 1 to 7. A cut of 0 or 8 would only
  copy a parent.
hint_for: [cut_rate]
boards: [13572468, 24683571, 35714682, 46825713, 57136824, 68247135, 71358246, 82461357]
trials: 400
