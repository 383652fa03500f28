// Nodes joined by edges, drawn to fit a width.

/** A label on a patch of the background, which hides the edge below it. */
const edgeLabel = ([x, y], text, width, kind = "") =>
  svg("g", { class: `edge ${kind}` }, text && [
    svg("rect", { x: x - width / 2, y: y - 8, width, height: 16, rx: 5 }), svg("text", { x, y }, text)]);

const edgeLabelWidth = (text) => (text ? textWidth(text, 13, 700) + 6 : 0);

/**
 * `nodes` are { name, note, title, mark }, and `edges` are { from, to, label, title, mark }.
 * Returns a function of the room in pixels. It gives the picture and its parts, and sets `at`, `rx`
 * and `ry` on each node. Below the scale `smallest` the stage scrolls, as labels could not be read.
 */
function network(nodes, edges, { directed = true, smallest = 0.5 } = {}) {
  const pairs = edges.map(({ from, to }) => [from, to]), places = arrange(nodes.length, pairs);
  const widths = edges.map(({ label }) => edgeLabelWidth(label));
  for (const node of nodes) {
    node.ry = node.note ? 26 : 22;
    node.rx = Math.max(node.ry, 0.56 * textWidth(node.name, 15, 700) + 9, 0.63 * textWidth(node.note, 11) + 8);
  }

  function drawEdge(points, n) {
    const [x, y] = points.at(-1), tail = points.findLast((p) => apart(p, [x, y]) > 8) ?? points[0];
    const turn = (Math.atan2(y - tail[1], x - tail[0]) * 180) / Math.PI;
    const head = { class: "head", d: "M0 0l-12 -4.5v9z", transform: `translate(${x} ${y}) rotate(${turn})` };
    return svg("g", { class: `edge ${edges[n].mark ?? ""}` },
      svg("title", {}, edges[n].title),
      shape("", line(directed ? points.slice(0, points.indexOf(tail) + 1) : points)),
      directed && svg("path", head));
  }

  const drawNode = ({ at, rx, ry, name, note, title, mark }) =>
    svg("g", { class: `node ${mark ?? ""}`, transform: `translate(${at})` },
      svg("title", {}, title),
      svg("ellipse", { class: "outer", rx, ry }),
      svg("text", { class: "name", y: note ? -7 : 0 }, name),
      note && svg("text", { class: "note", y: 10 }, note));

  return (room) => {
    const span = (axis) => most(places.map((p) => p[axis])) - least(places.map((p) => p[axis]));
    const clear = most([0, ...widths]) + 36 + Math.min(edges.length, 24);
    const needed = most([100, ...nodes.flatMap((a, n) =>
      nodes.slice(0, n).map((b, k) => (a.rx + b.rx + clear) / apart(places[n], places[k])))]);
    const gap = Math.max(needed, Math.min(needed + 50, (room - 120) / 1.2 / span(0), 260 / span(1)));
    const upright = (gap * span(0) + 110) * 0.8 > room && span(1) < span(0) * 0.85;
    const { routes, spots } = spreadOut(nodes, upright ? places.map(([x, y]) => [y, x]) : places, pairs, widths, gap);
    const corners = (at, dx, dy) => [[at[0] - dx, at[1] - dy], [at[0] + dx, at[1] + dy]];
    const all = [
      ...routes.flat(),
      ...spots.flatMap((spot, n) => corners(spot, widths[n] / 2, 8)),
      ...nodes.flatMap((node) => corners(node.at, node.rx + 18, node.ry + 18)),
    ];
    const [x, y] = [0, 1].map((axis) => least(all.map((p) => p[axis])) - 4);
    const [width, height] = [x, y].map((low, axis) => most(all.map((p) => p[axis])) + 4 - low);
    const scale = Math.max(smallest, Math.min(room / width, 1.2, upright ? 1 : Math.max(560 / height, 0.75)));
    const parts = {
      edges: routes.map(drawEdge),
      labels: spots.map((spot, n) => edgeLabel(spot, edges[n].label, widths[n], edges[n].mark ?? "")),
      nodes: nodes.map(drawNode),
    };
    const frame = { viewBox: [x, y, width, height], width: Math.floor(width * scale), height: height * scale };
    const about = { role: "img", "aria-label": `A graph of ${counted(nodes.length, "node")}` };
    const picture = svg("svg", { class: "graph", ...frame, ...about }, parts.edges, parts.labels, parts.nodes);
    return { picture, routes, spots, ...parts };
  };
}
