kind: genetic
function: fitness
hint: >
  Count each pair once. Two queens share a diagonal when their rows differ by as much as
  their columns.
boards: [24748552, 32752411, 24415124, 32543213, 15863724, 11111111]
