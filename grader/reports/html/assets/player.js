// One slider for all the views of a player. It runs through their steps, then through their moves.

const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
/** For each player that has steps, the function that carries out an action. */
const remotes = new WeakMap();

/** Join the views' legends into one, which starts with the two marks if a view uses them. */
function joinLegends(player, marked) {
  const legends = [...player.querySelectorAll(".legend")];
  if (marked) legends.unshift(marksLegend());
  const entries = new Map();
  for (const one of legends) {
    for (const entry of one.children) entries.set(entry.textContent, entry);
    one.remove();
  }
  if (entries.size) player.append(html("p", { class: "legend" }, [...entries.values()]));
}

function mountViews(player) {
  const figures = [...player.querySelectorAll(".view")];
  const scenes = figures.map((figure) => JSON.parse(figure.querySelector("script").textContent));
  const views = scenes.map((scene, n) => {
    const view = VIEWS[scene.type](figures[n], scene, scenes);
    return { steps: 0, moves: 0, ...view };
  });
  const marked = views.some((view) => view.fault || view.marked);
  joinLegends(player, marked);
  for (const view of views) view.mount?.();
  return views;
}

/** A frame is a place on the slider. A view gives its fault as [step, move]. */
function timelineOf(views) {
  const steps = most(views.map((view) => view.steps));
  const moves = most(views.map((view) => view.moves));
  const timeline = { steps, moves, end: steps + moves, faultAt: null };
  const fault = views.find((view) => view.fault)?.fault;
  if (fault) {
    const [step, move] = fault;
    timeline.faultAt = move ? steps + move : step;
  }
  return timeline;
}

/** The steps take about 8 seconds, and the moves 5 to 20, unless there are only a few. */
function framesPerSecond({ steps, moves }, position) {
  if (position < steps) return Math.max(1.5, steps / 8);
  return clamp(moves / 5, 2, Math.max(12, moves / 20));
}

/** Shows the fault or the end, and returns the function that carries out an action. */
function remoteFor(player, views, timeline) {
  const { steps, end, faultAt } = timeline;
  const slider = player.querySelector(".controls input");
  const speed = player.querySelector(".controls select");
  const playButton = player.querySelector("[data-action=play]");
  let now = 0;
  let playing = null;

  function go(frame) {
    now = clamp(frame, 0, end);
    slider.value = now;
    for (const view of views) {
      view.show?.(Math.min(now, view.steps), clamp(now - steps, 0, view.moves));
    }
    slider.setAttribute("aria-valuetext", player.querySelector(".status")?.textContent ?? "");
  }

  function pause() {
    cancelAnimationFrame(playing);
    playing = null;
    playButton.textContent = "Play";
  }

  function play() {
    let position = now === end ? 0 : now;
    let then = performance.now();
    const stop = faultAt > position ? faultAt : end;
    function advance(time) {
      const pace = framesPerSecond(timeline, position) * Number(speed.value);
      const elapsedMs = clamp(time - then, 0, 200);
      // A fast replay must not leap over its fault, or from its steps into its moves.
      const limit = position < steps ? Math.min(stop, steps) : stop;
      position = Math.min(position + (pace * elapsedMs) / 1000, limit);
      then = time;
      if (Math.floor(position) !== now) go(Math.floor(position));
      if (position === stop) pause();
      else playing = requestAnimationFrame(advance);
    }
    playButton.textContent = "Pause";
    playing = requestAnimationFrame(advance);
  }

  go(faultAt ?? end);
  return (action) => {
    const wasResting = playing === null;
    pause();
    if (action === "play") {
      if (wasResting) play();
      return;
    }
    const frames = {
      first: 0,
      back: now - 1,
      next: now + 1,
      last: end,
      moves: steps,
      fault: faultAt,
      slide: slider.valueAsNumber,
    };
    go(frames[action]);
  };
}

function startPlayer(player) {
  const views = mountViews(player);
  const timeline = timelineOf(views);
  const controls = player.querySelector(".controls");
  const slider = controls.querySelector("input");
  const button = (action) => controls.querySelector(`[data-action=${action}]`);
  slider.max = timeline.end;
  player.tabIndex = -1;
  controls.hidden = !timeline.end;
  button("fault").hidden = timeline.faultAt === null;
  button("moves").hidden = !(timeline.steps && timeline.moves);
  button("moves").textContent = views.find((view) => view.movesName)?.movesName ?? "Moves";

  const act = remoteFor(player, views, timeline);
  if (timeline.end) remotes.set(player, act);
  slider.addEventListener("input", () => act("slide"));
  for (const one of controls.querySelectorAll("button")) {
    one.addEventListener("click", () => act(one.dataset.action));
  }
  // Space plays wherever the focus is, so it must not also press the button there. Enter does that.
  player.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target.matches("button")) event.preventDefault();
  });
}

/** The keys belong to the player with the focus, or else to the one that is most in view. */
function playerForKeys(target) {
  const own = target.closest(".player");
  if (own) return own;
  function heightInView(player) {
    const { top, bottom } = player.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
  const isOpen = (player) => remotes.has(player) && !player.closest("details:not([open])");
  const open = [...document.querySelectorAll(".player")].filter(isOpen);
  return open.sort((a, b) => heightInView(b) - heightInView(a))[0];
}

function pressKey(event) {
  const action = KEYS[event.key];
  const { target } = event;
  if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.closest("input:not([type=range]), select, textarea, pre, [contenteditable]")) return;
  const player = playerForKeys(target);
  if (!remotes.has(player)) return;
  if (!player.contains(target)) {
    if (action === "play" && target.closest("button, summary")) return;
    const { top, bottom } = player.getBoundingClientRect();
    const margin = 120;
    if (top > innerHeight - margin || bottom < margin) {
      // Away from a drawing, Home, End and Space scroll the page as usual.
      if (!event.key.startsWith("Arrow")) return;
      player.scrollIntoView({ block: "nearest" });
    }
  }
  event.preventDefault();
  remotes.get(player)(action);
}

// A drawing is made when its case is first opened.
function startVisible() {
  for (const player of document.querySelectorAll(".player:not([tabindex])")) {
    const details = player.closest("details");
    if (!details || details.open) startPlayer(player);
  }
}

document.addEventListener("keydown", pressKey);
document.addEventListener("toggle", startVisible, true);
startVisible();
