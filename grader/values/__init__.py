"""How a value, and whatever else a call does, crosses from a worker and is compared and shown.

A worker loads `packing` and `effects`. They import no other module of this package, and hold no
judging. The other modules run in the grader's process, and any general kind of case may use them.
"""
