kind: agent
agent: planning
hint: >
  Pacman wins when the dots are gone, and he may leave capsules. If you use a heuristic, it
  must not count them.
hint_for: [not_optimal]
layout: |
  %%%%%%%
  % G.Po%
  %%G%o.%
  %%%%%%%
ghosts: still
