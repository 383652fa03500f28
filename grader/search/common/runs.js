// Local search: value against step, and the landscape or the board at each step.

const RUN_DIAMOND = "m-9 0 9 -9 9 9 -9 9z";
const POINTER = "l-5 -10h10z";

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

const bestOf = (group) => group.reduce((a, b) => (b[1] > a[1] ? b : a));
const finite = (group) => group.filter(([, value]) => typeof value === "number");
const attacksAtEachStep = ({ yields = [], landscape = [] }) =>
  landscape.length ? [] : yields.filter((group) => group.length).map((group) => attacking(rowsOf(bestOf(group)[0])));

/** Searches that race on the queens are measured alike, and on one scale: by the attacks on their best board. */
function queensRace(figure, scene, scenes) {
  const attacks = attacksAtEachStep(scene), worst = most(scenes.flatMap(attacksAtEachStep)), steps = attacks.length - 1;
  const stage = stageIn(figure), board = html("div", { class: "small-board" }), [status, say] = statusLine();
  figure.append(html("div", { class: "panel" }, status), legend([["two queens that attack", shape("attack", "M-.5 0h1")]]));
  figure.classList.add("racing"); // Before any view is measured, as it changes their columns.
  // Restarts yield no start, and then one board for each whole climb.
  const unit = scene.restarts ? "climb" : "step";
  const first = scene.restarts ? 1 : 0;
  const point = (step) => chart.at([first + step, attacks[step]]);
  let chart, latest = 0;

  function draw(width) {
    chart = plot(width, 104, first + steps, [0, worst], unit, "attacking pairs");
    chart.element.append(shape("curve", line([...attacks.keys()].map(point))), chart.marks);
    board.style.maxWidth = `${clamp(heightFor(stage) - 90, 110, 240)}px`;
    stage.replaceChildren(board, chart.element);
    show(latest);
  }

  function show(step) {
    latest = step;
    if (!chart) return;
    chart.marks.replaceChildren(shape("here", stamps([point(step)], DOT)));
    board.replaceChildren(queensBoard(rowsOf(bestOf(scene.yields[step])[0])));
    const pairs = counted(attacks[step], "attacking pair");
    if (step < steps) say(`After ${unit} ${grouped(first + step)}: ${pairs}.`);
    else if (attacks[step]) say(`Not solved: ${pairs}.`);
    else say(`Solved at ${unit} ${grouped(first + attacks.findLastIndex(Boolean) + 1)}.`);
  }
  return { steps, show, mount: () => atEachWidth(stage, draw) };
}

/** The boards of the step at fault. Moves of one queen are marked on the board before them. */
function boardsAtFault(before, wrong, right, numbered) {
  const from = before.length === 1 && rowsOf(before[0][0]);
  const moves = (states) => states.flatMap((state) => changes(from, rowsOf(state)));
  if (from && [...wrong, ...right].every((state) => moves([state]).length <= 1))
    return [queensBoard(from, { neighbours: numbered, wrong: moves(wrong), right: moves(right) })];
  const captioned = (kind, sign) => (state) => html("div", {}, queensBoard(rowsOf(state)), html("p", { class: kind }, `${sign} ${state}`));
  return [...wrong.slice(0, 1).map(captioned("bad", "✗")), ...right.slice(0, 1).map(captioned("good", "✓"))];
}

function stepInWords({ yields, landscape, temperatures, k, measure, given, restarts }, step) {
  if (step >= yields.length) return step ? "The search stops here, too soon." : "Nothing is yielded.";
  const group = finite(yields[step]);
  const listed = group.slice(0, 4).map(([state, value]) => `${landscape.length ? "state " : ""}${state} (${measure} ${numeral(value)})`);
  const states = `${listed.join(", ") || "nothing"}${group.length > 4 ? ", and more" : ""}.`;
  if (given) return `Your code was given this landscape, and ${states}`;
  if (restarts) return `After climb ${grouped(step + 1)}: ${states}`;
  const when = step ? `Step ${grouped(step)}` : "Start";
  if (k) return `${when}: a beam of ${counted(group.length, "state")}, with k = ${k}: ${states}`;
  if (measure === "fitness") return `${when}: ${counted(group.length, "board")}: ${states}`;
  if (!step || step > temperatures.length) return `${when}: ${states}`;
  return `${when}: ${states}${decision(yields[step - 1][0], group[0], temperatures[step - 1])}`;
}

function climbView(figure, scene, scenes) {
  const { yields, bad, landscape, temperatures, reach, missing = [] } = scene, onLine = landscape.length > 0;
  if (scenes.length > 1 && !onLine && bad === null) return queensRace(figure, scene, scenes);
  const stage = stageIn(figure), boards = html("div", { class: "boards" }), [status, say] = statusLine();
  const several = Boolean(scene.k) || yields.some((group) => group.length > 1);
  const numbered = !onLine && reach > 0 && !several, heat = temperatures.filter((one) => one > 0);
  const steps = Math.max(yields.length - 1, bad ?? 0), known = yields.map(finite), compact = onLine && figure.closest(".many");
  // An older record does not name the wrong states. With one state to a step, it can only be that one.
  const wrong = scene.wrong ?? (several ? [] : (known[bad] ?? []).map(([state]) => state));
  filled(figure, {}, [(yields.length > 0 || bad !== null) && html("div", { class: "panel" }, status, boards)]);
  if (yields.length) figure.append(legend([
    [scene.k ? "the beam at this step" : "this step", shape("here", "M0 0h0")],
    onLine && steps > 0 && ["the step before", svg("circle", { class: "before", r: 5 })],
    onLine && reach > 0 && ["its neighbours", shape("neighbour", `M0 0${RUN_DIAMOND}`)],
    onLine && ["the start", shape("pointer", `M0 7${POINTER}`)],
    !onLine && !numbered && ["two queens that attack", svg("g", { transform: "scale(16)" }, shape("attack", "M-.5 0h1"))],
    numbered && ["a number on the board: the value if that column's queen moves there", null],
    several && steps > 0 && ["the line over the steps: the best of each", null],
  ], 16));
  const points = known.flatMap((group, step) => group.map(([, value]) => [step, value]));
  const tops = known.flatMap((group, step) => (group.length ? [[step, bestOf(group)[1]]] : []));
  let history, land, cooling, latest = 0;

  function draw(width) {
    history = plot(width, onLine ? 150 : 240, steps, points.map(([, value]) => value), "step", scene.measure);
    history.element.append(shape("curve", line(tops.map(history.at))));
    if (steps < width / 3) history.element.append(shape("points", stamps(points.map(history.at), DOT)));
    if (heat.length > 1) {
      cooling = plot(width, 120, steps, [0, ...heat], "step", "T");
      cooling.element.append(shape("curve heat", line(heat.map((one, n) => cooling.at([n + 1, one])))));
    }
    if (onLine) {
      land = plot(width, 190, landscape.length - 1, landscape, "state");
      const ridge = landscape.map((value, place) => land.at([place, value]));
      land.element.prepend(shape("land", `${line(ridge)}V${land.bottom}H${ridge[0][0]}z`));
      const starts = (known[0] ?? []).map(land.at).map(([x, y]) => [x, y - 8]);
      land.element.append(shape("curve", line(ridge)), shape("pointer", stamps(starts, POINTER)));
    }
    const overTime = compact || (onLine && yields.length < 2) || !yields.length ? [] : [history, cooling];
    const charts = [land, ...overTime].filter(Boolean);
    for (const chart of charts) chart.element.append(chart.marks);
    stage.replaceChildren(...charts.map((chart) => chart.element));
    show(latest);
  }

  const here = (chart, pairs) => shape("here", stamps(pairs.map(chart.at), DOT));

  function markLand(group, before, judged) {
    const near = (place) => before.some(([state]) => state !== place && Math.abs(state - place) <= reach);
    const choices = landscape.map((value, place) => [place, value]).filter(([place]) => near(place));
    const ring = (pair) => svg("circle", { class: "before", r: 7, transform: `translate(${land.at(pair)})` });
    land.marks.replaceChildren(shape("neighbour", stamps(choices.map(land.at), RUN_DIAMOND)), ...before.map(ring), here(land, group));
    if (!judged) return;
    land.marks.append(...missing.map((pair) => tick(land.at(pair), 10)), ...wrong.map((state) => cross(land.at([state, landscape[state]]), 10)));
  }

  function showBoards(group, before, judged) {
    const marked = judged ? boardsAtFault(several ? [] : before, wrong, missing.map(([state]) => state), numbered) : [];
    const last = before.length === 1 ? rowsOf(before[0][0]) : undefined;
    if (!marked.length && group.length) marked.push(queensBoard(rowsOf(bestOf(group)[0]), { before: last, neighbours: numbered }));
    boards.replaceChildren(...marked);
  }

  function show(step) {
    latest = step;
    if (!history) return;
    const shown = Math.min(step, yields.length - 1), group = known[shown] ?? [], before = known[step - 1] ?? [];
    const cursor = (chart) => shape("cursor", `M${chart.at([step, 0])[0]} 18V${chart.bottom}`);
    history.marks.replaceChildren(cursor(history), here(history, group.map(([, value]) => [shown, value])));
    cooling?.marks.replaceChildren(cursor(cooling));
    // Where only the counts are wrong, no single move is.
    const judged = step === bad && !scene.counted, words = stepInWords(scene, step);
    if (land) markLand(group, before, judged);
    else showBoards(group, before, judged);
    if (step !== bad) say(words);
    else if (judged) say(words, true, scene.expected);
    else say(`Over many runs, this step has the wrong probabilities. This is one of those runs. ${words}`, true, "the counts in the table above.");
  }
  return { steps, fault: bad === null ? null : [bad, 0], show, mount: () => atEachWidth(stage, draw) };
}

VIEWS.climb = climbView;
