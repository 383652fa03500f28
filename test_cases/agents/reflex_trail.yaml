kind: agent
agent: reflex
hint: >
  With no ghost near, eat a dot that is one move away.
layout: |
  %%%%%%%
  %  P..%
  % %%%.%
  % ....%
  %%%%%%%
