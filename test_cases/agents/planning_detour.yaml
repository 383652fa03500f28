kind: agent
agent: planning
hint: >
  maze.distance knows nothing of ghosts. Search over game states, and drop those that are
  lost.
layout: |
  %%%%%%%
  %P G .%
  % %%% %
  %     %
  %%%%%%%
ghosts: still
