// Where everything stands on the stage, in pixels, and the scenery behind it.
const MOST_SEATS = 8; // past these, passengers sit together by kind
const CELL = { width: 1.12, height: 1.34 }; // the room for a piece and its name, in picture heights
const SMALLEST = 16, LARGEST = 92;
const CLOUD = "M-24 8a8 8 0 0 1 2-16a13 13 0 0 1 24-4a10 10 0 0 1 15 6a7 7 0 0 1 3 14z";
const HILLS = "M0 101V62Q10 38 22 66T46 88Q58 92 68 70T88 60T100 58V101z";
const TREE = "M-2 0V-6H-12L-5-17H-9L0-33L9-17H5L12-6H2V0z";

const seatsOf = (boat) => (boat.room > MOST_SEATS ? Math.min(boat.room, pieces.length) : Math.max(1, boat.room));

function landscape(width, height) {
  const last = river.banks.length - 1, hasIslands = last > 1;
  const water = hasIslands ? 0.6 : 1.4; // as wide as so many banks
  const bankWidth = width / (last + 1 + last * water), waterWidth = bankWidth * water;
  const horizon = Math.min(height * 0.19, 130);
  const lanesTop = hasIslands ? height * 0.74 : horizon + height * 0.1;
  const laneHeight = (height - lanesTop - 6) / river.boats.length;

  const banks = river.banks.map((_, bank) => {
    const place = placeOf(bank), isIsland = place > 0 && place < last, left = place * (bankWidth + waterWidth);
    return { isIsland, left, right: left + bankWidth, top: horizon + 12, bottom: isIsland ? lanesTop - 20 : height - 24 };
  });

  // A piece has the same place on every bank, so nobody shifts when another leaves.
  function grid({ top, bottom }) {
    const sizeWith = (columns) =>
      Math.min((bankWidth - 8) / columns / CELL.width, (bottom - top) / Math.ceil(pieces.length / columns) / CELL.height, LARGEST);
    const columns = range(pieces.length).map((n) => n + 1).reduce((best, n) => (sizeWith(n) > sizeWith(best) ? n : best), 1);
    return { columns, size: sizeWith(columns) };
  }
  const grids = banks.map(grid);

  function ashore(piece, bank) {
    const { left, right, top, bottom } = banks[bank], { columns, size } = grids[bank];
    const rows = Math.ceil(pieces.length / columns), row = Math.floor(piece / columns);
    const inRow = Math.min(columns, pieces.length - row * columns);
    const x = (left + right) / 2 + ((piece % columns) - (inRow - 1) / 2) * size * CELL.width;
    return { x, y: (top + bottom) / 2 + (row - rows / 2) * size * CELL.height + size, size };
  }

  function afloat(boat, bank, fromRight) {
    const seats = seatsOf(river.boats[boat]);
    const size = Math.min(grids[river.order[0]].size, (waterWidth * (hasIslands ? 1.3 : 0.74)) / (seats * 0.9 + 0.6), laneHeight / 1.45);
    const length = size * (seats * 0.9 + 0.6), { left, right } = banks[bank];
    let x = fromRight ? right - bankWidth * 0.2 : left + bankWidth * 0.2;
    if (placeOf(bank) === 0) x = right + length * 0.47;
    if (placeOf(bank) === last) x = left - length * 0.47;
    const y = lanesTop + (boat + 0.5) * laneHeight + size * 0.25;
    return { x, y, size, length, seat: (index) => ({ x: x + (index - (seats - 1) / 2) * size * 0.9, y, size }) };
  }
  return { width, height, horizon, banks, waterWidth, ashore, afloat, size: Math.min(...grids.map(({ size }) => size)) };
}

// The stage's own size, or for a crowd a larger one, which scrolls.
function landscapeToFit(width, height) {
  const land = landscape(width, height);
  if (land.size >= SMALLEST) return land;
  return land.banks[river.order[0]].right < 3 * SMALLEST ? landscapeToFit(width * 1.25, height + 1) : landscapeToFit(width, height * 1.25);
}

// Evenly scattered, and the same on every visit.
const scatter = (count) => range(count).map((n) => [(n * 0.7549 + 0.1) % 1, (n * 0.5698 + 0.3) % 1]);

function scenery(land) {
  const { width, height, horizon } = land;
  const sky = [
    svg("rect", { class: "sky", width, height: horizon + 1 }),
    ...scatter(26).map(([x, y], n) => svg("circle", { class: "star", cx: x * width, cy: y * horizon * 0.8, r: 0.7 + (n % 3) * 0.35 })),
    svg("circle", { class: "sun", cx: width * 0.69, cy: horizon * 0.42, r: horizon * 0.22 }),
    ...[[0.2, 0.36], [0.42, 0.5], [0.86, 0.3]].map(([x, y]) =>
      svg("path", { class: "cloud", transform: `translate(${x * width} ${y * horizon}) scale(${horizon / 80})`, d: CLOUD })),
    svg("path", { class: "hills", transform: `scale(${width / 100} ${horizon / 100})`, d: HILLS }),
  ];
  const water = [
    svg("rect", { class: "water", y: horizon, width, height: height - horizon }),
    svg("g", { class: "waves" }, scatter(46).map(([x, y]) =>
      svg("path", { d: `M${x * width} ${horizon + 10 + y * (height - horizon)}q4 4 8 0q4 4 8 0` }))),
  ];
  const bridges = river.bridge ? river.boats.flatMap((_, boat) => bridge(land, boat)) : [];
  return svg("svg", { class: "scenery", width, height, "aria-hidden": true }, sky, water, land.banks.flatMap((_, bank) => ground(land, bank)), bridges);
}

function ground({ banks, width, height, horizon, waterWidth }, bank) {
  const { isIsland, left, right, top, bottom } = banks[bank];
  const look = { class: "ground", "data-bank": bank };
  if (isIsland) {
    const at = (x, y) => `${left + (right - left) * x} ${top + (bottom + 18 - top) * y}`;
    const d = `M${at(0.5, -0.01)}C${at(0.95, -0.04)} ${at(1, 0.1)} ${at(1.03, 0.42)}S${at(1.08, 1.02)} ${at(0.55, 1.01)}`
      + `S${at(-0.08, 0.95)} ${at(-0.03, 0.55)}S${at(0, 0.02)} ${at(0.5, -0.01)}`;
    return [svg("path", { ...look, d })];
  }
  // The river narrows towards the horizon.
  const [back, edge, inwards] = placeOf(bank) ? [width + 20, left, -1] : [-20, right, 1];
  const x = (share) => edge + inwards * waterWidth * share, y = (share) => horizon + (height - horizon) * share;
  const shore = `C${x(0.3)} ${y(0.1)} ${x(0)} ${y(0.1)} ${x(0.01)} ${y(0.38)}S${x(-0.03)} ${y(0.7)} ${x(0.02)} ${y(1.05)}`;
  const trees = [[0.2, 70], [0.35, 84], [0.83, 98]].map(([share, small]) =>
    svg("path", { class: "tree", transform: `translate(${back + (edge - back) * share} ${horizon + 3}) scale(${horizon / small})`, d: TREE }));
  return [svg("path", { ...look, d: `M${back} ${horizon}H${x(0.34)}${shore}H${back}z` }), ...trees];
}

function bridge(land, boat) {
  const { y, size } = land.afloat(boat, 0);
  const from = land.banks[river.order[0]].right - 10, to = land.banks[river.order.at(-1)].left + 10, rail = y - size * 0.6;
  const posts = range(9).map((n) => `M${from + ((to - from) * n) / 8} ${y}V${rail}`);
  return [
    svg("path", { class: "rail", d: `M${from} ${rail}H${to}${posts.join("")}` }),
    svg("path", { class: "deck", d: `M${from} ${y + size * 0.1}H${to}`, "stroke-width": size * 0.42 }),
  ];
}
