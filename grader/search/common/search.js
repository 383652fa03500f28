// Step through a search: first its expansions, then the moves of its plan.

/** The step at which each round so far began. A search that has no rounds has none. */
const roundsBefore = ({ rounds = [] }, count) => rounds.filter((first) => first < count);

/** The frontier after `count` expansions, as [state, priority], with the next to go on top. */
function frontierAfter({ steps, tree, graph }, first, count) {
  const open = new Map(), start = steps[0]?.[0] ?? (graph ? 0 : null);
  if (start !== null) open.set(start, [[start, null, 0]]);
  const rank = (entry) => (entry[1] === "inf" ? Infinity : Number(entry[1]));
  const sooner = (a, b) => (a[1] === null ? b[2] - a[2] : rank(a) - rank(b) || a[2] - b[2]);
  for (let n = first; n < count; n++) {
    const step = steps[n];
    // In a tree search, a state can be on the frontier once for each path to it.
    if (tree) open.get(step[0])?.sort(sooner).shift();
    else open.delete(step[0]);
    for (let k = 1; k < step.length; k += 2) {
      const entry = [step[k], step[k + 1], n + 1];
      open.set(step[k], tree ? [...(open.get(step[k]) ?? []), entry] : [entry]);
    }
  }
  return [...open.values()].flat().sort(sooner);
}

/** At the illegal step, the frontier is shown as it stood before it. Later it is unknown. */
function momentOf(scene, step, moves) {
  const { steps, bad, path } = scene, atFault = bad !== null && step === bad + 1 && !moves;
  const done = Math.min(atFault ? bad : step, steps.length), known = bad === null || step <= bad || atFault;
  const order = new Uint32Array(scene.states.length);
  const first = roundsBefore(scene, done).at(-1) ?? 0;
  for (let n = done; n > first; n--) order[steps[n - 1][0]] = n;
  const stuck = scene.badAction !== null && moves > scene.badAction;
  return {
    order, known, atFault, stuck,
    flagged: Boolean(scene.flag) && moves >= path.length - 1,
    moves: Math.min(moves, Math.max(path.length - 1, 0)),
    searched: step >= steps.length,
    frontier: known ? frontierAfter(scene, first, done) : [],
    current: moves ? path[Math.min(moves, path.length - 1)] : atFault ? null : steps[done - 1]?.[0] ?? null,
    allowed: atFault ? scene.allowed : [],
    wrong: atFault ? steps[bad]?.[0] ?? scene.stop : stuck ? path.at(-1) : null,
  };
}

function stateName(scene, n) {
  const state = scene.states[n];
  if (typeof state === "string") return state;
  return `(${state[0]}, ${state[1]})${state.length > 2 ? ` ${state[2]}` : ""}`;
}

function narrate(scene, moment, step) {
  const name = (n) => stateName(scene, n), total = scene.steps.length;
  if (moment.flagged) return scene.flag.text;
  if (moment.stuck) return `Action ${scene.badAction + 1}, “${scene.plan[scene.badAction]}”, cannot be taken at ${name(moment.wrong)}.`;
  if (moment.moves) return `Move ${grouped(moment.moves)} of ${grouped(scene.path.length - 1)}: ${scene.plan[moment.moves - 1]}, to ${name(moment.current)}.`;
  if (moment.atFault) {
    const stop = `The search stops${moment.wrong === null ? "" : ` at ${name(moment.wrong)}`}.`;
    const did = step <= total ? `Expansion ${grouped(step)} is ${name(moment.wrong)}.` : stop;
    const others = scene.allowed.slice(0, 3).map(name).join(" or ");
    return `${did} ${others ? `Allowed: ${others}${scene.allowed.length > 3 ? ", or others" : ""}.` : "That is not allowed."}`;
  }
  if (!step) return total ? "Before the first expansion." : "The start.";
  const round = roundsBefore(scene, step).length;
  return `${round ? `Round ${grouped(round)} of ${grouped(scene.rounds.length)}. ` : ""}Expansion ${grouped(Math.min(step, total))} of ${grouped(total)}: ${name(moment.current)}.`;
}

function frontierRows(scene, moment, room) {
  if (!moment.known) return [html("li", { class: "soft" }, "Not followed past the illegal step.")];
  const { frontier } = moment, taken = frontier.find(([state]) => state === moment.wrong && moment.atFault);
  const isAllowed = (entry) => entry !== taken && moment.allowed.includes(entry[0]);
  const shown = frontier.slice(0, frontier.length > room ? room - 1 : room);
  if (taken && !shown.includes(taken)) shown[shown.length - 1] = taken;
  const rows = shown.map((entry) => {
    const [kind, mark] = entry === taken ? ["bad", "✗ taken"] : isAllowed(entry) ? ["good", "✓ allowed"] : ["", ""];
    const rank = entry[1] !== null && `${scene.measure} = ${entry[1]}`;
    return html("li", { class: kind }, html("span", {}, stateName(scene, entry[0]), " ", html("b", {}, mark)), rank);
  });
  const rest = frontier.length - shown.length;
  return rest ? [...rows, html("li", { class: "soft" }, `and ${grouped(rest)} more`)] : rows;
}

function puzzlePicture(stage, { puzzle, states }) {
  stage.classList.add("sliding");
  function show(moment) {
    stage.replaceChildren();
    VIEWS.puzzle(stage, { cells: states[moment.wrong ?? moment.current ?? 0].split(" ").map(Number), ...puzzle });
  }
  return { show };
}

function searchView(figure, scene) {
  const stage = stageIn(figure), [status, say] = statusLine();
  const heading = html("h3"), list = html("ol", { class: "frontier" });
  const picture = scene.graph ? graphPicture(stage, scene) : scene.maze ? mazePicture(stage, scene) : scene.puzzle ? puzzlePicture(stage, scene) : {};
  if (scene.tooLarge) stage.append(html("p", { class: "soft" }, `With ${scene.tooLarge}, the graph is too large to draw.`));
  const steps = Math.max(scene.steps.length, scene.bad === null ? 0 : scene.bad + 1);
  const moves = Math.max(scene.path.length - 1, 0) + (scene.badAction !== null);
  const panel = (steps + moves > 0 || Boolean(scene.flag)) && html("div", { class: "panel" }, status, steps > 0 && [heading, list]);
  const several = figure.closest(".several");
  const rows = several ? 4 : scene.graph && !scene.tree ? clamp(scene.graph.size - 1, 2, 8) : 8;
  list.style.minHeight = `${26 * rows}px`; // So that the controls stay put.
  filled(figure, {}, several ? [picture.key, panel] : [panel, picture.key]);

  function show(step, move) {
    const moment = momentOf(scene, step, move);
    picture.show?.(moment);
    say(narrate(scene, moment, step), moment.atFault || moment.stuck || moment.flagged);
    heading.textContent = moment.known ? `Frontier: ${grouped(moment.frontier.length)}` : "Frontier";
    list.replaceChildren(...frontierRows(scene, moment, rows));
  }
  const fault = scene.badAction !== null || scene.flag ? [steps, moves] : scene.bad !== null ? [scene.bad + 1, 0] : null;
  return { steps, moves, movesName: scene.flag ? "Moves" : "Plan", fault, show, mount: picture.mount };
}

VIEWS.search = searchView;
