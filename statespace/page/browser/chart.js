// What the map shows, and where. A *node* is a state or, on a folded map, a class of alike states.
const nodeOf = (state) => data.map.classes?.[state] ?? state;
const classSizes = new Map();
for (const node of data.map.classes ?? []) classSizes.set(node, (classSizes.get(node) ?? 0) + 1);

// The graph of some steps, each [state, move, next state].
// Its nodes are {state, layer, parent, move}: a state to show, and the first way there from the start.
function chartOf(steps, states, isShown) {
  const nodes = new Map(), onward = new Map();
  for (const state of states) {
    if (!isShown(state) || nodes.has(nodeOf(state))) continue;
    nodes.set(nodeOf(state), { state });
    onward.set(nodeOf(state), new Map());
  }
  for (const [from, move, to] of steps) {
    const ways = onward.get(nodeOf(from));
    if (ways && nodes.has(nodeOf(to)) && !ways.has(nodeOf(to))) ways.set(nodeOf(to), move);
  }

  // Breadth first from the start. What that misses is laid out below it, in the same way.
  const layers = [];
  const roots = [nodeOf(data.start), ...[...nodes.keys()].filter((key) => !isUnsafe(nodes.get(key).state))];
  let top = 0;
  for (const root of roots) {
    if (nodes.get(root).layer !== undefined) continue;
    nodes.get(root).layer = top;
    const queue = [root];
    for (const key of queue) {
      const { layer } = nodes.get(key);
      (layers[layer] ??= []).push(key);
      for (const [next, move] of onward.get(key)) {
        if (nodes.get(next).layer !== undefined) continue;
        Object.assign(nodes.get(next), { layer: layer + 1, parent: key, move });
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

// Layers run down, unless the page was asked for layers that run right. This swaps a pair if so.
const turned = (pair) => (data.map.direction === "right" ? pair.toReversed() : pair);

// Gives each node its x and y. In a layer the safe nodes are centred, and the unsafe ones follow.
function arrange({ nodes, layers }, card) {
  const [across, down] = turned([card.width, card.height]).map((size, axis) => size + (card.asDots ? [5, 50] : [14, 44])[axis]);
  if (data.map.positions) {
    for (const node of nodes.values()) {
      const [x, y] = data.map.positions[nodeOf(node.state)];
      Object.assign(node, { x: x * (card.width + 30), y: y * Math.max(card.height + 30, card.width * 0.8) });
    }
    return;
  }
  layers.forEach((keys, layer) => {
    const row = keys.map((key) => nodes.get(key));
    const isAside = ({ state, parent }) => isUnsafe(state) && parent !== undefined;
    const middle = row.filter((node) => !isAside(node)), aside = row.filter(isAside);
    const put = (node, column, depth) => ([node.x, node.y] = turned([column * across, layer * down + depth]));
    const stacked = card.asDots ? 3 : 1; // dots are stacked, to keep the map narrow
    middle.forEach((node, index) => put(node, index - (middle.length - 1) / 2, 0));
    aside.forEach((node, index) => put(node, (Math.max(1, middle.length) + 1) / 2 + Math.floor(index / stacked), (index % stacked) * 17));
  });
}
