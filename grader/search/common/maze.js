// Mazes. Shading is a canvas of one pixel to a cell, under a few paths, so a frame costs little.

const HEADINGS = { "1,0": 0, "0,-1": 90, "-1,0": 180, "0,1": 270 };
const COMPASS = new Map([["North", [0, 1]], ["South", [0, -1]], ["East", [1, 0]], ["West", [-1, 0]]]);
const PACMAN = "M0 0 .34 -.23A.41 .41 0 1 0 .34 .23z";
const GHOST = "M-.36 .4v-.42a.36 .36 0 0 1 .72 0v.42l-.18 -.14 -.18 .14 -.18 -.14z";
const SQUARE = "m-.27 -.27h.54v.54h-.54z";
const DIAMOND = "m0 -.3 .3 .3 -.3 .3 -.3 -.3z";
const RING = "m-.32 0a.32 .32 0 1 0 .64 0a.32 .32 0 1 0 -.64 0m.26 0a.06 .06 0 1 0 .12 0a.06 .06 0 1 0 -.12 0";

const ghost = (scared, at = [0, 0]) =>
  svg("g", { class: scared ? "ghost scared" : "ghost", transform: `translate(${at})` },
    shape("", GHOST), shape("eyes", "M-.14 -.06h0M.14 -.06h0"));

function wallShapes(rows) {
  const runs = (text, mark) => [...text.matchAll(/%+/g)].map((run) => mark(run.index, run[0].length - 1));
  const columns = [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(""));
  const blocks = rows.slice(1).map((row, y) => [...row].map((c, x) => (rows[y][x] === c ? c : " ")).join(""));
  return [
    shape("solid", blocks.flatMap((row, y) => runs(row, (x, n) => `M${x} ${y}h${n}v1h${-n}z`)).join("")),
    shape("walls", [
      ...rows.flatMap((row, y) => runs(row, (x, n) => `M${x} ${y}h${n}`)),
      ...columns.flatMap((column, x) => runs(column, (y, n) => (n ? `M${x} ${y}v${n}` : ""))),
    ].join("")),
  ];
}

/** Cells are given as the assignment counts them, from the bottom left. */
function mazeBoard(stage, maze) {
  const width = maze.rows[0].length, height = maze.rows.length;
  const room = clamp(stage.clientWidth, 150, 700) - 22;
  const cell = clamp(Math.min((heightFor(stage) - 22) / height, room / width), 0.5, 46), margin = Math.max(0.5, 22 / cell);
  const flip = ([x, y]) => [x, height - 1 - y];
  const every = [1, 2, 5, 10, 20, 50, 100].find((n) => n * cell >= 24);
  const numbers = (count, place) => Array.from({ length: Math.ceil(count / every) }, (_, n) =>
    svg("text", { transform: `translate(${place(n * every)}) scale(${margin / 22})`, "font-size": 11 }, n * every));
  const kinds = ["fringe", "latest", "route ahead", "route", "route did", "route due", "dots", "capsules", "goal"];
  const layers = Object.fromEntries([...kinds, "spot"].map((kind) => [kind, shape(kind)]));
  const pacman = shape("pacman", PACMAN), ghosts = svg("g"), signs = svg("g"), canvas = html("canvas", { width, height });
  const box = [-0.5 - margin, -0.7, width + margin + 0.2, height + margin + 0.2];
  const picture = svg("svg", { viewBox: box, role: "img", "aria-label": `A maze of ${width} by ${height} cells` },
    wallShapes(maze.rows),
    numbers(width, (x) => [x, height - 0.5 + margin / 2]),
    numbers(height, (y) => flip([-0.5 - margin / 2, y])),
    kinds.map((kind) => layers[kind]), ghosts, pacman, layers.spot, signs);
  layers.spot.setAttribute("stroke-width", 2 / cell);
  const frame = html("div", { class: "maze" }, canvas, picture);
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  frame.style.maxWidth = `${box[2] * cell}px`;
  Object.assign(canvas.style, {
    left: percent(margin, box[2]), width: percent(width, box[2]),
    top: percent(0.2, box[3]), height: percent(height, box[3]),
  });
  stage.append(frame);

  let haunted = new Set();
  const board = {
    stamp: (kind, cells, mark) => layers[kind].setAttribute("d", stamps(cells.map(flip), mark)),
    trail: (kind, cells) => layers[kind].setAttribute("d", line(cells.map(flip))),
    haunt(cells, scared) {
      ghosts.replaceChildren(...cells.map((at) => ghost(scared, flip(at))));
      haunted = new Set(cells.map(String));
    },
    place(at, from = at) {
      const turn = HEADINGS[[at[0] - from[0], at[1] - from[1]]] ?? 0;
      // On a ghost's cell he is smaller, so that both can be seen.
      const aside = haunted.has(String(at)) ? " translate(.2 .2) scale(.62)" : "";
      pacman.setAttribute("transform", `translate(${flip(at)})${aside} rotate(${turn})`);
    },
    /** Mark cells. With `from`, mark the moves from there to them, so that nothing in a cell is hidden. */
    judge(right, wrong, from) {
      const radius = Math.max(from ? 0.22 : 0.33, 6.5 / cell);
      const mark = (sign, kind) => (to) => {
        const [x, y] = flip(to), [a, b] = flip(from ?? to);
        // In a large maze, the signs of two moves need the whole distance between their cells.
        if (cell < 24 || (x === a && y === b)) return sign([x, y], radius);
        const turn = HEADINGS[[x - a, b - y]];
        const arrow = svg("path", { class: `arrow ${kind}`, d: "M.66 -.17.92 0 .66 .17z", transform: `translate(${a} ${b}) rotate(${turn})` });
        return svg("g", {}, arrow, sign([(x + a) / 2, (y + b) / 2], radius));
      };
      signs.replaceChildren(...right.map(mark(tick, "due")), ...wrong.map(mark(cross, "did")));
      // In a large maze, a sign alone is hard to find.
      const r = 20 / cell;
      board.stamp("spot", cell < 20 ? wrong : [], `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`);
    },
    /** A cell is as strong as its first expansion is late. */
    shade(cells, turns, total) {
      const image = new ImageData(width, height), pixels = image.data;
      const firsts = new Uint32Array(width * height);
      turns.forEach((turn, state) => {
        const n = (height - 1 - cells[state][1]) * width + cells[state][0];
        if (!turn || (firsts[n] && firsts[n] < turn)) return;
        firsts[n] = turn;
        pixels[4 * n] = 240, pixels[4 * n + 1] = 140, pixels[4 * n + 2] = 26;
        pixels[4 * n + 3] = 40 + (150 * turn) / total;
      });
      canvas.getContext("2d").putImageData(image, 0, 0);
    },
  };
  board.stamp("dots", maze.dots, DOT);
  board.stamp("capsules", maze.capsules ?? [], DOT);
  board.haunt(maze.ghosts ?? [], false);
  board.stamp("goal", maze.goal ? [maze.goal] : [], RING);
  board.place(maze.start);
  return board;
}

function mazePicture(stage, scene) {
  const { maze, states } = scene, board = mazeBoard(stage, maze);
  const cells = (numbers) => numbers.filter((n) => n !== null).map((n) => states[n].slice(0, 2));
  const path = cells(scene.path), best = cells(scene.best?.path ?? []), fork = scene.best?.fork;
  const firsts = new Map(scene.steps.map(([state], n) => [`${cells([state])}`, n + 1]).reverse());
  const lastFirst = most([...firsts.values()]);

  function markFault(moment) {
    const nextRight = scene.best ? best.slice(fork + 1, fork + 2) : [];
    if (moment.flagged) return board.judge(scene.flag.right, scene.flag.wrong, path.at(-1));
    if (moment.atPlanFault && scene.best) return board.judge(nextRight, path.length > fork + 1 ? [path[fork + 1]] : path.slice(-1), best[fork]);
    if (!moment.stuck) return board.judge(cells(moment.allowed), cells([moment.wrong]));
    const [x, y] = path.at(-1), [dx, dy] = COMPASS.get(scene.plan[scene.badAction]) ?? [0, 0];
    return board.judge(fork === scene.badAction ? nextRight : [], [[x + dx, y + dy]], [x, y]);
  }

  function show(moment) {
    // A wrong move is marked in the position in which it was chosen.
    const made = moment.atPlanFault && scene.best ? fork : moment.moves;
    const walked = path.slice(0, made + 1), eaten = new Set(walked.map(String));
    // Many states of the food problem share a cell.
    const fringe = new Map(moment.frontier.map(([n]) => [states[n][0] * 1024 + states[n][1], states[n]]));
    board.shade(states, moment.order, lastFirst);
    board.stamp("fringe", moment.moves ? [] : [...fringe.values()], SQUARE);
    board.stamp("latest", moment.moves ? [] : cells([moment.current]), DIAMOND);
    board.trail("route ahead", moment.searched && !moment.compared ? path.slice(moment.moves) : []);
    board.trail("route", moment.compared ? path.slice(0, fork + 1) : walked);
    board.trail("route did", moment.compared ? path.slice(fork) : []);
    board.trail("route due", moment.compared ? best.slice(fork) : []);
    const left = !moment.searched || moment.atFault ? scene.left?.[moment.wrong ?? moment.current] : null;
    const isLeft = (dot, n) => (left ? left[n] === "1" : !eaten.has(String(dot)));
    board.stamp("dots", maze.dots.filter(isLeft), DOT);
    board.stamp("capsules", (maze.capsules ?? []).filter((cell) => !eaten.has(String(cell))), DOT);
    board.place(walked.at(-1) ?? maze.start, walked.at(-2));
    markFault(moment);
  }

  const shades = [0.2, 0.45, 0.75].map((opacity, n) =>
    svg("rect", { class: "shade", x: n / 3 - 0.5, y: -0.5, width: 1 / 3, height: 1, opacity }));
  const key = legend([
    maze.goal && ["goal", shape("goal", `M0 0${RING}`)],
    scene.steps.length && ["expanded, early to late", shades],
    scene.steps.length && ["frontier", shape("fringe", `M0 0${SQUARE}`)],
    path.length > 1 && [scene.flag ? "the grader's moves" : "your plan", shape("route", "M-.4 0h.8")],
    ...comparedPlans(scene, "route", 1),
    maze.capsules?.length && ["capsule", shape("capsules", "M0 0h0")],
    maze.ghosts?.length && ["ghost, at the start", ghost(false)],
  ]);
  return { show, key };
}
