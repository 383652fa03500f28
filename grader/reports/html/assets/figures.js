// The general figures that must be measured to be drawn: trees, diagrams, grids and curves.

const SIGNS = { wrong: "✗", right: "✓" };
const LABEL_ROOM = 28;
/** Colour alone must not tell right from wrong. */
const signed = (text, mark) => [SIGNS[mark], shortened(text, LABEL_ROOM)].filter(Boolean).join(" ");

/** A view that shows what `prepare(scene)(room)` draws. If that is too wide, it scrolls to the fault. */
const fittedView = (prepare) => (figure, scene) => {
  const stage = stageIn(figure), draw = prepare(scene);
  const mount = () => atEachWidth(stage, (room) => {
    stage.replaceChildren(draw(room));
    const fault = (stage.querySelector(".mark-wrong .outer") ?? stage.querySelector(".mark-wrong"))?.getBoundingClientRect();
    if (fault) stage.scrollLeft += fault.x + fault.width / 2 - stage.getBoundingClientRect().x - room / 2;
  });
  return { mount };
};

const markClass = (mark) => (mark ? `mark-${mark}` : "");

function figurePicture(kind, label, [width, height], scale, ...children) {
  const frame = { viewBox: [0, 0, width, height], width: Math.floor(width * scale), height: height * scale };
  return svg("svg", { class: kind, role: "img", "aria-label": label, ...frame }, ...children);
}

VIEWS.diagram = fittedView(({ nodes, edges, directed }) => {
  const draw = network(
    nodes.map(({ name, note, mark }) => (
      { name: signed(name, mark), note: signed(note), title: `${name} ${note}`, mark: markClass(mark) })),
    edges.map((edge) => ({ ...edge, label: signed(edge.label, edge.mark), title: edge.label, mark: markClass(edge.mark) })),
    { directed, smallest: 0.75 });
  return (room) => draw(room).picture;
});

/**
 * Gives each subtree a band of its own, so that nothing can overlap. `across` is the axis along
 * which siblings stand: 0 for a tree that grows downwards, and 1 for one that grows to the right.
 */
function treeLayout(nodes, across) {
  const along = 1 - across, levels = [], point = (a, b) => (across ? [b, a] : [a, b]);
  const bands = nodes.map((node) => Math.max(node.box[across], node.edgeBox[across]) + 6);
  const below = nodes.map(() => 0), middles = [], starts = [];
  // A parent comes before its children, so backwards is from the leaves up.
  for (const [n, { parent, depth, box, edgeBox }] of [...nodes.entries()].reverse()) {
    bands[n] = Math.max(bands[n], below[n]);
    if (parent !== null) below[parent] += bands[n];
    const level = (levels[depth] ??= { box: 0, label: 0, link: depth ? 22 : 3 });
    level.box = Math.max(level.box, box[along]);
    level.label = Math.max(level.label, edgeBox[along] && edgeBox[along] + 4);
    if (depth && !across) level.link = clamp(bands[n] / 5, Math.max(level.link, 30), 56);
  }
  let length = 0;
  for (const level of levels) length = (level.start = length + level.link + level.label) + level.box;
  nodes.forEach(({ parent }, n) => {
    const start = parent === null ? 0 : starts[parent];
    if (parent !== null) starts[parent] += bands[n];
    middles[n] = start + bands[n] / 2;
    starts[n] = start + (bands[n] - below[n]) / 2;
  });
  const places = nodes.map(({ parent, depth, box }, n) => {
    const { start, label } = levels[depth], at = (length) => point(middles[n], length);
    const place = { centre: at(start + box[along] / 2), label: at(start - label / 2 - 1) };
    if (parent === null) return place;
    const above = levels[depth - 1], fork = above.start + above.box, bend = (fork + start - label) / 2;
    const from = (length) => point(middles[parent], length);
    const curve = [from(bend), at(bend), at(start - label)].join(" ");
    return { ...place, link: `M${from(above.start + nodes[parent].box[along])}L${from(fork)}C${curve}L${at(start)}` };
  });
  return { places, size: point(bands[0], length + 3) };
}

VIEWS.tree = fittedView((scene) => {
  const nodes = scene.nodes.map((node) => {
    const label = signed(node.label, node.mark), note = signed(node.note), edge = signed(node.edge);
    const width = Math.max(28, textWidth(label, 14, 700) + 12, textWidth(note, 11) + 12);
    const title = `${node.label} ${node.note}`, edgeBox = [edgeLabelWidth(edge), edge ? 16 : 0];
    return { ...node, label, note, edge, title, edgeBox, box: [width, note ? 42 : 26], kind: markClass(node.mark) };
  });
  const drawNode = ({ label, note, title, kind, box: [width, height] }, centre) =>
    svg("g", { class: `node ${kind}`, transform: `translate(${centre})` },
      svg("title", {}, title),
      svg("rect", { class: "outer", x: -width / 2, y: -height / 2, width, height, rx: 8 }),
      svg("text", { class: "name", y: note ? -8 : 0 }, label),
      note && svg("text", { class: "note", y: 10 }, note));
  const down = treeLayout(nodes, 0), sideways = treeLayout(nodes, 1);
  return (room) => {
    const { places, size } = down.size[0] * 0.8 <= Math.max(room, sideways.size[0] * 0.8) ? down : sideways;
    const links = nodes.map(({ kind }, n) => svg("g", { class: `edge ${kind}` }, shape("", places[n].link)));
    // Siblings' links start together, and the marked ones must lie on top.
    const strong = (link) => Number(link.matches(".mark-wrong, .mark-right, .mark-chosen"));
    return figurePicture("tree", `A tree of ${counted(nodes.length, "node")}`, size, clamp(room / size[0], 0.8, 1.15),
      links.sort((a, b) => strong(a) - strong(b)),
      nodes.map(({ edge, edgeBox, kind }, n) => edgeLabel(places[n].label, edge, edgeBox[0], kind)),
      nodes.map((node, n) => drawNode(node, places[n].centre)));
  };
});

VIEWS.grid = fittedView(({ rows, wall, origin }) => {
  // A sign beside one label would widen every cell, which only a small grid can afford.
  const cellText = (label, mark) => signed(label, label && rows[0].length > 8 ? null : mark);
  const texts = rows.map((row) => row.map(([label, mark]) => cellText(label === wall ? "" : label.trim(), mark)));
  const ems = most([...new Set(texts.flat())].map((text) => textWidth(text, 100, 700) / 100));
  const columns = rows[0].length, left = origin ? 26 : 1, top = origin === "top" ? 18 : 1;
  return (room) => {
    const fit = Math.floor((room - left - 8) / columns), font = clamp(Math.min((fit - 4) / ems, fit * 0.6), 10, 16);
    const width = Math.max(Math.min(fit, 44), Math.ceil(ems * font + (fit > 44 ? 12 : 3)), 14), height = Math.min(width, 44);
    const middle = (x, y) => ({ x: left + (x + 0.5) * width, y: top + (y + 0.5) * height });
    const cell = ([label, mark], x, y) => {
      const inset = mark ? 1 : 0, corner = { x: left + x * width + inset, y: top + y * height + inset };
      return svg("g", { class: `cell ${label === wall ? "filled" : ""} ${markClass(mark)}` },
        svg("rect", { class: "outer", ...corner, width: width - 2 * inset, height: height - 2 * inset }),
        texts[y][x] && svg("text", { ...middle(x, y), "font-size": font }, texts[y][x]));
    };
    const bottom = top + rows.length * height, number = (at, text) => svg("text", { class: "tick-label", ...at }, text);
    const numbers = origin ? [
      ...rows.map((_, y) => number({ ...middle(0, y), x: 12 }, origin === "top" ? y : rows.length - 1 - y)),
      ...rows[0].map((_, x) => (width >= 22 || x % 5 === 0) && number({ ...middle(x, 0), y: origin === "top" ? 8 : bottom + 10 }, x)),
    ] : [];
    const size = [left + columns * width + 8, bottom + (origin === "bottom" ? 20 : 1)];
    return figurePicture("cells", `A grid of ${columns} by ${rows.length} cells`, size, 1,
      rows.flatMap((row, y) => row.map((one, x) => cell(one, x, y))), numbers);
  };
});

/** Places run from 0 to 1. A series is a list of stretches, as NaN breaks its line. */
VIEWS.curve = fittedView(({ series, points, xTicks, yTicks }) => (room) => {
  const width = Math.min(room, 760), height = clamp(width * 0.45, 220, 300), bottom = height - 24;
  const left = most(yTicks.map(([, label]) => textWidth(label, 12))) + 10;
  const at = ([x, y]) => [left + 10 + x * (width - left - 26), bottom - 8 - y * (bottom - 22)];
  const levels = yTicks.flatMap(([place, label]) => {
    const y = at([0, place])[1];
    return [shape("rule", `M${left} ${y}H${width}`), svg("text", { class: "tick-label level", x: left - 6, y }, label)];
  });
  let free = 0;
  const columns = xTicks.flatMap(([place, label]) => {
    const half = textWidth(label, 12) / 2 + 1, exact = at([place, 0])[0], x = clamp(exact, half, width - half);
    if (x - half < free) return [];
    free = x + half + 8;
    return [shape("rule", `M${exact} 6V${bottom + 2}`), svg("text", { class: "tick-label", x, y: bottom + 13 }, label)];
  });
  const lines = series.map((stretches, n) => {
    const dots = total(stretches.map((one) => one.length)) <= 20 ? stretches : stretches.filter((one) => one.length === 1);
    return svg("g", { class: `series series-${n}` },
      shape("trace", stretches.map((one) => line(one.map(at))).join("")), shape("samples", stamps(dots.flat().map(at), DOT)));
  });
  const taken = points.map(({ place }) => at(place));
  const marks = points.map(({ place, letter, mark }) => {
    const [x, y] = at(place), inside = ([a, b]) => a > left + 10 && a < width - 11 && b > 11 && b < bottom - 8;
    const spots = [24, 48, 72].flatMap((far) => [7, 5, 1, 3, 6, 2, 0, 4].map((eighth) =>
      [x + far * Math.cos((eighth * Math.PI) / 4), y + far * Math.sin((eighth * Math.PI) / 4)]));
    const spot = best(spots.filter(inside), (one) => taken.filter((other) => apart(one, other) < 23).length);
    taken.push(spot);
    return [
      svg("g", { class: `pin ${markClass(mark)}` }, shape("", line([[x, y], spot])), svg("circle", { cx: x, cy: y, r: 4.5 })),
      svg("g", { class: `node ${markClass(mark)}`, transform: `translate(${spot})` },
        svg("circle", { class: "outer", r: 10 }), svg("text", { class: "note" }, letter)),
    ];
  });
  return figurePicture("chart", "A plot", [width, height], 1,
    levels, columns, lines, marks.map(([pin]) => pin), marks.map(([, letter]) => letter));
});
