// The lines between the map's cards, and their labels.
const MOST_LINES = 6000; // past these, only the first way to each state is drawn
const LABEL_ROOM = 76; // the width at which a label's text wraps
const SPOTS = [0.5, 0.62, 0.38, 0.72, 0.28, 0.8, 0.2]; // along a line, where its label may stand
const CRUMBS = 24; // points along a line, of which other labels keep clear

// The room that a label needs, judged from the first moves: a `Problem` may have thousands, and two
// to a line.
const someLabels = range(Math.min(moves.length, 200)).map((move) => moveToken([move], LABEL_ROOM));
const labelSize = {
  width: most(someLabels, ({ width }) => width),
  height: most(someLabels, ({ height }) => height) * (river ? 1 : 2),
};

const isDense = ({ onward }) => sum([...onward.values()].map((ways) => ways.size)) > MOST_LINES;

// One line for each pair of joined nodes. To stay calm, a full map joins an unsafe state only by
// the first way into it.
function linesOf(chart) {
  const { nodes, onward } = chart,
    firstWaysOnly = isDense(chart);
  return [...onward].flatMap(([key, ways]) =>
    [...ways].flatMap((next) => {
      const from = nodes.get(key),
        to = nodes.get(next),
        isFirstWay = to.parent === key,
        goesBack = onward.get(next).has(key);
      const isLeftOut = !isFirstWay && (firstWaysOnly || (map.isWhole && isUnsafe(to.state)));
      const isDrawnFromOtherEnd = goesBack && !isFirstWay && (from.parent === next || next < key);
      return from === to || isLeftOut || isDrawnFromOtherEnd
        ? []
        : { ...lineBetween(from, to), isFirstWay, goesBack };
    }),
  );
}

// Between cards that a layout has placed, a line bows aside where it would run through another.
function curveAcross(from, to) {
  const { width, height } = map.card,
    dx = to.x - from.x,
    dy = to.y - from.y;
  const length = Math.hypot(dx, dy),
    inside = Math.min((width / 2 + 1) / Math.abs(dx), (height / 2 + 1) / Math.abs(dy));
  const isBetween = ({ x, y }) =>
    Math.hypot(x - from.x, y - from.y) + Math.hypot(x - to.x, y - to.y) < length + 1;
  const isBlocked =
    map.chart.nodes.size <= MOST_CARDS &&
    [...map.chart.nodes.values()].filter(isBetween).length > 2;
  const bow = isBlocked ? Math.sign(dx || dy) * (0.09 + width / 2 / length) : 0;
  return [
    [inside, bow / 5],
    [0.35, bow],
    [0.65, bow],
    [1 - inside, bow / 5],
  ].map(([on, off]) => [from.x + dx * on - dy * off, from.y + dy * on + dx * off]);
}

// In layers, the first way into a card ends in a straight drop, on which its label stands alone.
// Other lines arrive beside that. One within a layer dips below it, and one past other layers
// swings out.
function curveDown(upper, lower) {
  const [[x1, y1], [x2, y2], [breadth, depth], [, label]] = [
    [upper.x, upper.y],
    [lower.x, lower.y],
    [map.card.width, map.card.height],
    [labelSize.width, labelSize.height],
  ].map(turned);
  const start = y1 + depth / 2,
    end = y2 - depth / 2;
  if (upper.layer === lower.layer)
    return [
      [x1, start],
      [x1, start + 24],
      [x2, y2 + depth / 2 + 24],
      [x2, y2 + depth / 2],
    ];
  if (map.chart.nodes.get(lower.parent) === upper) {
    const knee = end - label - 16,
      middle = (start + knee) / 2;
    return [
      [x1, start],
      [x1, middle + 4],
      [x2, middle - 4],
      [x2, knee],
      [x2, end],
    ];
  }
  const side = Math.sign(x1 - x2) || -1,
    aside = map.card.isDot ? 0 : side * (breadth / 2 - 7);
  const swing = lower.layer - upper.layer > 1 ? side * (breadth / 2 + 40) : 0,
    x0 = x1 === x2 ? x1 + aside : x1;
  return [
    [x0, start],
    [x0 + swing, start + 26],
    [x2 + aside + swing, end - 26],
    [x2 + aside, end],
  ];
}

// From the edge of one card to the edge of another: the path, an arrowhead, and the spots for a
// label, the best first.
function lineBetween(from, to) {
  const isUpward = !data.map.positions && from.layer > to.layer;
  const points = data.map.positions
    ? curveAcross(from, to)
    : curveDown(...(isUpward ? [to, from] : [from, to])).map(turned);
  const [a, b, c, d, drop] = points,
    [tip, before] = isUpward ? points : points.toReversed();
  const heading = Math.atan2(tip[1] - before[1], tip[0] - before[0]);
  const barb = (turn) =>
    `M${tip}l${-7 * Math.cos(heading + turn)} ${-7 * Math.sin(heading + turn)}`;
  const along = (axis, t) =>
    (1 - t) ** 3 * a[axis] + 3 * t * (1 - t) * ((1 - t) * b[axis] + t * c[axis]) + t ** 3 * d[axis];
  const point = (t) => ({ x: along(0, t), y: along(1, t) });
  const spots = () => [
    ...(drop ? [{ x: 0.7 * d[0] + 0.3 * drop[0], y: 0.7 * d[1] + 0.3 * drop[1] }] : []),
    ...SPOTS.map(point),
  ];
  return {
    from,
    to,
    d: `M${a}C${b} ${c} ${d}L${drop ?? d}`,
    arrow: barb(0.5) + barb(-0.5),
    point,
    spots,
  };
}

const pairOf = ({ from, to }) => [from.state, to.state].sort().join();

// The lines of the player's trail, each with the moves that were `made` on it.
function trailLines({ path, made }) {
  const lines = made
    .map((move, index) => ({ from: cardOf(path[index]), to: cardOf(path[index + 1]), move }))
    .filter(({ from, to }) => from !== to);
  return lines.map((line) => ({
    ...lineBetween(line.from, line.to),
    made: lines.filter((other) => pairOf(other) === pairOf(line)).map(({ move }) => move),
  }));
}

// The move there, and any move back. On a folded map there may be none between the very states that
// the cards show.
function movesOn({ from, to, goesBack }) {
  const between = (a, b) =>
    knownWays(a.state)
      .filter(([, next]) => next === b.state)
      .slice(0, 1)
      .map(([move]) => move);
  return [...between(from, to), ...(goesBack ? between(to, from) : [])];
}

// Each line of the trail has its label. Any other has one if there is a clear spot for it,
// and on a full map only if it is the first way to its state.
function labelsOn(trail) {
  const { chart, card, lines } = map,
    labelled = new Set();
  const taken = card.isDot ? [] : [...chart.nodes.values()].map(({ x, y }) => ({ x, y, ...card }));
  const others = card.isDot ? [] : lines.filter((line) => line.isFirstWay || !map.isWhole);
  // Lines that a layout has placed cross anywhere, and a label on a crossing could belong to
  // either.
  const crumbs = (data.map.positions && !card.isDot ? lines : []).flatMap((line) =>
    range(CRUMBS).map((n) => ({
      ...line.point(n / CRUMBS),
      width: 0,
      height: 4,
      pair: pairOf(line),
    })),
  );
  return [...trail, ...others.toSorted((a, b) => b.isFirstWay - a.isFirstWay)].flatMap((line) => {
    const made = line.made ?? movesOn(line),
      pair = pairOf(line);
    if (!made.length || labelled.has(pair)) return [];
    labelled.add(pair);
    const token = moveToken(made, LABEL_ROOM),
      spots = line.spots();
    const clears = (spot, box) =>
      2 * Math.abs(spot.x - box.x) > token.width + box.width + 4 ||
      2 * Math.abs(spot.y - box.y) > token.height + box.height;
    const free = spots.filter((spot) => taken.every((box) => clears(spot, box)));
    const spot =
      free.find((spot) => crumbs.every((crumb) => crumb.pair === pair || clears(spot, crumb))) ??
      (line.made && (free[0] ?? spots[0]));
    if (!spot) return [];
    taken.push({ ...spot, ...token });
    const marks = { class: line.made ? "move made" : "move", "data-ends": pair };
    return filled(
      at(
        spot,
        outline({ width: token.width + 3, height: token.height + 1 }, "backing"),
        token.draw(0, 0),
      ),
      marks,
    );
  });
}
