version: 1
title: A first course in Python
questions:
  - {id: tickets, title: A ticket machine, points: 2}
  - {id: history, title: Undo and redo, points: 2}
