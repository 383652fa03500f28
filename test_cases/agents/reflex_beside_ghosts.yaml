kind: agent
agent: reflex
hint: >
  Three of the four moves lose the game. `state.after(action).lost` says whether a move
  does.
hint_for: [into_ghost]
layout: |
  %%%%%%
  %%G%%%
  %GPG.%
  %% %%%
  %%%%%%
ghosts: still
moves: 6
