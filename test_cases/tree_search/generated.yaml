kind: tree_search
hint: >
  Draw the search tree on paper, with each node's priority. A state can be in it many
  times.
generate: {count: 150}
