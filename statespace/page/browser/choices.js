// The buttons under the stage: what the player can do next.
const MOST_BUTTONS = 9;

// Everything that the loaded boats could do together, each a list of trips. With none loaded, the chosen boat's.
function sailings() {
  const { aboard, moorings, chosen } = game.position;
  const loaded = range(aboard.length).filter((boat) => aboard[boat].length);
  const tripsOf = (boat) => river.neighbours[moorings[boat]].map((bank) => [boat, bank, loadOf(game.position, boat)]);
  const extend = (plans, boat) => plans.flatMap((plan) => tripsOf(boat).map((trip) => [...plan, trip]));
  return (loaded.length ? loaded : [chosen]).reduce(extend, [[]]);
}

function sailingButton(trips) {
  const wording = river.boats.length > 1 ? "send" : "cross";
  const lines = trips.map(([boat, bank]) => say(wording, { boat: river.boats[boat].label, bank: river.towards[bank] }));
  const isEmpty = !game.position.aboard.flat().length;
  const button = html("button", { class: isEmpty ? "idle" : "", "data-choice": trips }, lines.join("\n"));
  button.onclick = () => {
    const verdict = isEmpty ? say("nobody") : judge(game.position.state, trips);
    if (typeof verdict === "number") make(verdict);
    else refuse(verdict);
  };
  return button;
}

function moveButton(move) {
  const { label, cost } = moves[move];
  const button = html("button", { "data-choice": move, title: label }, cost ? say("priced", { move: label, cost }) : label);
  button.onclick = () => make(move);
  return button;
}

// While there are few kinds of move, each keeps its place, even where it cannot be made.
const kindsOfMove = [...new Set(moves.map(({ label }) => label))];
kindsOfMove.sort(new Intl.Collator("en", { numeric: true }).compare);
function moveButtons(state) {
  const possible = [...exits[state].keys()];
  if (kindsOfMove.length > MOST_BUTTONS) return possible.map(moveButton);
  return kindsOfMove.flatMap((label) => {
    const alike = possible.filter((move) => moves[move].label === label);
    return alike.length ? alike.map(moveButton) : html("button", { disabled: "" }, label);
  });
}

function drawChoices() {
  const { state, made } = game.position, hadFocus = $("go").contains(document.activeElement);
  const only = (word, onclick) => [Object.assign(html("button", { class: "aside" }, say(word)), { onclick })];
  let buttons;
  if (looked !== null) buttons = only("back", () => look(null));
  else if (isOver(state) && !made.length) buttons = [];
  else if (isUnsafe(state)) buttons = only("take_back", () => $("undo").click());
  else if (goals.has(state)) buttons = only("again", () => act("reset"));
  else buttons = byHand ? sailings().map(sailingButton) : moveButtons(state);
  $("go").replaceChildren(...buttons);
  if (hadFocus) $("go").querySelector(":enabled")?.focus();
}
