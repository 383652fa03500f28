kind: function
function: dice.best_of
calls: ["3"]
compare: distribution
seconds: 2
