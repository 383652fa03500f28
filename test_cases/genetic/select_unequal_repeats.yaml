kind: genetic
function: select
hint: >
  Each board has two entries, with different fitnesses. Go by an entry's place in the
  list, and do not look its board up.
boards: [24748552, 24748552, 32752411, 32752411]
fitnesses: [1, 7, 2, 0]
trials: 300
