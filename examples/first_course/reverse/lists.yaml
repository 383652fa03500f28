kind: function
function: lists.reverse
calls:
  - Link(1, Link(2))
generate: {count: 30, from: inputs.linked_list}
