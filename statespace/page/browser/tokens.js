// Small things on the map that know their size before they are placed, as in the figures.
// A token is {width, height, draw}, and `draw(x, y)` gives its elements, centred on that point.
const ICON = 19,
  SMALL_ICON = 15,
  STATE_PICTURE = 52,
  TYPE = 11,
  SMALL_TYPE = 9;
// Several boats differ in their sails.
const RIGS = ["M0-7L5.5 1H0zM-1-4V1H-5z", "", "M0-7L5.5 1H0z"];

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
const textWidth = (text, size) => (ruler.measureText(text).width * size) / 100;
const most = (things, measure) => things.reduce((best, thing) => Math.max(best, measure(thing)), 0);
const at = ({ x, y }, ...children) => svg("g", { transform: `translate(${x} ${y})` }, ...children);

// Side by side if `along` is "width", and one above another if it is "height".
function lineUp(tokens, along, gap) {
  const size = {
    width: most(tokens, ({ width }) => width),
    height: most(tokens, ({ height }) => height),
  };
  size[along] = Math.max(0, sum(tokens.map((token) => token[along] + gap)) - gap);
  function draw(x, y) {
    let edge = -size[along] / 2;
    return tokens.flatMap((token) => {
      const middle = edge + token[along] / 2;
      edge += token[along] + gap;
      return along === "width" ? token.draw(x + middle, y) : token.draw(x, y + middle);
    });
  }
  return { ...size, draw };
}
const rowOf = (tokens, gap = 0) => lineUp(tokens, "width", gap);
const columnOf = (tokens, gap = 0) => lineUp(tokens, "height", gap);

function blockOf(tokens, rows, gap) {
  const each = Math.ceil(tokens.length / rows) || 1;
  return columnOf(
    range(Math.ceil(tokens.length / each)).map((row) =>
      rowOf(tokens.slice(row * each, (row + 1) * each), gap),
    ),
    1,
  );
}

const textToken = (text, size = TYPE, drop = 0) => ({
  width: textWidth(text, size),
  height: size * 1.25,
  draw: (x, y) => [svg("text", { x, y: y + drop + size * 0.35, "font-size": size }, text)],
});

function wrappedToken(text, size, room) {
  const lines = [];
  for (const word of text.split(" "))
    lines.push(
      lines.length && textWidth(`${lines.at(-1)} ${word}`, size) <= room
        ? `${lines.pop()} ${word}`
        : word,
    );
  return columnOf(lines.map((line) => textToken(line, size)));
}

const pictureToken = (actor, height) => ({
  width: height * river.actors[actor].aspect,
  height,
  draw: (x, y) => [filled(portrait(actor, x, y + height / 2, height), { "data-actor": actor })],
});

// A picture, with any count before it, and at its foot its mark or its time.
function actorToken(actor, height, count) {
  const { number, time } = river.actors[actor],
    badge = number ?? time;
  return rowOf(
    [
      count && textToken(` ${numeral(count)}${badge ? "×" : ""}`, height * 0.55),
      pictureToken(actor, height),
      badge && textToken(badge, SMALL_TYPE - 0.5, height / 2 - 5),
    ].filter(Boolean),
  );
}

const boatToken = (boat) => ({
  width: 14,
  height: 14,
  draw: (x, y) => [
    at(
      { x, y },
      river.bridge
        ? svg("path", { class: "flame", d: "M0-8Q6-1 1 2V8H-1V2Q-6-1 0-8z" })
        : [
            svg("path", { class: "sails", d: RIGS[boat % RIGS.length] }),
            svg("path", { class: "craft", d: "M-7 2.5H7L4 6.5H-4z" }),
          ],
    ),
  ],
});

// A `Problem`'s own picture of a state. It is no image, so that it takes the colour of the text
// around it.
function statePicture(state) {
  const { symbol, width, height } = data.pictures[state];
  // Python wrote it, of paths or pixels alone.
  const drawn = Object.assign(svg("g"), { innerHTML: symbol }).firstChild;
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg(
    "svg",
    {
      class: "pictured-state",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": data.labels[state],
      ...round,
    },
    [...drawn.children],
  );
}

// All have one scale, at which the start's is as large as a square with sides of `STATE_PICTURE`.
function stateToken(state) {
  const start = data.pictures[data.start],
    scale = STATE_PICTURE / Math.sqrt(start.width * start.height);
  const width = data.pictures[state].width * scale,
    height = data.pictures[state].height * scale;
  return {
    width,
    height,
    draw: (x, y) => [
      filled(statePicture(state), { x: x - width / 2, y: y - height / 2, width, height }),
    ],
  };
}

// Who is at one place. Where nobody has a name of their own, alike parties are counted: 18 couples,
// 2 wives.
function company(heads, height) {
  const { families, isCrowd } = river.cards,
    counted = new Set(families.flatMap(({ units }) => units.flat()));
  const named = heads.flatMap((count, actor) => {
    if (!count || counted.has(actor)) return [];
    return isCrowd && river.actors[actor].count > 1
      ? actorToken(actor, height, count)
      : Array(count).fill(actorToken(actor, height));
  });
  return [...named, ...families.flatMap((family) => parties(family, heads, height))];
}

function parties({ units, names }, heads, height) {
  const counts = new Map();
  for (const party of units.map((unit) => unit.map((actor) => heads[actor])))
    if (sum(party)) counts.set(party.join(), (counts.get(party.join()) ?? 0) + 1);
  const anyone = (actor, role) =>
    images[actor] ? pictureToken(actor, height) : textToken(` ${names[role]}`, SMALL_TYPE);
  return [...counts.keys()]
    .sort()
    .reverse()
    .map((party) =>
      rowOf([
        textToken(` ${numeral(counts.get(party))}×`, height * 0.55),
        ...party
          .split(",")
          .flatMap((count, role) => Array(Number(count)).fill(anyone(units[0][role], role))),
      ]),
    );
}

// What stands on a line: who is aboard, each party after its boat if there are several; or a
// `Problem`'s moves.
function moveToken(made, room) {
  const labels = [...new Set(made.map((move) => moves[move].label))];
  if (!river)
    return columnOf(
      labels.map((label, index) =>
        wrappedToken(index ? `/\u00a0${label}` : label, SMALL_TYPE, room),
      ),
    );
  const crews = moves[made[0]].trips.flatMap(([boat, , load]) => [
    ...(river.boats.length > 1 ? [boatToken(boat)] : []),
    ...company(load, SMALL_ICON),
  ]);
  return rowOf(crews, 1);
}
