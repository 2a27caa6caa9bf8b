// A state on the map, as in the figures: a small river scene, the slots of a compact card, text or
// a dot. A *face* is measured for all the states at once, so their cards are alike. It is {width,
// height, draw}. `draw(state, left, right, top, bottom)` gives its elements, and the span of each
// bank that it shows.
const CHANNEL = 20,
  PAD = 3,
  BAR = 5,
  SHORE = 3;
const DOT = { width: 14, height: 14, isDot: true };

const band = (look, left, right, top, bottom, rx = 0) =>
  svg("rect", { class: look, x: left, y: top, width: right - left, height: bottom - top, rx });
const outline = ({ width, height, isDot }, look, gap = 0) =>
  band(
    look,
    -width / 2 - gap,
    width / 2 + gap,
    -height / 2 - gap,
    height / 2 + gap,
    (isDot ? 7 : BAR) + gap,
  );

const islands = river?.order.slice(1, -1) ?? [];
const foot = islands.length ? BAR : 0; // left clear for the bar of a boat at an island
const isBroken = (state, bank) => breachesOf(state).some((breach) => breach.bank === bank);
const islet = (state, bank, left, right, top, bottom) =>
  band(
    isBroken(state, bank) ? "islet broken" : "islet",
    left,
    right,
    top + SHORE,
    bottom - foot - 1,
    9,
  );

// The river lies wherever the actors leave room for it.
function riverFace(states) {
  const figures = most(states, (state) =>
    sum(headsIn(state).map((heads) => company(heads, ICON).length)),
  );
  const rows = clamp(1, Math.ceil(figures / (islands.length ? 5 : 7)), 4);
  const banks = new Map(
    states.map((state) => [
      state,
      headsIn(state).map((heads) => blockOf(company(heads, ICON), rows, 0.5)),
    ]),
  );
  const need = (state, bank) =>
    Math.max(banks.get(state)[bank].width, islands.includes(bank) ? CHANNEL : 0) + 2 * PAD;
  const needs = (state) => sum(river.order.map((bank) => need(state, bank) + CHANNEL)) - CHANNEL;

  function draw(state, left, right, top, bottom) {
    const spare = (right - left - needs(state)) / river.order.length,
      middle = (top + bottom - foot) / 2,
      spans = [];
    for (const bank of river.order) {
      spans[bank] = [left, left + need(state, bank) + spare];
      left = spans[bank][1] + CHANNEL;
    }
    const [first, last] = [river.order[0], river.order.at(-1)],
      water = [spans[first][1], spans[last][0]];
    const boats = mooringsIn(state).flatMap((bank, boat) =>
      boatToken(boat).draw(
        bank === first ? spans[bank][1] + 8 : spans[bank][0] - 8,
        middle + (boat - (river.boats.length - 1) / 2) * 14,
      ),
    );
    const parts = [
      ...[first, last]
        .filter((bank) => isBroken(state, bank))
        .map((bank) => band("broken", ...spans[bank], top, bottom)),
      band("channel", ...water, top, bottom),
      ...(river.bridge ? [band("planks", ...water, middle + 9, middle + 11)] : []),
      ...islands.map((bank) => islet(state, bank, ...spans[bank], top, bottom)),
      ...spans.flatMap(([west, east], bank) =>
        banks.get(state)[bank].draw((west + east) / 2, middle),
      ),
    ];
    return { parts: [...parts, ...boats], spans };
  }
  const tallest = most([...banks.values()].flat(), ({ height }) => height);
  return {
    width: most(states, needs),
    height: Math.max(tallest, 14 * river.boats.length, ICON) + 2 * PAD + 2 + foot,
    draw,
  };
}

// Each actor keeps one slot on the far bank, and one on each island.
function compactFace() {
  const { slots, shownBanks } = river.cards;
  const filling = (actor, count) => actorToken(actor, ICON, river.actors[actor].count > 1 && count);
  const empty = (x, y) => [svg("circle", { class: "vacant", cx: x, cy: y, r: 1.2 })];
  const panel = (heads) =>
    rowOf(
      slots.map((actors) =>
        columnOf(
          actors.map((actor) => ({
            ...filling(actor, river.actors[actor].count),
            draw: heads[actor] ? filling(actor, heads[actor]).draw : empty,
          })),
          1,
        ),
      ),
      1,
    );
  const { width, height } = panel([]),
    need = (bank) => width + 2 * PAD + (islands.includes(bank) ? 2 * SHORE : 0);
  const needs = sum(shownBanks.map(need));

  function draw(state, left, right, top, bottom) {
    const stretch = (right - left) / needs,
      spans = [];
    const parts = shownBanks.flatMap((bank) => {
      const [west, east] = [left, (left += need(bank) * stretch)];
      spans[bank] = [west + SHORE, east - SHORE];
      const ground = islands.includes(bank)
        ? [
            band("channel", west, east, top, bottom),
            islet(state, bank, ...spans[bank], top, bottom),
          ]
        : [];
      return [
        ...ground,
        ...panel(headsIn(state)[bank]).draw((west + east) / 2, (top + bottom - foot) / 2),
      ];
    });
    return { parts, spans };
  }
  return { width: needs, height: height + 2 * PAD + foot * 1.5, draw, isCompact: true };
}

// One token for each state, such as its text.
function tokenFace(states, tokenOf) {
  const tokens = new Map(states.map((state) => [state, tokenOf(state)])),
    all = [...tokens.values()];
  return {
    width: most(all, ({ width }) => width) + 14,
    height: most(all, ({ height }) => height) + 10 + foot,
    draw: (state, left, right, top, bottom) => ({
      parts: tokens.get(state).draw((left + right) / 2, (top + bottom - foot) / 2),
      spans: [],
    }),
  };
}
const textFace = (states) =>
  tokenFace(states, (state) =>
    columnOf(data.labels[state].split("\n").map((line) => textToken(line))),
  );

// A face, with room for the boats' bars and for the small lines under it.
function cardWith(face, states) {
  const notes = (state) =>
    columnOf(
      (data.notes[state] ?? []).map((line) =>
        wrappedToken(line, SMALL_TYPE, Math.max(face.width, 110)),
      ),
    );
  const all = states.map(notes),
    below = most(all, ({ height }) => height && height + 3);
  const width =
    Math.max(
      face.width,
      most(all, ({ width }) => width + 2 * PAD),
    ) + (river ? 2 * BAR : 0);
  return { width, height: face.height + below, face, notes };
}

function cardElement(state, card, members) {
  const looks = {
    card: true,
    dot: card.isDot,
    pictured: !card.isDot && !data.labels,
    compact: card.face?.isCompact,
  };
  Object.assign(looks, {
    unsafe: isUnsafe(state),
    goal: goals.has(state),
    unreachable: unreachable.has(state),
  });
  return svg(
    "g",
    {
      class: Object.keys(looks)
        .filter((look) => looks[look])
        .join(" "),
      "data-state": state,
    },
    outline(card, "paper"),
    card.isDot ? [] : cardContents(state, card, members),
    outline(card, "frame"),
    goals.has(state) && !card.isDot ? outline(card, "frame", 3) : [],
  );
}

function cardContents(state, { width, height, face, notes }, members) {
  const side = width / 2 - (river ? BAR : 0),
    top = -height / 2,
    bottom = data.notes[state] || face.isCompact ? top + face.height : height / 2;
  const { parts, spans } = face.draw(state, -side, side, top, bottom);
  if (data.notes[state])
    parts.push(
      band("ruled", -side, side, bottom, bottom + 0.5),
      ...notes(state).draw(0, (bottom + height / 2) / 2),
    );
  if (members) parts.push(svg("text", { class: "size", x: width / 2, y: top - 6 }, members));

  // A bar runs down the side where a boat lies, or under its island. Each boat has its share of
  // that.
  const bars = (river ? mooringsIn(state) : []).map((bank, boat) => {
    const share = (from, to) =>
        [boat, boat + 1].map((n) => from + ((to - from) * n) / river.boats.length),
      look = `bar bar${boat % 2}`;
    if (islands.includes(bank))
      return band(
        look,
        ...share(...(spans[bank] ?? [-side / 3, side / 3])),
        bottom - BAR,
        bottom,
        1.5,
      );
    const out = placeOf(bank) ? BAR : -BAR,
      [from, to] = share(top, height / 2);
    return svg("path", {
      class: look,
      d: `M${Math.sign(out) * side} ${from}q${out} 0 ${out} ${BAR}V${to - BAR}q0 ${BAR} ${-out} ${BAR}z`,
    });
  });
  return [...parts, ...bars];
}
