kind: function
function: scores.standardise
calls:
  - np.array([[1, 10], [3, 30]])
generate: {count: 20, from: inputs.score_table}
