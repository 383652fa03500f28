kind: closest_dot
hint: >
  The only dot cannot be reached, so there is no plan.
hint_for: [no_goal]
layout: |
  %%%%%%
  %P %.%
  %%%%%%
