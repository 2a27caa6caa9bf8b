// The game. Every verdict is looked up in `data`, which Python worked out.
const { river, moves, reasons } = data;
const [stepWord, measure] = data.words;
let path = [data.start], made = []; // the states passed, and the moves between them
let seen = null; // a state that is only being looked at
let boarding = emptyBoats(), timer = null;

const here = () => path.at(-1);
const cost = (weight) => (weight % data.scale ? +(weight / data.scale).toPrecision(8) : weight / data.scale);
const over = () => Boolean(data.breaches[here()]) || data.left[here()] === 0;
const mooring = (boat) => river.moorings[here()][boat];
const exits = (state) => new Map(data.exits[state].flatMap((move, i, all) => (i % 2 ? [] : [[move, all[i + 1]]])));
const spent = () => made.reduce((sum, move) => sum + moves[move].weight, 0);

function emptyBoats() {
  return { loads: river?.boats.map(() => river.actors.map(() => 0)), to: [], chosen: 0 };
}

function whyUnsafe(state) {
  const at = (bank) => (river ? ` (${river.banks[bank]})` : "");
  return data.breaches[state].flatMap((why, bank) => (why === null ? [] : reasons[why] + at(bank))).join("; ");
}

function situation() {
  if (seen !== null) {
    if (data.breaches[seen]) return [`This state is unsafe: ${whyUnsafe(seen)}.`, "bad"];
    if (data.apart.includes(seen)) return ["This state is safe, but cannot be reached from the start."];
    const left = data.left[seen];
    return [left ? `This state is safe. Distance to the goal: ${left < 0 ? "no way" : cost(left)}.` : "This state is a goal."];
  }
  if (data.breaches[here()]) return [`Lost: ${whyUnsafe(here())}.${made.length ? " Undo, and try another way." : ""}`, "bad"];
  if (over()) {
    const extra = cost(spent() - data.optimum);
    return [`Solved! ${extra ? `That is ${extra} more than the optimum.` : "That is optimal."}`, "good"];
  }
  return [river ? "Click those who should board, then cross." : "Choose a move."];
}

function choices() {
  const button = (text, focus, onclick) => {
    const made = element("button", { onclick, disabled: seen === null && over() }, text);
    made.dataset.focus = focus;
    return made;
  };
  if (seen !== null) return [button("Back to my game", "go", () => look(null))];
  if (!river) return [...exits(here()).keys()].map((move) => button(moves[move].label, `go-${move}`, () => make(move)));
  const buttons = river.neighbours[mooring(boarding.chosen)].map((bank) => button(`Cross to ${river.banks[bank]}`, `go-${bank}`, () => cross(bank)));
  const courses = river.boats.flatMap(({ name }, boat) => {
    const banks = river.neighbours[mooring(boat)];
    if (boat === boarding.chosen || banks.length < 2 || !boarding.loads[boat].some(Boolean)) return [];
    const options = banks.map((bank) => new Option(`${name} to ${river.banks[bank]}`, bank, false, bank === boarding.to[boat]));
    return element("select", { ariaLabel: `Course of the ${name}`, onchange: (event) => (boarding.to[boat] = +event.target.value) }, ...options);
  });
  return [...courses, ...buttons];
}

function show([message, tone = ""] = situation()) {
  const focus = document.activeElement.dataset.focus;
  drawRiver(seen ?? here(), seen === null ? boarding : emptyBoats(), seen === null && !over() ? actions : null);
  $("choices").replaceChildren(...choices());
  Object.assign($("message"), { textContent: message, className: tone });
  $("spent").textContent = cost(spent());
  $("left").textContent = data.left[here()] < 0 ? "–" : cost(data.left[here()]);
  $("moves").value = made.map((move, index) => `${index + 1}. ${moves[move].line ?? moves[move].label}`).join("\n");
  $("moves").scrollTop = $("moves").scrollHeight;
  $("undo").disabled = $("copy").disabled = !made.length;
  $("hint").disabled = over();
  $("run").textContent = timer ? "Pause" : "Play";
  diagram.mark(path, seen);
  // The scene was redrawn, so put the keyboard back where it was.
  if (focus) (document.querySelector(`.boat [data-focus=${focus}]:enabled`) ?? document.querySelector(`[data-focus=${focus}]:enabled`) ?? document.querySelector("#choices :enabled") ?? $("undo")).focus();
}

const actions = {
  choose(boat) {
    boarding.chosen = boat;
    show();
  },
  board(bank, actor) {
    const boat = mooring(boarding.chosen) === bank ? boarding.chosen : river.moorings[here()].indexOf(bank);
    if (boat < 0) return show([`There is no ${river.boats[1] ? "boat" : river.boats[0].name} at ${river.banks[bank]}.`, "bad"]);
    if (!river.simultaneous) boarding.loads.forEach((load, other) => other !== boat && load.fill(0));
    boarding.loads[boat][actor]++;
    actions.choose(boat);
  },
  land(boat, actor) {
    boarding.loads[boat][actor]--;
    show();
  },
};

function cross(bank) {
  boarding.to[boarding.chosen] = bank;
  const course = (boat) => boarding.to[boat] ?? river.neighbours[mooring(boat)][0];
  const sails = (load, boat) => load.some(Boolean) && (river.simultaneous || boat === boarding.chosen);
  const trips = boarding.loads.flatMap((load, boat) => (sails(load, boat) ? [[boat, course(boat), load]] : []));
  if (!trips.length) return show(["Nobody is aboard.", "bad"]);
  for (const [boat, , load] of trips) {
    const { name, loads, otherwise } = river.boats[boat];
    const why = load.join() in loads ? loads[load.join()] : otherwise;
    if (why !== null) return show([`The ${name} cannot go: ${reasons[why]}.`, "bad"]);
  }
  const [move, outcome] = [...exits(here())].find(([move]) => String(moves[move].trips) === String(trips)) ?? [];
  if (outcome >= 0) make(move);
  else show([`They cannot go: ${reasons[-1 - outcome] ?? "there is no route"}.`, "bad"]);
}

function make(move) {
  path.push(exits(here()).get(move));
  made.push(move);
  rewind(made.length);
}

function rewind(count) {
  [path, made, seen, boarding] = [path.slice(0, count + 1), made.slice(0, count), null, emptyBoats()];
  if (over()) pause();
  show();
}

function look(state) {
  seen = state === here() ? null : state;
  show();
}

function hint() {
  const move = data.hints[here()];
  if (over()) return;
  if (move < 0) return show([data.impasse ?? "No goal can be reached from here. Undo, and try another way.", "bad"]);
  [seen, boarding] = [null, emptyBoats()];
  for (const [boat, bank, load] of moves[move].trips ?? []) [boarding.loads[boat], boarding.to[boat], boarding.chosen] = [[...load], bank, boat];
  show([`Hint: ${moves[move].label}.`]);
  document.querySelector(`[data-focus=go-${river ? boarding.to[boarding.chosen] : move}]`).classList.add("hinted");
}

// Go on along the chosen solution, from its start if the game has left it.
function step() {
  const solution = data.solutions[$("solution").selectedIndex];
  if (!solution?.length) return pause();
  if (made.length >= solution.length || made.some((move, index) => move !== solution[index])) [path, made] = [[data.start], []];
  make(solution[made.length]);
}

function pause() {
  timer = clearInterval(timer);
  $("run").textContent = "Play";
}

diagram.onPick = look;
$("undo").onclick = () => rewind(Math.max(0, made.length - 1));
$("reset").onclick = $("solution").onchange = () => rewind(0);
$("hint").onclick = hint;
$("step").onclick = step;
$("run").onclick = () => (timer ? pause() : ((timer = setInterval(step, 900)), step()));
$("copy").onclick = async () => {
  $("moves").select();
  try {
    await navigator.clipboard.writeText($("moves").value);
    show(["The moves are copied. statespace check reads them as they are."]);
  } catch {
    show(["The moves are selected: copy them with Ctrl+C."]);
  }
};
addEventListener("click", (event) => event.target !== $("run") && pause(), true);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const go = document.querySelector("#choices .hinted") ?? [...document.querySelectorAll("#choices button")].at(-1);
  ({ c: go, u: $("undo"), r: $("reset"), h: $("hint"), s: $("step") })[event.key.toLowerCase()]?.click();
});

$("spent-name").textContent = measure ?? `${stepWord}s`;
$("optimum").textContent = data.optimum === null ? "none" : cost(data.optimum);
$("player").hidden = !data.optimum;
$("solution").append(...data.solutions.map((_, index) => new Option(`Optimal solution ${index + 1}`)));
show();
