kind: puzzle
hint: >
  The blank is not a tile. This board has 2 rows of 3, and cell n is in row n // width and
  column n % width.
goal: "012345"
width: 3
