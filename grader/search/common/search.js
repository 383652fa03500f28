// Step through a search: first its expansions, then the moves of its plan.

/** The step at which each round so far began. A search that has no rounds has none. */
const roundsBefore = ({ rounds = [] }, count) => rounds.filter((first) => first < count);

/** Whether the student's plan makes a move that the best plan does not. */
const leavesBestPlan = ({ best, path }) => Boolean(best) && best.fork < path.length - 1;

/** Sorts the frontier: by priority and then oldest first, or with no priorities, newest first. */
function leavesSooner([, priorityA, turnA], [, priorityB, turnB]) {
  if (priorityA === null) return turnB - turnA;
  const rank = (priority) => (priority === "inf" ? Infinity : Number(priority));
  return rank(priorityA) - rank(priorityB) || turnA - turnB;
}

/** The frontier after `count` expansions, as [state, priority, turn], with the next to go first. */
function frontierAfter({ steps, tree, graph }, first, count) {
  const open = new Map();
  if (steps.length || graph) {
    const start = steps.length ? steps[0][0] : 0;
    open.set(start, [[start, null, 0]]);
  }
  for (let n = first; n < count; n++) {
    // A step is the expanded state, and then each successor followed by its priority.
    const step = steps[n];
    // In a tree search, a state can be on the frontier once for each path to it.
    if (tree) open.get(step[0])?.sort(leavesSooner).shift();
    else open.delete(step[0]);
    for (let k = 1; k < step.length; k += 2) {
      const state = step[k];
      const entry = [state, step[k + 1], n + 1];
      if (tree && open.has(state)) open.get(state).push(entry);
      else open.set(state, [entry]);
    }
  }
  return [...open.values()].flat().sort(leavesSooner);
}

/** A search that ran over its budget goes wrong where it returns to its most expanded state. */
function endlessReturn({ rule, steps, bad, tree, rounds = [] }) {
  if (rule !== "budget" || bad !== null || tree || rounds.length) return {};
  const turns = new Map();
  steps.forEach(([state], n) => {
    if (!turns.has(state)) turns.set(state, []);
    turns.get(state).push(n);
  });
  const [longest = []] = [...turns.values()].sort((a, b) => b.length - a.length);
  if (longest.length < 10) return {};
  return { bad: longest[1], repeats: longest.length };
}

/** The [step, move] at which a plan or its absence is at fault. A wrong expansion has its own. */
function planFault(scene, steps, moves) {
  const { rule, best, path, bad, badAction, flag } = scene;
  if (flag || badAction !== null) return null;
  if (leavesBestPlan(scene)) return [steps, best.fork + 1];
  const ran = steps + moves > 0 || best || path.length > 0;
  if (rule && bad === null && ran) return [steps, moves];
  return null;
}

/** For each state, the first turn after `first` at which it was expanded, or 0. */
function expansionOrder({ states, steps }, first, count) {
  const order = new Uint32Array(states.length);
  for (let n = first; n < count; n++) order[steps[n][0]] ||= n + 1;
  return order;
}

/** At the illegal step, the frontier is shown as it stood before it. Later it is unknown. */
function momentOf(scene, step, moves) {
  const { steps, bad, path } = scene;
  const atFault = bad !== null && step === bad + 1 && !moves;
  const known = bad === null || step <= bad || atFault;
  const searched = step >= steps.length;
  const done = Math.min(atFault ? bad : step, steps.length);
  const first = roundsBefore(scene, done).at(-1) ?? 0;
  const moment = {
    known,
    atFault,
    searched,
    order: expansionOrder(scene, first, done),
    stuck: scene.badAction !== null && moves > scene.badAction,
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
  if (moment.stuck) moment.wrong = path.at(-1);
  if (atFault) {
    moment.current = null;
    moment.allowed = scene.allowed;
    moment.wrong = steps[bad]?.[0] ?? scene.stop;
  }
  return moment;
}

function stateName(scene, n) {
  const state = scene.states[n];
  if (typeof state === "string") return state;
  const [x, y, rest] = state;
  return state.length > 2 ? `(${x}, ${y}) ${rest}` : `(${x}, ${y})`;
}

const planSize = (moves, cost, byActions) =>
  byActions ? `has ${counted(moves, "action")}` : `costs ${cost}`;

function bestInWords({ best }) {
  if (!best) return "";
  const { plan, fork, cost, byActions } = best;
  let next = "no further move";
  if (fork < plan.length) next = `${plan[fork]} as move ${grouped(fork + 1)}`;
  const quality = byActions ? "shortest" : "cheapest";
  return `${next}. The ${quality} plan ${planSize(plan.length, cost, byActions)}.`;
}

/** For a rule that names no single state as the next one. `due` had to come earlier. */
function expectedByRule(rule, due) {
  switch (rule) {
    case "past_goal":
      return "the search ends when the first goal leaves the frontier.";
    case "not_generated":
      return "a state that an earlier expansion has generated.";
    case "bound":
      if (due) return `first a round with a lower bound, which gets to ${due}.`;
      return "first a round with a lower bound.";
    case "no_rounds":
      if (due) return `a new round, which begins at the start and passes through ${due} again.`;
      return "a new round, which begins at the start.";
    case "order":
      return "a successor of a state on the current path, or a new round.";
    default:
      return "";
  }
}

function expectedExpansion(scene) {
  if (scene.repeats) return "a state that is not expanded yet, or that now has a cheaper path.";
  const room = 3;
  const names = scene.allowed.slice(0, room).map((n) => stateName(scene, n));
  const due = names.join(" or ");
  if (!due || scene.rounds?.length) return expectedByRule(scene.rule, due);
  if (scene.allowed.length > room) return `${due}, or another with a tick.`;
  return `${due}.`;
}

function wrongExpansion(scene, moment, step) {
  if (moment.wrong === null) return "The search stops.";
  const name = stateName(scene, moment.wrong);
  if (step > scene.steps.length) return `The search stops at ${name}.`;
  const did = `Expansion ${grouped(step)} is ${name}`;
  if (!scene.repeats) return `${did}.`;
  return `${did} again. It is expanded ${counted(scene.repeats, "time")} in all.`;
}

function howPlanDiffers(scene) {
  const { best, path, plan } = scene;
  if (!path.length) return "Your code gives no plan.";
  const end = stateName(scene, path.at(-1));
  if (!leavesBestPlan(scene)) return `Your plan ends at ${end}.`;
  const move = `Move ${grouped(best.fork + 1)} is ${plan[best.fork]}.`;
  if (scene.rule === "misses_goal") return `${move} Your plan ends at ${end}, which is no goal.`;
  return `${move} Your plan ${planSize(path.length - 1, scene.cost, best.byActions)}.`;
}

function wrongPlan(scene, moment) {
  if (scene.best) return [howPlanDiffers(scene), bestInWords(scene)];
  if (scene.leastCost !== undefined) {
    return [`Your plan costs ${scene.cost}.`, `a plan that costs ${scene.leastCost}.`];
  }
  if (scene.rule === "no_goal") {
    return ["Your code gives a plan.", "None, as no goal can be reached."];
  }
  if (scene.rule === "gave_up") {
    return ["Your search gives up here.", "it goes on until the frontier is empty."];
  }
  const place = moment.current === null ? "" : `, at ${stateName(scene, moment.current)}`;
  return [`The run ends here${place}. The message above says what is wrong.`, ""];
}

/** At a fault, what the code did and what was expected. */
function faultInWords(scene, moment, step) {
  if (moment.flagged) return [scene.flag.did, scene.flag.expected];
  if (moment.atFault) return [wrongExpansion(scene, moment, step), expectedExpansion(scene)];
  if (moment.atPlanFault) return wrongPlan(scene, moment);
  if (!moment.stuck) return null;
  const action = `Action ${scene.badAction + 1}, “${scene.plan[scene.badAction]}”,`;
  return [`${action} cannot be taken at ${stateName(scene, moment.wrong)}.`, bestInWords(scene)];
}

function endingInWords({ steps, path, cost }) {
  const expansions = counted(steps.length, "expansion");
  if (!path.length) return `Ended with no plan, after ${expansions}.`;
  const moves = counted(path.length - 1, "move");
  return `Reached the goal after ${expansions}. The plan has ${moves} and costs ${cost}.`;
}

function narrate(scene, moment, step) {
  const { steps, path, plan, rule } = scene;
  const outOf = (number, count) => `${grouped(number)} of ${grouped(count)}`;
  const lastMove = path.length - 1;
  if (moment.moves && (rule || moment.moves < lastMove)) {
    const move = `Move ${outOf(moment.moves, lastMove)}: ${plan[moment.moves - 1]}`;
    return `${move}, to ${stateName(scene, moment.current)}.`;
  }
  if (moment.searched && !rule) return endingInWords(scene);
  if (!step) return steps.length ? "Before the first expansion." : "The start.";
  const turn = Math.min(step, steps.length);
  const expansion = `Expansion ${outOf(turn, steps.length)}: ${stateName(scene, moment.current)}.`;
  const round = roundsBefore(scene, step).length;
  return round ? `Round ${outOf(round, scene.rounds.length)}. ${expansion}` : expansion;
}

// In a tree search, a state can have several nodes, and only their priorities tell them apart.

const samePriority = (a, b) => a === b || Math.abs(a - b) <= 1e-9 * Math.abs(b);

/** The entry of the frontier that the illegal step took, if it was there. */
function entryTaken({ badPriority }, moment) {
  if (!moment.atFault) return undefined;
  const entries = moment.frontier.filter(([state]) => state === moment.wrong);
  if (badPriority === null) return entries[0];
  return entries.find(([, priority]) => samePriority(priority, badPriority));
}

function isEntryExpected(scene, moment, [state, priority]) {
  if (!moment.allowed.includes(state)) return false;
  const [, bestPriority] = moment.frontier[0];
  return !scene.tree || samePriority(priority, bestPriority);
}

function frontierRows(scene, moment, room) {
  if (!moment.known) return [html("li", { class: "soft" }, "Not followed past the illegal step.")];
  function row(kind, state, mark, note) {
    const name = html("span", {}, stateName(scene, state), " ", html("b", {}, mark));
    return html("li", { class: kind }, name, note);
  }
  const { frontier } = moment;
  const taken = entryTaken(scene, moment);
  const shown = frontier.slice(0, frontier.length > room ? room - 1 : room);
  if (taken && !shown.includes(taken)) shown[shown.length - 1] = taken;
  const rows = shown.map((entry) => {
    const [state, priority] = entry;
    const note = priority !== null && `${scene.measure} = ${priority}`;
    if (entry === taken) return row("bad", state, "✗ taken", note);
    if (isEntryExpected(scene, moment, entry)) return row("good", state, "✓ expected", note);
    return row("", state, "", note);
  });
  const rest = frontier.length - shown.length;
  if (rest) rows.push(html("li", { class: "soft" }, `and ${grouped(rest)} more`));
  if (moment.atFault && moment.wrong !== null && !taken) {
    rows.push(row("bad", moment.wrong, "✗ taken", "not on the frontier"));
  }
  return rows;
}

function puzzlePicture(stage, { puzzle, states }) {
  stage.classList.add("sliding");
  function show(moment) {
    const state = states[moment.wrong ?? moment.current ?? 0];
    stage.replaceChildren();
    VIEWS.puzzle(stage, { cells: state.split(" ").map(Number), ...puzzle });
  }
  return { show };
}

const FRONTIER_NOTE =
  "The grader works out this frontier and its values from your expansions. " +
  "It cannot see your own, which may differ.";

function pictureOf(stage, scene) {
  if (scene.graph) return graphPicture(stage, scene);
  if (scene.maze) return mazePicture(stage, scene);
  if (scene.puzzle) return puzzlePicture(stage, scene);
  const words = `With ${scene.tooLarge}, the graph is too large to draw.`;
  stage.append(html("p", { class: "soft" }, words));
  return {};
}

/** The [step, move] at which the replay opens, or null if nothing is wrong. */
function faultOfSearch(scene, steps, moves) {
  if (scene.badAction !== null || scene.flag) return [steps, moves];
  if (scene.bad !== null) return [scene.bad + 1, 0];
  return scene.planFault;
}

function searchView(figure, given) {
  const scene = { ...given, ...endlessReturn(given) };
  // A wrong stop and an action that cannot be taken each have a frame of their own.
  let steps = scene.steps.length;
  if (scene.bad !== null) steps = Math.max(steps, scene.bad + 1);
  let moves = Math.max(scene.path.length - 1, 0);
  if (scene.badAction !== null) moves += 1;
  scene.planFault = planFault(scene, steps, moves);

  const picture = pictureOf(stageIn(figure), scene);
  const [status, say] = statusLine();
  const heading = html("h3");
  const list = html("ol", { class: "frontier" });
  const note = html("p", { class: "aside" }, FRONTIER_NOTE);
  const panel = html("div", { class: "panel" }, status);
  if (steps) panel.append(html("div", { class: "panel" }, heading, list, note));
  if (steps || moves || scene.flag || scene.planFault) figure.append(panel);
  if (picture.key) figure.append(picture.key);

  function show(step, move) {
    const moment = momentOf(scene, step, move);
    const fault = faultInWords(scene, moment, step);
    picture.show?.(moment);
    if (fault) say(fault[0], true, fault[1]);
    else say(narrate(scene, moment, step));
    heading.textContent = moment.known
      ? `Frontier: ${grouped(moment.frontier.length)}`
      : "Frontier";
    list.replaceChildren(...frontierRows(scene, moment, figure.closest(".several") ? 4 : 8));
  }

  const fault = faultOfSearch(scene, steps, moves);
  const movesName = scene.flag ? "Moves" : "Plan";
  return { steps, moves, movesName, fault, show, mount: picture.mount };
}

/** The legend's entries for the two plans, where they differ. An entry is `unit` wide. */
function comparedPlans(scene, kind, unit) {
  const sample = (mark) => shape(`${kind} ${mark}`, `M${-unit / 2} 0h${unit}`);
  return [
    leavesBestPlan(scene) && ["your plan, once it goes wrong", sample("did")],
    scene.best && ["a right plan", sample("due")],
  ];
}

VIEWS.search = searchView;
