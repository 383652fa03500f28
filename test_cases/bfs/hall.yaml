kind: search
algorithm: bfs
hint: >
  An open room has very many equally short paths to each cell. Follow only one of them.
layout: hall
