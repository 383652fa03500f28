// Mazes. Shading is a canvas of one pixel to a cell, under a few paths, so a frame costs little.

const HEADINGS = { "1,0": 0, "0,-1": 90, "-1,0": 180, "0,1": 270 };
const COMPASS = new Map([
  ["North", [0, 1]],
  ["South", [0, -1]],
  ["East", [1, 0]],
  ["West", [-1, 0]],
]);
const PACMAN = "M0 0 .34 -.23A.41 .41 0 1 0 .34 .23z";
const GHOST = "M-.36 .4v-.42a.36 .36 0 0 1 .72 0v.42l-.18 -.14 -.18 .14 -.18 -.14z";
const SQUARE = "m-.27 -.27h.54v.54h-.54z";
const DIAMOND = "m0 -.3 .3 .3 -.3 .3 -.3 -.3z";
const RING =
  "m-.32 0a.32 .32 0 1 0 .64 0a.32 .32 0 1 0 -.64 0" +
  "m.26 0a.06 .06 0 1 0 .12 0a.06 .06 0 1 0 -.12 0";
const SHADE_RGB = [240, 140, 26];
/** The pixels beside and below a maze that hold the numbers of its rows and columns. */
const MAZE_MARGIN = 22;
/** The paths that lie below the ghosts and Pacman, from the bottom up. */
const MAZE_LAYERS = [
  "fringe",
  "latest",
  "route ahead",
  "route",
  "route did",
  "route due",
  "dots",
  "capsules",
  "goal",
];

function ghost(scared, at = [0, 0]) {
  const group = { class: scared ? "ghost scared" : "ghost", transform: `translate(${at})` };
  return svg("g", group, shape("", GHOST), shape("eyes", "M-.14 -.06h0M.14 -.06h0"));
}

/** Walls are lines through the middles of their cells. Between two rows of wall, all is filled. */
function wallShapes(rows) {
  const runsIn = (cells) => [...cells.matchAll(/%+/g)].map((run) => [run.index, run[0].length - 1]);
  let solid = "";
  let walls = "";
  rows.forEach((row, y) => {
    for (const [x, length] of runsIn(row)) walls += `M${x} ${y}h${length}`;
    const below = rows[y + 1] ?? "";
    const shared = [...below].map((cell, x) => (cell === row[x] ? cell : " ")).join("");
    for (const [x, length] of runsIn(shared)) solid += `M${x} ${y}h${length}v1h${-length}z`;
  });
  for (let x = 0; x < rows[0].length; x++) {
    const column = rows.map((row) => row[x]).join("");
    for (const [y, length] of runsIn(column)) {
      if (length) walls += `M${x} ${y}v${length}`;
    }
  }
  return [shape("solid", solid), shape("walls", walls)];
}

/** `cell` is in pixels, and all else in cells. `flip` turns a cell into a place in the picture. */
function mazeGeometry(stage, { rows }) {
  const width = rows[0].length;
  const height = rows.length;
  const roomAcross = clamp(stage.clientWidth, 150, 700) - MAZE_MARGIN;
  const roomDown = heightFor(stage) - MAZE_MARGIN;
  const cell = clamp(Math.min(roomDown / height, roomAcross / width), 0.5, 46);
  const margin = Math.max(0.5, MAZE_MARGIN / cell);
  const flip = ([x, y]) => [x, height - 1 - y];
  return { width, height, cell, margin, flip };
}

function mazeNumbers({ width, height, cell, margin, flip }) {
  const every = [1, 2, 5, 10, 20, 50, 100].find((n) => n * cell >= 24);
  const numbers = [];
  function add(number, place) {
    const transform = `translate(${place}) scale(${margin / MAZE_MARGIN})`;
    numbers.push(svg("text", { transform, "font-size": 11 }, number));
  }
  for (let x = 0; x < width; x += every) add(x, [x, height - 0.5 + margin / 2]);
  for (let y = 0; y < height; y += every) add(y, flip([-0.5 - margin / 2, y]));
  return numbers;
}

/** A picture of the `parts`, with the canvas exactly below its cells. */
function mazeFrame({ width, height, cell, margin }, canvas, parts) {
  const padding = 0.2;
  const fullWidth = width + margin + padding;
  const fullHeight = height + margin + padding;
  const viewBox = [-0.5 - margin, -0.5 - padding, fullWidth, fullHeight];
  const label = `A maze of ${width} by ${height} cells`;
  const picture = svg("svg", { viewBox, role: "img", "aria-label": label }, parts);
  const frame = html("div", { class: "maze" }, canvas, picture);
  frame.style.maxWidth = `${fullWidth * cell}px`;
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  canvas.style.left = percent(margin, fullWidth);
  canvas.style.width = percent(width, fullWidth);
  canvas.style.top = percent(padding, fullHeight);
  canvas.style.height = percent(height, fullHeight);
  return frame;
}

/** A `sign` on the cell `to`. With `from` it is on the move, so that it hides nothing in a cell. */
function mazeSign({ cell, flip }, sign, kind, to, from) {
  const radius = Math.max(from ? 0.22 : 0.33, 6.5 / cell);
  const [x, y] = flip(to);
  const [fromX, fromY] = flip(from ?? to);
  // In a large maze, the signs of two moves need the whole distance between their cells.
  if (cell < 24 || (x === fromX && y === fromY)) return sign([x, y], radius);
  const turn = HEADINGS[[x - fromX, fromY - y]];
  const arrow = shape(`arrow ${kind}`, "M.66 -.17.92 0 .66 .17z");
  arrow.setAttribute("transform", `translate(${fromX} ${fromY}) rotate(${turn})`);
  return svg("g", {}, arrow, sign([(x + fromX) / 2, (y + fromY) / 2], radius));
}

/** A cell is as strong as its first expansion is late. */
function mazeShading({ width, height }, cells, turns, lastTurn) {
  const image = new ImageData(width, height);
  const firsts = new Uint32Array(width * height);
  turns.forEach((turn, state) => {
    if (!turn) return;
    const [x, y] = cells[state];
    const pixel = (height - 1 - y) * width + x;
    if (firsts[pixel] && firsts[pixel] < turn) return;
    firsts[pixel] = turn;
    image.data.set(SHADE_RGB, 4 * pixel);
    image.data[4 * pixel + 3] = 40 + (150 * turn) / lastTurn;
  });
  return image;
}

/** Cells are given as the assignment counts them, from the bottom left. */
function mazeBoard(stage, maze) {
  const geometry = mazeGeometry(stage, maze);
  const { width, height, cell, flip } = geometry;
  const layers = Object.fromEntries([...MAZE_LAYERS, "spot"].map((kind) => [kind, shape(kind)]));
  layers.spot.setAttribute("stroke-width", 2 / cell);
  const pacman = shape("pacman", PACMAN);
  const ghosts = svg("g");
  const signs = svg("g");
  const canvas = html("canvas", { width, height });
  const parts = [
    ...wallShapes(maze.rows),
    ...mazeNumbers(geometry),
    ...MAZE_LAYERS.map((kind) => layers[kind]),
    ghosts,
    pacman,
    layers.spot,
    signs,
  ];
  stage.append(mazeFrame(geometry, canvas, parts));

  let haunted = new Set();
  const board = {
    stamp(kind, cells, mark) {
      layers[kind].setAttribute("d", stamps(cells.map(flip), mark));
    },
    trail(kind, cells) {
      layers[kind].setAttribute("d", line(cells.map(flip)));
    },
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
    /** Mark cells, or with `from`, the moves from there to them. */
    judge(right, wrong, from) {
      signs.replaceChildren(
        ...right.map((to) => mazeSign(geometry, tick, "due", to, from)),
        ...wrong.map((to) => mazeSign(geometry, cross, "did", to, from)),
      );
      // In a large maze, a sign alone is hard to find.
      const r = 20 / cell;
      const circle = `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
      board.stamp("spot", cell < 20 ? wrong : [], circle);
    },
    shade(cells, turns, lastTurn) {
      canvas.getContext("2d").putImageData(mazeShading(geometry, cells, turns, lastTurn), 0, 0);
    },
  };
  board.stamp("dots", maze.dots, DOT);
  board.stamp("capsules", maze.capsules ?? [], DOT);
  board.haunt(maze.ghosts ?? [], false);
  board.stamp("goal", maze.goal ? [maze.goal] : [], RING);
  board.place(maze.start);
  return board;
}

function mazeLegend(scene) {
  const { maze, steps, path, flag } = scene;
  const shades = [0.2, 0.45, 0.75].map((opacity, n) =>
    svg("rect", { class: "shade", x: n / 3 - 0.5, y: -0.5, width: 1 / 3, height: 1, opacity }),
  );
  return legend([
    maze.goal && ["goal", shape("goal", `M0 0${RING}`)],
    steps.length && ["expanded, early to late", shades],
    steps.length && ["frontier", shape("fringe", `M0 0${SQUARE}`)],
    path.length > 1 && [flag ? "the grader's moves" : "your plan", shape("route", "M-.4 0h.8")],
    ...comparedPlans(scene, "route", 1),
    maze.capsules?.length && ["capsule", shape("capsules", "M0 0h0")],
    maze.ghosts?.length && ["ghost, at the start", ghost(false)],
  ]);
}

/** The last turn at which a search expanded a cell for the first time. */
function lastNewCell({ steps, states }) {
  const seen = new Set();
  let last = 0;
  steps.forEach(([state], n) => {
    const cell = String(states[state].slice(0, 2));
    if (!seen.has(cell)) last = n + 1;
    seen.add(cell);
  });
  return last;
}

function mazePicture(stage, scene) {
  const { maze, states } = scene;
  const board = mazeBoard(stage, maze);
  const cellsOf = (numbers) => numbers.filter((n) => n !== null).map((n) => states[n].slice(0, 2));
  const path = cellsOf(scene.path);
  const bestPath = cellsOf(scene.best?.path ?? []);
  const fork = scene.best?.fork;
  const lastTurn = lastNewCell(scene);

  function showSearch(moment) {
    board.shade(states, moment.order, lastTurn);
    // Many states of the food problem share a cell.
    const fringe = new Map();
    for (const [n] of moment.frontier) fringe.set(states[n][0] * 1024 + states[n][1], states[n]);
    board.stamp("fringe", moment.moves ? [] : [...fringe.values()], SQUARE);
    board.stamp("latest", moment.moves ? [] : cellsOf([moment.current]), DIAMOND);
  }

  function showRoutes(moment, walked) {
    if (moment.compared) {
      board.trail("route ahead", []);
      board.trail("route", path.slice(0, fork + 1));
      board.trail("route did", path.slice(fork));
      board.trail("route due", bestPath.slice(fork));
    } else {
      board.trail("route ahead", moment.searched ? path.slice(moment.moves) : []);
      board.trail("route", walked);
      board.trail("route did", []);
      board.trail("route due", []);
    }
  }

  /** While the search runs, the dots are those of the state at hand, if it has its own. */
  function showFood(moment, walked) {
    const eaten = new Set(walked.map(String));
    const isUneaten = (cell) => !eaten.has(String(cell));
    const isSearching = !moment.searched || moment.atFault;
    const bits = isSearching && scene.left?.[moment.wrong ?? moment.current];
    const dots = bits ? maze.dots.filter((_, n) => bits[n] === "1") : maze.dots.filter(isUneaten);
    board.stamp("dots", dots, DOT);
    board.stamp("capsules", (maze.capsules ?? []).filter(isUneaten), DOT);
  }

  function markFault(moment) {
    const nextRight = scene.best ? bestPath.slice(fork + 1, fork + 2) : [];
    if (moment.flagged) {
      board.judge(scene.flag.right, scene.flag.wrong, path.at(-1));
    } else if (moment.atPlanFault && scene.best) {
      const nextOwn = path.length > fork + 1 ? [path[fork + 1]] : path.slice(-1);
      board.judge(nextRight, nextOwn, bestPath[fork]);
    } else if (moment.stuck) {
      const [x, y] = path.at(-1);
      const [dx, dy] = COMPASS.get(scene.plan[scene.badAction]) ?? [0, 0];
      board.judge(fork === scene.badAction ? nextRight : [], [[x + dx, y + dy]], [x, y]);
    } else {
      board.judge(cellsOf(moment.allowed), cellsOf([moment.wrong]));
    }
  }

  function show(moment) {
    // A wrong move is marked in the position in which it was chosen.
    const made = moment.atPlanFault && scene.best ? fork : moment.moves;
    const walked = path.slice(0, made + 1);
    showSearch(moment);
    showRoutes(moment, walked);
    showFood(moment, walked);
    board.place(walked.at(-1) ?? maze.start, walked.at(-2));
    markFault(moment);
  }

  return { show, key: mazeLegend(scene) };
}
