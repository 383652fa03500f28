kind: agent
agent: planning
hint: >
  There is no way to win here, and the agent must still return a safe move.
layout: |
  %%%%%%%
  % PG .%
  %%%%%%%
ghosts: still
moves: 6
