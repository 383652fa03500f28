kind: function
function: stats.median
calls:
  - "[3, 1, 2]"
  - "[4, 1, 2, 9]"
  - "[]"
