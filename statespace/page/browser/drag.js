// Dragging, with a mouse or a finger: a piece into a boat or out of it, and a boat to another bank.
const NUDGE = 8; // pixels; any less is a click
let drag = null; // {from, place, carried, hasMoved}

// A boat takes its passengers along.
function carriedWith(element, { piece, boat }) {
  if (piece !== undefined) return [element];
  return [...stage.elements.values()].filter((one) => stage.places.get(one).boat === boat);
}

// The bank that is nearest to a pointer, any boat that it is on, and whether it is over that bank's
// ground.
function under({ clientX, clientY }) {
  const { left, top } = $("land").getBoundingClientRect(),
    { land } = stage,
    x = clientX - left,
    y = clientY - top;
  const bank =
    river.order[clamp(0, Math.floor((x / land.width) * land.banks.length), land.banks.length - 1)];
  const isUnder = (boat) => {
    const berth = land.afloat(boat, game.position.moorings[boat]);
    return (
      Math.abs(x - berth.x) < (lengthOf(river.boats[boat]) * berth.size) / 2 &&
      Math.abs(y - berth.y + berth.size * 0.35) < berth.size * 0.75
    );
  };
  return {
    bank,
    boat: range(river.boats.length).find(isUnder),
    isAshore: y < land.shore && x > land.banks[bank].left && x < land.banks[bank].right,
  };
}

function drop(place, { bank, boat, isAshore }) {
  if (place.boat === undefined) return (!isAshore || bank !== place.bank) && embark(place, boat);
  if (bank !== game.position.moorings[place.boat]) return steerTo(place.boat, bank);
  if (place.piece !== undefined && boat !== place.boat) disembark(place);
}

// The boat goes there, unless another that is loaded has yet to be told where to go.
function steerTo(boat, bank) {
  const { aboard, moorings } = game.position;
  if (!aboard[boat].length) return refuse(say("nobody"));
  if (!river.neighbours[moorings[boat]].includes(bank))
    return refuse(say("no_route", { bank: river.towards[bank] }));
  const trips = plannedTrips(after(game.position, ["steer", boat, bank]));
  if (trips) send(trips, true);
  else act("steer", boat, bank);
}

$("stage").onpointerdown = (event) => {
  const element = event.target.closest("button"),
    place = stage.places.get(element);
  if (!event.isPrimary) return;
  drag =
    place && !event.button && isInPlay() && isThere(place)
      ? { from: event, place, carried: carriedWith(element, place), hasMoved: false }
      : null;
};

addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.from.pointerId || !drag.carried.length) return;
  const dx = event.pageX - drag.from.pageX,
    dy = event.pageY - drag.from.pageY;
  if (!(drag.hasMoved ||= Math.hypot(dx, dy) > NUDGE)) return;
  for (const element of drag.carried) {
    element.classList.add("carried");
    element.style.transform = `translate(${dx}px, ${dy}px)`;
  }
});

function letGo(event) {
  if (event.pointerId !== drag?.from.pointerId || !drag.carried.length) return;
  for (const element of drag.carried.splice(0)) {
    element.classList.remove("carried");
    element.style.transform = "";
  }
  if (drag.hasMoved && event.type === "pointerup" && isInPlay() && isThere(drag.place))
    drop(drag.place, under(event));
}
addEventListener("pointerup", letGo);
addEventListener("pointercancel", letGo);

// The end of a drag is no click. A click by the keys has no `detail`.
$("stage").addEventListener(
  "click",
  (event) => event.detail && drag?.hasMoved && event.stopImmediatePropagation(),
  true,
);
