kind: agent
agent: planning
hint: >
  Two states differ if the ghosts stay scared for longer in one of them. If your closed set
  holds only parts of states, put whole states in it.
hint_for: [not_optimal]
layout: |
  %%%%%%%%%%
  %GGP     %
  %.% %G o.%
  %%%%%%%%%%
ghosts: still
