// What the map shows, and where. A *node* is a state or, on a folded map, a class of alike states.
const nodeOf = (state) => data.map.classes?.[state] ?? state;
const classSizes = new Map();
for (const node of data.map.classes ?? []) classSizes.set(node, (classSizes.get(node) ?? 0) + 1);

// The graph of some steps, each [state, next state].
// Its nodes are {state, layer, parent}: a state to show, and where the first way there comes from.
function chartOf(steps, states, isShown) {
  const nodes = new Map(),
    onward = new Map();
  for (const state of states) {
    if (!isShown(state) || nodes.has(nodeOf(state))) continue;
    nodes.set(nodeOf(state), { state });
    onward.set(nodeOf(state), new Set());
  }
  for (const [from, to] of steps)
    if (nodes.has(nodeOf(to))) onward.get(nodeOf(from))?.add(nodeOf(to));

  // Breadth first from the start. What that misses is laid out below it, in the same way.
  const layers = [];
  const roots = [
    nodeOf(data.start),
    ...[...nodes.keys()].filter((key) => !isUnsafe(nodes.get(key).state)),
  ];
  let top = 0;
  for (const root of roots) {
    if (nodes.get(root).layer !== undefined) continue;
    nodes.get(root).layer = top;
    const queue = [root];
    for (const key of queue) {
      const { layer } = nodes.get(key);
      (layers[layer] ??= []).push(key);
      for (const next of onward.get(key)) {
        if (nodes.get(next).layer !== undefined) continue;
        Object.assign(nodes.get(next), { layer: layer + 1, parent: key });
        queue.push(next);
      }
    }
    top ||= layers.length;
  }
  const strays = [...nodes.keys()].filter((key) => nodes.get(key).layer === undefined);
  const perRow = Math.max(4, Math.ceil(Math.sqrt(strays.length / 2)));
  while (strays.length) layers.push(strays.splice(0, perRow));
  return { nodes, onward, layers };
}

// The ways on from a state, as [move, next state]. Those that the player has taken come first.
const knownWays = (state) =>
  waysOn(state).sort(
    ([a], [b]) => game.steps.has(`${state} ${b}`) - game.steps.has(`${state} ${a}`),
  );

// On a folded map, chooses the member that each card shows, so that the lines between them are real
// moves. The player's own states come first. A second one of a class gets a card of its own, beside
// the first.
function chooseMembers({ nodes, layers }, path) {
  const taken = new Map(); // for each class, how many of its members the player has passed
  for (const state of new Set(path)) {
    const key = nodeOf(state),
      rank = taken.get(key) ?? 0,
      first = nodes.get(key);
    taken.set(key, rank + 1);
    if (!rank) first.state = state;
    else {
      nodes.set(`twin ${state}`, { state, rank, layer: first.layer });
      layers[first.layer].splice(layers[first.layer].indexOf(key) + rank, 0, `twin ${state}`);
    }
  }
  for (const key of layers.flat()) {
    const node = nodes.get(key);
    if (node.parent === undefined || taken.has(key)) continue;
    [, node.state] = knownWays(nodes.get(node.parent).state).find(
      ([, next]) => nodeOf(next) === key,
    );
  }
}

// Layers run down, unless the page was asked for layers that run right. This swaps a pair if so.
const turned = (pair) => (data.map.direction === "right" ? pair.toReversed() : pair);

// Gives each node its x and y, with room between the cards for a label of this size.
function arrange({ nodes, layers }, card, label) {
  if (data.map.positions) {
    const storey = card.height + 22,
      twins = most([...nodes.values()], ({ rank }) => rank ?? 0);
    const across = card.width + (card.isDot ? 30 : label.width + 24),
      down = Math.max(card.height + label.height + 30, across * 0.7) + twins * storey;
    for (const node of nodes.values()) {
      const [x, y] = data.map.positions[nodeOf(node.state)];
      Object.assign(node, { x: x * across, y: y * down + (node.rank ?? 0) * storey });
    }
    return;
  }
  // In a layer the safe nodes are centred, and the unsafe ones follow.
  const [[width, depth], [, labelDepth]] = [card, label].map(({ width, height }) =>
    turned([width, height]),
  );
  const across = width + (card.isDot ? 5 : 16),
    down = depth + labelDepth + 40;
  layers.forEach((keys, layer) => {
    const row = keys.map((key) => nodes.get(key));
    const isAside = ({ state, parent }) => isUnsafe(state) && parent !== undefined;
    const middle = row.filter((node) => !isAside(node)),
      aside = row.filter(isAside);
    const put = (node, column, lower) =>
      ([node.x, node.y] = turned([column * across, layer * down + lower]));
    const stacked = card.isDot ? 3 : 1; // dots are stacked, to keep the map narrow
    middle.forEach((node, index) => put(node, index - (middle.length - 1) / 2, 0));
    aside.forEach((node, index) =>
      put(
        node,
        (Math.max(1, middle.length) + 1) / 2 + Math.floor(index / stacked),
        (index % stacked) * 17,
      ),
    );
  });
}
