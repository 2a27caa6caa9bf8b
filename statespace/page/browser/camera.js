// Panning and zooming the map. Until the player takes over, the camera frames the map by itself.
const LEGIBLE = 0.8,
  CLOSE = 1.45;

const camera = {
  x: 0,
  y: 0,
  scale: 1, // the point in the middle, and the pixels for a unit
  mode: "following", // or "fitting"; or by hand: "zoomed" about the player, or "roaming" elsewhere
  wasDragged: false, // the end of a drag is no click
  bounds: null, // of the map: {x: [least, most], y: [least, most]}
  target: null, // the player's node

  isFraming() {
    return this.mode === "following" || this.mode === "fitting";
  },
  size() {
    const { width, height } = $("map").getBoundingClientRect();
    return { x: width, y: height };
  },
  fitting() {
    const size = this.size();
    return Math.min(
      CLOSE,
      ...["x", "y"].map((axis) => size[axis] / (this.bounds[axis][1] - this.bounds[axis][0])),
    );
  },
  aim(glides = true) {
    const { x, y } = this.size();
    $("world").classList.toggle("glides", glides);
    $("world").style.transform =
      `translate(${x / 2}px, ${y / 2}px) scale(${this.scale}) translate(${-this.x}px, ${-this.y}px)`;
  },

  // Frames the player's card, without showing more blank paper than need be.
  follow(glides) {
    const size = this.size();
    if (!size.x || !size.y) return; // a frame may start with no size
    if (this.isFraming()) {
      const smallest =
        this.mode === "fitting" ? 0 : Math.min(LEGIBLE, size.x / (map.card.width + 40));
      this.scale = Math.max(this.fitting(), smallest);
      for (const axis of ["x", "y"]) {
        const [least, most] = this.bounds[axis],
          half = size[axis] / this.scale / 2;
        this[axis] =
          most - least <= 2 * half + 1
            ? (least + most) / 2
            : clamp(least + half, this.target[axis], most - half);
      }
    }
    this.aim(glides);
  },
  // Pans no further than it takes to bring a card into sight.
  reveal(node) {
    for (const [axis, extent] of [
      ["x", map.card.width],
      ["y", map.card.height],
    ]) {
      const slack = Math.max(0, (this.size()[axis] / 2 - 24) / this.scale - extent / 2);
      this[axis] = clamp(node[axis] - slack, this[axis], node[axis] + slack);
    }
    this.aim();
  },
  // The view goes with the player's card. It holds still while another is clicked.
  track(node) {
    const before = this.target;
    this.target = node;
    if (this.isFraming() && node !== before) this.follow(Boolean(before));
    else if (node.x !== before.x || node.y !== before.y) this.reveal(node);
  },
  set(mode) {
    this.mode = mode;
    this.follow();
  },
  pan(dx, dy) {
    Object.assign(this, {
      x: this.x + dx / this.scale,
      y: this.y + dy / this.scale,
      mode: "roaming",
    });
    this.aim(false);
  },
  // The point `about` stays where it is on the screen.
  zoom(factor, about, glides = false) {
    const scale = clamp(this.fitting() / 2, this.scale * factor, 6);
    for (const axis of ["x", "y"])
      this[axis] = about[axis] + ((this[axis] - about[axis]) * this.scale) / scale;
    Object.assign(this, { scale, mode: about === this.target ? "zoomed" : "roaming" });
    this.aim(glides);
  },
  under({ clientX, clientY }) {
    const { left, top, width, height } = $("map").getBoundingClientRect();
    return {
      x: this.x + (clientX - left - width / 2) / this.scale,
      y: this.y + (clientY - top - height / 2) / this.scale,
    };
  },
};

const pointers = new Map();
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
$("map").onpointerdown = (event) => {
  if (!pointers.size) camera.wasDragged = false;
  pointers.set(event.pointerId, event);
};
$("map").onpointerup =
  $("map").onpointercancel =
  $("map").onpointerleave =
    (event) => pointers.delete(event.pointerId);
$("map").onpointermove = (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || (!camera.wasDragged && apart(event, last) < 5)) return;
  camera.wasDragged = true;
  $("map").setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  const other = [...pointers.values()].find((pointer) => pointer !== event);
  if (other) camera.zoom(apart(event, other) / (apart(last, other) || 1), camera.under(other));
  else camera.pan(last.clientX - event.clientX, last.clientY - event.clientY);
};

// Where there is a page to scroll, the wheel does that, and zooms only with Ctrl or in a pinch.
$("map").addEventListener(
  "wheel",
  (event) => {
    const scrolls = isFramed || document.documentElement.scrollHeight > innerHeight;
    if (scrolls && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    camera.zoom(Math.exp(-clamp(-120, event.deltaY, 120) / 400), camera.under(event));
  },
  { passive: false },
);

$("map").onkeydown = (event) => {
  const way = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] }[
    event.key
  ];
  if (!way) return;
  event.preventDefault();
  camera.pan(...way);
};
// The buttons zoom about the player until the view is moved, and then about its middle.
const zoomBy = (factor) =>
  camera.zoom(
    factor,
    camera.mode === "roaming" ? { x: camera.x, y: camera.y } : camera.target,
    true,
  );
$("in").onclick = () => zoomBy(1.35);
$("out").onclick = () => zoomBy(1 / 1.35);
$("fit").onclick = () => camera.set("fitting");
