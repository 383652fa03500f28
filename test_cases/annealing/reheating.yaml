kind: annealing
hint: >
  In this case T rises from 1 to 4000. So the move downhill is almost impossible at step
  1, and likely at step 2.
hint_for: [rate, first_temperature]
values: [0, 400]
starts: [1]
temperatures: [1, 4000]
trials: 100
