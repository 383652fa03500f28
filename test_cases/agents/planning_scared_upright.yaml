kind: agent
agent: planning
hint: >
  Two paths can reach one cell with different amounts of scared time left. The search must
  keep both.
hint_for: [not_optimal]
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
