kind: genetic
function: mutate
hint: >
  At a rate of 0.25, about 2 of the 8 columns mutate. Sometimes none does, and sometimes
  many do.
hint_for: [rate, one_column]
boards: [32748552]
rate: 0.25
trials: 2000
