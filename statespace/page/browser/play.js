// What the player does, and how the page answers.
const BOARDING = 320,
  SAILING = 1200; // milliseconds, as in the style sheet
let looked = null; // a state that is only being looked at
let ride = []; // the timers of a crossing that is being shown

// Other scripts may add to what is said and shown.
const hooks = { onWin: () => "", onLoss: () => "", onLook: () => "", onShow() {} };

const isLost = (state) => isUnsafe(state) || isStuck(state);

function situation() {
  const { state, made } = game.position;
  const why = (one) => breachesOf(one).map(({ sentence }) => sentence);
  if (looked !== null) {
    const kind = isUnsafe(looked)
      ? "unsafe"
      : goals.has(looked)
        ? "goal"
        : unreachable.has(looked)
          ? "unreachable"
          : "safe";
    return [sentences(say(`looking_${kind}`), ...why(looked), hooks.onLook(looked)), "looking"];
  }
  if (isUnsafe(state))
    return [
      sentences(...why(state), made.length ? hooks.onLoss() || say("lost") : say("lost_at_start")),
      "bad",
    ];
  if (goals.has(state)) return [sentences(say("solved"), hooks.onWin()), "good"];
  if (isStuck(state))
    return [
      sentences(isLate(state) ? river.limit.why : say("stuck"), made.length && say("lost")),
      "bad",
    ];
  if (!byHand) return [say("choose_move")];
  const isLoaded = passengers(game.position).length;
  return [
    sentences(
      say(isLoaded ? "ready" : "choose_passengers"),
      river.boats.length > 1 && say("choose_boat"),
    ),
  ];
}

function tell(message, tone = "") {
  $("message").className = tone;
  $("message").replaceChildren(html("span", {}, message));
}

function showStage() {
  const { state } = game.position;
  if (looked !== null) drawStage(positionAt(looked), "looking");
  else drawStage(game.position, isLost(state) ? "lost" : goals.has(state) ? "won" : "");
}

function arrive() {
  showStage();
  tell(...situation());
}

// `frames` are [position, mood, milliseconds] to show on the way to the game's own.
function show(frames = []) {
  ride.forEach(clearTimeout);
  let delay = 0;
  ride = [];
  for (const [position, mood, lasts] of frames) {
    ride.push(setTimeout(() => drawStage(position, mood), delay));
    delay += lasts;
  }
  if (delay) {
    ride.push(setTimeout(arrive, delay));
    tell(say("underway"));
  } else arrive();
  drawMap(looked);
  keepingFocus(showControls);
}

function showControls() {
  const { made } = game.position,
    spent = amount(game.spent());
  drawChoices();
  $("spent").textContent = river?.limit ? say("within", { spent, limit: river.limit.most }) : spent;
  $("moves").value = made.map((move, index) => `${index + 1}. ${moves[move].label}`).join("\n");
  $("undo").disabled = !game.actions.length;
  $("reset").disabled = !made.length && !passengers(game.position).length;
  $("copy").disabled = !made.length;
  $("copy").textContent = say("copy");
  $("clear").disabled = game.steps.size === new Set(stepsOf(game.position)).size;
  hooks.onShow();
}

function act(...action) {
  looked = null;
  game.do(...action);
  show();
}

// A boat that was dragged has made its journey already.
function make(move, wasDragged = false) {
  const before = game.position,
    loaded = after(before, ["load", move]);
  looked = null;
  if (!game.steps.size) makeRoomForMap();
  game.do("cross", move);
  if (!river || wasDragged || matchMedia("(prefers-reduced-motion: reduce)").matches) return show();
  const mustBoard = String(loaded.aboard) !== String(before.aboard);
  show([
    [loaded, "", mustBoard ? BOARDING : 0],
    [after(before, ["sail", move]), "sailing", SAILING],
  ]);
}

function look(state) {
  looked = state === game.position.state ? null : state;
  show();
}

function refuse(sentence) {
  show();
  tell(sentence, "bad");
}

// Sends the boats on these trips, or says why they cannot go.
function send(trips, wasDragged) {
  const verdict = game.position.aboard.flat().length
    ? judge(game.position.state, trips)
    : say("nobody");
  if (typeof verdict === "number") make(verdict, wasDragged);
  else refuse(verdict);
}

const isInPlay = () =>
  byHand && looked === null && !isOver(game.position.state) && !isStuck(game.position.state);

// During a ride, the stage is behind the game.
function isThere({ piece, bank, boat }) {
  const { ashore, aboard } = game.position;
  return (
    piece === undefined ||
    (boat === undefined ? ashore[piece][bank] > 0 : aboard[boat].includes(piece))
  );
}

// Seats a piece in the boat that is `wanted`, or else in one at its bank.
function embark({ piece, bank }, wanted) {
  const { moorings, chosen } = game.position,
    boats = wanted === undefined ? [chosen, ...range(moorings.length)] : [wanted];
  const moored = boats.filter((boat) => moorings[boat] === bank);
  const away = new Set(boats).size > 1 ? "no_boat" : "boat_away";
  if (!moored.length)
    return refuse(say(away, { boat: river.boats[boats[0]].label, place: river.places[bank] }));
  const hasRoom = (boat) => fits(boat, loadOf(after(game.position, ["board", boat, piece]), boat));
  const boat = (river.simultaneous ? moored : moored.slice(0, 1)).find(hasRoom);
  if (boat === undefined) refuse(river.boats[moored[0]].full);
  else act("board", boat, piece);
}

function disembark({ piece, boat }) {
  if (piece !== rower) return act("land", boat, piece);
  show();
  tell(say("rower_stays", { boat: river.boats[boat].label }));
}

$("stage").onclick = (event) => {
  const place = stage.places.get(event.target.closest("button"));
  if (!place || !isInPlay()) return;
  if (!isThere(place)) show();
  else if (place.piece !== undefined) (place.boat === undefined ? embark : disembark)(place);
  else if (place.boat !== game.position.chosen) act("choose", place.boat);
};

$("undo").onclick = () => {
  looked = null;
  game.undo();
  show();
};
$("reset").onclick = () => act("reset");
$("clear").onclick = () => act("clear");
$("unsafe").onchange = $("unreachable").onchange = () => drawMap(looked);
$("find").onclick = () => {
  look(null);
  camera.set("following");
};
$("map").onclick = (event) => {
  const state = camera.wasDragged ? null : stateClicked(event);
  if (state !== null) look(state);
};
$("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText($("moves").value);
    $("copy").textContent = say("copied");
  } catch {
    $("record").open = true;
    $("moves").select();
    $("copy").textContent = say("copy_by_hand");
  }
};

// The second half of a double click is no second action. A large group is counted out by clicks.
addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("#stage, #go") && !event.target.closest(".group"))
      event.stopPropagation();
  },
  true,
);
