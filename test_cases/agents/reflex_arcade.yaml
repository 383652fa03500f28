kind: agent
agent: reflex
hint: >
  Look at where each legal action leads before you choose: is a ghost there, or a dot?
hint_for: [into_ghost, passed_dot]
layout: arcade
moves: 30
