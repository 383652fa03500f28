// Local search: value against step, the landscape, and boards.

const QUEEN = "m-.27 .3h.54l.09 -.48 -.21 .2 -.15 -.36 -.15 .36 -.21 -.2z";

/** `rows` has each column's row, from 1 at the bottom. Dashes join the queens that attack. */
function queensBoard(rows, before = rows) {
  const size = rows.length, places = rows.map((row, x) => [x + 0.5, size - row + 0.5]);
  const squares = Array.from({ length: size * size }, (_, n) => [n % size, Math.floor(n / size)]);
  const attacks = places.flatMap((a, n) => places.slice(0, n)
    .filter((b) => a[1] === b[1] || Math.abs(a[1] - b[1]) === a[0] - b[0]).map((b) => line([a, b])));
  const label = `Queens in rows ${rows.join(", ")}, with ${counted(attacks.length, "attacking pair")}`;
  return svg("svg", { class: "board", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    svg("rect", { class: "light", width: size, height: size }),
    shape("dark", stamps(squares.filter(([x, y]) => (x + y) % 2), "h1v1h-1z")),
    shape("moved", stamps(places.filter((_, x) => rows[x] !== before[x]), "m-.45 -.45h.9v.9h-.9z")),
    shape("attack", attacks.join("")),
    shape("queen", stamps(places, QUEEN)));
}

function queensView(figure, { cells }) {
  figure.append(queensBoard(cells));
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
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough), first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => Number(((first + n) * step).toPrecision(10)));
}

/** Axes for x from 0 to `last`. `at` turns an [x, value] into pixels. */
function plot(width, height, last, values, across) {
  const low = values.length ? least(values) : 0, high = Math.max(most(values), low + 1e-6);
  const pad = high - low > 1e-5 ? (high - low) * 0.08 : 1, bottom = height - 34;
  const at = ([x, value]) => [
    52 + ((width - 66) * x) / Math.max(last, 1),
    bottom - ((bottom - 8) * (value - low + pad)) / (high - low + 2 * pad),
  ];
  const levels = ticks(low - pad, high + pad, 6, Number(values.every(Number.isInteger))).map((value) => [value, at([0, value])[1]]);
  const element = svg("svg", { class: "plot", width, height, role: "img", "aria-label": `Value against ${across}` },
    levels.flatMap(([value, y]) => [shape("grid", `M44 ${y}H${width}`), svg("text", { class: "end", x: 40, y }, value)]),
    ticks(0, Math.max(last, 1), width / 60, 1).map((x) => svg("text", { x: at([x, 0])[0], y: bottom + 11 }, x)),
    svg("text", { x: width / 2 + 20, y: height - 7 }, across),
    svg("text", { transform: `translate(6 ${bottom / 2}) rotate(-90)` }, "value"));
  return { element, at, bottom };
}

function climbView(figure, { yields, bad, landscape }) {
  const stage = stageIn(figure), board = html("div"), [status, say] = statusLine();
  filled(figure, {}, [(yields.length > 0 || bad !== null) && html("div", { class: "panel" }, status, board)]);
  if (yields.length) figure.append(legend([
    ["this step", shape("here", "M0 0h0")],
    landscape.length && ["the step before", svg("circle", { class: "before", r: 5 })],
    !landscape.length && ["attack", svg("g", { transform: "scale(16)" }, shape("attack", "M-.5 0h1"))],
    yields.some((group) => group.length > 1) && [`the line${landscape.length ? "" : " and the board"}: the best of each step`, null],
  ], 16));
  const steps = Math.max(yields.length - 1, bad ?? 0);
  const known = yields.map((group) => group.filter(([, value]) => typeof value === "number"));
  const points = known.flatMap((group, step) => group.map(([, value]) => [step, value]));
  const tops = known.flatMap((group, step) => (group.length ? [[step, most(group.map(([, value]) => value))]] : []));
  let history, land, marks, latest = 0;

  function draw(width) {
    history = plot(width, landscape.length ? 170 : 280, steps, points.map(([, value]) => value), "step");
    history.element.append(shape("curve", line(tops.map(history.at))), shape("points", stamps(points.map(history.at), DOT)));
    if (landscape.length) {
      land = plot(width, 170, landscape.length - 1, landscape, "place");
      const ridge = landscape.map((value, place) => land.at([place, value]));
      land.element.prepend(shape("land", `${line(ridge)}V${land.bottom}H${ridge[0][0]}z`));
      land.element.append(shape("curve", line(ridge)));
    }
    marks = [history, land].filter(Boolean).map(({ element }) => element.appendChild(svg("g")));
    stage.replaceChildren(...marks.slice(yields.length ? 0 : 1).map((mark) => mark.parentNode));
    show(latest);
  }

  function show(step) {
    latest = step;
    if (!marks) return;
    const shown = Math.min(step, yields.length - 1), group = known[shown] ?? [], before = known[shown - 1] ?? [];
    const here = (chart, pairs) => shape("here", stamps(pairs.map(chart.at), DOT));
    const wrong = bad !== null && svg("text", { x: history.at([bad, 0])[0], y: 7, class: "wrong" }, "✗");
    marks[0].replaceChildren();
    filled(marks[0], {}, [
      shape("cursor", `M${history.at([step, 0])[0]} 14V${history.bottom}`),
      here(history, group.map(([, value]) => [shown, value])), wrong]);
    const ring = (pair) => svg("circle", { class: "before", r: 5, transform: `translate(${land.at(pair)})` });
    if (land) marks[1].replaceChildren(...before.map(ring), here(land, group));
    else if (group.length) {
      const rows = (members) => [...String(best(members, ([, value]) => -value)[0])].map(Number);
      board.replaceChildren(queensBoard(rows(group), before.length === 1 ? rows(before) : undefined));
    }
    const listed = group.slice(0, 8).map(([state, value]) => `${land ? "place " : ""}${state} (value ${value})`);
    const what = `Step ${grouped(step)}: ${listed.join(", ") || "nothing"}${group.length > 8 ? ", and more" : ""}.`;
    say(step < yields.length ? what : "The search stops here, too soon.", step === bad);
  }
  return { steps, fault: bad === null ? null : [bad, 0], show, mount: () => atEachWidth(stage, draw) };
}

VIEWS.climb = climbView;
VIEWS.queens = queensView;
VIEWS.puzzle = puzzleView;
