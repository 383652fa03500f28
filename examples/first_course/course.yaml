version: 1
title: A first course in Python
given: [linked.py]
requirements: [numpy]
questions:
  - {id: tickets, title: A ticket machine, points: 2}
  - {id: history, title: Undo and redo, points: 2}
  - id: top
    title: The highest scores
    points: 2
    require: [recursion]
    forbid: [for, while, sorted, sort]
  - {id: streak, title: A rainy spell, points: 2}
  - {id: reverse, title: Reverse a linked list, points: 2}
  - {id: standardise, title: Standard scores, points: 2}
  - {id: dice, title: The best roll, points: 2}
