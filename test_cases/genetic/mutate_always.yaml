kind: genetic
function: mutate
hint: >
  At a rate of 1, every column gets a random row from 1 to 8. Each column has its own
  draw, so two columns can get the same row.
hint_for: [rate, never_row_eight]
boards: [24752411]
rate: 1
trials: 600
