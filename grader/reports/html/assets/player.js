// One slider for all the views of a player. It runs through their steps, then through their moves.

const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
/** For each player that has steps, the function that carries out an action. */
const remotes = new WeakMap();

/** Join the legends of the views into one, which starts with the two marks if a view uses them. */
function joinLegends(player, marked) {
  const legends = [...player.querySelectorAll(".legend")];
  if (marked) legends.unshift(marksLegend());
  const entries = new Map(legends.flatMap((one) => [...one.children]).map((entry) => [entry.textContent, entry]));
  for (const one of legends) one.remove();
  if (entries.size) player.append(html("p", { class: "legend" }, [...entries.values()]));
}

function startPlayer(player) {
  const figures = [...player.querySelectorAll(".view")];
  const scenes = figures.map((figure) => JSON.parse(figure.querySelector("script").textContent));
  const controls = player.querySelector(".controls"), slider = controls.querySelector("input");
  const views = scenes.map((scene, n) => ({ steps: 0, moves: 0, ...VIEWS[scene.type](figures[n], scene, scenes) }));
  joinLegends(player, views.some((view) => view.fault || view.marked));
  for (const view of views) view.mount?.();
  const steps = most(views.map((view) => view.steps)), moves = most(views.map((view) => view.moves));
  const end = steps + moves, fault = views.find((view) => view.fault)?.fault;
  const faultAt = fault && (fault[1] ? steps + fault[1] : fault[0]);
  const button = (action) => controls.querySelector(`[data-action=${action}]`);
  let now = 0, playing = null;

  function go(frame) {
    slider.value = now = clamp(frame, 0, end);
    for (const view of views) view.show?.(Math.min(now, view.steps), clamp(now - steps, 0, view.moves));
    slider.setAttribute("aria-valuetext", player.querySelector(".status")?.textContent ?? "");
  }

  function pause() {
    cancelAnimationFrame(playing);
    playing = null;
    button("play").textContent = "Play";
  }

  function play() {
    let position = now === end ? 0 : now, then = performance.now();
    const stops = [faultAt, steps, end].filter((stop) => stop > position);
    const advance = (time) => {
      const pace = position < steps ? Math.max(1.5, steps / 8) : clamp(moves / 5, 2, Math.max(12, moves / 20));
      const speed = Number(controls.querySelector("select").value);
      // A fast replay must not leap over its fault, or from its steps into its moves.
      const limit = least(stops.filter((stop) => stop > position));
      position = Math.min(position + (pace * speed * clamp(time - then, 0, 200)) / 1000, limit);
      then = time;
      if (Math.floor(position) !== now) go(Math.floor(position));
      if (position === end || (position === faultAt && stops.includes(faultAt))) pause();
      else playing = requestAnimationFrame(advance);
    };
    button("play").textContent = "Pause";
    playing = requestAnimationFrame(advance);
  }

  const targets = {
    first: () => 0, back: () => now - 1, next: () => now + 1, last: () => end,
    moves: () => steps, fault: () => faultAt, slide: () => slider.valueAsNumber,
  };
  function act(action) {
    const resting = playing === null;
    pause();
    if (action !== "play") go(targets[action]());
    else if (resting) play();
  }

  for (const one of controls.querySelectorAll("button")) one.addEventListener("click", () => act(one.dataset.action));
  slider.addEventListener("input", () => act("slide"));
  if (end) remotes.set(player, act);
  // Space plays wherever Tab has put the focus, so it must not also press the button there. Enter does that.
  player.addEventListener("keyup", (event) => event.key === " " && event.target.matches("button") && event.preventDefault());
  slider.max = end;
  player.tabIndex = -1;
  controls.hidden = !end;
  button("fault").hidden = !fault;
  button("moves").hidden = !(steps && moves);
  button("moves").textContent = views.find((view) => view.movesName)?.movesName ?? "Moves";
  go(faultAt ?? end);
}

/** The player that the keys belong to: the one with the focus, or else the one that fills most of the window. */
function playerForKeys(target) {
  const own = target.closest(".player");
  if (own) return own;
  const inView = (player) => {
    const { top, bottom } = player.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const open = [...document.querySelectorAll(".player")].filter((one) => remotes.has(one) && !one.closest("details:not([open])"));
  return open.sort((a, b) => inView(b) - inView(a))[0];
}

function pressKey(event) {
  const action = KEYS[event.key], { target } = event;
  if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.closest("input:not([type=range]), select, textarea, pre, [contenteditable]")) return;
  const player = playerForKeys(target);
  if (!remotes.has(player)) return;
  if (!player.contains(target)) {
    if (action === "play" && target.closest("button, summary")) return;
    const { top, bottom } = player.getBoundingClientRect(), unseen = top > innerHeight - 120 || bottom < 120;
    // Away from a drawing, Home, End and Space scroll the page as usual.
    if (unseen && !event.key.startsWith("Arrow")) return;
    if (unseen) player.scrollIntoView({ block: "nearest" });
  }
  event.preventDefault();
  remotes.get(player)(action);
}

// A drawing is made when its case is first opened.
function startVisible() {
  for (const player of document.querySelectorAll(".player:not([tabindex])"))
    if (player.closest("details")?.open !== false) startPlayer(player);
}

document.addEventListener("keydown", pressKey);
document.addEventListener("toggle", startVisible, true);
startVisible();
