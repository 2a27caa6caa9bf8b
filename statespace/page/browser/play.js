// What the player does, and how the page answers.
const BOARDING = 320, SAILING = 800; // milliseconds, as in the style sheet
let looked = null; // a state that is only being looked at
let ride = []; // the timers of a crossing that is being shown

// Other scripts may add to what is said and shown.
const hooks = { onWin: () => "", onLoss: () => "", onLook: () => "", onShow() {} };

function situation() {
  const { state, made } = game.position;
  const why = (one) => breachesOf(one).map(({ sentence }) => sentence);
  if (looked !== null) {
    const kind = isUnsafe(looked) ? "unsafe" : goals.has(looked) ? "goal" : unreachable.has(looked) ? "unreachable" : "safe";
    return [sentences(say(`looking_${kind}`), ...why(looked), hooks.onLook(looked)), "looking"];
  }
  if (isUnsafe(state)) return [sentences(...why(state), made.length ? hooks.onLoss() || say("lost") : say("lost_at_start")), "bad"];
  if (goals.has(state)) return [sentences(say("solved"), hooks.onWin()), "good"];
  if (!waysOn(state).length) return [say("stuck")];
  if (!byHand) return [say("choose_move")];
  const isLoaded = game.position.aboard.some((crew) => crew.length);
  return [sentences(say(isLoaded ? "ready" : "choose_passengers"), river.boats.length > 1 && say("choose_boat"))];
}

function tell(message, tone = "") {
  $("message").className = tone;
  $("message").replaceChildren(html("span", {}, message));
}

function showStage() {
  const { state } = game.position;
  if (looked !== null) drawStage(positionAt(looked), "looking");
  else drawStage(game.position, isUnsafe(state) ? "lost" : goals.has(state) ? "won" : "");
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
  if (delay) ride.push(setTimeout(showStage, delay));
  else showStage();
  $("message").style.setProperty("--wait", `${delay}ms`);

  tell(...situation());
  drawChoices();
  drawMap(looked);
  const { made, aboard } = game.position;
  $("spent").textContent = amount(game.spent());
  $("moves").value = made.map((move, index) => `${index + 1}. ${moves[move].label}`).join("\n");
  $("undo").disabled = !game.actions.length;
  $("reset").disabled = !made.length && !aboard.flat().length;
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

function make(move) {
  const before = game.position, loaded = after(before, ["load", move]);
  looked = null;
  if (!game.steps.size) makeRoomForMap();
  game.do("cross", move);
  if (!river || matchMedia("(prefers-reduced-motion: reduce)").matches) return show();
  const mustBoard = String(loaded.aboard) !== String(before.aboard);
  show([[loaded, "", mustBoard ? BOARDING : 0], [after(before, ["sail", move]), "sailing", SAILING]]);
}

function look(state) {
  looked = state === game.position.state ? null : state;
  show();
}

function refuse(sentence) {
  show();
  tell(sentence, "bad");
}

const isInPlay = () => byHand && looked === null && !isOver(game.position.state);

stage.onBoat = (boat) => isInPlay() && boat !== game.position.chosen && act("choose", boat);

stage.onPiece = (piece, place) => {
  if (!isInPlay()) return;
  const { moorings, chosen, ashore, aboard } = game.position;
  // During a ride, the stage is behind the game.
  if ("boat" in place ? !aboard[place.boat].includes(piece) : !ashore[piece][place.bank]) return show();
  if ("boat" in place) return act("land", place.boat, piece);

  const moored = [chosen, ...range(moorings.length)].filter((boat) => moorings[boat] === place.bank);
  const away = river.boats.length > 1 ? "no_boat" : "boat_away";
  if (!moored.length) return refuse(say(away, { boat: river.boats[0].label, place: river.places[place.bank] }));
  const hasRoom = (boat) => fits(boat, loadOf(after(game.position, ["board", boat, piece]), boat));
  const boat = (river.simultaneous ? moored : moored.slice(0, 1)).find(hasRoom);
  if (boat === undefined) refuse(river.boats[moored[0]].full);
  else act("board", boat, piece);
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
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#stage, #go") && !event.target.closest(".group")) event.stopPropagation();
}, true);
