kind: puzzle
hint: >
  On 724506831 all 8 tiles are misplaced, and their distances add up to 18. The true cost
  is 26.
goal: "012345678"
width: 3
board: "724506831"
