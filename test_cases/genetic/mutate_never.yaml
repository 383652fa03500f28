kind: genetic
function: mutate
hint: >
  At a rate of 0, no column changes.
hint_for: [mutated]
boards: [24415411]
trials: 100
