// Boards of queens and of sliding puzzles.

const QUEEN = "m-.27 .3h.54l.09 -.48 -.21 .2 -.15 -.36 -.15 .36 -.21 -.2z";

/** The value of a board as a landscape: how many rows and diagonals hold a queen. */
function linesHeld(rows) {
  const held = (slope) => new Set(rows.map((row, x) => row + slope * x)).size;
  return held(-1) + held(0) + held(1);
}

const rowsOf = (state) => [...String(state)].map(Number);

/** The pairs of queens that attack each other. A queen is a [column, row]. */
function attackingPairs(rows) {
  const queens = [...rows.entries()];
  const pairs = [];
  for (const queen of queens) {
    const [x, row] = queen;
    for (const earlier of queens.slice(0, x)) {
      const run = x - earlier[0];
      const rise = Math.abs(row - earlier[1]);
      if (rise === 0 || rise === run) pairs.push([queen, earlier]);
    }
  }
  return pairs;
}

/** The [column, row] of each queen of `rows` that does not stand so in `before`. */
const changes = (before, rows) => [...rows.entries()].filter(([x, row]) => row !== before[x]);

/** The [x, y] of each square, from the top left. */
const boardSquares = (size) =>
  Array.from({ length: size * size }, (_, n) => [n % size, Math.floor(n / size)]);

/** On each free square, the value of the board if that column's queen moves there. */
function neighbourValues(rows, size) {
  const free = boardSquares(size).filter(([x, y]) => rows[x] !== size - y);
  const values = free.map(([x, y]) => {
    const moved = rows.map((row, column) => (column === x ? size - y : row));
    return linesHeld(moved);
  });
  const top = most(values);
  return free.map(([x, y], n) => {
    const kind = values[n] === top ? "top" : "other";
    return svg("text", { x: x + 0.5, y: y + 0.5, class: kind }, values[n]);
  });
}

/** A frame with a tick, around the columns that a child lacks. */
function missingColumns(count, size) {
  const left = count + 0.05;
  return [
    shape("wanted", `M${left} .05H${size - 0.05}V${size + 0.95}H${left}z`),
    tick([(count + size) / 2, size + 0.5], 0.23),
  ];
}

/** The line of a crossover's cut, and each column's number below the board. */
function cutAndDigits(rows, size, { cut, second, wrong }) {
  function kindOf(x) {
    if (wrong.some(([column]) => column === x)) return "faulty";
    return second.includes(x) ? "second" : "";
  }
  const digit = (row, x) =>
    svg("text", { x: x + 0.5, y: size + 0.55, class: `digit ${kindOf(x)}` }, row);
  return [shape("cut", `M${cut} 0v${size + 1}`), ...rows.map(digit)];
}

/**
 * `rows` has each column's row, from 1 at the bottom. Dashes join the queens that attack.
 * `wrong` and `right` are the [column, row] of the squares to mark.
 * A faulty child can have fewer or more columns than `size`.
 */
function queensBoard(rows, options = {}) {
  const { size = rows.length, before = rows, neighbours = false } = options;
  const { cut = 0, second = [], wrong = [], right = [] } = options;
  const columns = Math.max(size, rows.length);
  const middle = ([x, row]) => [x + 0.5, size - row + 0.5];
  const corner = ([x, row]) => [
    Math.min(x + 0.95, columns - 0.2),
    Math.max(size - row + 0.05, 0.2),
  ];
  const boxes = (kind, squares) =>
    shape(kind, stamps(squares.map(middle), "m-.45 -.45h.9v.9h-.9z"));
  const crowns = (kind, squares) => shape(kind, stamps(squares.map(middle), QUEEN));
  const darkSquares = boardSquares(size).filter(([x, y]) => (x + y) % 2);
  const firstQueens = [...rows.entries()].filter(([x]) => !second.includes(x));
  const secondQueens = second.map((x) => [x, rows[x]]);
  const attacks = attackingPairs(rows).map((pair) => line(pair.map(middle)));
  const pairs = counted(attacks.length, "attacking pair");
  const label = `Queens in rows ${rows.join(", ")}, with ${pairs}`;
  const viewBox = `0 0 ${columns} ${cut ? size + 1 : size}`;
  return svg(
    "svg",
    { class: "board", viewBox, role: "img", "aria-label": label },
    svg("rect", { class: "light", width: size, height: size }),
    shape("dark", stamps(darkSquares, "h1v1h-1z")),
    boxes("moved", changes(before, rows)),
    boxes("misplaced", wrong),
    boxes("wanted", right),
    !cut && !neighbours && shape("attack", attacks.join("")),
    crowns("queen", firstQueens),
    crowns("queen second", secondQueens),
    neighbours && neighbourValues(rows, size),
    rows.length < size && missingColumns(rows.length, size),
    right.map((square) => tick(corner(square), 0.23)),
    wrong.map((square) => cross(corner(square), 0.25)),
    cut > 0 && cutAndDigits(rows, size, { cut, second, wrong }),
  );
}

function queensFault(cells, width, wrong) {
  if (cells.length !== width) return `It has ${counted(cells.length, "number")}, and not ${width}`;
  if (!wrong.length) return "";
  const noun = wrong.length > 1 ? "columns" : "column";
  return `Wrong in ${noun} ${wrong.map((x) => x + 1).join(", ")}`;
}

const attackLegend = () => legend([["two queens that attack", shape("attack", "M-.5 0h1")]]);

function crossoverLegend() {
  const crown = (kind) => svg("g", { class: "board" }, shape(kind, `M0 0${QUEEN}`));
  return legend([
    ["from the mother", crown("queen")],
    ["from the father", crown("queen second")],
    ["the cut", shape("cut", "M0 -.5v1")],
  ]);
}

function queensView(figure, { cells, width, cut, second, wrong = [], expected }) {
  const squares = wrong.map((x) => [x, cells[x]]);
  figure.append(queensBoard(cells, { size: width, cut, second, wrong: squares }));
  const fault = queensFault(cells, width, wrong);
  if (fault) figure.append(html("p", { class: "status bad" }, `✗ ${fault}`));
  if (expected) figure.append(html("p", { class: "expected" }, "✓ Expected"));
  figure.append(cut ? crossoverLegend() : attackLegend());
  return { marked: Boolean(fault || expected) };
}

/** It stands in the place of a result that cannot be drawn. */
function absentView(figure, { rule }) {
  const hasResult = rule === "wrong_result" || rule === "crossover";
  const text = hasResult
    ? "Your result is not two boards of 8 numbers."
    : "Your code gives no children.";
  figure.append(html("p", { class: "status bad" }, `✗ ${text}`));
  return { marked: true };
}

function puzzleView(figure, { cells, width }) {
  function tile(number, n) {
    return (
      number > 0 &&
      svg(
        "g",
        { transform: `translate(${n % width} ${Math.floor(n / width)})` },
        svg("rect", { class: "tile", x: 0.05, y: 0.05, width: 0.9, height: 0.9, rx: 0.1 }),
        svg("text", { x: 0.5, y: 0.5 }, number),
      )
    );
  }
  const height = cells.length / width;
  const label = `Tiles by rows: ${cells.join(", ")}`;
  const board = svg(
    "svg",
    { class: "board", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    svg("rect", { class: "light", rx: 0.12, width, height }),
    cells.map(tile),
  );
  figure.append(board);
  return {};
}

VIEWS.absent = absentView;
VIEWS.queens = queensView;
VIEWS.puzzle = puzzleView;
