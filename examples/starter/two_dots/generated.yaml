kind: problem
class: tours.TwoDots
generate: {count: 60, dots: [1, 4]}
