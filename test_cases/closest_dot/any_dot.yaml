kind: closest_dot
hint: >
  Any dot ends the search. The plan stops at the first, and leaves the others.
hint_for: [past_a_dot]
layout: orchard
