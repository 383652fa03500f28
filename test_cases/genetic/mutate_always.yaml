kind: genetic
function: mutate
hint: >
  At a rate of 1 every column gets a random row, by a draw of its own. Can your draw give
  both 1 and 8, and the same row twice?
boards: [24752411]
rate: 1
trials: 600
