kind: search
algorithm: ucs
hint: >
  A state here is a position and a set of dots, so Pacman may cross a cell twice. Treat a
  state as a whole, without looking inside.
layout: pantry
problem: food
