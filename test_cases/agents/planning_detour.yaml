kind: agent
agent: planning
hint: >
  The ghost stands on the direct way, so the shortest win goes round it.
hint_for: [no_detour]
layout: |
  %%%%%%%
  %P G .%
  % %%% %
  %     %
  %%%%%%%
ghosts: still
