// What Python has decided, looked up. No rule of any puzzle is known to this script.
const goals = new Set(data.goals),
  unreachable = new Set(data.unreachable);
const breachesOf = (state) => data.unsafe[state].map((index) => data.breaches[index]);
const isUnsafe = (state) => data.unsafe[state].length > 0;
const isOver = (state) => isUnsafe(state) || goals.has(state);
// [bank][actor].
const headsIn = (state) => river.heads.map((bank) => bank.map((actor) => actor[state]));
const mooringsIn = (state) => river.moorings.map((boat) => boat[state]);

// For each state, a Map from its moves to the states that they lead to, or the sentences that
// refuse them.
const latest = moves.map(() => 0);
const exits = data.exits.moves.map(
  (row, state) =>
    new Map(
      row.map((move, index) => {
        const outcome = (latest[move] += data.exits.changes[state][index]);
        return [move, outcome < 0 ? data.refusals[-1 - outcome] : outcome];
      }),
    ),
);
const waysOn = (state) => [...exits[state]].filter(([, outcome]) => typeof outcome === "number");
const isStuck = (state) => !isOver(state) && !waysOn(state).length;
// Stuck, since the time is up.
const isLate = (state) => Boolean(river?.limit?.late.includes(state));

// A load is a head-count for each actor, and a trip is [boat, destination, load].
const fits = (boat, load) => load.join() in river.boats[boat].loads;

// The move that these trips make, or the sentence that refuses them.
function judge(state, trips) {
  for (const [boat, , load] of trips) {
    const refusal = river.boats[boat].loads[load.join()];
    if (refusal !== null) return data.refusals[refusal];
  }
  const [move, outcome] = [...exits[state]].find(
    ([move]) => String(moves[move].trips) === String(trips),
  );
  return typeof outcome === "number" ? move : outcome;
}
