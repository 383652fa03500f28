kind: genetic
function: genetic_algorithm
hint: >
  Draw two parents by fitness and a cut from 1 to 7 for every crossing, and always cross
  them. No parent goes on as it is.
boards: [13572468, 24683571, 35714682, 46825713, 57136824, 68247135, 71358246, 82461357]
trials: 400
