// The game is a list of actions. Playing them from the start gives the position; Undo drops one.
const MOST_APART = 6; // a larger group is one piece with a number
const SAVED_AS = `statespace ${$("data").dataset.game}`;

// What can be clicked: each individual, or a whole large group.
const pieces = (river?.actors ?? []).flatMap(({ count }, actor) =>
  count > MOST_APART ? [{ actor, isGroup: true }] : range(count).map((rank) => ({ actor, rank })),
);
// Who stays aboard, as nobody else can row; or -1.
const rower = pieces.findIndex(({ actor }) => actor === river.rower);

// ashore[piece][bank] is a head-count, and aboard[boat] lists a piece for each passenger.
// headings[boat] is the bank that it is steered for, and `suggested` a move that has been made
// ready.
function positionAt(state) {
  const moorings = river ? mooringsIn(state) : [];
  const ashore = pieces.map(({ actor, rank, isGroup }) => {
    const heads = headsIn(state).map((bank) => bank[actor]);
    const home = heads.findIndex((_, bank) => sum(heads.slice(0, bank + 1)) > rank);
    return isGroup ? heads : heads.map((_, bank) => Number(bank === home));
  });
  const position = {
    state,
    path: [state],
    made: [],
    ashore,
    moorings,
    aboard: moorings.map(() => []),
    chosen: 0,
    headings: [],
    suggested: null,
  };
  seatRower(position);
  return position;
}

function seatRower(position) {
  if (rower >= 0 && !goals.has(position.state)) ACTIONS.board(position, 0, rower);
}

const passengers = (position) => position.aboard.flat().filter((piece) => piece !== rower);

function loadOf(position, boat) {
  const load = river.actors.map(() => 0);
  for (const piece of position.aboard[boat]) load[pieces[piece].actor]++;
  return load;
}

// Each changes a position in place.
const ACTIONS = {
  choose(position, boat) {
    position.chosen = boat;
  },
  steer(position, boat, bank) {
    position.headings[boat] = bank;
    position.suggested = null;
  },
  board(position, boat, piece) {
    position.suggested = null;
    if (!river.simultaneous)
      position.aboard.forEach(
        (crew, other) =>
          other !== boat && [...crew].forEach((one) => ACTIONS.land(position, other, one)),
      );
    position.ashore[piece][position.moorings[boat]]--;
    position.aboard[boat].push(piece);
    position.chosen = boat;
  },
  land(position, boat, piece) {
    position.suggested = null;
    position.aboard[boat].splice(position.aboard[boat].lastIndexOf(piece), 1);
    position.ashore[piece][position.moorings[boat]]++;
  },
  // Seat the passengers of a move. Those of them who are aboard already stay.
  load(position, move) {
    const trips = moves[move].trips ?? [];
    position.aboard.forEach((crew, boat) => {
      const wanted = trips.find(([sailing]) => sailing === boat)?.[2] ?? [];
      for (const piece of [...crew]) {
        const { actor } = pieces[piece];
        if (loadOf(position, boat)[actor] > (wanted[actor] ?? 0))
          ACTIONS.land(position, boat, piece);
      }
    });
    for (const [boat, , wanted] of trips)
      loadOf(position, boat).forEach((seated, actor) => {
        const waits = (piece, index) =>
          piece.actor === actor && position.ashore[index][position.moorings[boat]];
        for (; seated < wanted[actor]; seated++)
          ACTIONS.board(position, boat, pieces.findIndex(waits));
      });
    for (const [boat, bank] of trips) position.headings[boat] = bank;
    position.suggested = move;
  },
  sail(position, move) {
    ACTIONS.load(position, move);
    for (const [boat, bank] of moves[move].trips ?? []) position.moorings[boat] = bank;
    Object.assign(position, { headings: [], suggested: null });
  },
  cross(position, move) {
    ACTIONS.sail(position, move);
    position.aboard.forEach((crew, boat) =>
      [...crew].forEach((piece) => ACTIONS.land(position, boat, piece)),
    );
    position.state = exits[position.state].get(move);
    // Alike actors may swap places.
    if (!byHand) position.ashore = positionAt(position.state).ashore;
    seatRower(position);
    position.path.push(position.state);
    position.made.push(move);
  },
  reset(position) {
    Object.assign(position, positionAt(data.start));
  },
  // The map is wiped, which leaves the position alone. The action holds what Undo must put back.
  clear() {},
};

function after(position, [name, ...details]) {
  const next = structuredClone(position);
  ACTIONS[name](next, ...details);
  return next;
}

const stepsOf = ({ path, made }) => made.map((move, index) => `${path[index]} ${move}`);

const game = {
  actions: [],
  // "state move" for each move ever made, which the map keeps through Undo and Reset.
  steps: new Set(),
  position: null,

  do(...action) {
    if (action[0] === "clear") {
      action.push([...this.steps]);
      this.steps.clear();
    }
    this.actions.push(action);
    this.replay();
  },
  undo() {
    const [name, wiped] = this.actions.pop();
    if (name === "clear") this.steps = new Set([...wiped, ...this.steps]);
    this.replay();
  },
  // The last move, whatever has been done to the map since.
  takeBack() {
    this.actions.splice(
      this.actions.findLastIndex(([name]) => name === "cross"),
      1,
    );
    this.replay();
  },
  replay() {
    const position = positionAt(data.start);
    for (const [name, ...details] of this.actions) ACTIONS[name](position, ...details);
    for (const step of stepsOf(position)) this.steps.add(step);
    this.position = position;
    inStores((store) => store.setItem(SAVED_AS, JSON.stringify([this.actions, [...this.steps]])));
  },
  restore() {
    const [actions, steps] = JSON.parse(
      inStores((store) => store.getItem(SAVED_AS)).find(Boolean) ?? "[[], []]",
    );
    Object.assign(this, { actions, steps: new Set(steps) });
    this.replay();
  },
  spent() {
    return this.position.made.reduce((total, move) => total + BigInt(moves[move].weight), 0n);
  },
};

// A tab has its own game, and a new tab takes up the latest. A notebook's frame, or a private
// window, may refuse storage. The game then lasts as long as the page.
function inStores(use) {
  try {
    return [sessionStorage, localStorage].map(use);
  } catch {
    return [];
  }
}
