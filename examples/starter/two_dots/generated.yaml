kind: problem
class: tours.TwoDots
generate: {count: 60}
