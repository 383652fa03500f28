kind: agent
agent: reflex
hint: >
  When no ghost is near, Pacman must eat a dot that is one move away.
hint_for: [passed_dot]
layout: |
  %%%%%%%
  %  P..%
  % %%%.%
  % ....%
  %%%%%%%
