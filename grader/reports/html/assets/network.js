// Nodes joined by edges, drawn to fit a width.

/** A label on a patch of the background, which hides the edge below it. */
function edgeLabel([x, y], text, width, kind = "") {
  const group = svg("g", { class: `edge ${kind}` });
  if (text) {
    const patch = svg("rect", { x: x - width / 2, y: y - 8, width, height: 16, rx: 5 });
    group.append(patch, svg("text", { x, y }, text));
  }
  return group;
}

const edgeLabelWidth = (text) => (text ? textWidth(text, 13, 700) + 6 : 0);

function networkEdge({ title, mark }, points, directed) {
  const group = svg("g", { class: `edge ${mark ?? ""}` }, svg("title", {}, title));
  if (!directed) return filled(group, {}, [shape("", line(points))]);
  const [x, y] = points.at(-1);
  // The line stops inside the arrow's head, so that the tip is sharp.
  const neck = points.findLast((point) => apart(point, [x, y]) > 8) ?? points[0];
  const turn = (Math.atan2(y - neck[1], x - neck[0]) * 180) / Math.PI;
  const head = shape("head", "M0 0l-12 -4.5v9z");
  head.setAttribute("transform", `translate(${x} ${y}) rotate(${turn})`);
  group.append(shape("", line(points.slice(0, points.indexOf(neck) + 1))), head);
  return group;
}

function networkNode({ at, rx, ry, name, note, title, mark }) {
  return svg(
    "g",
    { class: `node ${mark ?? ""}`, transform: `translate(${at})` },
    svg("title", {}, title),
    svg("ellipse", { class: "outer", rx, ry }),
    svg("text", { class: "name", y: note ? -7 : 0 }, name),
    note && svg("text", { class: "note", y: 10 }, note),
  );
}

/** The [x, y, width, height] of the box around these points, with a margin. */
function boxAroundPoints(points, margin) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = least(xs) - margin;
  const top = least(ys) - margin;
  return [left, top, most(xs) + margin - left, most(ys) + margin - top];
}

/**
 * `nodes` are { name, note, title, mark }, and `edges` are { from, to, label, title, mark }.
 * Returns a function of the room in pixels. It gives the picture and its parts, and sets `at`, `rx`
 * and `ry` on each node. Below the scale `smallest` the stage scrolls, as labels could not be read.
 */
function network(nodes, edges, { directed = true, smallest = 0.5 } = {}) {
  const pairs = edges.map(({ from, to }) => [from, to]);
  const places = arrange(nodes.length, pairs);
  const widths = edges.map(({ label }) => edgeLabelWidth(label));
  for (const node of nodes) {
    const forName = 0.56 * textWidth(node.name, 15, 700) + 9;
    const forNote = 0.63 * textWidth(node.note, 11) + 8;
    node.ry = node.note ? 26 : 22;
    node.rx = Math.max(node.ry, forName, forNote);
  }

  /** The fewest pixels to a unit that leave room for a label between any two nodes. */
  function leastGap() {
    const forLabel = most([0, ...widths]) + 36 + Math.min(edges.length, 24);
    const gapOf = (a, b) => (nodes[a].rx + nodes[b].rx + forLabel) / apart(places[a], places[b]);
    const gaps = nodes.flatMap((_, a) => nodes.slice(0, a).map((_, b) => gapOf(a, b)));
    return most([100, ...gaps]);
  }

  /** A long graph stands upright in a narrow room. */
  function layOut(room) {
    const [, , spanX, spanY] = boxAroundPoints(places, 0);
    const needed = leastGap();
    const fitting = Math.min(needed + 50, (room - 120) / 1.2 / spanX, 260 / spanY);
    const gap = Math.max(needed, fitting);
    const upright = (gap * spanX + 110) * 0.8 > room && spanY < spanX * 0.85;
    const turned = upright ? places.map(([x, y]) => [y, x]) : places;
    return { upright, ...spreadOut(nodes, turned, pairs, widths, gap) };
  }

  function viewBoxOf(routes, spots) {
    const corners = ([x, y], dx, dy) => [
      [x - dx, y - dy],
      [x + dx, y + dy],
    ];
    const ofLabels = spots.flatMap((spot, n) => corners(spot, widths[n] / 2, 8));
    const ofNodes = nodes.flatMap((node) => corners(node.at, node.rx + 18, node.ry + 18));
    return boxAroundPoints([...routes.flat(), ...ofLabels, ...ofNodes], 4);
  }

  return (room) => {
    const { upright, routes, spots } = layOut(room);
    const viewBox = viewBoxOf(routes, spots);
    const [, , width, height] = viewBox;
    const scaleByHeight = upright ? 1 : Math.max(560 / height, 0.75);
    const scale = Math.max(smallest, Math.min(room / width, 1.2, scaleByHeight));
    const parts = {
      edges: edges.map((edge, n) => networkEdge(edge, routes[n], directed)),
      labels: edges.map(({ label, mark }, n) => edgeLabel(spots[n], label, widths[n], mark ?? "")),
      nodes: nodes.map(networkNode),
    };
    const label = `A graph of ${counted(nodes.length, "node")}`;
    const picture = scaledPicture("graph", label, viewBox, scale, Object.values(parts).flat());
    return { picture, routes, spots, ...parts };
  };
}
