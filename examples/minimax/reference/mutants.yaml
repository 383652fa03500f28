# Changes to the solutions that leave them right. `grader verify --mutants` skips these.
right:
  - file: games.py
    function: alpha_beta
    old: 'if best >= beta:'
    new: 'if best > beta:'
    reason: The stub lets a program choose whether to prune when alpha equals beta.
  - file: games.py
    function: alpha_beta
    old: 'if best <= alpha:'
    new: 'if best < alpha:'
    reason: The stub lets a program choose whether to prune when alpha equals beta.
