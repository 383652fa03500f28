kind: agent
agent: planning
hint: >
  The shortest win is long here. If you limit the depth of your search, remove the limit.
hint_for: [not_optimal]
layout: |
  %%%%%%%%%%%%%%%%%%%%
  %. P.              %
  %%%%%%%%%%%%%%%%%% %
  %                  %
  % %%%%%%%%%%%%%%%%%%
  %                 .%
  %%%%%%%%%%%%%%%%%%%%
