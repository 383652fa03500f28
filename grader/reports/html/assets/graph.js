// A graph, with the state of a search marked on it.

function graphPicture(stage, scene) {
  const { size, edges, goals, h } = scene.graph;
  const short = (text) => ([...text].length > 14 ? `${[...text].slice(0, 13).join("")}…` : text);
  const named = ([a, b, , action]) =>
    edges.length <= 10 && !action.startsWith(`${scene.states[a]}->${scene.states[b]}`);
  const labels = edges.map((edge) => (named(edge) ? `${short(edge[3])}: ${edge[2]}` : edge[2]));
  const widths = labels.map((label) => 7.4 * label.length + 6);
  const places = arrange(size, edges);
  const nodes = places.map((_, n) => {
    const name = short(scene.states[n]), ry = h ? 26 : 22;
    const text = Math.max(9.5 * name.length, h ? 7.5 * (h[n].length + 2) : 0);
    return { name, ry, rx: Math.max(ry, text / 2 + 11) };
  });
  let drawn, latest;

  function drawEdge(points, n) {
    const [x, y] = points.at(-1), tail = points.findLast((p) => apart(p, [x, y]) > 8) ?? points[0];
    const turn = (Math.atan2(y - tail[1], x - tail[0]) * 180) / Math.PI;
    return svg("g", { class: "edge" },
      svg("title", {}, `${edges[n][3]}, cost ${edges[n][2]}`),
      shape("", line(points.slice(0, points.indexOf(tail) + 1))),
      svg("path", { class: "head", d: "M0 0l-12 -4.5v9z", transform: `translate(${x} ${y}) rotate(${turn})` }));
  }

  function drawLabel([x, y], n) {
    return svg("g", { class: "edge" },
      svg("rect", { x: x - widths[n] / 2, y: y - 8, width: widths[n], height: 16, rx: 5 }),
      svg("text", { x, y }, labels[n]));
  }

  function drawNode({ at, rx, ry, name }, n, clutter) {
    const corners = [[1, -1], [-1, -1], [1, 1], [-1, 1]].map(([x, y]) => [x * rx * 0.78, y * ry * 0.78]);
    const covers = ([x, y]) => clutter.filter((p) => apart(p, [at[0] + x, at[1] + y]) < 15).length;
    const badge = { class: "badge", transform: `translate(${best(corners, covers)})` };
    return svg("g", { class: "node", transform: `translate(${at})` },
      svg("title", {}, scene.states[n]),
      svg("ellipse", { class: "outer", rx, ry }),
      goals.includes(n) && svg("ellipse", { class: "inner", rx: rx - 4, ry: ry - 4 }),
      svg("text", { class: "name", y: h ? -6 : 0 }, name),
      h && svg("text", { class: "h", y: 10 }, `h=${h[n]}`),
      svg("g", badge, svg("circle", { r: 9 }), svg("text")));
  }

  /** An arrow into the start, from the side that has most room. */
  function drawStart(clutter) {
    const { at, rx, ry } = nodes[0];
    const tip = (turn, out) =>
      [at[0] + (rx + out) * Math.cos((turn * Math.PI) / 180), at[1] + (ry + out) * Math.sin((turn * Math.PI) / 180)];
    const turn = best([180, 270, 90, 0, 225, 135], (one) => clutter.filter((p) => apart(p, tip(one, 14)) < 18).length);
    return svg("g", { class: "edge", transform: `translate(${tip(turn, 3)}) rotate(${turn})` }, startArrow());
  }
  const startArrow = () => shape("head", "M0 0l15 -8v16z");

  function draw(room) {
    const span = (axis) => most(places.map((p) => p[axis])) - least(places.map((p) => p[axis]));
    const clear = most([0, ...widths]) + 36 + Math.min(edges.length, 24);
    const needed = most([100, ...nodes.flatMap((a, n) =>
      nodes.slice(0, n).map((b, k) => (a.rx + b.rx + clear) / apart(places[n], places[k])))]);
    const gap = Math.max(needed, Math.min(needed + 50, (room - 120) / 1.2 / span(0), 260 / span(1)));
    const upright = (gap * span(0) + 110) * 0.8 > room && span(1) < span(0) * 0.85;
    const { routes, spots } = spreadOut(nodes, upright ? places.map(([x, y]) => [y, x]) : places, edges, widths, gap);
    const corners = (at, dx, dy) => [[at[0] - dx, at[1] - dy], [at[0] + dx, at[1] + dy]];
    const all = [
      ...routes.flat(),
      ...spots.flatMap((spot, n) => corners(spot, widths[n] / 2, 8)),
      ...nodes.flatMap((node) => corners(node.at, node.rx + 18, node.ry + 18)),
    ];
    const [x, y] = [0, 1].map((axis) => least(all.map((p) => p[axis])) - 4);
    const [width, height] = [x, y].map((low, axis) => most(all.map((p) => p[axis])) + 4 - low);
    // Below this scale the labels cannot be read, so the stage scrolls instead.
    const scale = Math.max(0.5, Math.min(room / width, 1.2, upright ? 1 : Math.max(560 / height, 0.75)));
    const clutter = routes.flat(), circles = nodes.map((node, n) => drawNode(node, n, clutter));
    drawn = { edges: routes.map(drawEdge), labels: spots.map(drawLabel), nodes: circles };
    const frame = { viewBox: [x, y, width, height], width: Math.floor(width * scale), height: height * scale };
    const about = { role: "img", "aria-label": `A graph of ${counted(size, "node")}` };
    stage.replaceChildren(
      svg("svg", { class: "graph", ...frame, ...about }, drawn.edges, drawStart(clutter), drawn.labels, drawn.nodes));
    if (latest) show(latest);
  }

  function show(moment) {
    latest = moment;
    const open = new Set(moment.frontier.map(([state]) => state));
    drawn.nodes.forEach((node, n) => {
      const allowed = moment.allowed.includes(n), wrong = moment.wrong === n;
      const marks = { open: open.has(n), closed: moment.order[n] > 0, current: moment.current === n, allowed, wrong };
      for (const [name, on] of Object.entries(marks)) node.classList.toggle(name, on);
      const badge = node.querySelector(".badge");
      badge.lastChild.textContent = wrong ? "✗" : allowed ? "✓" : moment.order[n] || "";
      badge.setAttribute("visibility", badge.lastChild.textContent ? "visible" : "hidden");
    });
    const walked = new Set(scene.plan.slice(0, moment.moves).map((action, n) => `${scene.path[n]} ${action}`));
    edges.forEach(([source, , , action], n) => {
      for (const part of [drawn.edges[n], drawn.labels[n]])
        part.classList.toggle("walked", walked.has(`${source} ${action}`));
    });
  }

  const sample = (kind, ...more) => svg("g", { class: `node ${kind}` }, svg("ellipse", { rx: 10, ry: 10 }), more);
  const key = legend([
    ["start", svg("g", { class: "edge", transform: "translate(8 0) rotate(180)" }, startArrow())],
    ["goal", sample("", svg("ellipse", { rx: 6, ry: 6 }))],
    scene.steps.length && ["frontier", sample("open")],
    scene.steps.length && ["expanded, with its turn", sample("closed")],
    scene.path.length > 1 && ["your plan", shape("key-plan", "M-10 0h20")],
  ], 22);
  return { show, key, mount: () => atEachWidth(stage, draw) };
}
