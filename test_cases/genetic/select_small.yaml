kind: genetic
function: select
hint: >
  A board's chance is its fitness divided by the total, even for small numbers. At 0 it is
  never drawn.
boards: [24748552, 32752411, 24415124, 32543213]
fitnesses: [0, 1, 4, 2]
trials: 2000
