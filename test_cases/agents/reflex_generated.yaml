kind: agent
agent: reflex
hint: >
  First leave out every move that leads onto a ghost, even if a dot lies there too. Then
  choose among the other moves.
hint_for: [into_ghost]
generate: {count: 60}
