kind: agent
agent: planning
hint: >
  Make a new plan from the state that you are given, and return only its first action.
hint_for: [not_optimal]
generate: {count: 40}
