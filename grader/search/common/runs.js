// Local search: value against step, and the landscape or the board at each step.

const RUN_DIAMOND = "m-9 0 9 -9 9 9 -9 9z";
const POINTER = "l-5 -10h10z";

/** About `count` round numbers from `low` to `high`, at least `smallest` apart. */
function ticks(low, high, count, smallest) {
  const rough = Math.max((high - low) / count, smallest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10, 20].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  // Rounding takes off the error of floating point, as in 3 * 0.1.
  return Array.from({ length }, (_, n) => Number(((first + n) * step).toPrecision(14)));
}

/** As few characters as say it exactly. */
function numeral(value) {
  const plain = String(value);
  const exponential = value.toExponential().replace("+", "");
  return exponential.length < plain.length - 1 ? exponential : plain;
}

const rounded = (value) => numeral(Number(value.toPrecision(3)));

/** The least and the most of the values, and the room to leave below and above them. */
function paddedRange(values) {
  if (!values.length) return { low: 0, high: 0, pad: 1 };
  const low = least(values);
  const high = most(values);
  return { low, high, pad: (high - low) * 0.1 || Math.abs(high) / 2 || 1 };
}

/** Axes for x from 0 to `last`. `at` turns an [x, value] into pixels. */
function plot(width, height, last, values, across, up = "value") {
  const font = 11;
  const spacing = 22;
  const { low, high, pad } = paddedRange(values);
  const top = 20;
  const bottom = height - 38;
  const finest = values.every(Number.isInteger) ? 1 : 0;
  const levels = ticks(low - pad, high + pad, (bottom - top) / spacing, finest);
  const left = 14 + Math.max(14, most(levels.map((level) => textWidth(numeral(level), font))));
  const widest = textWidth(grouped(last), font);
  const room = width - left - 18 - widest / 2;
  const span = Math.max(last, 1);
  const at = ([x, value]) => [
    left + 8 + (room * x) / span,
    bottom - ((bottom - top) * (value - low + pad)) / (high - low + 2 * pad),
  ];

  const label = `${up} against ${across}`;
  const element = svg("svg", { class: "plot", width, height, role: "img", "aria-label": label });
  for (const level of levels) {
    const [, y] = at([0, level]);
    element.append(shape("grid", `M${left} ${y}H${width}`));
    element.append(svg("text", { class: "end", x: left - 5, y }, numeral(level)));
  }
  for (const number of ticks(0, span, room / (widest + spacing), 1)) {
    const [x] = at([number, 0]);
    element.append(svg("text", { x, y: bottom + 13 }, grouped(number)));
  }
  element.append(
    svg("text", { x: left + room / 2, y: height - 9 }, across),
    svg("text", { class: "end", x: Math.max(left - 5, textWidth(up, font) + 2), y: 8 }, up),
  );
  return { element, at, bottom, marks: svg("g") };
}

const dotsOnPlot = (kind, chart, pairs) => shape(kind, stamps(pairs.map(chart.at), DOT));

// A group is what a search yields at one step: a list of [state, value].

const bestOf = (group) => group.reduce((a, b) => (b[1] > a[1] ? b : a));
const bestBoardOf = (group) => rowsOf(bestOf(group)[0]);
const finite = (group) => group.filter(([, value]) => typeof value === "number");

function attacksAtEachStep({ yields = [], landscape = [] }) {
  if (landscape.length) return [];
  const groups = yields.filter((group) => group.length);
  return groups.map((group) => attackingPairs(bestBoardOf(group)).length);
}

/** Searches that race on the queens share one scale: the attacks on their best board. */
function queensRace(figure, scene, scenes) {
  const attacks = attacksAtEachStep(scene);
  const worst = most(scenes.flatMap(attacksAtEachStep));
  const steps = attacks.length - 1;
  const stage = stageIn(figure);
  const board = html("div", { class: "small-board" });
  const [status, say] = statusLine();
  figure.append(html("div", { class: "panel" }, status), attackLegend());
  figure.classList.add("racing"); // Before any view is measured, as it changes their columns.
  // Restarts yield no start, and then one board for each whole climb.
  const unit = scene.restarts ? "climb" : "step";
  const first = scene.restarts ? 1 : 0;
  const points = attacks.map((count, step) => [first + step, count]);
  let chart;
  let latest = 0;

  function draw(width) {
    chart = plot(width, 104, first + steps, [0, worst], unit, "attacking pairs");
    chart.element.append(shape("curve", line(points.map(chart.at))), chart.marks);
    board.style.maxWidth = `${clamp(heightFor(stage) - 90, 110, 240)}px`;
    stage.replaceChildren(board, chart.element);
    show(latest);
  }

  function show(step) {
    latest = step;
    chart.marks.replaceChildren(dotsOnPlot("here", chart, [points[step]]));
    board.replaceChildren(queensBoard(bestBoardOf(scene.yields[step])));
    const pairs = counted(attacks[step], "attacking pair");
    if (step < steps) say(`After ${unit} ${grouped(first + step)}: ${pairs}.`);
    else if (attacks[step]) say(`Not solved: ${pairs}.`);
    else say(`Solved at ${unit} ${grouped(first + attacks.findLastIndex(Boolean) + 1)}.`);
  }

  return { steps, show, mount: () => atEachWidth(stage, draw) };
}

/** The boards of the step at fault. Moves of one queen are marked on the board before them. */
function boardsAtFault(before, wrong, right, numbered) {
  if (before.length === 1) {
    const from = bestBoardOf(before);
    const movesTo = (state) => changes(from, rowsOf(state));
    if ([...wrong, ...right].every((state) => movesTo(state).length <= 1)) {
      const marks = { wrong: wrong.flatMap(movesTo), right: right.flatMap(movesTo) };
      return [queensBoard(from, { neighbours: numbered, ...marks })];
    }
  }
  function captioned(state, kind, sign) {
    const caption = html("p", { class: kind }, `${sign} ${state}`);
    return html("div", {}, queensBoard(rowsOf(state)), caption);
  }
  const boards = [];
  if (wrong.length) boards.push(captioned(wrong[0], "bad", "✗"));
  if (right.length) boards.push(captioned(right[0], "good", "✓"));
  return boards;
}

/** What annealing had to decide at this step. `from` and `to` are [state, value]. */
function decision(from, to, temperature) {
  if (!temperature) return "T is 0.";
  if (from[0] === to[0]) return `T = ${rounded(temperature)}, and it stays.`;
  const delta = to[1] - from[1];
  const numbers = `T = ${rounded(temperature)} and delta = ${rounded(delta)}`;
  if (delta >= 0) return `${numbers}, so the move is certain.`;
  return `${numbers}, so e^(delta / T) = ${rounded(Math.exp(delta / temperature))}.`;
}

function groupInWords({ landscape, measure }, group) {
  if (!group.length) return "nothing.";
  const room = 4;
  const noun = landscape.length ? "state " : "";
  const inWords = ([state, value]) => `${noun}${state} (${measure} ${numeral(value)})`;
  const listed = group.slice(0, room).map(inWords);
  if (group.length > room) listed.push("and more");
  return `${listed.join(", ")}.`;
}

function stepInWords(scene, step) {
  const { yields, temperatures, k } = scene;
  if (step >= yields.length) {
    return step ? "The search stops here, too soon." : "Nothing is yielded.";
  }
  const group = finite(yields[step]);
  const states = groupInWords(scene, group);
  if (scene.given) return `Your code was given this landscape, and ${states}`;
  if (scene.restarts) return `After climb ${grouped(step + 1)}: ${states}`;
  const when = step ? `Step ${grouped(step)}` : "Start";
  if (k) return `${when}: a beam of ${counted(group.length, "state")}, with k = ${k}: ${states}`;
  if (scene.measure === "fitness") return `${when}: ${counted(group.length, "board")}: ${states}`;
  if (!step || step > temperatures.length) return `${when}: ${states}`;
  return `${when}: ${states} ${decision(yields[step - 1][0], group[0], temperatures[step - 1])}`;
}

/** The scene, with what its drawings work out from it. */
function climbOf(scene) {
  const { yields, bad } = scene;
  const groups = yields.map(finite);
  const onLine = scene.landscape.length > 0;
  const several = Boolean(scene.k) || yields.some((group) => group.length > 1);
  // An older record does not name the wrong states. With one state to a step, it must be that one.
  const onlyGroup = several ? [] : groups[bad];
  return {
    ...scene,
    groups,
    onLine,
    several,
    steps: Math.max(yields.length - 1, bad ?? 0),
    numbered: !onLine && !several && scene.reach > 0,
    wrong: scene.wrong ?? onlyGroup?.map(([state]) => state) ?? [],
    missing: scene.missing ?? [],
  };
}

function climbLegend({ k, reach, steps, onLine, several, numbered }) {
  const unit = 16;
  const entries = [[k ? "the beam at this step" : "this step", shape("here", "M0 0h0")]];
  if (onLine) {
    if (steps > 0) entries.push(["the step before", svg("circle", { class: "before", r: 5 })]);
    if (reach > 0) entries.push(["its neighbours", shape("neighbour", `M0 0${RUN_DIAMOND}`)]);
    entries.push(["the start", shape("pointer", `M0 7${POINTER}`)]);
  } else if (numbered) {
    entries.push(["a number on the board: the value if that column's queen moves there", null]);
  } else {
    const dashes = svg("g", { transform: `scale(${unit})` }, shape("attack", "M-.5 0h1"));
    entries.push(["two queens that attack", dashes]);
  }
  if (several && steps > 0) entries.push(["the line over the steps: the best of each", null]);
  return legend(entries, unit);
}

function historyPlot({ groups, steps, onLine, measure }, width) {
  const points = [];
  const tops = [];
  groups.forEach((group, step) => {
    for (const [, value] of group) points.push([step, value]);
    if (group.length) tops.push([step, bestOf(group)[1]]);
  });
  const values = points.map(([, value]) => value);
  const chart = plot(width, onLine ? 150 : 240, steps, values, "step", measure);
  chart.element.append(shape("curve", line(tops.map(chart.at))));
  if (steps < width / 3) chart.element.append(dotsOnPlot("points", chart, points));
  return chart;
}

function coolingPlot({ temperatures, steps }, width) {
  const heat = temperatures.filter((one) => one > 0);
  if (heat.length < 2) return null;
  const chart = plot(width, 120, steps, [0, ...heat], "step", "T");
  const points = heat.map((temperature, n) => chart.at([n + 1, temperature]));
  chart.element.append(shape("curve heat", line(points)));
  return chart;
}

function landscapePlot({ landscape, groups }, width) {
  const chart = plot(width, 190, landscape.length - 1, landscape, "state");
  const ridge = [...landscape.entries()].map(chart.at);
  const aboveStarts = (groups[0] ?? []).map(chart.at).map(([x, y]) => [x, y - 8]);
  chart.element.prepend(shape("land", `${line(ridge)}V${chart.bottom}H${ridge[0][0]}z`));
  chart.element.append(shape("curve", line(ridge)), shape("pointer", stamps(aboveStarts, POINTER)));
  return chart;
}

function landscapeMarks({ landscape, reach, missing, wrong }, chart, { group, before, judged }) {
  const isNear = (place) =>
    before.some(([state]) => state !== place && Math.abs(state - place) <= reach);
  const choices = [...landscape.entries()].filter(([place]) => isNear(place));
  const ring = (pair) =>
    svg("circle", { class: "before", r: 7, transform: `translate(${chart.at(pair)})` });
  const marks = [
    shape("neighbour", stamps(choices.map(chart.at), RUN_DIAMOND)),
    ...before.map(ring),
    dotsOnPlot("here", chart, group),
  ];
  if (judged) {
    for (const pair of missing) marks.push(tick(chart.at(pair), 10));
    for (const state of wrong) marks.push(cross(chart.at([state, landscape[state]]), 10));
  }
  return marks;
}

function boardsOfStep({ several, numbered, missing, wrong }, { group, before, judged }) {
  if (judged) {
    const right = missing.map(([state]) => state);
    const marked = boardsAtFault(several ? [] : before, wrong, right, numbered);
    if (marked.length) return marked;
  }
  if (!group.length) return [];
  const options = { neighbours: numbered };
  if (before.length === 1) options.before = bestBoardOf(before);
  return [queensBoard(bestBoardOf(group), options)];
}

function climbView(figure, scene, scenes) {
  const climb = climbOf(scene);
  const { groups, steps, bad, onLine } = climb;
  if (scenes.length > 1 && !onLine && bad === null) return queensRace(figure, scene, scenes);
  const stage = stageIn(figure);
  const boards = html("div", { class: "boards" });
  const [status, say] = statusLine();
  if (groups.length || bad !== null) figure.append(html("div", { class: "panel" }, status, boards));
  if (groups.length) figure.append(climbLegend(climb));
  const showsTime = onLine ? groups.length > 1 && !figure.closest(".many") : groups.length > 0;
  let history;
  let cooling;
  let land;
  let latest = 0;

  function draw(width) {
    if (onLine) land = landscapePlot(climb, width);
    if (showsTime) {
      history = historyPlot(climb, width);
      cooling = coolingPlot(climb, width);
    }
    const charts = [land, history, cooling].filter(Boolean);
    for (const chart of charts) chart.element.append(chart.marks);
    stage.replaceChildren(...charts.map((chart) => chart.element));
    show(latest);
  }

  function tell(step) {
    const words = stepInWords(scene, step);
    if (step !== bad) {
      say(words);
    } else if (scene.counted) {
      const did = "Over many runs, this step has the wrong probabilities.";
      say(`${did} This is one of those runs. ${words}`, true, "the counts in the table above.");
    } else {
      say(words, true, scene.expected);
    }
  }

  function show(step) {
    latest = step;
    const shown = Math.min(step, groups.length - 1);
    const moment = {
      group: groups[shown] ?? [],
      before: groups[step - 1] ?? [],
      // Where only the counts are wrong, no single move is.
      judged: step === bad && !scene.counted,
    };
    const cursor = (chart) => shape("cursor", `M${chart.at([step, 0])[0]} 18V${chart.bottom}`);
    const points = moment.group.map(([, value]) => [shown, value]);
    history?.marks.replaceChildren(cursor(history), dotsOnPlot("here", history, points));
    cooling?.marks.replaceChildren(cursor(cooling));
    if (land) land.marks.replaceChildren(...landscapeMarks(climb, land, moment));
    else boards.replaceChildren(...boardsOfStep(climb, moment));
    tell(step);
  }

  const fault = bad === null ? null : [bad, 0];
  return { steps, fault, show, mount: () => atEachWidth(stage, draw) };
}

VIEWS.climb = climbView;
