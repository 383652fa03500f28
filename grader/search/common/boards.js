// Boards of queens and of sliding puzzles.

const QUEEN = "m-.27 .3h.54l.09 -.48 -.21 .2 -.15 -.36 -.15 .36 -.21 -.2z";

/** The value of a board as a landscape: how many rows and diagonals hold a queen. */
const linesHeld = (rows) => [-1, 0, 1].reduce((sum, slope) => sum + new Set(rows.map((row, x) => row + slope * x)).size, 0);

const rowsOf = (state) => [...String(state)].map(Number);
const attacking = (rows) => total(rows.map((row, x) => rows.slice(0, x).filter((other, n) => [0, x - n].includes(Math.abs(row - other))).length));
/** The [column, row] of each queen of `rows` that does not stand so in `before`. */
const changes = (before, rows) => rows.flatMap((row, x) => (row === before[x] ? [] : [[x, row]]));

/**
 * `rows` has each column's row, from 1 at the bottom. Dashes join the queens that attack.
 * `wrong` and `right` are the [column, row] of the squares to mark. A faulty child can have fewer or more columns than `size`.
 */
function queensBoard(rows, { size = rows.length, before = rows, cut = 0, second = [], wrong = [], right = [], neighbours = false } = {}) {
  const columns = Math.max(size, rows.length), places = rows.map((row, x) => [x + 0.5, size - row + 0.5]);
  const squares = Array.from({ length: size * size }, (_, n) => [n % size, Math.floor(n / size)]);
  const attacks = places.flatMap((a, n) => places.slice(0, n)
    .filter((b) => a[1] === b[1] || Math.abs(a[1] - b[1]) === a[0] - b[0]).map((b) => line([a, b])));
  const label = `Queens in rows ${rows.join(", ")}, with ${counted(attacks.length, "attacking pair")}`;
  const box = "m-.45 -.45h.9v.9h-.9z";
  const moves = squares.filter(([x, y]) => neighbours && rows[x] !== size - y)
    .map(([x, y]) => [x + 0.5, y + 0.5, linesHeld(rows.map((row, column) => (column === x ? size - y : row)))]);
  const top = most(moves.map((move) => move[2]));
  const middle = ([x, row]) => [x + 0.5, size - row + 0.5];
  const corner = ([x, row]) => [Math.min(x + 0.95, columns - 0.2), Math.max(size - row + 0.05, 0.2)];
  return svg("svg", { class: "board", viewBox: `0 0 ${columns} ${cut ? size + 1 : size}`, role: "img", "aria-label": label },
    svg("rect", { class: "light", width: size, height: size }),
    shape("dark", stamps(squares.filter(([x, y]) => (x + y) % 2), "h1v1h-1z")),
    shape("moved", stamps(places.filter((_, x) => rows[x] !== before[x]), box)),
    shape("misplaced", stamps(wrong.map(middle), box)),
    shape("wanted", stamps(right.map(middle), box)),
    !cut && !neighbours && shape("attack", attacks.join("")),
    shape("queen", stamps(places.filter((_, x) => !second.includes(x)), QUEEN)),
    shape("queen second", stamps(second.map((x) => places[x]), QUEEN)),
    moves.map(([x, y, value]) => svg("text", { x, y, class: value === top ? "top" : "other" }, value)),
    rows.length < size && shape("wanted", `M${rows.length + 0.05} .05H${size - 0.05}V${size + 0.95}H${rows.length + 0.05}z`),
    rows.length < size && tick([(rows.length + size) / 2, size + 0.5], 0.23),
    right.map((square) => tick(corner(square), 0.23)),
    wrong.map((square) => cross(corner(square), 0.25)),
    cut > 0 && shape("cut", `M${cut} 0v${size + 1}`),
    cut > 0 && rows.map((row, x) => svg("text", {
      x: x + 0.5, y: size + 0.55, class: `digit ${wrong.some(([column]) => column === x) ? "faulty" : second.includes(x) ? "second" : ""}`,
    }, row)));
}

function queensView(figure, { cells, width, cut, second, wrong = [], expected }) {
  figure.append(queensBoard(cells, { size: width, cut, second, wrong: wrong.map((x) => [x, cells[x]]) }));
  const columns = `column${wrong.length > 1 ? "s" : ""} ${wrong.map((x) => x + 1).join(", ")}`;
  const misshapen = cells.length !== width, fault = misshapen ? `It has ${counted(cells.length, "number")}, and not ${width}` : `Wrong in ${columns}`;
  if (misshapen || wrong.length) figure.append(html("p", { class: "status bad" }, `✗ ${fault}`));
  if (expected) figure.append(html("p", { class: "expected" }, "✓ Expected"));
  const crown = (kind) => svg("g", { class: "board" }, shape(kind, `M0 0${QUEEN}`));
  if (cut) figure.append(legend([["from the mother", crown("queen")], ["from the father", crown("queen second")], ["the cut", shape("cut", "M0 -.5v1")]]));
  else figure.append(legend([["two queens that attack", shape("attack", "M-.5 0h1")]]));
  return { marked: misshapen || wrong.length > 0 || Boolean(expected) };
}

/** It stands in the place of a result that cannot be drawn. */
function absentView(figure, { rule }) {
  const text = ["wrong_result", "crossover"].includes(rule) ? "Your result is not two boards of 8 numbers." : "Your code gives no children.";
  figure.append(html("p", { class: "status bad" }, `✗ ${text}`));
  return { marked: true };
}

function puzzleView(figure, { cells, width }) {
  const tile = (number, n) => number > 0 && svg("g", { transform: `translate(${n % width} ${Math.floor(n / width)})` },
    svg("rect", { class: "tile", x: 0.05, y: 0.05, width: 0.9, height: 0.9, rx: 0.1 }),
    svg("text", { x: 0.5, y: 0.5 }, number));
  const size = { width, height: cells.length / width }, label = `Tiles by rows: ${cells.join(", ")}`;
  figure.append(svg("svg", { class: "board", viewBox: `0 0 ${width} ${size.height}`, role: "img", "aria-label": label },
    svg("rect", { class: "light", rx: 0.12, ...size }), cells.map(tile)));
  return {};
}

VIEWS.absent = absentView;
VIEWS.queens = queensView;
VIEWS.puzzle = puzzleView;
