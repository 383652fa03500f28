kind: closest_dot
hint: >
  There is no dot at all, so there is no plan.
hint_for: [no_goal]
layout: |
  %%%%
  %P %
  %%%%
