// The state-space diagram: panning, zooming, picking a state, and the trail of the game.
const data = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);

const diagram = (() => {
  const svg = $("diagram");
  const apart = new Set(data.apart);
  const [left, top, width, height] = data.bounds;
  const camera = { x: left + width / 2, y: top + height / 2, scale: 1 };
  const pointers = new Map();
  let dragged = 0;
  const self = { onPick() {} };

  const fitting = () => Math.min(svg.clientWidth / width, svg.clientHeight / height, 2);
  const shown = (state) =>
    ($("unsafe").checked || !data.breaches[state]) && ($("unreachable").checked || !apart.has(state));

  function aim() {
    const w = svg.clientWidth / camera.scale, h = svg.clientHeight / camera.scale;
    if (w && h) svg.setAttribute("viewBox", [camera.x - w / 2, camera.y - h / 2, w, h].join(" "));
  }
  function pan(dx, dy) {
    camera.x += dx / camera.scale;
    camera.y += dy / camera.scale;
    aim();
  }
  function zoom(factor, about = camera) {
    const scale = Math.min(30, Math.max(fitting() / 2, camera.scale * factor));
    for (const axis of "xy") camera[axis] = about[axis] + ((camera[axis] - about[axis]) * camera.scale) / scale;
    camera.scale = scale;
    aim();
  }
  const under = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

  function nearest({ x, y }) {
    let best = null, least = 12 / camera.scale;
    data.spots.forEach(([cx, cy, w, h], state) => {
      const gap = Math.max(Math.abs(x - cx) - w / 2, Math.abs(y - cy) - h / 2);
      if (gap < least && shown(state)) [best, least] = [state, gap];
    });
    return best;
  }

  // Bring a state into sight, without showing more blank paper than need be.
  function follow(state) {
    const [x, y] = data.spots[state];
    for (const [axis, at, from, size, pixels] of [["x", x, left, width, svg.clientWidth], ["y", y, top, height, svg.clientHeight]]) {
      const half = pixels / camera.scale / 2;
      if (Math.abs(at - camera[axis]) > half * 0.6)
        camera[axis] = size < 2 * half ? from + size / 2 : Math.min(Math.max(at, from + half), from + size - half);
    }
    aim();
  }

  function add(tag, attributes) {
    const element = document.createElementNS(svg.namespaceURI, tag);
    for (const name in attributes) element.setAttribute(name, attributes[name]);
    $("trail").append(element);
  }
  function ring(state, look, gap) {
    const [x, y, w, h] = data.spots[state];
    add("rect", { class: look, "data-state": state, x: x - w / 2 - gap, y: y - h / 2 - gap, width: w + 2 * gap, height: h + 2 * gap, rx: 4 + gap });
  }

  self.mark = (path, seen) => {
    $("trail").replaceChildren();
    path.slice(1).forEach((to, step) => {
      const from = path[step], line = $(`edge-${from}-${to}`) ?? $(`edge-${to}-${from}`);
      add("path", { d: line?.getAttribute("d") ?? `M${data.spots[from].slice(0, 2)}L${data.spots[to].slice(0, 2)}` });
    });
    new Set(path.slice(0, -1)).forEach((state) => ring(state, "been", 0));
    ring(path.at(-1), "here", 3);
    if (seen !== null) ring(seen, "seen", 4);
    follow(seen ?? path.at(-1));
  };

  svg.onpointerdown = (event) => {
    svg.setPointerCapture(event.pointerId);
    if (!pointers.size) dragged = 0;
    pointers.set(event.pointerId, event);
  };
  svg.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    const from = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    dragged += from(event, last);
    if (other) zoom(from(event, other) / (from(last, other) || 1), under(other));
    else pan(last.clientX - event.clientX, last.clientY - event.clientY);
  };
  svg.onpointerup = svg.onpointercancel = (event) => pointers.delete(event.pointerId);
  svg.onclick = (event) => dragged < 6 && self.onPick(nearest(under(event)));
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), under(event));
  }, { passive: false });

  let cursor = data.start;
  const reading = data.spots.map((_, state) => state).sort((a, b) => data.spots[a][0] - data.spots[b][0] || data.spots[a][1] - data.spots[b][1]);
  function browse(by) {
    const states = reading.filter((state) => shown(state) || state === cursor);
    self.onPick((cursor = states.at((states.indexOf(cursor) + by) % states.length)));
  }
  const keys = {
    ArrowLeft: () => pan(-60, 0), ArrowRight: () => pan(60, 0), ArrowUp: () => pan(0, -60), ArrowDown: () => pan(0, 60),
    "+": () => zoom(1.3), "=": () => zoom(1.3), "-": () => zoom(1 / 1.3), n: () => browse(1), p: () => browse(-1),
  };
  svg.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  $("in").onclick = keys["+"];
  $("out").onclick = keys["-"];
  $("fit").onclick = () => {
    Object.assign(camera, { x: left + width / 2, y: top + height / 2, scale: fitting() });
    aim();
  };
  for (const group of ["unsafe", "unreachable"]) {
    $(group).parentElement.hidden = !svg.querySelector("." + group);
    $(group).onchange = () => svg.classList.toggle("no-" + group, !$(group).checked);
  }
  new ResizeObserver(aim).observe(svg);
  camera.scale = Math.max(fitting(), data.spots[0][2] > 15 && fitting() < 0.85 ? 1.2 : 0); // cards must be legible
  return self;
})();
