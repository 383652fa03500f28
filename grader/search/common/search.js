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

/** A search that ran over its budget goes wrong where it returns to the state that it expands most. */
function endlessReturn({ rule, steps, bad, tree, rounds = [] }) {
  if (rule !== "budget" || bad !== null || tree || rounds.length) return {};
  const turns = new Map();
  steps.forEach(([state], n) => (turns.get(state) ?? turns.set(state, []).get(state)).push(n));
  const [longest = []] = [...turns.values()].sort((a, b) => b.length - a.length);
  return longest.length < 10 ? {} : { bad: longest[1], repeats: longest.length };
}

/** The frame, as [step, move], at which a plan or its absence is at fault. A wrong expansion has its own. */
function planFault({ rule, best, path, bad, badAction, flag }, steps, moves) {
  if (flag || badAction !== null) return null;
  if (best && best.fork < path.length - 1) return [steps, best.fork + 1];
  const ran = steps + moves > 0 || best || path.length > 0;
  return rule && bad === null && ran ? [steps, moves] : null;
}

/** At the illegal step, the frontier is shown as it stood before it. Later it is unknown. */
function momentOf(scene, step, moves) {
  const { steps, bad, path } = scene, atFault = bad !== null && step === bad + 1 && !moves;
  const done = Math.min(atFault ? bad : step, steps.length), known = bad === null || step <= bad || atFault;
  const order = new Uint32Array(scene.states.length);
  const first = roundsBefore(scene, done).at(-1) ?? 0;
  for (let n = done; n > first; n--) order[steps[n - 1][0]] = n;
  const stuck = scene.badAction !== null && moves > scene.badAction, searched = step >= steps.length;
  const moment = {
    order, known, atFault, stuck, searched,
    flagged: Boolean(scene.flag) && moves >= path.length - 1,
    atPlanFault: step === scene.planFault?.[0] && moves === scene.planFault[1],
    // Whether the best plan is drawn beside the student's.
    compared: Boolean(scene.best) && (searched || atFault),
    moves: Math.min(moves, Math.max(path.length - 1, 0)),
    frontier: known ? frontierAfter(scene, first, done) : [],
    current: steps[done - 1]?.[0] ?? null,
    allowed: [],
    wrong: null,
  };
  if (moves) moment.current = path[moment.moves];
  if (stuck) moment.wrong = path.at(-1);
  if (atFault) Object.assign(moment, { current: null, allowed: scene.allowed, wrong: steps[bad]?.[0] ?? scene.stop });
  return moment;
}

function stateName(scene, n) {
  const state = scene.states[n];
  if (typeof state === "string") return state;
  return `(${state[0]}, ${state[1]})${state.length > 2 ? ` ${state[2]}` : ""}`;
}

const planSize = (moves, cost, byActions) => (byActions ? `has ${counted(moves, "action")}` : `costs ${cost}`);

function bestInWords({ best }) {
  if (!best) return "";
  const size = planSize(best.plan.length, best.cost, best.byActions);
  const next = best.fork < best.plan.length ? `${best.plan[best.fork]} as move ${grouped(best.fork + 1)}` : "no further move";
  return `${next}. The ${best.byActions ? "shortest" : "cheapest"} plan ${size}.`;
}

/** For a rule that names no single state as the next one. `due` is a state that had to come earlier. */
const EXPECTED_BY_RULE = new Map([
  ["past_goal", () => "the search ends when the first goal leaves the frontier."],
  ["not_generated", () => "a state that an earlier expansion has generated."],
  ["bound", (due) => `first a round with a lower bound${due ? `, which gets to ${due}` : ""}.`],
  ["no_rounds", (due) => `a new round, which begins at the start${due ? ` and passes through ${due} again` : ""}.`],
  ["order", () => "a successor of a state on the current path, or a new round."],
]);

function wrongExpansion(scene, moment, step) {
  const name = (n) => stateName(scene, n);
  if (scene.repeats) {
    const did = `Expansion ${grouped(step)} is ${name(moment.wrong)} again. It is expanded ${counted(scene.repeats, "time")} in all.`;
    return [did, "a state that is not expanded yet, or that now has a cheaper path."];
  }
  const place = moment.wrong === null ? "" : ` at ${name(moment.wrong)}`;
  const did = step <= scene.steps.length ? `Expansion ${grouped(step)} is ${name(moment.wrong)}.` : `The search stops${place}.`;
  const others = scene.allowed.slice(0, 3).map(name).join(" or ");
  if (!others || scene.rounds?.length) return [did, EXPECTED_BY_RULE.get(scene.rule)?.(others)];
  return [did, `${others}${scene.allowed.length > 3 ? ", or another with a tick" : ""}.`];
}

function wrongPlan(scene, moment) {
  const { best, path, plan, rule } = scene, end = path.length ? stateName(scene, path.at(-1)) : "";
  if (best && best.fork < path.length - 1) {
    const outcome = rule === "misses_goal" ? `ends at ${end}, which is no goal` : planSize(path.length - 1, scene.cost, best.byActions);
    return [`Move ${grouped(best.fork + 1)} is ${plan[best.fork]}. Your plan ${outcome}.`, bestInWords(scene)];
  }
  if (best) return [end ? `Your plan ends at ${end}.` : "Your code gives no plan.", bestInWords(scene)];
  if (scene.leastCost !== undefined) return [`Your plan costs ${scene.cost}.`, `a plan that costs ${scene.leastCost}.`];
  if (rule === "no_goal") return ["Your code gives a plan.", "None, as no goal can be reached."];
  if (rule === "gave_up") return ["Your search gives up here.", "it goes on until the frontier is empty."];
  return [`The run ends here${moment.current === null ? "" : `, at ${stateName(scene, moment.current)}`}. The message above says what is wrong.`, ""];
}

/** At a fault, what the code did and what was expected. */
function faultInWords(scene, moment, step) {
  if (moment.flagged) return [scene.flag.did, scene.flag.expected];
  if (moment.atFault) return wrongExpansion(scene, moment, step);
  if (moment.atPlanFault) return wrongPlan(scene, moment);
  if (!moment.stuck) return null;
  const action = `Action ${scene.badAction + 1}, “${scene.plan[scene.badAction]}”,`;
  return [`${action} cannot be taken at ${stateName(scene, moment.wrong)}.`, bestInWords(scene)];
}

function narrate(scene, moment, step) {
  const total = scene.steps.length, length = scene.path.length - 1;
  if (moment.moves && (scene.rule || moment.moves < length))
    return `Move ${grouped(moment.moves)} of ${grouped(length)}: ${scene.plan[moment.moves - 1]}, to ${stateName(scene, moment.current)}.`;
  if (moment.searched && !scene.rule) {
    if (length < 0) return `Ended with no plan, after ${counted(total, "expansion")}.`;
    return `Reached the goal after ${counted(total, "expansion")}. The plan has ${counted(length, "move")} and costs ${scene.cost}.`;
  }
  if (!step) return total ? "Before the first expansion." : "The start.";
  const round = roundsBefore(scene, step).length, inRound = round ? `Round ${grouped(round)} of ${grouped(scene.rounds.length)}. ` : "";
  return `${inRound}Expansion ${grouped(Math.min(step, total))} of ${grouped(total)}: ${stateName(scene, moment.current)}.`;
}

function frontierRows(scene, moment, room) {
  if (!moment.known) return [html("li", { class: "soft" }, "Not followed past the illegal step.")];
  const { frontier } = moment;
  const ranked = ([, rank], other) => rank === other || Math.abs(rank - other) <= 1e-9 * Math.abs(other);
  // In a tree search, a state can have several nodes, and only their priorities tell them apart.
  const isTaken = (entry) => entry[0] === moment.wrong && (scene.badPriority === null || ranked(entry, scene.badPriority));
  const taken = moment.atFault ? frontier.find(isTaken) : undefined;
  const isAllowed = (entry) => entry !== taken && moment.allowed.includes(entry[0]) && (!scene.tree || ranked(entry, frontier[0][1]));
  const row = (kind, state, mark, note) => html("li", { class: kind }, html("span", {}, stateName(scene, state), " ", html("b", {}, mark)), note);
  const shown = frontier.slice(0, frontier.length > room ? room - 1 : room);
  if (taken && !shown.includes(taken)) shown[shown.length - 1] = taken;
  const rows = shown.map((entry) => {
    const rank = entry[1] !== null && `${scene.measure} = ${entry[1]}`;
    if (entry === taken) return row("bad", entry[0], "✗ taken", rank);
    return isAllowed(entry) ? row("good", entry[0], "✓ expected", rank) : row("", entry[0], "", rank);
  });
  const rest = frontier.length - shown.length;
  if (rest) rows.push(html("li", { class: "soft" }, `and ${grouped(rest)} more`));
  if (moment.atFault && moment.wrong !== null && !taken) rows.push(row("bad", moment.wrong, "✗ taken", "not on the frontier"));
  return rows;
}

function puzzlePicture(stage, { puzzle, states }) {
  stage.classList.add("sliding");
  function show(moment) {
    stage.replaceChildren();
    VIEWS.puzzle(stage, { cells: states[moment.wrong ?? moment.current ?? 0].split(" ").map(Number), ...puzzle });
  }
  return { show };
}

const FRONTIER_NOTE = "The grader works out this frontier and its values from your expansions. It cannot see your own, which may differ.";

function pictureOf(stage, scene) {
  if (scene.graph) return graphPicture(stage, scene);
  if (scene.maze) return mazePicture(stage, scene);
  if (scene.puzzle) return puzzlePicture(stage, scene);
  stage.append(html("p", { class: "soft" }, `With ${scene.tooLarge}, the graph is too large to draw.`));
  return {};
}

function searchView(figure, given) {
  const scene = { ...given, ...endlessReturn(given) };
  const steps = Math.max(scene.steps.length, scene.bad === null ? 0 : scene.bad + 1);
  const moves = Math.max(scene.path.length - 1, 0) + (scene.badAction !== null);
  scene.planFault = planFault(scene, steps, moves);
  const picture = pictureOf(stageIn(figure), scene), [status, say] = statusLine();
  const heading = html("h3"), list = html("ol", { class: "frontier" });
  const frontier = html("div", { class: "panel" }, heading, list, html("p", { class: "aside" }, FRONTIER_NOTE));
  const told = steps + moves > 0 || scene.flag || scene.planFault;
  filled(figure, {}, [told && html("div", { class: "panel" }, status, steps > 0 && frontier), picture.key]);

  function show(step, move) {
    const moment = momentOf(scene, step, move), fault = faultInWords(scene, moment, step);
    picture.show?.(moment);
    if (fault) say(fault[0], true, fault[1]);
    else say(narrate(scene, moment, step));
    heading.textContent = moment.known ? `Frontier: ${grouped(moment.frontier.length)}` : "Frontier";
    list.replaceChildren(...frontierRows(scene, moment, figure.closest(".several") ? 4 : 8));
  }

  let fault = scene.planFault;
  if (scene.bad !== null) fault = [scene.bad + 1, 0];
  if (scene.badAction !== null || scene.flag) fault = [steps, moves];
  return { steps, moves, movesName: scene.flag ? "Moves" : "Plan", fault, show, mount: picture.mount };
}

/** The legend's entries for the two plans, where they differ. A line of `unit` is as wide as an entry. */
const comparedPlans = ({ best, path }, kind, unit) => [
  best && best.fork < path.length - 1 && ["your plan, once it goes wrong", shape(`${kind} did`, `M${-unit / 2} 0h${unit}`)],
  best && ["a right plan", shape(`${kind} due`, `M${-unit / 2} 0h${unit}`)],
];

VIEWS.search = searchView;
