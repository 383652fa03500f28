kind: ida_star
hint: >
  This search needs over 300 rounds. Do not limit their number. Return None only when a round has
  cut nothing off.
hint_for: [missed_goal]
# A path check takes cubic time here, so this leaves room for one that is written slowly.
seconds: 40
chain: 310
