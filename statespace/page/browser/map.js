// The map: the states that the player has found, or all of them, and the trail of the game.
const MOST_CARDS = 150, MOST_PICTURES = 48; // past these cards, or pictures on one, states are dots
const MOST_LINES = 6000; // past these, only the first way to each state is drawn
const map = { isWhole: false, chart: null, card: null, drawn: "" };

const foundSteps = () => [...game.steps].map((step) => {
  const [state, move] = step.split(" ").map(Number);
  return [state, move, exits[state].get(move)];
});

function drawMap(looked) {
  const { path, state } = game.position, found = foundSteps();
  const mine = [data.start, ...found.map(([, , to]) => to)];
  // A filter never hides the state that the player is in, or is looking at.
  const kept = [state, looked ?? state].map(nodeOf);
  const isFiltered = (one) => (isUnsafe(one) && !$("unsafe").checked) || (unreachable.has(one) && !$("unreachable").checked);
  const spared = [state, looked ?? state].filter(isFiltered);

  const wanted = JSON.stringify([map.isWhole || found, $("unsafe").checked, $("unreachable").checked, spared]);
  if (wanted !== map.drawn) {
    const states = map.isWhole ? range(exits.length) : mine;
    const steps = map.isWhole ? states.flatMap((from) => waysOn(from).map((way) => [from, ...way])) : found;
    map.drawn = wanted;
    drawChart(chartOf(steps, states, (one) => !isFiltered(one) || kept.includes(nodeOf(one))));
  }
  $("found").textContent = say("found", { count: numeral(new Set(mine).size) });
  drawTrail(path, looked);
}

function drawChart(chart) {
  const nodes = [...chart.nodes.values()];
  const card = cardSize(nodes.map(({ state }) => state), data.map.dots || nodes.length > MOST_CARDS || pieces.length > MOST_PICTURES);
  arrange(chart, card);
  Object.assign(map, { chart, card });

  const lines = { safe: [], unsafe: [] }, labels = [];
  const isCrowded = sum([...chart.onward.values()].map((ways) => ways.size)) > MOST_LINES;
  for (const [key, ways] of chart.onward)
    for (const next of ways.keys()) {
      const from = chart.nodes.get(key), to = chart.nodes.get(next);
      const isFirstWay = to.parent === key, isFatal = isUnsafe(to.state), goesBack = chart.onward.get(next).has(key);
      // To stay calm, a full map joins an unsafe state only by the first way into it.
      const isLeftOut = !isFirstWay && (isCrowded || (isFatal && map.isWhole));
      const isDrawnFromOtherEnd = goesBack && !isFirstWay && (from.parent === next || next < key);
      if (from === to || isLeftOut || isDrawnFromOtherEnd) continue;
      const line = lineBetween(from, to);
      lines[isFatal ? "unsafe" : "safe"].push(line.d + (goesBack ? "" : line.arrow));
      if (isFirstWay && !card.asDots && !data.map.positions) labels.push(at(line.middle, moveLabel(to.move, card.width + 40)));
    }
  $("known").replaceChildren(svg("g", { class: card.asDots ? "dots" : "" },
    Object.entries(lines).map(([look, parts]) => svg("path", { class: `line ${look}`, d: parts.join("") })),
    labels, nodes.map((node) => at(node, cardElement(node.state, card)))));
  $("folded").hidden = !nodes.some(({ state }) => classSizes.get(nodeOf(state)) > 1);

  const span = (axis, margin) => [Math.min(...nodes.map((node) => node[axis])) - margin, Math.max(...nodes.map((node) => node[axis])) + margin];
  camera.bounds = { x: span("x", card.width / 2 + 20), y: span("y", card.height / 2 + 28) };
}

const at = ({ x, y }, ...children) => svg("g", { transform: `translate(${x} ${y})` }, ...children);

// From the edge of one card to the edge of another: the path, an arrowhead, and a point for a label.
function lineBetween(from, to) {
  const { width, height } = map.card, dx = to.x - from.x, dy = to.y - from.y;
  let points;
  if (data.map.positions) {
    // It bows aside where it would run through another card.
    const length = Math.hypot(dx, dy), inside = Math.min((width / 2 + 1) / Math.abs(dx), (height / 2 + 1) / Math.abs(dy));
    const isBetween = ({ x, y }) => Math.hypot(x - from.x, y - from.y) + Math.hypot(x - to.x, y - to.y) < length + 1;
    const isBlocked = map.chart.nodes.size <= MOST_CARDS && [...map.chart.nodes.values()].filter(isBetween).length > 2;
    const bow = isBlocked ? Math.sign(dx || dy) * (0.09 + width / 2 / length) : 0;
    points = [[inside, bow / 5], [0.35, bow], [0.65, bow], [1 - inside, bow / 5]]
      .map(([on, off]) => [from.x + dx * on - dy * off, from.y + dy * on + dx * off]);
  } else {
    // Within a layer, a line dips below it.
    const [[x1, y1], [x2, y2], [, depth]] = [[from.x, from.y], [to.x, to.y], [width, height]].map(turned);
    const leaves = Math.sign(y2 - y1) || 1, arrives = Math.sign(y1 - y2) || 1;
    const start = y1 + (leaves * depth) / 2, end = y2 + (arrives * depth) / 2;
    points = [[x1, start], [x1, start + leaves * 26], [x2, end + arrives * 26], [x2, end]].map(turned);
  }
  const [a, b, c, d] = points, heading = Math.atan2(d[1] - c[1], d[0] - c[0]);
  const barb = (turn) => `M${d}l${-6 * Math.cos(heading + turn)} ${-6 * Math.sin(heading + turn)}`;
  const along = (axis) => 0.064 * a[axis] + 0.288 * b[axis] + 0.432 * c[axis] + 0.216 * d[axis]; // the curve at 0.6
  return { d: `M${a}C${b} ${c} ${d}`, arrow: barb(0.5) + barb(-0.5), middle: { x: along(0), y: along(1) } };
}

function drawTrail(path, looked) {
  const { chart, card } = map, node = (state) => chart.nodes.get(nodeOf(state));
  const lines = path.slice(1).map((to, index) => (node(path[index]) === node(to) ? "" : lineBetween(node(path[index]), node(to)).d));
  $("known").querySelector(".walked")?.remove();
  $("known").querySelector(".line.unsafe").after(svg("path", { class: "line walked", d: lines.join("") }));

  // On a folded map, these cards show the very states that the player passed.
  const passed = new Map([...path, ...(looked === null ? [] : [looked])].map((state) => [nodeOf(state), state]));
  const cards = [...passed.values()].map((state) => at(node(state),
    node(state).state === state ? [] : cardElement(state, card),
    path.includes(state) && !isOver(state) ? outline(card, "been") : []));
  const rings = [[path.at(-1), "here"], [looked, "looked"]].flatMap(([state, look]) => (state === null ? [] : at(node(state), outline(card, `ring ${look}`, 4))));
  $("trail").replaceChildren(...cards, ...rings);

  const { x, y } = node(looked ?? path.at(-1)), hasMoved = x !== camera.target?.x || y !== camera.target?.y;
  camera.target = { x, y, ...card };
  if (hasMoved || camera.mode !== "manual") camera.follow();
}

// The state at a point of the map, or a few pixels from it. Of a class, the player's own is preferred.
function stateNear({ x, y }) {
  const gap = (node) => Math.max(Math.abs(x - node.x) - map.card.width / 2, Math.abs(y - node.y) - map.card.height / 2);
  const nearest = [...map.chart.nodes.values()].reduce((best, node) => (gap(node) < gap(best) ? node : best));
  if (gap(nearest) * camera.scale > 12) return null;
  return game.position.path.findLast((state) => nodeOf(state) === nodeOf(nearest.state)) ?? nearest.state;
}

// The state after or before this one, in the order of reading.
function neighbourOnMap(state, by) {
  const nodes = [...map.chart.nodes.values()].sort((a, b) => a.y - b.y || a.x - b.x);
  return nodes.at((nodes.indexOf(map.chart.nodes.get(nodeOf(state))) + by) % nodes.length).state;
}
