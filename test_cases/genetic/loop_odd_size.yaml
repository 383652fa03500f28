kind: genetic
function: genetic_algorithm
hint: >
  The size is odd. If one child is too many, drop it without looking at its fitness or its
  rows. The others are bred as usual.
boards: [11111112, 21111111, 11111112]
trials: 300
