// Where a small graph's nodes, edges and labels go. The same graph always looks the same.

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Fewest edges between each two nodes, whichever way they point. */
function hops(size, pairs) {
  const table = Array.from({ length: size }, (_, a) =>
    Array.from({ length: size }, (_, b) => (a === b ? 0 : Infinity)),
  );
  for (const [a, b] of pairs) {
    table[a][b] = 1;
    table[b][a] = 1;
  }
  for (const via of table.keys()) {
    for (const row of table) {
      for (const b of table.keys()) row[b] = Math.min(row[b], row[via] + table[via][b]);
    }
  }
  const unconnected = 1.8;
  // A power below one curls long chains, so that they fit a page.
  return table.map((row) => row.map((count) => (count < Infinity ? count ** 0.85 : unconnected)));
}

/** Stress majorization: move each node to where its distances to the others fit best. */
function relax(places, wanted) {
  function move(place, a) {
    let x = 0;
    let y = 0;
    let weights = 0;
    places.forEach((other, b) => {
      if (a === b) return;
      const weight = wanted[a][b] ** -2;
      const stretch = wanted[a][b] / (apart(place, other) || 1);
      x += weight * (other[0] + stretch * (place[0] - other[0]));
      y += weight * (other[1] + stretch * (place[1] - other[1]));
      weights += weight;
    });
    if (weights) places[a] = [x / weights, y / weights];
  }
  for (let round = 0; round < 80; round++) places.forEach(move);
  return places;
}

function crossings(places, pairs) {
  const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const splits = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < -1e-9;
  const lines = pairs.map((pair) => pair.map((node) => places[node]));
  const crossing = (one) => lines.filter((two) => splits(one, two) && splits(two, one));
  return lines.flatMap(crossing).length;
}

const closest = (places) =>
  least(places.flatMap((place, n) => places.slice(0, n).map((other) => apart(place, other))));

/** The first of the options with the least fault. */
function best(options, fault) {
  const faults = options.map(fault);
  return options[faults.indexOf(least(faults))];
}

/** Turn the places so that they spread most along the x axis, and set them a unit apart. */
function alongTheAxis(places) {
  const mean = (term) => total(places.map(term)) / places.length;
  const cx = mean(([x]) => x);
  const cy = mean(([, y]) => y);
  const spread = mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2);
  const covariance = mean(([x, y]) => (x - cx) * (y - cy));
  const angle = Math.atan2(2 * covariance, spread) / 2;
  const unit = Math.min(closest(places), 1);
  const cos = Math.cos(angle) / unit;
  const sin = Math.sin(angle) / unit;
  return places.map(([x, y]) => [(x - cx) * cos + (y - cy) * sin, (y - cy) * cos - (x - cx) * sin]);
}

/** Places at least one unit apart, along the x axis, with node 0 to the left. */
function arrange(size, edges) {
  const pairs = edges.filter(([a, b]) => a !== b);
  const wanted = hops(size, pairs);
  let seed = 1;
  // Lehmer's generator, as Math.random takes no seed.
  function random() {
    const modulus = 2 ** 31 - 1;
    seed = (seed * 48271) % modulus;
    return seed / modulus;
  }
  const scattered = () => wanted[0].map((far) => [far + random(), 3 * random()]);
  const tries = Array.from({ length: 12 }, () => relax(scattered(), wanted));
  const places = alongTheAxis(best(tries, (one) => crossings(one, pairs) + 4 / closest(one)));
  return places[0][0] > 0 ? places.map(([x, y]) => [-x, y]) : places;
}

/** How far a point is from a node's centre, with 1 on its rim. */
const rim = (node, [x, y], margin = 0) =>
  Math.hypot((x - node.at[0]) / (node.rx + margin), (y - node.at[1]) / (node.ry + margin));

function bezier(controls) {
  function pointAt(points, t) {
    if (points.length === 1) return points[0];
    const between = (a, b) => [a[0] * (1 - t) + b[0] * t, a[1] * (1 - t) + b[1] * t];
    const fewer = points.slice(1).map((point, n) => between(points[n], point));
    return pointAt(fewer, t);
  }
  const pieces = 80;
  return Array.from({ length: pieces + 1 }, (_, n) => pointAt(controls, n / pieces));
}

/** The ways that an edge from a node to itself could run, with the one above it first. */
function loopCourses({ at, rx, ry }) {
  const reach = (angle) => [
    at[0] + (rx + 75) * Math.cos(angle),
    at[1] + (ry + 75) * Math.sin(angle),
  ];
  return [6, 2, 5, 7, 1, 3, 4, 0].map((eighth) => {
    const angle = (eighth * Math.PI) / 4;
    return bezier([at, reach(angle - 0.65), reach(angle + 0.65), at]);
  });
}

/** The ways that an edge could run, as points, the plainest first. */
function courses(from, to) {
  if (from === to) return loopCourses(from);
  const [x, y] = from.at;
  const dx = to.at[0] - x;
  const dy = to.at[1] - y;
  const length = apart(from.at, to.at);
  return [0, 36, -36, 72, -72, 110, -110, 150, -150, 200, -200].map((bend) => {
    const middle = [x + dx / 2 + (dy * bend) / length, y + dy / 2 - (dx * bend) / length];
    return bezier([from.at, middle, to.at]);
  });
}

/** For each edge, the course that keeps clear of the nodes and of the edges before it. */
function route(nodes, edges) {
  const routes = [];
  for (const [a, b] of edges) {
    const others = nodes.filter((_, n) => n !== a && n !== b);
    const taken = routes.flatMap((points) => points.filter((_, n) => n % 3 === 0));
    const outside = (point) => rim(nodes[a], point, 1) > 1 && rim(nodes[b], point, 3) > 1;
    const options = courses(nodes[a], nodes[b]).map((points) => points.filter(outside));
    const twoWay = a !== b && edges.some(([c, d]) => c === b && d === a);
    if (twoWay) options.shift(); // Two straight edges would hide each other.
    const fault = (points, rank) => {
      const sample = points.filter((_, n) => n % 4 === 2);
      const hits = sample.filter((point) => others.some((node) => rim(node, point, 12) < 1));
      const near = sample.filter((point) => taken.some((other) => apart(point, other) < 10));
      const crowding = (40 * hits.length + 12 * near.length) / sample.length;
      return crowding + rank / 2 + (hits.length ? 20 : 0);
    };
    routes.push(best(options, fault));
  }
  return routes;
}

/** For each edge, the point on it where a label of that width covers the least. */
function placeLabels(nodes, routes, widths) {
  const sharesOfTheWay = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.72, 0.18];
  const within = (a, b, dx, dy) => Math.abs(a[0] - b[0]) < dx && Math.abs(a[1] - b[1]) < dy;
  const spots = [];
  let crowded = false;
  routes.forEach((points, edge) => {
    const half = widths[edge] / 2;
    function covered(spot) {
      const labels = spots.filter((other, n) => within(spot, other, half + widths[n] / 2, 19));
      const hidden = nodes.filter((node) => within(spot, node.at, half + node.rx, node.ry + 10));
      return labels.length + hidden.length;
    }
    function crossed(spot) {
      const isBelow = (point) => within(spot, point, half + 3, 11);
      return routes.filter((other) => other !== points && other.some(isBelow)).length;
    }
    const options = sharesOfTheWay.map((share) => points[Math.floor(share * points.length)]);
    const spot = best(options, (one, rank) => rank / 8 + 20 * covered(one) + 2 * crossed(one));
    if (covered(spot)) crowded = true;
    spots.push(spot);
  });
  return { spots, crowded };
}

/** Set the nodes `gap` apart, or further if the labels need it, and lay the edges between them. */
function spreadOut(nodes, places, edges, widths, gap) {
  for (let triesLeft = 7; ; triesLeft--) {
    for (const [n, [x, y]] of places.entries()) nodes[n].at = [x * gap, y * gap];
    const routes = route(nodes, edges);
    const { spots, crowded } = placeLabels(nodes, routes, widths);
    if (!crowded || !triesLeft) return { routes, spots };
    gap *= 1.15;
  }
}
