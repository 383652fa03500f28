kind: corners_problem
hint: >
  The shortest tour passes through one corner twice. A visited corner is still an open
  cell.
hint_for: [corner_closed]
layout: |
  %%%%%%%
  %.P  .%
  %.%  .%
  %%%%%%%
