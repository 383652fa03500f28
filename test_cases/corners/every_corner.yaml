kind: corners_problem
hint: >
  A short route touches three of the corners. The goal test needs all four.
layout: |
  %%%%%
  %. .%
  %%% %
  % % %
  %P% %
  %. .%
  %%%%%
