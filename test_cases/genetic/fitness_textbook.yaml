kind: genetic
function: fitness
hint: >
  Look at each of the 28 pairs once. Two queens share a diagonal if their rows differ by
  as much as their columns.
hint_for: [fitness]
boards: [24748552, 32752411, 24415124, 32543213, 15863724, 11111111]
