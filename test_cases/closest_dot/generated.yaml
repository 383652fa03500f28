kind: closest_dot
hint: >
  If you call one of your searches, first make sure that it passes its own question.
generate: {count: 150}
