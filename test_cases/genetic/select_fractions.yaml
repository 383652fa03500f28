kind: genetic
function: select
hint: >
  A fitness need not be a whole number. Do not round it, or the total.
boards: [24748552, 32752411, 24415124]
fitnesses: [0.125, 0.75, 1.125]
trials: 800
