// Hints, distances, solutions and the whole map. An exercise's page does not have this script.
const { answers } = data;
const WATCHING = 1700; // milliseconds for each step
let watcher = null;

const isOn = (id) => $(id).ariaPressed === "true";
const hopeless = () => answers.unsolvable ?? say("dead_end");

// The next move of the chosen solution, if the game is on it, or else of a best way on; -1 for none.
function nextMove() {
  const { state, made } = game.position, solution = answers.solutions[$("solution").selectedIndex];
  const isFollowed = made.every((move, index) => move === solution.moves[index]); // it may pass a state twice
  return solution.moves[isFollowed ? made.length : solution.states.lastIndexOf(state)] ?? answers.hints[state];
}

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

$("hint").onclick = () => {
  const move = answers.hints[game.position.state];
  if (move < 0) return refuse(hopeless());
  const isSeated = String(after(game.position, ["load", move]).aboard) === String(game.position.aboard);
  if (isSeated) look(null);
  else act("load", move);
  tell(river ? say("hinted_crossing", moves[move]) : say("hinted_move", { move: moves[move].label }));
  const button = $("go").querySelector(`[data-choice="${byHand ? moves[move].trips : move}"]`);
  button.classList.add("suggested");
  $("go").scrollTo(button.offsetLeft, button.offsetTop);
};
$("step").onclick = step;
$("watch").onclick = () => {
  if (isOn("watch")) return stopWatching();
  $("watch").ariaPressed = true;
  watcher = setInterval(step, WATCHING);
  step();
};
$("solution").onchange = () => {
  const { states } = answers.solutions[$("solution").selectedIndex];
  if (states.slice(0, -1).includes(game.position.state)) return look(null);
  act("reset");
  tell(say("restarted"));
};
$("distance").onclick = () => {
  $("distance").ariaPressed = !isOn("distance");
  show();
};
$("whole").onclick = () => {
  $("whole").ariaPressed = map.isWhole = !map.isWhole;
  $("unreachable").parentElement.hidden = !map.isWhole || !unreachable.size;
  if (map.isWhole) makeRoomForMap();
  camera.mode = map.isWhole ? "fitting" : "following";
  look(null);
};
addEventListener("click", (event) => event.target.closest("#play button:not(#watch), #map") && stopWatching(), true);

const counter = (id) => html("div", { hidden: "" }, html("dt", {}, say(id)), html("dd", { id }));
$("counters").append(counter("left"), counter("optimum"));
$("optimum").textContent = answers.optimum === null ? "–" : amount(BigInt(answers.optimum));
$("solution").append(...answers.solutions.map(({ name }) => new Option(name)));
$("player").hidden = !answers.solutions.length;

Object.assign(hooks, {
  onWin: () => (game.spent() === BigInt(answers.optimum) ? say("optimal") : say("not_optimal", { optimum: $("optimum").textContent })),
  onLoss: () => (answers.hints[game.position.path.at(-2)] < 0 ? "" : say("try_again")),
  onLook(state) {
    if (isOver(state) || !isOn("distance")) return "";
    return answers.left[state] === null ? say("its_dead_end") : say("its_distance", { distance: answers.left[state] });
  },
  onShow() {
    const { state } = game.position;
    $("left").textContent = answers.left[state] ?? "–";
    $("left").parentElement.hidden = $("optimum").parentElement.hidden = !isOn("distance");
    $("hint").disabled = isOver(state);
    $("step").disabled = $("watch").disabled = isOver(state) || $("player").hidden;
    if (isOver(state)) stopWatching();
  },
});
