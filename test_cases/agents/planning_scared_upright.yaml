kind: agent
agent: planning
hint: >
  Two ways can reach one cell with different amounts of scared time left. Keep both in the
  search.
layout: |
  %%%%
  %%.%
  %%G%
  %  %
  %oP%
  %  %
  % .%
  %.G%
  %%%%
ghosts: still
