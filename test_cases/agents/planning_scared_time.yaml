kind: agent
agent: planning
hint: >
  Two states differ if the ghosts stay scared for longer in one of them. Put whole states
  in the closed set.
layout: |
  %%%%%%%%%%
  %GGP     %
  %.% %G o.%
  %%%%%%%%%%
ghosts: still
