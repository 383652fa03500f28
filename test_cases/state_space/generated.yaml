kind: state_space
hint: >
  This world is small: list its states on paper. Which of its parts does the plan depend
  on?
generate: {count: 60}
