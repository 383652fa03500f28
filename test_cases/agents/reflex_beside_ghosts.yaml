kind: agent
agent: reflex
hint: >
  Three of the four moves lose the game, and the dot lies beyond a ghost.
layout: |
  %%%%%%
  %%G%%%
  %GPG.%
  %% %%%
  %%%%%%
ghosts: still
moves: 6
