kind: genetic
function: fitness
hint: >
  Two queens attack each other if they share a row or a diagonal, even if another queen
  stands between them.
hint_for: [fitness]
generate: {count: 20}
thorough: true
