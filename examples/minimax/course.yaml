# A course with a topic of its own, which is the package game_trees beside this file.
version: 1
title: Games
plugins: [game_trees]
questions:
  - {id: minimax, title: Minimax, points: 4}
  - {id: alpha_beta, title: Alpha-beta pruning, points: 6}
