"""How a value, and whatever else a call does, crosses from a worker and is compared and shown.

`packing` turns any value into plain data. In the grader's process, arrays, tables and objects are
then the records of `structures`, and only `building` makes real ones again, for a course's judge.
No module that a worker loads holds any judging. Any general kind of case may use this package.
"""
