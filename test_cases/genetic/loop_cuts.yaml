kind: genetic
function: genetic_algorithm
hint: >
  The cut is drawn evenly from 1 to 7, and the same board may be drawn as both parents.
  If you keep one child of two, the choice must not depend on their rows.
boards: [15863724, 84136275]
trials: 5000
