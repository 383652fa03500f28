kind: search
algorithm: dfs
hint: >
  Every move in a maze can be undone. What keeps Pacman from stepping back and forth?
hint_for: [no_closed_set]
layout: porch
