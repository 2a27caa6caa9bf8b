// What the player can do next: the buttons under the stage, and the keys.
const loadedBoats = ({ aboard }) => range(aboard.length).filter((boat) => aboard[boat].length);
const banksFrom = (boat) => river.neighbours[game.position.moorings[boat]];
const tripTo = (boat, bank) => [boat, bank, loadOf(game.position, boat)];
const tripText = ([boat, bank]) =>
  say(river.boats.length > 1 ? "send" : "cross", {
    boat: river.boats[boat].label,
    bank: river.towards[bank],
  });

// A trip for each loaded boat; null if one of them could go to several banks, and is not steered
// for any.
function plannedTrips(position) {
  const trips = loadedBoats(position).map((boat) =>
    tripTo(boat, banksFrom(boat).length > 1 ? position.headings[boat] : banksFrom(boat)[0]),
  );
  return trips.every(([, bank]) => bank !== undefined) ? trips : null;
}

// Its `name` outlasts a redrawing.
function choice(name, text, onclick, attributes = {}) {
  return Object.assign(html("button", { name, ...attributes }, html("span", {}, text)), {
    onclick,
  });
}

// Where there are several ways to go, the digits choose among them.
function numbered(buttons) {
  if (buttons.length > 1)
    buttons
      .slice(0, 9)
      .forEach((button, index) =>
        filled(button, { "aria-keyshortcuts": index + 1 }).prepend(
          html("kbd", { "aria-hidden": true }, `${index + 1}`),
        ),
      );
  return buttons;
}

function sendButton(trips, text = trips.map(tripText).join("\n")) {
  const { aboard, suggested } = game.position;
  const look = !aboard.flat().length
    ? "idle"
    : String(moves[suggested]?.trips) === String(trips)
      ? "suggested"
      : "";
  return choice(`send ${trips}`, text, () => send(trips), { class: look });
}

// One boat has a button for each bank. Several are each steered for a bank, and then sent together.
function sailingButtons() {
  const { position } = game,
    loaded = loadedBoats(position),
    trips = plannedTrips(position);
  const first = loaded[0] ?? position.chosen;
  if (loaded.length < 2)
    return numbered(banksFrom(first).map((bank) => sendButton([tripTo(first, bank)])));
  if (loaded.every((boat) => banksFrom(boat).length === 1)) return [sendButton(trips)];

  const helms = loaded.map((boat) =>
    banksFrom(boat).map((bank) =>
      choice(`steer ${boat},${bank}`, river.banks[bank], () => act("steer", boat, bank), {
        "aria-label": tripText([boat, bank]),
        "aria-pressed": banksFrom(boat).length === 1 || position.headings[boat] === bank,
      }),
    ),
  );
  numbered(helms.flat());
  const rows = loaded.flatMap((boat, row) => [
    html("b", {}, river.boats[boat].label),
    html("div", {}, helms[row]),
  ]);
  const go = trips
    ? sendButton(trips, say("send_all"))
    : choice("send", say("send_all"), askForBank, { class: "idle" });
  return [html("div", { class: "helms" }, rows), go];
}

function askForBank() {
  show();
  tell(say(loadedBoats(game.position).length > 1 ? "choose_banks" : "choose_bank"));
  $("go").querySelector("button").focus();
}

// What the key C does: the suggested move, or the only crossing that is on offer.
function crossByKey() {
  const sends = [...$("go").querySelectorAll(":scope > [name^=send]")];
  const button =
    $("go").querySelector(".suggested") ??
    (sends.length === 1 || !game.position.aboard.flat().length ? sends[0] : null);
  if (button) button.click();
  else if (sends.length) askForBank();
}

// A move that is not open keeps its button, which says why.
function moveButton([move, outcome]) {
  const { label, cost } = moves[move],
    isOpen = typeof outcome === "number";
  const attributes = {
    title: isOpen ? label : outcome,
    "aria-disabled": !isOpen,
    class: move === game.position.suggested ? "suggested" : "",
  };
  const text = cost && isOpen ? say("priced", { move: label, cost }) : label;
  return choice(`move ${label}`, text, () => (isOpen ? make(move) : refuse(outcome)), attributes);
}

const byLabel = new Intl.Collator("en", { numeric: true }).compare;
const inOrder = ([a], [b]) =>
  moves[a].place - moves[b].place || byLabel(moves[a].label, moves[b].label);
const moveButtons = (state) => numbered([...exits[state]].sort(inOrder).map(moveButton));

function takeBack() {
  game.takeBack();
  show();
}

function drawChoices() {
  const { state, made } = game.position;
  const only = (word, onclick) => [choice(word, say(word), onclick, { class: "aside" })];
  let buttons;
  if (looked !== null) buttons = only("back", () => look(null));
  else if (isLost(state)) buttons = made.length ? only("take_back", takeBack) : [];
  else if (goals.has(state)) buttons = made.length ? only("again", () => act("reset")) : [];
  else buttons = byHand ? sailingButtons() : moveButtons(state);
  $("go").replaceChildren(...buttons);
}

// The keyboard. A button names its own key, in `aria-keyshortcuts`; the other keys are here.
const browse = (by) => look(neighbourOnMap(looked ?? game.position.state, by));
const KEYS = {
  c: crossByKey,
  n: () => browse(1),
  p: () => browse(-1),
  escape: () => look(null),
  "+": () => $("in").click(),
  "=": () => $("in").click(),
  "-": () => $("out").click(),
};
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find(
    (one) => one.getAttribute("aria-keyshortcuts") === key,
  );
  if (!button && !KEYS[key]) return;
  event.preventDefault();
  if (button) button.click();
  else KEYS[key]();
}
