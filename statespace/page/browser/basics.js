// The data that Python packed (`game_data.py` describes it), and small helpers.
const $ = (id) => document.getElementById(id);

const { river, moves } = data;
const placeOf = (bank) => river.order.indexOf(bank); // counted from the left
// Whether boats are loaded by clicks; if not, the moves are listed.
const byHand = Boolean(river?.byHand);

const say = (key, values = {}) =>
  data.words[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
const sentences = (...parts) => parts.filter(Boolean).join(data.words.between_sentences);
const range = (length) => Array.from({ length }, (_, index) => index);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
const isFramed = window !== top;

// Children that are strings become text nodes, so a user's words are never taken for markup.
function filled(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) element.append(child);
  return element;
}
const html = (tag, ...rest) => filled(document.createElement(tag), ...rest);
const svg = (tag, ...rest) => filled(document.createElementNS($("map").namespaceURI, tag), ...rest);

const EVERY_DIGIT = { useGrouping: false, maximumSignificantDigits: 21 };

// A number as the page's language writes it. Its last group of digits may differ in size from the
// others.
function numeral(number) {
  const {
    group,
    point,
    sizes: [last, others],
  } = data.numerals;
  const [whole, fraction] = (
    typeof number === "bigint" ? `${number}` : number.toLocaleString("en", EVERY_DIGIT)
  ).split(".");
  const gaps = new RegExp(`\\B(?=(\\d{${others}})*\\d{${last}}$)`, "g");
  return whole.replace(gaps, group) + (fraction ? point + fraction : "");
}

// A whole weight in the puzzle's units, written as `check` writes it: 17, 2.5 or 71/6.
function amount(weight) {
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const common = gcd(weight, BigInt(data.scale));
  const [above, below] = [weight / common, BigInt(data.scale) / common];
  if (below === 1n) return numeral(above);
  const decimal = Number(above) / Number(below);
  if (String(decimal).length > 15 && below < 1000n) return `${above}/${below}`;
  return numeral(decimal);
}

// As an image, a picture is one element, however many strokes it has. That keeps a large map quick.
function imageOf(picture, coat) {
  const markup = `<svg xmlns="${$("map").namespaceURI}" color="${coat}">${river.pictures[picture]}<use href="#picture"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(markup)}`;
}
const images = river?.actors.map(
  ({ picture, coat }) => picture !== undefined && imageOf(picture, coat),
);

// An actor's picture, or else its initials on a disc, standing at (x, y).
function portrait(actor, x, y, room) {
  const { initials, tint, aspect, stature = 1 } = river.actors[actor];
  const height = room * stature,
    width = height * aspect;
  if (images[actor])
    return svg("image", { href: images[actor], x: x - width / 2, y: y - height, width, height });
  const size = height * Math.min(0.5, 0.84 / initials.length);
  return svg(
    "g",
    { class: "disc" },
    svg("circle", {
      cx: x,
      cy: y - width / 2,
      r: width * 0.47,
      fill: tint,
      "stroke-width": height / 30,
    }),
    svg("text", { x, y: y - width / 2 + size * 0.35, "font-size": size }, initials),
  );
}

// Redraws something. If that takes away what had the focus, its like gets it, or else the next
// thing to do.
function keepingFocus(redraw) {
  const had = document.activeElement;
  redraw();
  if (had.isConnected && !had.disabled) return;
  const buttons = [...document.querySelectorAll("#stage button, #controls button:enabled")];
  const heir =
    buttons.find((one) => had.name && one.name === had.name) ??
    buttons.find((one) => one.closest("#controls"));
  (heir ?? $("map")).focus({ preventScroll: true });
}
