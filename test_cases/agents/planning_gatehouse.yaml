kind: agent
agent: planning
hint: >
  The ghost blocks the only way east. A capsule lets Pacman through, but only for 8 moves,
  so the order matters.
hint_for: [capsule_unused, not_optimal]
layout: gatehouse
ghosts: still
