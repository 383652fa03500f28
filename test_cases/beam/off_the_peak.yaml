kind: beam
function: local_beam_search
hint: >
  The beam starts on two peaks, so the next beam is worse. That is correct. The search
  must still run all its rounds.
hint_for: [not_in_pool, old_beam_in_pool, stopped_early]
values: [1, 9, 2, 3, 8, 4]
starts: [1, 4]
rounds: 3
