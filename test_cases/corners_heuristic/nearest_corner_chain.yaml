kind: heuristic
problem: corners
layout: |
  %%%%
  %..%
  % P%
  %..%
  %%%%
