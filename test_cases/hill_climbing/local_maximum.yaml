kind: hill_climbing
function: hill_climbing
hint: >
  Hill climbing sees only the neighbours. It stops on the first peak, even if a higher one
  lies beyond.
values: [-4, -2, -1, -3, 5]
starts: [0]
