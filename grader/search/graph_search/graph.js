// A graph, with the state of a search marked on it.

const startArrow = () => shape("head", "M0 0l15 -8v16z");

/** Of these options, the one whose place has the fewest points of `clutter` within `radius`. */
function leastCluttered(options, placeOf, clutter, radius) {
  return best(options, (option) => {
    const place = placeOf(option);
    return clutter.filter((point) => apart(point, place) < radius).length;
  });
}

/** An arrow into the node, from the side that has most room. */
function arrowIntoStart({ at, rx, ry }, clutter) {
  function beyondRim(degrees, distance) {
    const angle = (degrees * Math.PI) / 180;
    return [at[0] + (rx + distance) * Math.cos(angle), at[1] + (ry + distance) * Math.sin(angle)];
  }
  const sides = [180, 270, 90, 0, 225, 135];
  const turn = leastCluttered(sides, (side) => beyondRim(side, 14), clutter, 18);
  const transform = `translate(${beyondRim(turn, 3)}) rotate(${turn})`;
  return svg("g", { class: "edge", transform }, startArrow());
}

/** The corner of a node that has most room, measured from its centre. */
function badgeCorner({ at, rx, ry }, clutter) {
  const dx = rx * 0.78;
  const dy = ry * 0.78;
  const corners = [
    [dx, -dy],
    [-dx, -dy],
    [dx, dy],
    [-dx, dy],
  ];
  return leastCluttered(corners, ([x, y]) => [at[0] + x, at[1] + y], clutter, 15);
}

/** Above or below an edge's label, so that a sign does not lie on a parallel edge. */
function besideLabel({ spots, routes }, edge) {
  const [x, y] = spots[edge];
  const others = routes.filter((_, n) => n !== edge).flat();
  const placeOf = (dy) => [x, y + dy];
  return placeOf(leastCluttered([-18, 18], placeOf, others, 16));
}

/** The scene's nodes and edges, as `network` takes them. */
function labelledGraph({ graph, states }) {
  const room = 14;
  const nodes = states.slice(0, graph.size).map((title, n) => {
    const note = graph.h ? `h=${graph.h[n]}` : "";
    return { title, name: shortened(title, room), note };
  });
  const edges = graph.edges.map(([from, to, cost, action]) => {
    const isObvious = action.startsWith(`${states[from]}->${states[to]}`);
    const isNamed = graph.edges.length <= 10 && !isObvious;
    const label = isNamed ? `${shortened(action, room)}: ${cost}` : cost;
    return { from, to, label, title: `${action}, cost ${cost}` };
  });
  return { nodes, edges };
}

/** The numbers of the edges that a plan takes. */
function edgesOfPlan({ edges }, { plan, path }) {
  const actions = plan.slice(0, path.length - 1);
  return actions.map((taken, n) =>
    edges.findIndex(([from, , , action]) => from === path[n] && action === taken),
  );
}

function graphLegend(scene) {
  const unit = 22;
  const circle = (radius) => svg("ellipse", { rx: radius, ry: radius });
  const sample = (kind, inner) => svg("g", { class: `node ${kind}` }, circle(10), inner);
  const entries = [
    ["start", svg("g", { class: "edge", transform: "translate(8 0) rotate(180)" }, startArrow())],
    ["goal", sample("", circle(6))],
    scene.steps.length && ["frontier", sample("open")],
    scene.steps.length && ["expanded, with its turn", sample("closed")],
    scene.path.length > 1 && ["your plan", shape("key-plan", "M-10 0h20")],
    ...comparedPlans(scene, "key-plan", unit),
  ];
  return legend(entries, unit);
}

function toggleClasses(element, classes) {
  for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, on);
}

function graphPicture(stage, scene) {
  const { nodes, edges } = labelledGraph(scene);
  const drawNetwork = network(nodes, edges);
  const signs = svg("g");
  let drawn;
  let corners;
  let latest;

  /** Add the ring of a goal, and a badge for the node's turn. */
  function decorate(element, n) {
    const { rx, ry } = nodes[n];
    if (scene.graph.goals.includes(n)) {
      element.append(svg("ellipse", { class: "inner", rx: rx - 4, ry: ry - 4 }));
    }
    const badge = { class: "badge", transform: `translate(${corners[n]})` };
    element.append(svg("g", badge, svg("circle", { r: 9 }), svg("text")));
  }

  function draw(room) {
    drawn = drawNetwork(room);
    const clutter = drawn.routes.flat();
    corners = nodes.map((node) => badgeCorner(node, clutter));
    drawn.nodes.forEach(decorate);
    drawn.picture.prepend(arrowIntoStart(nodes[0], clutter));
    drawn.picture.append(signs);
    stage.replaceChildren(drawn.picture);
    if (latest) show(latest);
  }

  function markNodes(moment) {
    const frontier = new Set(moment.frontier.map(([state]) => state));
    drawn.nodes.forEach((element, n) => {
      const allowed = moment.allowed.includes(n);
      const wrong = moment.wrong === n;
      const closed = moment.order[n] > 0;
      const current = moment.current === n;
      toggleClasses(element, { open: frontier.has(n), closed, current, allowed, wrong });

      const showsTurn = closed && !wrong && !allowed;
      const badge = element.querySelector(".badge");
      badge.lastChild.textContent = showsTurn ? moment.order[n] : "";
      badge.setAttribute("visibility", showsTurn ? "visible" : "hidden");

      // In a tree search, one node of a state can be wrong while another was expected.
      const [x, y] = nodes[n].at;
      const [dx, dy] = corners[n];
      const corner = [x + dx, y + dy];
      const opposite = [x - dx, y - dy];
      if (wrong) signs.append(cross(corner, 10));
      if (allowed) signs.append(tick(wrong ? opposite : corner, 10));
    });
  }

  function markEdges(moment) {
    const own = edgesOfPlan(scene.graph, scene);
    const right = moment.compared ? edgesOfPlan(scene.graph, scene.best) : [];
    function classesOf(n) {
      if (!moment.compared) {
        return { walked: own.slice(0, moment.moves).includes(n), did: false, due: false };
      }
      const isOwn = own.includes(n);
      const isRight = right.includes(n);
      return { walked: isOwn && isRight, did: isOwn && !isRight, due: isRight && !isOwn };
    }
    for (const n of edges.keys()) {
      toggleClasses(drawn.edges[n], classesOf(n));
      toggleClasses(drawn.labels[n], classesOf(n));
    }
    if (moment.compared && (moment.atPlanFault || moment.stuck)) {
      const { fork } = scene.best;
      if (right[fork] !== undefined) signs.append(tick(besideLabel(drawn, right[fork]), 9));
      if (own[fork] !== undefined) signs.append(cross(besideLabel(drawn, own[fork]), 9));
    }
  }

  function show(moment) {
    latest = moment;
    signs.replaceChildren();
    markNodes(moment);
    markEdges(moment);
  }

  return { show, key: graphLegend(scene), mount: () => atEachWidth(stage, draw) };
}
