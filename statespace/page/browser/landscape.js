// Where everything stands on the stage, in pixels. The banks lie side by side, and the boats sail
// in front of them.
const MOST_SEATS = 8; // past these, passengers sit together by kind
const SMALLEST = 16,
  FINGER = 44,
  LARGEST = 88; // heights of a picture
const LETTER = 9; // about how wide one is, in a bank's name

const seatsOf = (boat) =>
  boat.room > MOST_SEATS ? Math.min(boat.room, pieces.length) : Math.max(1, boat.room);
const lengthOf = (boat) => seatsOf(boat) + 0.5; // in heights of a picture

// `caption` is the room that the text under a picture needs.
function landscape(width, height, caption) {
  const last = river.banks.length - 1;
  // As wide as so many banks.
  const water = (last > 1 ? 0.28 : river.bridge ? 0.9 : 0.5) * clamp(1, width / 420, 1.6);
  const bankWidth = width / (last + 1 + last * water),
    channel = bankWidth * water;
  const horizon = clamp(26, height * 0.3 - 70, 110);

  // A boat is shorter than its journey, unless many islands would then make it too small.
  const longest = Math.max(...river.boats.map(lengthOf));
  const boatSize = Math.min(
    (width / Math.min(last + 1, 3) - 8) / longest,
    clamp(FINGER, height / (5 + 3 * river.boats.length), LARGEST),
    height / 2.1 / river.boats.length / 1.5,
  );
  const lane = boatSize * 1.5,
    shore = height - lane * river.boats.length - 6;

  const signLines = Math.max(
    ...river.banks.map((name) => Math.ceil((name.length * LETTER) / bankWidth)),
  );
  const banks = river.banks.map((_, bank) => {
    const place = placeOf(bank),
      isIsland = place > 0 && place < last,
      left = place * (bankWidth + channel);
    return {
      isIsland,
      left,
      right: left + bankWidth,
      top: horizon + 8,
      bottom: shore - 17 * signLines,
    };
  });

  // A piece has the same place on every bank, so nobody shifts when another leaves.
  const { top, bottom } = banks[0];
  function grid(columns) {
    const rows = Math.ceil(pieces.length / columns),
      across = (bankWidth - 4) / columns,
      down = (bottom - top) / rows;
    const size =
      across < caption.width ? 0 : Math.min(across / 1.1, down - caption.height - 2, LARGEST);
    return {
      columns,
      rows,
      size,
      cell: {
        width: Math.min(across, Math.max(size * 1.25, caption.width + 6, FINGER)),
        height: Math.min(down, size * 1.15 + caption.height + 4),
      },
    };
  }
  const { columns, rows, size, cell } = range(pieces.length)
    .map((n) => grid(n + 1))
    .reduce((best, one) => (one.size > best.size ? one : best), grid(1));

  function ashore(piece, bank) {
    const row = Math.floor(piece / columns),
      inRow = Math.min(columns, pieces.length - row * columns);
    const x =
      (banks[bank].left + banks[bank].right) / 2 +
      ((piece % columns) - (inRow - 1) / 2) * cell.width;
    return { x, y: (top + bottom) / 2 + (row - rows / 2) * cell.height + size, size };
  }

  function afloat(boat, bank) {
    const margin = (longest * boatSize) / 2 + 4,
      seats = seatsOf(river.boats[boat]);
    const x = clamp(margin, (banks[bank].left + banks[bank].right) / 2, width - margin),
      y = shore + boat * lane + boatSize * 1.1;
    return {
      x,
      y,
      size: boatSize,
      seat: (index) => ({ x: x + (index - (seats - 1) / 2) * boatSize, y, size: boatSize }),
    };
  }
  return { width, height, horizon, shore, channel, banks, size, cell, ashore, afloat };
}

// The stage's own size, or for a crowd a larger one, which scrolls.
function landscapeToFit(width, height, caption) {
  const land = landscape(width, height, caption);
  if (land.size >= SMALLEST) return land;
  const isNarrow = land.banks[river.order[0]].right < Math.max(3 * SMALLEST, caption.width + 4);
  return isNarrow
    ? landscapeToFit(width * 1.25, height + 1, caption)
    : landscapeToFit(width, height * 1.25, caption);
}

// Names are never cut short. They stand under the pictures, or else in a key below the scene.
const NO_CAPTION = { width: 0, height: 0 };

// The room for any one of the names, wrapped at this width. A word is not broken.
function captionSize(most) {
  const names = pieces.flatMap(({ actor, isGroup }) => [
    river.actors[actor].singular,
    ...(isGroup ? [river.actors[actor].label] : []),
  ]);
  const sample = html(
    "div",
    { class: "sample", style: `width:${most}px` },
    names.map((name) => html("span", { class: "name" }, name)),
  );
  $("stage").append(sample);
  const boxes = [...sample.children].map((name) => name.getBoundingClientRect());
  sample.remove();
  return {
    width: Math.max(0, ...boxes.map(({ width }) => width)) + 2,
    height: Math.max(0, ...boxes.map(({ height }) => height)),
  };
}

// The caption that leaves the pictures largest; none if the names are long, and would make them
// much smaller.
function bestCaption(width, height) {
  const sizeWith = (caption) => landscape(width, height, caption).size;
  const best = [60, 90, 140]
    .map(captionSize)
    .reduce((one, other) => (sizeWith(other) > sizeWith(one) ? other : one));
  return best.width < FINGER || sizeWith(best) >= Math.min(FINGER - 10, sizeWith(NO_CAPTION) * 0.6)
    ? best
    : null;
}

const castKey = () =>
  html(
    "ul",
    { id: "cast" },
    river.actors.flatMap(({ singular, number, time, count }, actor) =>
      count
        ? html(
            "li",
            {},
            likeness(actor),
            html("b", {}, `${number ?? time}`),
            html("bdi", {}, singular),
          )
        : [],
    ),
  );

const likeness = (actor) => svg("svg", { viewBox: "-61 -100 122 100" }, portrait(actor, 0, 0, 100));
