// A state on the map: a small river scene, some text, or a dot.
const ICON = 19, CHANNEL = 22, PAD = 5, LINE = 14;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `11px ${getComputedStyle(document.body).fontFamily}`;
const textWidth = (text) => ruler.measureText(text).width;

// Some head-counts as a row of small pictures: its width, and how to draw it from x.
function company(heads, height = ICON) {
  const items = heads.flatMap((count, actor) => {
    const { aspect, number, time, count: all } = river.actors[actor];
    const isCounted = all > 4, tag = isCounted ? numeral(count) : `${time || (number ?? "")}`;
    const item = { actor, tag, picture: height * aspect, width: height * aspect + textWidth(tag) * 0.8 + 1 };
    return Array(isCounted ? Math.min(count, 1) : count).fill(item);
  });
  const draw = (x) => items.flatMap(({ actor, tag, picture, width }) => {
    const left = x;
    x += width;
    const face = portrait(actor, left + picture / 2, height / 2, height);
    return tag ? [face, svg("text", { class: "tag", x: left + picture, y: height / 2 }, tag)] : face;
  });
  return { width: sum(items.map(({ width }) => width)), draw };
}

const linesOf = (state) => [...(data.labels?.[state].split("\n") ?? []), ...(data.notes[state] ?? [])];

// One size that holds any of these states.
function cardSize(states, asDots) {
  if (asDots) return { width: 14, height: 14, asDots };
  const sceneWidth = (state) => sum(headsIn(state).map((heads) => company(heads).width + 2 * PAD + CHANNEL)) - CHANNEL;
  const widths = states.flatMap((state) => [data.labels ? 0 : sceneWidth(state), ...linesOf(state).map((line) => textWidth(line) + 16)]);
  const scene = data.labels ? 0 : ICON + 10, lines = Math.max(...states.map((state) => linesOf(state).length));
  return { width: Math.max(...widths), height: scene + lines * LINE + (data.labels ? 12 : 0), scene };
}

const outline = ({ width, height, asDots }, look, gap = 0) =>
  svg("rect", { class: look, x: -width / 2 - gap, y: -height / 2 - gap, width: width + 2 * gap, height: height + 2 * gap, rx: (asDots ? 7 : 5) + gap });

function cardElement(state, size) {
  const looks = { card: true, dot: size.asDots, pictured: size.scene, unsafe: isUnsafe(state), goal: goals.has(state), unreachable: unreachable.has(state) };
  const parts = [outline(size, "paper")];
  if (!size.asDots) {
    if (size.scene) parts.push(svg("g", { transform: `translate(0 ${(size.scene - size.height) / 2})` }, smallRiver(state, size)));
    const top = -size.height / 2 + (size.scene ? size.scene - 3 : 6);
    parts.push(...linesOf(state).map((line, row) => svg("text", { y: top + (row + 0.78) * LINE }, line)));
    const members = classSizes.get(nodeOf(state));
    if (members > 1) parts.push(svg("text", { class: "size", x: size.width / 2, y: -size.height / 2 - 3 }, `×${numeral(members)}`));
  }
  return svg("g", { class: Object.keys(looks).filter((look) => looks[look]).join(" ") }, parts, outline(size, "frame"));
}

function smallRiver(state, { width, scene }) {
  const companies = headsIn(state).map((heads) => company(heads));
  const margin = (width - CHANNEL * (companies.length - 1) - sum(companies.map((one) => one.width))) / companies.length / 2;
  const band = (look, x, width) => svg("rect", { class: look, x, y: -scene / 2, width, height: scene });
  const parts = [], boats = [];
  let x = -width / 2;
  river.order.forEach((bank) => {
    const people = companies[bank], span = people.width + 2 * margin, isLast = bank === river.order.at(-1);
    if (breachesOf(state).some((breach) => breach.bank === bank)) parts.push(band("broken", x, span));
    if (!isLast) parts.push(band("channel", x + span, CHANNEL));
    parts.push(...people.draw(x + margin));
    mooringsIn(state).forEach((mooring, boat) => {
      const at = `translate(${isLast ? x - 7 : x + span + 7} ${((boat + 0.5) / river.boats.length - 0.5) * (scene - 6)})`;
      const d = river.bridge ? "M0-8Q6-1 1 2V8H-1V2Q-6-1 0-8z" : "M-7-2H7L4 3H-4z";
      if (mooring === bank) boats.push(svg("path", { class: "craft", transform: at, d }));
    });
    x += span + CHANNEL;
  });
  return [...parts, ...boats];
}

// Who crosses, or a `Problem`'s move, to stand on a line.
function moveLabel(move, room) {
  const { trips, label } = moves[move];
  if (!trips) return textWidth(label) * 0.85 > room ? [] : [svg("text", { class: "move", y: 3 }, label)];
  const crew = company(river.actors.map((_, actor) => sum(trips.map(([, , load]) => load[actor]))), 13);
  return [outline({ width: crew.width + 2, height: 14 }, "backing"), ...crew.draw(-crew.width / 2)];
}
