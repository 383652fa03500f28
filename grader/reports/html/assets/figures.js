// The general figures that must be measured to be drawn: trees, diagrams, grids and curves.

const SIGNS = { wrong: "✗", right: "✓" };
const LABEL_ROOM = 28;

/** Colour alone must not tell right from wrong. */
const signed = (text, mark) => [SIGNS[mark], shortened(text, LABEL_ROOM)].filter(Boolean).join(" ");

const markClass = (mark) => (mark ? `mark-${mark}` : "");

/** Makes a view of `prepare`, which takes a scene and returns a function that draws at a width. */
function fittedView(prepare) {
  return (figure, scene) => {
    const stage = stageIn(figure);
    const pictureAt = prepare(scene);
    function draw(room) {
      stage.replaceChildren(pictureAt(room));
      // A picture that is too wide scrolls to its fault.
      const fault = stage.querySelector(".mark-wrong .outer") ?? stage.querySelector(".mark-wrong");
      if (!fault) return;
      const { x, width } = fault.getBoundingClientRect();
      stage.scrollLeft += x + width / 2 - stage.getBoundingClientRect().x - room / 2;
    }
    return { mount: () => atEachWidth(stage, draw) };
  };
}

VIEWS.diagram = fittedView((scene) => {
  const nodes = scene.nodes.map(({ name, note, mark }) => ({
    name: signed(name, mark),
    note: signed(note),
    title: `${name} ${note}`,
    mark: markClass(mark),
  }));
  const edges = scene.edges.map(({ from, to, label, mark }) => ({
    from,
    to,
    label: signed(label, mark),
    title: label,
    mark: markClass(mark),
  }));
  const draw = network(nodes, edges, { directed: scene.directed, smallest: 0.75 });
  return (room) => draw(room).picture;
});

// In a tree, `across` is the axis along which siblings stand: 0 if it grows downwards, and 1 if it
// grows to the right. A parent comes before its children.

/** Gives each subtree a band of its own, so that nothing can overlap. */
function subtreeBands(nodes, across) {
  const bands = nodes.map(() => ({ ofChildren: 0 }));
  for (let n = nodes.length - 1; n >= 0; n--) {
    const { parent, box, edgeBox } = nodes[n];
    const own = Math.max(box[across], edgeBox[across]) + 6;
    bands[n].width = Math.max(own, bands[n].ofChildren);
    if (parent !== null) bands[parent].ofChildren += bands[n].width;
  }
  nodes.forEach(({ parent }, n) => {
    const band = bands[n];
    let start = 0;
    if (parent !== null) {
      start = bands[parent].nextChild;
      bands[parent].nextChild += band.width;
    }
    band.middle = start + band.width / 2;
    band.nextChild = start + (band.width - band.ofChildren) / 2;
  });
  return bands;
}

/** For each depth, the room for its links, labels and boxes, and where the boxes start. */
function treeLevels(nodes, bands, across) {
  const along = 1 - across;
  const levels = [];
  nodes.forEach(({ depth, box, edgeBox }, n) => {
    levels[depth] ??= { box: 0, label: 0, link: depth ? 22 : 3 };
    const level = levels[depth];
    level.box = Math.max(level.box, box[along]);
    if (edgeBox[along]) level.label = Math.max(level.label, edgeBox[along] + 4);
    if (depth && !across) level.link = clamp(bands[n].width / 5, Math.max(level.link, 30), 56);
  });
  let length = 0;
  for (const level of levels) {
    level.start = length + level.link + level.label;
    length = level.start + level.box;
  }
  return { levels, length };
}

function treeLayout(nodes, across) {
  const along = 1 - across;
  const bands = subtreeBands(nodes, across);
  const { levels, length } = treeLevels(nodes, bands, across);
  const point = (a, b) => (across ? [b, a] : [a, b]);
  const at = (n, distance) => point(bands[n].middle, distance);

  function linkTo(n) {
    const { parent, depth } = nodes[n];
    if (parent === null) return "";
    const { start, label } = levels[depth];
    const above = levels[depth - 1];
    const source = at(parent, above.start + nodes[parent].box[along]);
    const fork = above.start + above.box;
    const bend = (fork + start - label) / 2;
    const curve = [at(parent, bend), at(n, bend), at(n, start - label)].join(" ");
    return `M${source}L${at(parent, fork)}C${curve}L${at(n, start)}`;
  }

  const places = nodes.map(({ depth, box }, n) => {
    const { start, label } = levels[depth];
    const centre = at(n, start + box[along] / 2);
    return { centre, label: at(n, start - label / 2 - 1), link: linkTo(n) };
  });
  return { places, size: point(bands[0].width, length + 3) };
}

function measuredTreeNode(node) {
  const label = signed(node.label, node.mark);
  const note = signed(node.note);
  const edge = signed(node.edge);
  const width = Math.max(28, textWidth(label, 14, 700) + 12, textWidth(note, 11) + 12);
  const box = [width, note ? 42 : 26];
  const edgeBox = [edgeLabelWidth(edge), edge ? 16 : 0];
  const title = `${node.label} ${node.note}`;
  return { ...node, label, note, edge, title, box, edgeBox, kind: markClass(node.mark) };
}

function drawnTreeNode({ label, note, title, kind, box: [width, height] }, centre) {
  return svg(
    "g",
    { class: `node ${kind}`, transform: `translate(${centre})` },
    svg("title", {}, title),
    svg("rect", { class: "outer", x: -width / 2, y: -height / 2, width, height, rx: 8 }),
    svg("text", { class: "name", y: note ? -8 : 0 }, label),
    note && svg("text", { class: "note", y: 10 }, note),
  );
}

VIEWS.tree = fittedView((scene) => {
  const smallest = 0.8;
  const nodes = scene.nodes.map(measuredTreeNode);
  const down = treeLayout(nodes, 0);
  const sideways = treeLayout(nodes, 1);
  return (room) => {
    const growsDown = down.size[0] * smallest <= Math.max(room, sideways.size[0] * smallest);
    const { places, size } = growsDown ? down : sideways;
    const links = nodes.map(({ kind }, n) =>
      svg("g", { class: `edge ${kind}` }, shape("", places[n].link)),
    );
    // Siblings' links start together, and the marked ones must lie on top.
    const strong = (link) => Number(link.matches(".mark-wrong, .mark-right, .mark-chosen"));
    links.sort((a, b) => strong(a) - strong(b));
    const labels = nodes.map(({ edge, edgeBox, kind }, n) =>
      edgeLabel(places[n].label, edge, edgeBox[0], kind),
    );
    const boxes = nodes.map((node, n) => drawnTreeNode(node, places[n].centre));
    const label = `A tree of ${counted(nodes.length, "node")}`;
    const scale = clamp(room / size[0], smallest, 1.15);
    return scaledPicture("tree", label, [0, 0, ...size], scale, [...links, ...labels, ...boxes]);
  };
});

/** The size of a grid's cells and font, if a cell may be `fit` pixels wide and needs `ems`. */
function gridCellSize(fit, ems) {
  const usual = 44;
  const font = clamp(Math.min((fit - 4) / ems, fit * 0.6), 10, 16);
  const padding = fit > usual ? 12 : 3;
  const width = Math.max(Math.min(fit, usual), Math.ceil(ems * font + padding), 14);
  return { font, width, height: Math.min(width, usual) };
}

VIEWS.grid = fittedView(({ rows, wall, origin }) => {
  const columns = rows[0].length;
  const fromTop = origin === "top";
  const left = origin ? 26 : 1;
  const top = fromTop ? 18 : 1;

  function textOf([label, mark]) {
    const text = label === wall ? "" : label.trim();
    // A sign beside one label would widen every cell, which only a small grid can afford.
    return text && columns > 8 ? signed(text) : signed(text, mark);
  }
  const texts = new Set(rows.flat().map(textOf));
  const ems = most([...texts].map((text) => textWidth(text, 100, 700) / 100));

  return (room) => {
    const { font, width, height } = gridCellSize(Math.floor((room - left - 8) / columns), ems);
    const bottom = top + rows.length * height;
    const middle = (x, y) => ({ x: left + (x + 0.5) * width, y: top + (y + 0.5) * height });

    function drawCell(cell, x, y) {
      const [label, mark] = cell;
      const text = textOf(cell);
      const inset = mark ? 1 : 0;
      const corner = { x: left + x * width + inset, y: top + y * height + inset };
      const size = { width: width - 2 * inset, height: height - 2 * inset };
      return svg(
        "g",
        { class: `cell ${label === wall ? "filled" : ""} ${markClass(mark)}` },
        svg("rect", { class: "outer", ...corner, ...size }),
        text && svg("text", { ...middle(x, y), "font-size": font }, text),
      );
    }
    function rowNumber(_, y) {
      const number = fromTop ? y : rows.length - 1 - y;
      return svg("text", { class: "tick-label", ...middle(0, y), x: 12 }, number);
    }
    function columnNumber(_, x) {
      if (width < 22 && x % 5) return null;
      return svg("text", { class: "tick-label", ...middle(x, 0), y: fromTop ? 8 : bottom + 10 }, x);
    }

    const parts = rows.flatMap((row, y) => row.map((cell, x) => drawCell(cell, x, y)));
    if (origin) parts.push(...rows.map(rowNumber), ...rows[0].map(columnNumber));
    const viewBox = [0, 0, left + columns * width + 8, bottom + (origin === "bottom" ? 20 : 1)];
    return scaledPicture(
      "cells",
      `A grid of ${columns} by ${rows.length} cells`,
      viewBox,
      1,
      parts,
    );
  };
});

/** The rules and labels of both axes. A label that would touch the one before it is left out. */
function curveAxes({ xTicks, yTicks }, { at, left, bottom, width }) {
  const parts = [];
  for (const [place, label] of yTicks) {
    const [, y] = at([0, place]);
    parts.push(shape("rule", `M${left} ${y}H${width}`));
    parts.push(svg("text", { class: "tick-label level", x: left - 6, y }, label));
  }
  let free = 0;
  for (const [place, label] of xTicks) {
    const half = textWidth(label, 12) / 2 + 1;
    const [exact] = at([place, 0]);
    const x = clamp(exact, half, width - half);
    if (x - half < free) continue;
    free = x + half + 8;
    parts.push(shape("rule", `M${exact} 6V${bottom + 2}`));
    parts.push(svg("text", { class: "tick-label", x, y: bottom + 13 }, label));
  }
  return parts;
}

/** A series is a list of stretches, as NaN breaks its line. A long one dots only lone samples. */
function curveSeries(stretches, n, { at }) {
  const isShort = stretches.flat().length <= 20;
  const dots = stretches.filter((one) => isShort || one.length === 1).flat();
  const trace = shape("trace", stretches.map((one) => line(one.map(at))).join(""));
  const samples = shape("samples", stamps(dots.map(at), DOT));
  return svg("g", { class: `series series-${n}` }, trace, samples);
}

/** For each point a pin, which leads to its letter in the nearest spot that is free. */
function curvePins(points, { at, left, bottom, width }) {
  const angles = [7, 5, 1, 3, 6, 2, 0, 4].map((eighth) => (eighth * Math.PI) / 4);
  const inside = ([x, y]) => x > left + 10 && x < width - 11 && y > 11 && y < bottom - 8;
  const taken = points.map(({ place }) => at(place));
  const crowding = (spot) => taken.filter((other) => apart(spot, other) < 23).length;
  const pins = [];
  const letters = [];
  for (const { place, letter, mark } of points) {
    const [x, y] = at(place);
    const ring = (far) =>
      angles.map((turn) => [x + far * Math.cos(turn), y + far * Math.sin(turn)]);
    const spot = best([24, 48, 72].flatMap(ring).filter(inside), crowding);
    taken.push(spot);
    const needle = shape("", line([[x, y], spot]));
    const dot = svg("circle", { cx: x, cy: y, r: 4.5 });
    pins.push(svg("g", { class: `pin ${markClass(mark)}` }, needle, dot));
    const head = [svg("circle", { class: "outer", r: 10 }), svg("text", { class: "note" }, letter)];
    letters.push(
      svg("g", { class: `node ${markClass(mark)}`, transform: `translate(${spot})` }, head),
    );
  }
  return [...pins, ...letters];
}

VIEWS.curve = fittedView((scene) => (room) => {
  const width = Math.min(room, 760);
  const height = clamp(width * 0.45, 220, 300);
  const bottom = height - 24;
  const left = most(scene.yTicks.map(([, label]) => textWidth(label, 12))) + 10;
  // The scene's places run from 0 to 1.
  const at = ([x, y]) => [left + 10 + x * (width - left - 26), bottom - 8 - y * (bottom - 22)];
  const frame = { at, left, bottom, width };
  return scaledPicture("chart", "A plot", [0, 0, width, height], 1, [
    ...curveAxes(scene, frame),
    ...scene.series.map((stretches, n) => curveSeries(stretches, n, frame)),
    ...curvePins(scene.points, frame),
  ]);
});
