// Local search: value against step, the landscape, and boards.

const QUEEN = "m-.27 .3h.54l.09 -.48 -.21 .2 -.15 -.36 -.15 .36 -.21 -.2z";
const RUN_DIAMOND = "m-9 0 9 -9 9 9 -9 9z", POINTER = "l-5 -10h10z";

/** The value of a board as a landscape: how many rows and diagonals hold a queen. */
const linesHeld = (rows) => [-1, 0, 1].reduce((sum, slope) => sum + new Set(rows.map((row, x) => row + slope * x)).size, 0);

/** `rows` has each column's row, from 1 at the bottom. Dashes join the queens that attack. */
function queensBoard(rows, { before = rows, cut = 0, second = [], wrong = [], neighbours = false, chosen = [] } = {}) {
  const size = rows.length, places = rows.map((row, x) => [x + 0.5, size - row + 0.5]);
  const squares = Array.from({ length: size * size }, (_, n) => [n % size, Math.floor(n / size)]);
  const attacks = places.flatMap((a, n) => places.slice(0, n)
    .filter((b) => a[1] === b[1] || Math.abs(a[1] - b[1]) === a[0] - b[0]).map((b) => line([a, b])));
  const label = `Queens in rows ${rows.join(", ")}, with ${counted(attacks.length, "attacking pair")}`;
  const box = "m-.45 -.45h.9v.9h-.9z";
  const moves = squares.filter(([x, y]) => neighbours && rows[x] !== size - y)
    .map(([x, y]) => [x + 0.5, y + 0.5, linesHeld(rows.map((row, column) => (column === x ? size - y : row)))]);
  const top = most(moves.map((move) => move[2]));
  return svg("svg", { class: "board", viewBox: `0 0 ${size} ${cut ? size + 1 : size}`, role: "img", "aria-label": label },
    svg("rect", { class: "light", width: size, height: size }),
    shape("dark", stamps(squares.filter(([x, y]) => (x + y) % 2), "h1v1h-1z")),
    shape("moved", stamps(places.filter((_, x) => rows[x] !== before[x]), box)),
    shape("misplaced", stamps(wrong.map((x) => places[x]), box)),
    shape("misplaced", stamps(chosen.flatMap((row, x) => (row === rows[x] ? [] : [[x + 0.5, size - row + 0.5]])), box)),
    !cut && !neighbours && shape("attack", attacks.join("")),
    shape("queen", stamps(places.filter((_, x) => !second.includes(x)), QUEEN)),
    shape("queen second", stamps(second.map((x) => places[x]), QUEEN)),
    moves.map(([x, y, value]) => svg("text", { x, y, class: value === top ? "top" : "other" }, value)),
    cut > 0 && shape("cut", `M${cut} 0v${size + 1}`),
    cut > 0 && rows.map((row, x) => svg("text", {
      x: x + 0.5, y: size + 0.55, class: `digit ${wrong.includes(x) ? "faulty" : second.includes(x) ? "second" : ""}`,
    }, row)));
}

function queensView(figure, { cells, cut, second, wrong = [] }) {
  figure.append(queensBoard(cells, { cut, second, wrong }));
  const columns = `column${wrong.length > 1 ? "s" : ""} ${wrong.map((x) => x + 1).join(", ")}`;
  if (wrong.length) figure.append(html("p", { class: "status bad" }, `✗ Wrong in ${columns}`));
  return {};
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

function ticks(low, high, count, smallest = 0) {
  const rough = Math.max((high - low) / count, smallest), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10, 20].find((factor) => factor * power >= rough), first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => Number(((first + n) * step).toPrecision(14)));
}

/** As few characters as say it exactly. */
function numeral(value) {
  const plain = String(value), exponential = value.toExponential().replace("+", "");
  return exponential.length < plain.length - 1 ? exponential : plain;
}
const rounded = (value) => numeral(Number(value.toPrecision(3)));

/** Axes for x from 0 to `last`. `at` turns an [x, value] into pixels. */
function plot(width, height, last, values, across, up = "value") {
  const low = values.length ? least(values) : 0, high = values.length ? most(values) : 0;
  const pad = (high - low) * 0.1 || Math.abs(high) / 2 || 1, top = 20, bottom = height - 38;
  const levels = ticks(low - pad, high + pad, (bottom - top) / 22, Number(values.every(Number.isInteger)));
  const left = 14 + Math.max(14, most(levels.map((level) => textWidth(numeral(level), 11))));
  const widest = textWidth(grouped(last), 11), room = width - left - 18 - widest / 2;
  const at = ([x, value]) => [
    left + 8 + (room * x) / Math.max(last, 1),
    bottom - ((bottom - top) * (value - low + pad)) / (high - low + 2 * pad),
  ];
  const level = (value, y = at([0, value])[1]) =>
    [shape("grid", `M${left} ${y}H${width}`), svg("text", { class: "end", x: left - 5, y }, numeral(value))];
  const element = svg("svg", { class: "plot", width, height, role: "img", "aria-label": `${up} against ${across}` },
    levels.flatMap((value) => level(value)),
    ticks(0, Math.max(last, 1), room / (widest + 22), 1).map((x) => svg("text", { x: at([x, 0])[0], y: bottom + 13 }, grouped(x))),
    svg("text", { x: left + room / 2, y: height - 9 }, across),
    svg("text", { class: "end", x: Math.max(left - 5, textWidth(up, 11) + 2), y: 8 }, up));
  return { element, at, bottom, marks: svg("g") };
}

/** What annealing had to decide at this step. `from` and `to` are [state, value]. */
function decision(from, to, temperature) {
  if (!temperature) return " T is 0.";
  if (from[0] === to[0]) return ` T = ${rounded(temperature)}, and it stays.`;
  const delta = to[1] - from[1], numbers = ` T = ${rounded(temperature)} and delta = ${rounded(delta)}`;
  return delta >= 0 ? `${numbers}, so the move is certain.` : `${numbers}, so e^(delta / T) = ${rounded(Math.exp(delta / temperature))}.`;
}

function climbView(figure, { yields, bad, landscape, temperatures = [], reach = 0, counted: sampled = false }) {
  const stage = stageIn(figure), board = html("div"), [status, say] = statusLine();
  const onLine = landscape.length > 0, several = yields.some((group) => group.length > 1);
  const numbered = !onLine && reach > 0 && !several, heat = temperatures.filter((one) => one > 0);
  filled(figure, {}, [(yields.length > 0 || bad !== null) && html("div", { class: "panel" }, status, board)]);
  if (yields.length) figure.append(legend([
    ["this step", shape("here", "M0 0h0")],
    onLine && ["the step before", svg("circle", { class: "before", r: 5 })],
    onLine && reach > 0 && ["its neighbours", shape("neighbour", `M0 0${RUN_DIAMOND}`)],
    onLine && ["the start", shape("start", `M0 7${POINTER}`)],
    !onLine && !numbered && ["attack", svg("g", { transform: "scale(16)" }, shape("attack", "M-.5 0h1"))],
    numbered && ["a number on the board: the value if that column's queen moves there", null],
    several && [`the line${onLine ? "" : " and the board"}: the best of each step`, null],
  ], 16));
  const steps = Math.max(yields.length - 1, bad ?? 0);
  const known = yields.map((group) => group.filter(([, value]) => typeof value === "number"));
  const points = known.flatMap((group, step) => group.map(([, value]) => [step, value]));
  const tops = known.flatMap((group, step) => (group.length ? [[step, most(group.map(([, value]) => value))]] : []));
  let history, land, cooling, latest = 0;

  function draw(width) {
    history = plot(width, onLine ? 170 : 240, steps, points.map(([, value]) => value), "step");
    history.element.append(shape("curve", line(tops.map(history.at))));
    if (steps < width / 3) history.element.append(shape("points", stamps(points.map(history.at), DOT)));
    if (heat.length > 1) {
      cooling = plot(width, 130, steps, [0, ...heat], "step", "T");
      cooling.element.append(shape("curve heat", line(heat.map((one, n) => cooling.at([n + 1, one])))));
    }
    if (onLine) {
      land = plot(width, 180, landscape.length - 1, landscape, "state");
      const ridge = landscape.map((value, place) => land.at([place, value]));
      land.element.prepend(shape("land", `${line(ridge)}V${land.bottom}H${ridge[0][0]}z`));
      const starts = (known[0] ?? []).map(land.at).map(([x, y]) => [x, y - 8]);
      land.element.append(shape("curve", line(ridge)), shape("start", stamps(starts, POINTER)));
    }
    const charts = [land, yields.length > 0 && history, cooling].filter(Boolean);
    for (const chart of charts) chart.element.append(chart.marks);
    stage.replaceChildren(...charts.map((chart) => chart.element));
    show(latest);
  }

  function show(step) {
    latest = step;
    if (!history) return;
    const shown = Math.min(step, yields.length - 1), group = known[shown] ?? [], before = known[step - 1] ?? [];
    const here = (chart, pairs) => shape("here", stamps(pairs.map(chart.at), DOT));
    const cursor = (chart) => shape("cursor", `M${chart.at([step, 0])[0]} 18V${chart.bottom}`);
    history.marks.replaceChildren(cursor(history), here(history, group.map(([, value]) => [shown, value])));
    if (bad !== null) history.marks.append(shape("fault", `M${history.at([bad, 0])[0] - 4} 5l8 8m0 -8l-8 8`));
    cooling?.marks.replaceChildren(cursor(cooling));
    if (land) {
      const near = (place) => before.some(([state]) => state !== place && Math.abs(state - place) <= reach);
      const choices = landscape.map((value, place) => [place, value]).filter(([place]) => near(place));
      const ring = (pair) => svg("circle", { class: "before", r: 7, transform: `translate(${land.at(pair)})` });
      land.marks.replaceChildren(shape("neighbour", stamps(choices.map(land.at), RUN_DIAMOND)), ...before.map(ring), here(land, group));
    } else if (group.length) {
      const rows = (members) => [...String(members.reduce((a, b) => (b[1] > a[1] ? b : a))[0])].map(Number);
      // At a wrong move, the choices that it had are those of the board before it.
      const [now, other] = numbered && step === bad && before.length ? [before, group] : [group, before];
      const chosen = now === before ? rows(other) : [];
      board.replaceChildren(queensBoard(rows(now), { before: now === group && other.length === 1 ? rows(other) : undefined, neighbours: numbered, chosen }));
    }
    const listed = group.slice(0, 4).map(([state, value]) => `${land ? "state " : ""}${state} (value ${numeral(value)})`);
    let what = `${step ? `Step ${grouped(step)}` : "Start"}: ${listed.join(", ") || "nothing"}${group.length > 4 ? ", and more" : ""}.`;
    if (step >= yields.length) what = "The search stops here, too soon.";
    else if (step > 0 && step <= temperatures.length) what += decision(before[0], group[0], temperatures[step - 1]);
    say(sampled && step === bad ? `This step has the wrong probabilities. One of the runs is shown. ${what}` : what, step === bad);
  }
  return { steps, fault: bad === null ? null : [bad, 0], show, mount: () => atEachWidth(stage, draw) };
}

VIEWS.climb = climbView;
VIEWS.queens = queensView;
VIEWS.puzzle = puzzleView;
