// Where a small graph's nodes, edges and labels go. The same graph always looks the same.

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Fewest edges between each two nodes, whichever way they point. */
function hops(size, pairs) {
  const table = Array.from({ length: size }, (_, a) =>
    Array.from({ length: size }, (_, b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of pairs) table[a][b] = table[b][a] = 1;
  for (const via of table.keys())
    for (const row of table)
      for (const b of table.keys()) row[b] = Math.min(row[b], row[via] + table[via][b]);
  // A power below one curls long chains, so that they fit a page.
  return table.map((row) => row.map((count) => (count < Infinity ? count ** 0.85 : 1.8)));
}

/** Stress majorization: move each node to where its distances to the others fit best. */
function relax(places, wanted) {
  for (let round = 0; round < 80; round++) {
    places.forEach((place, a) => {
      let x = 0, y = 0, total = 0;
      places.forEach((other, b) => {
        if (a === b) return;
        const weight = wanted[a][b] ** -2, stretch = wanted[a][b] / (apart(place, other) || 1);
        x += weight * (other[0] + stretch * (place[0] - other[0]));
        y += weight * (other[1] + stretch * (place[1] - other[1]));
        total += weight;
      });
      if (total) places[a] = [x / total, y / total];
    });
  }
  return places;
}

function crossings(places, pairs) {
  const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const splits = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < -1e-9;
  const lines = pairs.map((pair) => pair.map((node) => places[node]));
  return lines.flatMap((one) => lines.filter((two) => splits(one, two) && splits(two, one))).length;
}

const closest = (places) =>
  least(places.flatMap((place, n) => places.slice(0, n).map((other) => apart(place, other))));

function best(options, fault) {
  const faults = options.map(fault);
  return options[faults.indexOf(least(faults))];
}

/** Places at least one unit apart, along the x axis, with node 0 to the left. */
function arrange(size, edges) {
  const pairs = edges.filter(([a, b]) => a !== b).map(([a, b]) => [a, b]);
  const wanted = hops(size, pairs);
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const tries = Array.from({ length: 12 }, () =>
    relax(wanted[0].map((far) => [far + random(), 3 * random()]), wanted));
  const places = best(tries, (one) => crossings(one, pairs) + 4 / closest(one));
  const mean = (term) => places.reduce((sum, place) => sum + term(place), 0) / size;
  const cx = mean(([x]) => x), cy = mean(([, y]) => y);
  const spread = mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2);
  const angle = Math.atan2(2 * mean(([x, y]) => (x - cx) * (y - cy)), spread) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((c) => c / Math.min(closest(places), 1));
  const turned = places.map(([x, y]) => [(x - cx) * cos + (y - cy) * sin, (y - cy) * cos - (x - cx) * sin]);
  return turned[0][0] > 0 ? turned.map(([x, y]) => [-x, y]) : turned;
}

/** How far a point is from a node's centre, with 1 on its rim. */
const rim = (node, [x, y], margin = 0) =>
  Math.hypot((x - node.at[0]) / (node.rx + margin), (y - node.at[1]) / (node.ry + margin));

function bezier(controls) {
  const at = (points, t) => points.length === 1 ? points[0]
    : at(points.slice(1).map((p, n) => p.map((c, axis) => points[n][axis] * (1 - t) + c * t)), t);
  return Array.from({ length: 81 }, (_, n) => at(controls, n / 80));
}

/** The ways that an edge could run, as points, the plainest first. */
function courses(from, to) {
  const [x, y] = from.at;
  if (from === to) {
    const reach = (angle) => [x + (from.rx + 75) * Math.cos(angle), y + (from.ry + 75) * Math.sin(angle)];
    return [6, 2, 5, 7, 1, 3, 4, 0].map((eighth) => (eighth * Math.PI) / 4)
      .map((angle) => bezier([from.at, reach(angle - 0.65), reach(angle + 0.65), from.at]));
  }
  const dx = to.at[0] - x, dy = to.at[1] - y, length = apart(from.at, to.at);
  return [0, 36, -36, 72, -72, 110, -110, 150, -150, 200, -200].map((bend) =>
    bezier([from.at, [x + dx / 2 + (dy * bend) / length, y + dy / 2 - (dx * bend) / length], to.at]));
}

/** For each edge, the course that keeps clear of the nodes and of the edges before it. */
function route(nodes, edges) {
  const routes = [];
  for (const [a, b] of edges) {
    const others = nodes.filter((_, n) => n !== a && n !== b);
    const outside = (point) => rim(nodes[a], point, 1) > 1 && rim(nodes[b], point, 3) > 1;
    const taken = routes.flatMap((points) => points.filter((_, n) => n % 3 === 0));
    const twoWay = a !== b && edges.some(([c, d]) => c === b && d === a);
    const options = courses(nodes[a], nodes[b]).slice(Number(twoWay)).map((all) => all.filter(outside));
    routes.push(best(options, (points, n) => {
      const sample = points.filter((_, k) => k % 4 === 2);
      const hits = sample.filter((point) => others.some((node) => rim(node, point, 12) < 1));
      const near = sample.filter((point) => taken.some((other) => apart(point, other) < 10));
      return (40 * hits.length + 12 * near.length) / sample.length + n / 2 + 20 * Boolean(hits.length);
    }));
  }
  return routes;
}

/** For each edge, the point on it where a label of that width covers the least. */
function placeLabels(nodes, routes, widths) {
  const placed = [];
  let crowded = false;
  routes.forEach((points, edge) => {
    const half = widths[edge] / 2;
    const within = (a, b, dx, dy) => Math.abs(a[0] - b[0]) < dx && Math.abs(a[1] - b[1]) < dy;
    const spots = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.72, 0.18].map((t) => points[Math.floor(t * points.length)]);
    const covered = (spot) =>
      placed.filter((other, k) => within(spot, other, half + widths[k] / 2, 19)).length
      + nodes.filter((node) => within(spot, node.at, half + node.rx, node.ry + 10)).length;
    const crossed = (spot) =>
      routes.filter((other) => other !== points && other.some((p) => within(spot, p, half + 3, 11))).length;
    const spot = best(spots, (one, n) => n / 8 + 20 * covered(one) + 2 * crossed(one));
    crowded ||= covered(spot) > 0;
    placed.push(spot);
  });
  return { spots: placed, crowded };
}

/** Set the nodes `gap` apart, or further if the labels need it, and lay the edges between them. */
function spreadOut(nodes, places, edges, widths, gap, tries = 8) {
  nodes.forEach((node, n) => (node.at = places[n].map((c) => c * gap)));
  const routes = route(nodes, edges), { spots, crowded } = placeLabels(nodes, routes, widths);
  return crowded && tries > 1 ? spreadOut(nodes, places, edges, widths, gap * 1.15, tries - 1) : { routes, spots };
}
