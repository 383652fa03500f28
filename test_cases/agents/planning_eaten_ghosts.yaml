kind: agent
agent: planning
hint: >
  Two states differ if a ghost has been eaten in only one of them. Put whole states in the
  closed set.
layout: |
  %%%%%%%%%%
  %.GGo PG.%
  %%%%%%%%%%
ghosts: still
