kind: bidirectional
layout: labyrinth
