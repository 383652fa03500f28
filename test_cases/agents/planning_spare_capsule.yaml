kind: agent
agent: planning
hint: >
  Pacman wins when the dots are gone, and may leave capsules. A heuristic must not count
  them, or overestimate in any other way.
layout: |
  %%%%%%%
  % G.Po%
  %%G%o.%
  %%%%%%%
ghosts: still
