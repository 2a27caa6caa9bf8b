// Hints, distances, solutions and the whole map. An exercise's page does not have this script.
const { answers } = data;
const WATCHING = 1700; // milliseconds for each step
let watcher = null;
let chosenSolution = answers.solutions[0];

const isOn = (id) => $(id).ariaPressed === "true";
const hopeless = () => answers.unsolvable ?? say("dead_end");
const tellIfAny = (news) => news && tell(news);

const isOnTheWay = (solution) =>
  game.position.made.every((move, index) => move === solution.moves[index]);

// The solution that the game is on: the chosen one if it can be, or else any in the menu.
const followed = () => chosenSolution && [chosenSolution, ...answers.solutions].find(isOnTheWay);

// Its next move, or else that of a best way on; -1 for none.
const nextMove = () =>
  followed()?.moves[game.position.made.length] ?? answers.hints[game.position.state];

function step() {
  const move = nextMove();
  if (move >= 0) return make(move);
  stopWatching();
  refuse(hopeless());
}

function stopWatching() {
  clearInterval(watcher);
  $("watch").ariaPressed = false;
}

// It names the boat and the bank wherever there is a choice of them.
function hintFor({ label, trips, who }) {
  if (!trips) return say("hinted_move", { move: label });
  const wording =
    river.boats.length > 1
      ? "hinted_boat"
      : river.banks.length > 2
        ? "hinted_bank"
        : "hinted_crossing";
  return sentences(
    ...trips.map(([boat, bank], trip) =>
      say(trip ? "hinted_too" : wording, {
        who: who[trip],
        boat: river.boats[boat].label,
        bank: river.towards[bank],
      }),
    ),
  );
}

$("hint").onclick = () => {
  const move = answers.hints[game.position.state];
  if (move < 0) return refuse(hopeless());
  if (move === game.position.suggested) look(null);
  else act("load", move);
  tell(hintFor(moves[move]));
  $("go").querySelector(".suggested").scrollIntoView({ block: "nearest" });
};
$("step").onclick = step;
$("watch").onclick = () => {
  if (isOn("watch")) return stopWatching();
  $("watch").ariaPressed = true;
  watcher = setInterval(step, WATCHING);
  step();
};
$("solution").onchange = () => {
  chosenSolution = answers.solutions[$("solution").value];
  if (isOnTheWay(chosenSolution) && !isOver(game.position.state)) return look(null);
  act("reset");
  tell(say("restarted"));
};
$("distance").onclick = () => {
  $("distance").ariaPressed = !isOn("distance");
  show();
  if (isOn("distance")) tellIfAny(answers.unsolvable);
};
$("whole").onclick = () => {
  $("whole").ariaPressed = map.isWhole = !map.isWhole;
  $("unreachable").parentElement.hidden = !map.isWhole || !unreachable.size;
  if (map.isWhole) makeRoomForMap();
  camera.mode = map.isWhole ? "fitting" : "following";
  look(null);
  if (map.isWhole) tellIfAny(answers.unsolvable ?? answers.omitted.states);
};
addEventListener(
  "click",
  (event) => event.target.closest("#play button:not(#watch), #map") && stopWatching(),
  true,
);

const counter = (id) => html("div", { hidden: "" }, html("dt", {}, say(id)), html("dd", { id }));
$("counters").append(counter("left"), counter("optimum"));
function setCounter(id, number) {
  $(id).textContent = number ?? say(answers.unsolvable ? "no_solution" : "no_way");
  $(id).classList.toggle("worded", number === null);
}
setCounter("optimum", answers.unsolvable ? null : amount(BigInt(answers.optimum)));

// The last entry cannot be chosen: it shows while the game is on none of the others.
for (const heading of new Set(answers.solutions.map(({ heading }) => heading))) {
  const options = answers.solutions.flatMap((solution, index) =>
    solution.heading === heading ? new Option(solution.name, index) : [],
  );
  filled($("solution"), {}, heading ? html("optgroup", { label: heading }, options) : options);
}
$("solution").append(html("option", { value: -1, hidden: "", disabled: "" }, say("own_way")));
$("player").hidden = !answers.solutions.length;

Object.assign(hooks, {
  onWin: () =>
    game.spent() === BigInt(answers.optimum)
      ? say("optimal")
      : say("not_optimal", { optimum: $("optimum").textContent }),
  onLoss: () => (answers.hints[game.position.path.at(-2)] < 0 ? "" : say("try_again")),
  onLook(state) {
    if (isOver(state) || !isOn("distance")) return "";
    return answers.left[state] === null
      ? say("its_dead_end")
      : say("its_distance", { distance: answers.left[state] });
  },
  onShow() {
    const { state } = game.position;
    setCounter("left", answers.left[state]);
    $("solution").value = answers.solutions.indexOf(followed());
    $("left").parentElement.hidden = $("optimum").parentElement.hidden = !isOn("distance");
    $("hint").disabled = isOver(state);
    $("step").disabled = $("watch").disabled = isOver(state) || $("player").hidden;
    if (isOver(state)) stopWatching();
  },
});
