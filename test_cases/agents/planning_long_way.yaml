kind: agent
agent: planning
hint: >
  The shortest win is long, and does not begin with the closest dot. Put no cap on the
  depth of the search.
layout: |
  %%%%%%%%%%%%%%%%%%%%
  %. P.              %
  %%%%%%%%%%%%%%%%%% %
  %                  %
  % %%%%%%%%%%%%%%%%%%
  %                 .%
  %%%%%%%%%%%%%%%%%%%%
