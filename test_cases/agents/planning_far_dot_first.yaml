kind: agent
agent: planning
hint: >
  Here it is best to eat the dot on the left first, though it is not the closest.
hint_for: [not_shortest]
layout: |
  %%%%%%%%%%
  %. P.   .%
  %%%%%%%%%%
