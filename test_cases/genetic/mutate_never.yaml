kind: genetic
function: mutate
hint: >
  At a rate of 0 nothing changes.
boards: [24415411]
trials: 100
