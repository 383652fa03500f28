kind: agent
agent: reflex
hint: >
  A ghost can stand on a dot. Safety comes before food.
generate: {count: 60}
