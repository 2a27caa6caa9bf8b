// The map: the states that the player has found, or all of them, and the trail of the game.
const MOST_CARDS = 150,
  MOST_PICTURES = 48; // past these cards, or pictures on one, states are dots
const WIDEST_LAYER = 1000; // past this width, cards are compact if that makes them much narrower
const map = { isWhole: false, chart: null, card: null, lines: [], drawn: "" };

const cardOf = (state) =>
  map.chart.nodes.get(`twin ${state}`) ?? map.chart.nodes.get(nodeOf(state));
const foundSteps = () =>
  [...game.steps].map((step) => {
    const [state, move] = step.split(" ").map(Number);
    return [state, exits[state].get(move)];
  });

function drawMap(looked) {
  const { path, state } = game.position,
    found = foundSteps();
  const mine = [data.start, ...found.map(([, to]) => to)];
  // A filter never hides the state that the player is in, or is looking at.
  const isFiltered = (one) =>
    (isUnsafe(one) && !$("unsafe").checked) || (unreachable.has(one) && !$("unreachable").checked);
  const spared = [state, looked ?? state].filter(isFiltered).map(nodeOf);

  const wanted = JSON.stringify([
    map.isWhole || found,
    $("unsafe").checked,
    $("unreachable").checked,
    spared,
    data.map.classes && path,
  ]);
  if (wanted !== map.drawn) {
    const states = map.isWhole ? range(exits.length) : mine;
    const steps = map.isWhole
      ? states.flatMap((from) => waysOn(from).map(([, to]) => [from, to]))
      : found;
    const chart = chartOf(steps, states, (one) => !isFiltered(one) || spared.includes(nodeOf(one)));
    if (data.map.classes) chooseMembers(chart, path);
    map.drawn = wanted;
    drawChart(chart);
  }
  $("found").textContent = say("found", { count: numeral(new Set(mine).size) });
  drawTrail(looked);
  camera.track(cardOf(state));
}

function cardFor({ nodes, layers }) {
  const states = [...nodes.values()].map(({ state }) => state);
  if (data.map.dots || states.length > MOST_CARDS) return DOT;
  if (data.pictures) return cardWith(tokenFace(states, stateToken), states);
  if (data.labels) return cardWith(textFace(states), states);
  if (
    most(states, (state) => sum(headsIn(state).map((heads) => company(heads, ICON).length))) >
    MOST_PICTURES
  )
    return DOT;
  const [scene, slots] = [riverFace(states), compactFace()];
  const isWide = most(layers, (keys) => keys.length) * scene.width > WIDEST_LAYER;
  const isCompact = river.cards.compact ?? (isWide && scene.width > 1.4 * slots.width);
  return cardWith(isCompact ? slots : scene, states);
}

function drawChart(chart) {
  const nodes = [...chart.nodes.values()],
    card = cardFor(chart);
  arrange(chart, card, labelSize);
  Object.assign(map, { chart, card });
  map.lines = linesOf(chart);

  const path = (look, isFatal) =>
    svg("path", {
      class: `line ${look}`,
      d: map.lines
        .filter(({ to }) => isUnsafe(to.state) === isFatal)
        .map(({ d, arrow, goesBack }) => (goesBack ? d : d + arrow))
        .join(""),
    });
  $("known").replaceChildren(
    svg(
      "g",
      { class: card.isDot ? "dots" : "" },
      path("safe", false),
      path("unsafe", true),
      svg("path", { class: "line walked" }),
      nodes.map((node) => at(node, cardElement(node.state, card, membersOf(node)))),
    ),
  );

  const hasTwins = nodes.some(({ rank }) => rank),
    { omitted } = data.answers ?? {};
  $("side").hidden = !river || Boolean(card.isDot);
  $("remarks").textContent = sentences(
    card.face?.isCompact && river.cards.howToRead,
    !card.isDot && nodes.some(membersOf) && say("key_folded"),
    !card.isDot && hasTwins && say("key_twins"),
    ...(map.isWhole
      ? [omitted.states, isDense(chart) ? omitted.lines : $("unsafe").checked && omitted.fatalLines]
      : []),
  );

  const span = (axis, margin) => [
    Math.min(...nodes.map((node) => node[axis])) - margin,
    Math.max(...nodes.map((node) => node[axis])) + margin,
  ];
  camera.bounds = {
    x: span("x", Math.max(card.width, labelSize.width) / 2 + (data.map.positions ? 50 : 24)),
    y: span("y", (card.height + labelSize.height) / 2 + 22),
  };
}

// What stands over a card on a folded map.
function membersOf({ state, rank }) {
  const members = classSizes.get(nodeOf(state));
  return rank ? "≈" : members > 1 ? `×${numeral(members)}` : "";
}

function drawTrail(looked) {
  const { path, state } = game.position,
    lines = trailLines(game.position);
  $("known")
    .querySelector(".walked")
    .setAttribute("d", lines.map(({ d, arrow }) => d + arrow).join(""));
  const mark = (one, look, gap) => at(cardOf(one), outline(map.card, look, gap));
  $("trail").replaceChildren(
    ...[...new Set(path)].filter((one) => !isOver(one)).map((one) => mark(one, "been", 0)),
    ...labelsOn(lines),
    mark(state, "ring here", 4),
    ...(looked === null ? [] : [mark(looked, "ring looked", 4)]),
  );
}

// The state whose card was clicked, or was missed by a few pixels.
function stateClicked(event) {
  const hit = event.target.closest(".card");
  if (hit) return Number(hit.dataset.state);
  const { x, y } = camera.under(event);
  const gap = (node) =>
    Math.max(Math.abs(x - node.x) - map.card.width / 2, Math.abs(y - node.y) - map.card.height / 2);
  const nearest = [...map.chart.nodes.values()].reduce((best, node) =>
    gap(node) < gap(best) ? node : best,
  );
  return gap(nearest) * camera.scale > 12 ? null : nearest.state;
}

// The state after or before this one, in the order of reading. Its card is brought into sight.
function neighbourOnMap(state, by) {
  const nodes = [...map.chart.nodes.values()].sort((a, b) => a.y - b.y || a.x - b.x);
  const next = nodes.at((nodes.indexOf(cardOf(state)) + by) % nodes.length);
  camera.reveal(next);
  return next.state;
}

// The task has the map's room until there is a map to see. The player can always open or close it
// by hand.
function makeRoomForMap() {
  const task = $("task").getBoundingClientRect(),
    chart = $("map").getBoundingClientRect();
  if (task.bottom > chart.top || task.height > chart.height / 2) $("task").open = false;
}
