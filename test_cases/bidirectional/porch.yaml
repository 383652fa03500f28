kind: bidirectional
layout: porch
