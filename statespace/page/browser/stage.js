// The stage: a river with its pieces and boats, or a `Problem`'s state.
// Elements last from one drawing to the next, so the style sheet can glide them to their new places.
const CLOCK = "M6 1a5 5 0 1 0 .01 0M6 3V6H8.5", WEIGHT = "M3 4.5H9L11 11H1zM6 4.5a1.7 1.7 0 1 0-.01 0";
const stage = { land: null, elements: new Map(), onPiece() {}, onBoat() {} };

function drawStage(position, mood) {
  $("stage").className = mood;
  if (river) drawRiver(position, mood);
  else drawProblem(position, mood);
}

// The state in large, under the one before it and the move between them.
function drawProblem({ state, path, made }, mood) {
  const before = made.length ? `${data.labels[path.at(-2)]}\n↓ ${moves[made.at(-1)].label}` : "";
  const text = html("div", { class: "text" }, html("p", { class: "before" }, before), html("p", { class: "state" }, data.labels[state]));
  $("stage").replaceChildren(text, ...signsFor(state, mood).map(([, sign]) => sign));
}

// Signs that say how the game has ended: [bank, element].
function signsFor(state, mood) {
  if (mood === "won") return [[null, html("div", { class: "banner" }, html("b", {}, say("solved")), confetti())]];
  return breachesOf(state).map(({ bank, reason }) => [bank, html("div", { class: "bubble" }, reason)]);
}

const confetti = () => scatter(36).map(([x, y], n) =>
  html("i", { style: `left:${x * 100}%;animation-delay:${y}s;background:hsl(${n * 47} 85% 58%)` }));

function resizeRiver() {
  const { clientWidth, clientHeight } = $("stage");
  if (!clientWidth || !clientHeight) return;
  const land = (stage.land = landscapeToFit(clientWidth, Math.max(clientHeight, 140)));
  $("stage").style.overflow = land.height > clientHeight ? "auto" : "hidden";
  const names = land.banks.map(({ left, right, bottom }, bank) =>
    html("span", { class: "bank", style: `left:${left}px;width:${right - left}px;top:${bottom}px` }, river.banks[bank]));
  stage.elements.clear();
  $("stage").replaceChildren(html("div", { id: "land", style: `width:${land.width}px;height:${land.height}px` }, scenery(land), names));
}

function drawRiver(position, mood) {
  const { land, elements } = stage;
  if (!land) return; // a frame may start with no size
  const breaches = breachesOf(position.state);
  const stale = new Set(elements.keys());

  function put(key, make, { x, y, size }) {
    if (!elements.has(key)) elements.set(key, $("land").appendChild(make()));
    stale.delete(key);
    Object.assign(elements.get(key).style, { left: `${x}px`, top: `${y}px`, fontSize: `${size}px` });
    return elements.get(key);
  }

  // `place` is {bank} or {boat}. A group has an element at each place, and an individual only one.
  function putPiece(piece, count, place, spot, where) {
    const { actor, isGroup } = pieces[piece], { label, singular } = river.actors[actor];
    const element = put(isGroup ? `${piece} ${where}` : piece, () => pieceElement(piece), spot);
    const isAboard = "boat" in place, bank = place.bank ?? position.moorings[place.boat];
    const who = count > 1 ? say("several", { count: numeral(count), who: label }) : singular;
    element.ariaLabel = isAboard ? say("aboard", { who, boat: river.boats[place.boat].label }) : say("ashore", { who, place: river.places[bank] });
    element.querySelector(".count").textContent = count > 1 ? `×${numeral(count)}` : "";
    element.querySelector(".name").textContent = count > 1 ? label : singular;
    element.onclick = () => stage.onPiece(piece, place);
    const facesLeft = mood === "sailing" && isAboard ? position.fromRight[place.boat] : bank === river.order.at(-1);
    const isCulprit = breaches.some((breach) => breach.bank === bank && breach.actors.includes(actor));
    const looks = { aboard: isAboard, left: facesLeft && river.actors[actor].turns, culprit: isCulprit, tiny: spot.size < 30, crowded: land.size < 20 };
    for (const [name, holds] of Object.entries(looks)) element.classList.toggle(name, Boolean(holds));
  }

  position.ashore.forEach((counts, piece) =>
    counts.forEach((count, bank) => count && putPiece(piece, count, { bank }, land.ashore(piece, bank), bank)));

  position.aboard.forEach((crew, boat) => {
    const berth = land.afloat(boat, position.moorings[boat], position.fromRight[boat]);
    const hull = put(`boat ${boat}`, () => boatElement(boat, berth), berth);
    const { plate, capacity } = river.boats[boat];
    hull.querySelector(".plate").textContent = capacity > MOST_SEATS ? `${plate} ${numeral(crew.length)}/${numeral(capacity)}` : plate;
    if (river.boats.length > 1) hull.ariaPressed = boat === position.chosen;
    const byKind = river.boats[boat].room > MOST_SEATS;
    (byKind ? [...new Set(crew)] : crew).forEach((piece, seat) =>
      putPiece(piece, byKind ? crew.filter((one) => one === piece).length : 1, { boat }, berth.seat(seat), `${boat} ${seat}`));
    hull.querySelectorAll(".seat").forEach((seat, index) => seat.classList.toggle("taken", index < crew.length));
  });

  for (const key of stale) {
    elements.get(key).remove();
    elements.delete(key);
  }
  drawSigns(position.state, mood, breaches);
}

function drawSigns(state, mood, breaches) {
  const { land } = stage, signs = `${state} ${mood}`;
  if ($("land").dataset.signs === signs) return; // or the confetti would start again
  $("land").dataset.signs = signs;
  for (const old of $("land").querySelectorAll(".bubble, .banner, .memory")) old.remove();
  for (const ground of $("land").querySelectorAll(".ground"))
    ground.classList.toggle("broken", breaches.some(({ bank }) => bank === Number(ground.dataset.bank)));
  for (const [bank, sign] of signsFor(state, mood)) {
    $("land").append(sign);
    if (bank === null) continue;
    const middle = (land.banks[bank].left + land.banks[bank].right) / 2;
    const left = clamp(6, middle - sign.offsetWidth / 2, land.width - sign.offsetWidth - 6);
    sign.style.cssText = `left:${left}px;top:${Math.max(4, land.horizon - sign.offsetHeight)}px;--tail:${middle - left}px`;
  }
  if (data.notes[state]) $("land").append(html("div", { class: "memory" }, data.notes[state].join("\n")));
}

function pieceElement(piece) {
  const { actor, isGroup } = pieces[piece], { singular, number, time, weight } = river.actors[actor];
  const badge = (text, d) => html("span", {}, svg("svg", { viewBox: "0 0 12 12" }, svg("path", { d })), text);
  const badges = [time && badge(time, CLOCK), weight && badge(weight, WEIGHT)].filter(Boolean);
  const title = [singular, time && say("takes", { time }), weight && say("weighs", { weight })].filter(Boolean).join("\n");
  return html("button", { class: isGroup ? "piece group" : "piece", title, style: `--beat:${(piece % 4) * 0.12}s` },
    svg("svg", { viewBox: "-61 -100 122 100" }, portrait(actor, 0, 0, 100)),
    html("span", { class: "number" }, `${number ?? ""}`),
    html("span", { class: "badges" }, badges),
    html("span", { class: "count" }),
    html("span", { class: "name" }));
}

function boatElement(boat, { length, size, seat, x }) {
  const { label, capacity } = river.boats[boat];
  const seats = range(capacity <= MOST_SEATS ? Math.min(capacity ?? 0, seatsOf(river.boats[boat])) : 0);
  const body = river.bridge
    ? svg("svg", { class: "torch" }, svg("image", { href: imageOf(river.pictures.length - 1), width: "100%", height: "100%" }))
    : svg("svg", { class: "hull", viewBox: "0 0 100 30", preserveAspectRatio: "none" },
      svg("path", { d: "M0 0Q50 7 100 0Q96 24 84 30H16Q4 24 0 0z" }), svg("path", { class: "rim", d: "M0 0Q50 7 100 0L99 5Q50 12 1 5z" }));
  const element = html("button", { class: "boat", title: label, style: `width:${length / size}em` },
    seats.map((index) => html("span", { class: "seat", style: `margin-left:${(seat(index).x - x) / size}em` })),
    body, html("span", { class: "plate" }));
  element.onclick = () => stage.onBoat(boat);
  return element;
}
