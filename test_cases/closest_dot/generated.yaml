kind: closest_dot
hint: >
  Count the moves to each dot by hand.
generate: {count: 150}
