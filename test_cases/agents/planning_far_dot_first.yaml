kind: agent
agent: planning
hint: >
  Going to the closest dot is not the shortest way to eat them all.
layout: |
  %%%%%%%%%%
  %. P.   .%
  %%%%%%%%%%
