kind: search
algorithm: bfs
hint: >
  A maze of 37 by 37 has long plans and many loops. Nothing may cap the depth, and no cell
  needs expanding twice.
layout: labyrinth
