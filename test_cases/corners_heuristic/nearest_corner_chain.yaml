kind: heuristic
problem: corners
hint: >
  Going to the nearest corner each time is one route, and another order may be shorter.
layout: |
  %%%%
  %..%
  % P%
  %..%
  %%%%
