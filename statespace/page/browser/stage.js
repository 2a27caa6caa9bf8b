// The stage: a river with its pieces and boats, or a `Problem`'s state. Elements last from one
// drawing to the next, so the style sheet can glide them to their new places.
const CLOCK = "M6 1a5 5 0 1 0 .01 0M6 3V6H8.5",
  WEIGHT = "M3 4.5H9L11 11H1zM6 4.5a1.7 1.7 0 1 0-.01 0";
// `places` has the {piece, bank, boat} of an element.
const stage = { land: null, elements: new Map(), places: new WeakMap() };

function drawStage(position, mood) {
  $("stage").className = mood;
  keepingFocus(() => (river ? drawRiver : drawProblem)(position, mood));
}

// The state in large, as its picture or its text, under the one before it and the move between
// them.
function drawProblem({ state, path, made }, mood) {
  const before = html(
    "p",
    { class: "before" },
    made.length ? `${data.labels[path.at(-2)]}\n↓ ${moves[made.at(-1)].label}` : "",
  );
  const now = data.pictures
    ? [statePicture(state), html("p", {}, data.labels[state])]
    : html("p", { class: "state" }, data.labels[state]);
  $("stage").replaceChildren(
    html("div", { class: "text" }, before, now),
    ...signsFor(state, mood).map(([, sign]) => sign),
  );
}

// Signs that say how the game has ended: [bank, element].
function signsFor(state, mood) {
  if (mood === "won")
    return [[null, html("div", { class: "banner" }, html("b", {}, say("solved")), confetti())]];
  if (isLate(state) && mood === "lost")
    return [[null, html("div", { class: "banner late" }, html("b", {}, say("late")))]];
  return breachesOf(state).map(({ bank, reason }) => [
    bank,
    html("div", { class: "bubble" }, reason),
  ]);
}

const confetti = () =>
  scatter(36).map(([x, y], n) =>
    html("i", {
      style: `left:${x * 100}%;animation-delay:${y}s;background:hsl(${n * 47} 85% 58%)`,
    }),
  );

function resizeRiver() {
  const { offsetWidth: width, offsetHeight: height } = $("stage");
  if (!width || !height) return;
  $("stage").replaceChildren();
  $("stage").style.setProperty("--names", width < 560 ? "11px" : "13px");
  const caption = bestCaption(width, height);
  const key = caption ? 0 : $("stage").appendChild(castKey()).offsetHeight;
  const land = (stage.land = landscapeToFit(
    width,
    Math.max(height - key, 140),
    caption ?? NO_CAPTION,
  ));
  $("stage").style.overflow = land.height + key > height ? "auto" : "hidden";
  const names = land.banks.map(({ left, right }, bank) =>
    html(
      "span",
      { class: "bank", style: `left:${left}px;width:${right - left}px;top:${land.shore}px` },
      river.banks[bank],
    ),
  );
  const sizes = `width:${land.width}px;height:${land.height}px;--across:${land.cell.width}px;--down:${land.cell.height}px`;
  stage.elements.clear();
  $("stage").prepend(html("div", { id: "land", style: sizes }, scenery(land), names));
}

function drawRiver(position, mood) {
  const { land, elements } = stage;
  if (!land) return; // a frame may start with no size
  const breaches = breachesOf(position.state);
  const stale = new Set(elements.keys());

  function put(key, make, { x, y, size }) {
    if (!elements.has(key)) elements.set(key, $("land").appendChild(make()));
    stale.delete(key);
    Object.assign(elements.get(key).style, {
      left: `${x}px`,
      top: `${y}px`,
      fontSize: `${size}px`,
    });
    // For the texts on it, whose em is their own.
    elements.get(key).style.setProperty("--feet", `${size}px`);
    return elements.get(key);
  }

  // `place` is {bank} or {boat}. A group has an element at each place, and an individual only one.
  function putPiece(piece, count, place, spot, where) {
    const { actor, isGroup } = pieces[piece],
      { label, singular } = river.actors[actor];
    const element = put(isGroup ? `${piece} ${where}` : piece, () => pieceElement(piece), spot);
    const isAboard = "boat" in place,
      bank = place.bank ?? position.moorings[place.boat];
    const who = count > 1 ? say("several", { count: numeral(count), who: label }) : singular;
    element.ariaLabel = isAboard
      ? say("aboard", { who, boat: river.boats[place.boat].label })
      : say("ashore", { who, place: river.places[bank] });
    element.querySelector(".count").textContent = count > 1 ? `×${numeral(count)}` : "";
    element.querySelector(".name").textContent = count > 1 ? label : singular;
    stage.places.set(element, { piece, ...place });
    const cameFrom = mood === "sailing" && isAboard ? mooringsIn(position.state)[place.boat] : bank;
    const facesLeft =
      cameFrom === bank ? bank === river.order.at(-1) : placeOf(cameFrom) > placeOf(bank);
    const isCulprit = breaches.some(
      (breach) => breach.bank === bank && breach.actors.includes(actor),
    );
    const looks = {
      aboard: isAboard,
      left: facesLeft && river.actors[actor].turns,
      culprit: isCulprit,
      tiny: spot.size < 30,
    };
    for (const [name, holds] of Object.entries(looks))
      element.classList.toggle(name, Boolean(holds));
  }

  position.ashore.forEach((counts, piece) =>
    counts.forEach(
      (count, bank) => count && putPiece(piece, count, { bank }, land.ashore(piece, bank), bank),
    ),
  );

  position.aboard.forEach((crew, boat) => {
    const berth = land.afloat(boat, position.moorings[boat]);
    const hull = put(`boat ${boat}`, () => boatElement(boat), berth);
    stage.places.set(hull, { boat });
    hull.classList.toggle("underway", position.moorings[boat] !== mooringsIn(position.state)[boat]);
    const { plate, capacity } = river.boats[boat];
    hull.querySelector(".plate").textContent =
      capacity > MOST_SEATS ? `${plate} ${numeral(crew.length)}/${numeral(capacity)}` : plate;
    if (river.boats.length > 1) hull.ariaPressed = boat === position.chosen;
    const byKind = river.boats[boat].room > MOST_SEATS;
    (byKind ? [...new Set(crew)] : crew).forEach((piece, seat) =>
      putPiece(
        piece,
        byKind ? crew.filter((one) => one === piece).length : 1,
        { boat },
        berth.seat(seat),
        `${boat} ${seat}`,
      ),
    );
    hull
      .querySelectorAll(".seat")
      .forEach((seat, index) => seat.classList.toggle("taken", index < crew.length));
  });

  for (const key of stale) {
    elements.get(key).remove();
    elements.delete(key);
  }
  drawSigns(position.state, mood, breaches);
}

function drawSigns(state, mood, breaches) {
  const { land } = stage,
    signs = `${state} ${mood}`;
  if ($("land").dataset.signs === signs) return; // or the confetti would start again
  $("land").dataset.signs = signs;
  for (const old of $("land").querySelectorAll(".bubble, .banner, .memory")) old.remove();
  for (const ground of $("land").querySelectorAll(".ground"))
    ground.classList.toggle(
      "broken",
      breaches.some(({ bank }) => bank === Number(ground.dataset.bank)),
    );
  for (const [bank, sign] of signsFor(state, mood)) {
    $("land").append(sign);
    if (bank === null) continue;
    // Each bubble has a share of the sky. One that needs more is left out, as the message says the
    // same.
    const share = land.width / breaches.length,
      before = breaches.filter((other) => placeOf(other.bank) < placeOf(bank)).length;
    sign.style.maxWidth = `${share - 8}px`;
    const { offsetWidth: width, offsetHeight: height } = sign,
      middle = (land.banks[bank].left + land.banks[bank].right) / 2;
    const left = clamp(before * share + 4, middle - width / 2, (before + 1) * share - 4 - width);
    sign.style.cssText += `left:${left}px;top:${Math.max(2, land.horizon - height)}px;--tail:${clamp(14, middle - left, width - 14)}px`;
    if (height > land.horizon + 4) sign.remove();
  }
  if (data.notes[state])
    $("land").append(html("div", { class: "memory" }, data.notes[state].join(" · ")));
}

function pieceElement(piece) {
  const { actor, isGroup } = pieces[piece],
    { singular, number, time, weight } = river.actors[actor];
  const badge = (text, d) =>
    html("span", {}, svg("svg", { viewBox: "0 0 12 12" }, svg("path", { d })), text);
  const badges = [time && badge(time, CLOCK), weight && badge(weight, WEIGHT)].filter(Boolean);
  const title = [singular, time && say("takes", { time }), weight && say("weighs", { weight })]
    .filter(Boolean)
    .join("\n");
  return html(
    "button",
    {
      class: isGroup ? "piece group" : "piece",
      name: `piece ${piece}`,
      title,
      style: `--beat:${(piece % 4) * 0.12}s`,
    },
    likeness(actor),
    html("span", { class: "number" }, `${number ?? ""}`),
    html("span", { class: "badges" }, badges),
    html("span", { class: "count" }),
    html("span", { class: "name" }),
  );
}

function boatElement(boat) {
  const { label, capacity } = river.boats[boat];
  const seats = range(
    capacity <= MOST_SEATS ? Math.min(capacity ?? 0, seatsOf(river.boats[boat])) : 0,
  );
  const body = river.bridge
    ? svg(
        "svg",
        { class: "torch" },
        svg("image", { href: imageOf(river.pictures.length - 1), width: "100%", height: "100%" }),
      )
    : svg(
        "svg",
        { class: "hull", viewBox: "0 0 100 30", preserveAspectRatio: "none" },
        svg("path", { d: "M0 0Q50 7 100 0Q96 24 84 30H16Q4 24 0 0z" }),
        svg("path", { class: "rim", d: "M0 0Q50 7 100 0L99 5Q50 12 1 5z" }),
      );
  const offset = (seat) => seat - (seatsOf(river.boats[boat]) - 1) / 2;
  return html(
    "button",
    {
      class: "boat",
      name: `boat ${boat}`,
      title: label,
      style: `--length:${lengthOf(river.boats[boat])}em`,
    },
    seats.map((seat) => html("span", { class: "seat", style: `margin-left:${offset(seat)}em` })),
    body,
    html("span", { class: "plate" }),
  );
}
