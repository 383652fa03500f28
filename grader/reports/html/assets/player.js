// One slider for all the views of a player. It runs through their steps, then through their moves.

function startPlayer(player) {
  const views = [...player.querySelectorAll(".view")].map((figure) => {
    const scene = JSON.parse(figure.querySelector("script").textContent);
    return { steps: 0, moves: 0, ...VIEWS[scene.type](figure, scene) };
  });
  for (const view of views) view.mount?.();
  const steps = most(views.map((view) => view.steps)), moves = most(views.map((view) => view.moves));
  const end = steps + moves, fault = views.find((view) => view.fault)?.fault;
  const faultAt = fault && (fault[1] ? steps + fault[1] : fault[0]);
  const controls = player.querySelector(".controls"), slider = controls.querySelector("input");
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
    const tick = (time) => {
      const pace = position < steps ? Math.max(1.5, steps / 8) : clamp(moves / 5, 2, Math.max(12, moves / 20));
      const speed = Number(controls.querySelector("select").value);
      // A fast replay must not leap over its fault, or from its steps into its moves.
      const limit = least(stops.filter((stop) => stop > position));
      position = Math.min(position + (pace * speed * clamp(time - then, 0, 200)) / 1000, limit);
      then = time;
      if (Math.floor(position) !== now) go(Math.floor(position));
      if (position === end || (position === faultAt && stops.includes(faultAt))) pause();
      else playing = requestAnimationFrame(tick);
    };
    button("play").textContent = "Pause";
    playing = requestAnimationFrame(tick);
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
  player.addEventListener("keydown", (event) => {
    const action = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" }[event.key];
    const own = event.target.matches("select");
    if (!action || !end || own || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(action);
  });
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

// A drawing is made when its case is first opened.
function startVisible() {
  for (const player of document.querySelectorAll(".player:not([tabindex])"))
    if (!player.closest("details:not([open])")) startPlayer(player);
}

document.addEventListener("toggle", startVisible, true);
startVisible();
