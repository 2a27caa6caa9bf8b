// Names are never cut short. They stand under the pictures, or else in a key below the scene.
const NO_CAPTION = { width: 0, height: 0 };

// The room for any one of the names, wrapped at this width. A word is not broken.
function captionSize(most) {
  const names = pieces.flatMap(({ actor, isGroup }) => [river.actors[actor].singular, ...(isGroup ? [river.actors[actor].label] : [])]);
  const sample = html("div", { class: "sample", style: `width:${most}px` }, names.map((name) => html("span", { class: "name" }, name)));
  $("stage").append(sample);
  const boxes = [...sample.children].map((name) => name.getBoundingClientRect());
  sample.remove();
  return { width: Math.max(0, ...boxes.map(({ width }) => width)) + 2, height: Math.max(0, ...boxes.map(({ height }) => height)) };
}

// The caption that leaves the pictures largest; none if the names are long, and would make them much smaller.
function bestCaption(width, height) {
  const sizeWith = (caption) => landscape(width, height, caption).size;
  const best = [60, 90, 140].map(captionSize).reduce((one, other) => (sizeWith(other) > sizeWith(one) ? other : one));
  return best.width < FINGER || sizeWith(best) >= Math.min(FINGER - 10, sizeWith(NO_CAPTION) * 0.6) ? best : null;
}

const castKey = () => html("ul", { id: "cast" }, river.actors.flatMap(({ singular, number, time, count }, actor) => (
  count ? html("li", {}, likeness(actor), html("b", {}, `${number ?? time}`), html("bdi", {}, singular)) : [])));

const likeness = (actor) => svg("svg", { viewBox: "-61 -100 122 100" }, portrait(actor, 0, 0, 100));
