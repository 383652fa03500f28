kind: agent
agent: planning
hint: >
  There is no way to win here, and the agent must still return a safe move.
hint_for: [into_ghost, illegal_action, wrong_result]
layout: |
  %%%%%%%
  % PG .%
  %%%%%%%
ghosts: still
moves: 6
