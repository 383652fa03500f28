kind: genetic
function: select
hint: >
  The four fitnesses add up to 78, so the boards are drawn 31, 29, 26 and 14% of the time.
hint_for: [rate, uniform_selection, always_fittest]
boards: [24748552, 32752411, 24415124, 32543213]
fitnesses: [24, 23, 20, 11]
trials: 4000
