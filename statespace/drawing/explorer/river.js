// The river scene: the banks, the boats and who is aboard. All text goes in as text nodes.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// `boarding` has each boat's load and the chosen boat; `act` is null when one is only looking.
function drawRiver(state, boarding, act) {
  if (!data.river) return $("river").replaceChildren(element("p", {}, data.labels[state]));
  const { banks, actors, boats, heads, moorings } = data.river;

  function crowd(counts, place, click) {
    const tokens = counts.flatMap((count, actor) => {
      const { label, symbol, colour, time } = actors[actor];
      const many = actors[actor].count > 6;
      return Array.from({ length: many ? Math.min(count, 1) : count }, () => {
        const face = element("b", {}, many ? `${count} ${symbol}` : symbol);
        face.style.background = colour;
        const words = [label.toLowerCase() === symbol.toLowerCase() || place.boat ? "" : label, time ?? ""];
        const token = element("button", { className: "actor", title: label, disabled: !act, onclick: () => click(actor) }, face, words.join(" ").trim());
        token.ariaLabel = `${label}, ${place.boat ? "in the" : "at"} ${place.name}`;
        token.dataset.focus = `actor-${actor}`;
        return token;
      });
    });
    return element("div", { className: "crowd" }, ...tokens);
  }

  const before = boats.map((_, boat) => $(`boat-${boat}`)?.getBoundingClientRect().left);
  const waters = banks.slice(1).map(() => element("div", { className: "water" }));
  waters.forEach((water) => (water.style.gridTemplateRows = `repeat(${boats.length}, 1fr)`));
  boats.forEach(({ name }, boat) => {
    const bank = moorings[state][boat];
    const hull = element("button", { className: "hull", disabled: !act, tabIndex: boats[1] ? 0 : -1, onclick: () => act.choose(boat) }, name);
    hull.dataset.focus = `hull-${boat}`;
    if (boats[1]) hull.ariaPressed = boat === boarding.chosen;
    const aboard = crowd(boarding.loads[boat], { name, boat: true }, (actor) => act.land(boat, actor));
    const vessel = element("div", { className: "boat", id: `boat-${boat}` }, aboard, hull);
    Object.assign(vessel.style, { gridRow: boat + 1, justifySelf: waters[bank] ? "start" : "end" });
    (waters[bank] ?? waters.at(-1)).append(vessel);
  });

  const shores = banks.map((name, bank) => {
    const afloat = (actor) => boarding.loads.reduce((sum, load, boat) => sum + (moorings[state][boat] === bank) * load[actor], 0);
    const ashore = crowd(heads[state][bank].map((count, actor) => count - afloat(actor)), { name }, (actor) => act.board(bank, actor));
    const broken = data.breaches[state]?.[bank] != null;
    return element("div", { className: broken ? "bank broken" : "bank" }, ashore, element("span", {}, name));
  });
  $("river").replaceChildren(...shores.flatMap((shore, bank) => [shore, waters[bank] ?? []]).flat());

  if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
    before.forEach((left, boat) => {
      const way = left - $(`boat-${boat}`).getBoundingClientRect().left;
      if (way) $(`boat-${boat}`).animate({ translate: [`${way}px`, "0"] }, { duration: 300, easing: "ease-out" });
    });
}
