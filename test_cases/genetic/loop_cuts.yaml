kind: genetic
function: genetic_algorithm
hint: >
  Always cross, at a cut drawn evenly from 1 to 7. The same board may be drawn as both
  parents. Keep both children or one, but not one twice, and do not choose by their rows
  or fitness.
boards: [15863724, 84136275]
trials: 5000
