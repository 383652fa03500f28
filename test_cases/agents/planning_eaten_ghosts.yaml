kind: agent
agent: planning
hint: >
  Two states differ if a ghost has been eaten in only one of them. If your closed set holds
  only parts of states, put whole states in it.
hint_for: [not_optimal]
layout: |
  %%%%%%%%%%
  %.GGo PG.%
  %%%%%%%%%%
ghosts: still
