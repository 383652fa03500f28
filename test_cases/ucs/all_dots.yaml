kind: search
algorithm: ucs
hint: >
  A state here is a position and a set of dots, so Pacman may cross a cell twice. Put whole
  states in the closed set, and do not look inside them.
hint_for: [missed_goal]
layout: pantry
problem: food
