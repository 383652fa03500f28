version: 1
title: My course
layouts: layouts
questions:
  - {id: median, title: The median, points: 2}
  - {id: cheapest_path, title: A cheapest path, points: 4}
  - {id: two_dots, title: Any two dots, points: 4}
  # One line takes a question from another course:
  # - {from: default, id: bfs, scale_to: 5}
