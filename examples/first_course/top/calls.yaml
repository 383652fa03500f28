kind: function
function: top.top
calls:
  - '[3, 9, 9, 4], 3'
  - '[5], 2'
generate: {count: 30, from: inputs.scores}
