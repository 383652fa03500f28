kind: agent
agent: planning
hint: >
  The ghost blocks the only way east. A capsule lets Pacman through, but only for 8 moves,
  so the order matters.
layout: gatehouse
ghosts: still
