// A graph, with the state of a search marked on it.

function graphPicture(stage, scene) {
  const { size, edges, goals, h } = scene.graph;
  const named = ([a, b, , action]) =>
    edges.length <= 10 && !action.startsWith(`${scene.states[a]}->${scene.states[b]}`);
  const nodes = scene.states.slice(0, size).map((title, n) => ({ title, name: shortened(title, 14), note: h ? `h=${h[n]}` : "" }));
  const drawNetwork = network(nodes, edges.map((edge) => {
    const [from, to, cost, action] = edge;
    return { from, to, label: named(edge) ? `${shortened(action, 14)}: ${cost}` : cost, title: `${action}, cost ${cost}` };
  }));
  let drawn, latest;
  const corners = [], signs = svg("g");

  /** The ring of a goal, and a badge in the corner that has most room. */
  function decorate({ at, rx, ry }, n, clutter) {
    const free = [[1, -1], [-1, -1], [1, 1], [-1, 1]].map(([x, y]) => [x * rx * 0.78, y * ry * 0.78]);
    const covers = ([x, y]) => clutter.filter((p) => apart(p, [at[0] + x, at[1] + y]) < 15).length;
    corners[n] = best(free, covers);
    const badge = { class: "badge", transform: `translate(${corners[n]})` };
    filled(drawn.nodes[n], {}, [
      goals.includes(n) && svg("ellipse", { class: "inner", rx: rx - 4, ry: ry - 4 }),
      svg("g", badge, svg("circle", { r: 9 }), svg("text"))]);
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
    drawn = drawNetwork(room);
    const clutter = drawn.routes.flat();
    nodes.forEach((node, n) => decorate(node, n, clutter));
    drawn.picture.prepend(drawStart(clutter));
    drawn.picture.append(signs);
    stage.replaceChildren(drawn.picture);
    if (latest) show(latest);
  }

  /** The numbers of the edges that a plan takes. */
  const edgesOf = ({ plan, path }) =>
    plan.slice(0, path.length - 1).map((action, n) => edges.findIndex((edge) => edge[0] === path[n] && edge[3] === action));

  function markEdges(moment) {
    const own = edgesOf(scene), right = moment.compared ? edgesOf(scene.best) : [];
    const marks = (n) => {
      if (!moment.compared) return { walked: own.slice(0, moment.moves).includes(n), did: false, due: false };
      return { walked: own.includes(n) && right.includes(n), did: own.includes(n) && !right.includes(n), due: right.includes(n) && !own.includes(n) };
    };
    edges.forEach((_, n) => {
      for (const [name, on] of Object.entries(marks(n)))
        for (const part of [drawn.edges[n], drawn.labels[n]]) part.classList.toggle(name, on);
    });
    if (!moment.compared || !(moment.atPlanFault || moment.stuck)) return;
    for (const [sign, edge] of [[tick, right[scene.best.fork]], [cross, own[scene.best.fork]]])
      if (edge !== undefined) signs.append(sign(besideLabel(edge), 9));
  }

  /** Above or below an edge's label, so that a sign does not lie on a parallel edge. */
  function besideLabel(edge) {
    const [x, y] = drawn.spots[edge];
    const others = drawn.routes.filter((_, n) => n !== edge).flat();
    return best([[x, y - 18], [x, y + 18]], (place) => others.filter((point) => apart(point, place) < 16).length);
  }

  function show(moment) {
    signs.replaceChildren();
    latest = moment;
    const open = new Set(moment.frontier.map(([state]) => state));
    drawn.nodes.forEach((node, n) => {
      const allowed = moment.allowed.includes(n), wrong = moment.wrong === n;
      const marks = { open: open.has(n), closed: moment.order[n] > 0, current: moment.current === n, allowed, wrong };
      for (const [name, on] of Object.entries(marks)) node.classList.toggle(name, on);
      const badge = node.querySelector(".badge");
      badge.lastChild.textContent = wrong || allowed ? "" : moment.order[n] || "";
      badge.setAttribute("visibility", badge.lastChild.textContent ? "visible" : "hidden");
      // In a tree search, one node of a state can be wrong while another was expected.
      const corner = (side) => nodes[n].at.map((middle, axis) => middle + side * corners[n][axis]);
      if (wrong) signs.append(cross(corner(1), 10));
      if (allowed) signs.append(tick(corner(wrong ? -1 : 1), 10));
    });
    markEdges(moment);
  }

  const sample = (kind, ...more) => svg("g", { class: `node ${kind}` }, svg("ellipse", { rx: 10, ry: 10 }), more);
  const key = legend([
    ["start", svg("g", { class: "edge", transform: "translate(8 0) rotate(180)" }, startArrow())],
    ["goal", sample("", svg("ellipse", { rx: 6, ry: 6 }))],
    scene.steps.length && ["frontier", sample("open")],
    scene.steps.length && ["expanded, with its turn", sample("closed")],
    scene.path.length > 1 && ["your plan", shape("key-plan", "M-10 0h20")],
    ...comparedPlans(scene, "key-plan", 22),
  ], 22);
  return { show, key, mount: () => atEachWidth(stage, draw) };
}
