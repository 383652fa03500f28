kind: function
function: streak.longest_streak
calls:
  - '[2, 1, 0, 5]'
  - '[]'
generate: {count: 30, from: inputs.rainfall}
