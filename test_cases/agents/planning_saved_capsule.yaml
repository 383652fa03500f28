kind: agent
hint: >
  Pacman must keep a capsule for later here. Two states differ if other capsules are left in
  them. If your closed set holds only parts of states, put whole states in it.
hint_for: [not_optimal]
agent: planning
layout: |
  %%%%%%%%%%%%%%
  %o  %%%%%%%%%%
  %Po         .%
  %%% %%%%%%%%%%
  %%%   G      %
  %%%%%%%%%%%% %
  %%%%%%%%.    %
  %%%%%%%%%%%%%%
ghosts: still
