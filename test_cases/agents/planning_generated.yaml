kind: agent
agent: planning
hint: >
  Plan anew from the state that you are given, and return only the first action.
generate: {count: 40}
