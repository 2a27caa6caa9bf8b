// What lies behind the pieces: sky, water, banks, and their jetties or the bridge.
const CLOUD = "M-24 8a8 8 0 0 1 2-16a13 13 0 0 1 24-4a10 10 0 0 1 15 6a7 7 0 0 1 3 14z";
const HILLS = "M0 101V62Q10 38 22 66T46 88Q58 92 68 70T88 60T100 58V101z";
const TREE = "M-2 0V-6H-12L-5-17H-9L0-33L9-17H5L12-6H2V0z";

// Evenly scattered, and the same on every visit.
const scatter = (count) =>
  range(count).map((n) => [(n * 0.7549 + 0.1) % 1, (n * 0.5698 + 0.3) % 1]);

function scenery(land) {
  const { width, height, horizon } = land;
  const sky = [
    svg("rect", { class: "sky", width, height: horizon + 1 }),
    ...scatter(26).map(([x, y], n) =>
      svg("circle", {
        class: "star",
        cx: x * width,
        cy: y * horizon * 0.8,
        r: 0.7 + (n % 3) * 0.35,
      }),
    ),
    svg("circle", { class: "sun", cx: width * 0.69, cy: horizon * 0.42, r: horizon * 0.22 }),
    ...[
      [0.2, 0.36],
      [0.42, 0.5],
      [0.86, 0.3],
    ].map(([x, y]) =>
      svg("path", {
        class: "cloud",
        transform: `translate(${x * width} ${y * horizon}) scale(${horizon / 80})`,
        d: CLOUD,
      }),
    ),
    svg("path", { class: "hills", transform: `scale(${width / 100} ${horizon / 100})`, d: HILLS }),
  ];
  const water = [
    svg("rect", { class: "water", y: horizon, width, height: height - horizon }),
    svg(
      "g",
      { class: "waves" },
      scatter(46).map(([x, y]) =>
        svg("path", {
          d: `M${x * width} ${horizon + 10 + y * (height - horizon)}q4 4 8 0q4 4 8 0`,
        }),
      ),
    ),
  ];
  const timber = river.bridge
    ? river.boats.flatMap((_, boat) => bridge(land, boat))
    : land.banks.map((_, bank) => jetty(land, bank));
  return svg(
    "svg",
    { class: "scenery", width, height, "aria-hidden": true },
    sky,
    water,
    land.banks.flatMap((_, bank) => ground(land, bank)),
    timber,
  );
}

// The river comes down between the banks, and opens out where the boats lie. Under a bridge it
// stays narrow.
function ground({ banks, width, height, horizon, channel, shore }, bank) {
  const { isIsland, left, right, top } = banks[bank];
  const look = { class: "ground", "data-bank": bank },
    foot = river.bridge ? height + 60 : shore;
  if (isIsland) {
    const at = (x, y) => `${left + (right - left) * x} ${top + (shore - top) * y}`;
    const d =
      `M${at(0.5, 0)}C${at(0.9, -0.02)} ${at(1.02, 0.05)} ${at(0.98, 0.42)}S${at(1.12, 1.01)} ${at(0.55, 1)}` +
      `S${at(-0.02, 0.95)} ${at(0.01, 0.55)}S${at(-0.06, 0.02)} ${at(0.5, 0)}`;
    return [svg("path", { ...look, d })];
  }
  const [back, edge, inwards] = placeOf(bank) ? [width + 20, left, -1] : [-20, right, 1];
  const x = (share) => edge + inwards * channel * share,
    y = (share) => horizon + (foot - horizon) * share;
  const bend = Math.min(44, (right - left) * 0.3, (foot - horizon) * 0.25);
  const coast = `C${x(0.3)} ${y(0.15)} ${x(-0.04)} ${y(0.15)} ${x(0.02)} ${y(0.45)}T${edge} ${foot - bend}Q${edge} ${foot} ${edge - inwards * bend} ${foot}`;
  const trees = [
    [0.2, 70],
    [0.35, 84],
    [0.83, 98],
  ].map(([share, small]) =>
    svg("path", {
      class: "tree",
      transform: `translate(${back + (edge - back) * share} ${horizon + 3}) scale(${horizon / small})`,
      d: TREE,
    }),
  );
  return [svg("path", { ...look, d: `M${back} ${horizon}H${x(0.36)}${coast}H${back}z` }), ...trees];
}

function jetty(land, bank) {
  const { x, y, size } = land.afloat(0, bank);
  return svg("path", {
    class: "deck jetty",
    d: `M${x} ${land.shore - 2}V${y}`,
    "stroke-width": size * 0.5,
  });
}

function bridge(land, boat) {
  const [near, far] = [river.order[0], river.order.at(-1)].map((bank) => land.banks[bank]),
    { y, size } = land.afloat(boat, 0);
  const from = near.right - 16,
    to = far.left + 16,
    rail = y - size * 0.6;
  const posts = range(9).map((n) => `M${from + ((to - from) * n) / 8} ${y}V${rail}`);
  return [
    svg("path", {
      class: "track",
      d: `M0 ${y + size * 0.1}H${land.width}`,
      "stroke-width": size * 0.42,
    }),
    svg("path", { class: "rail", d: `M${from} ${rail}H${to}${posts.join("")}` }),
    svg("path", {
      class: "deck",
      d: `M${from} ${y + size * 0.1}H${to}`,
      "stroke-width": size * 0.42,
    }),
  ];
}
