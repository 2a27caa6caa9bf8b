// Panning and zooming the map. Until the player takes over, the camera frames the map by itself.
const LEGIBLE = 0.8, CLOSE = 1.45;

const camera = {
  x: 0, y: 0, scale: 1, // the point in the middle, and the pixels for a unit
  mode: "following", // or "fitting", or "manual"
  wasDragged: false, // the end of a drag is no click
  bounds: null, // of the map: {x: [least, most], y: [least, most]}
  target: null, // the node to keep in sight: {x, y, width, height}

  size() {
    const { width, height } = $("map").getBoundingClientRect();
    return { x: width, y: height };
  },
  fitting() {
    const size = this.size();
    return Math.min(CLOSE, ...["x", "y"].map((axis) => size[axis] / (this.bounds[axis][1] - this.bounds[axis][0])));
  },
  aim(glides = true) {
    const { x, y } = this.size();
    $("world").classList.toggle("glides", glides);
    $("world").style.transform = `translate(${x / 2}px, ${y / 2}px) scale(${this.scale}) translate(${-this.x}px, ${-this.y}px)`;
  },

  // Bring the target into sight, without showing more blank paper than need be.
  follow(glides) {
    const size = this.size();
    if (!size.x || !size.y) return; // a frame may start with no size
    const smallest = this.mode === "fitting" ? 0 : Math.min(LEGIBLE, size.x / (this.target.width + 40));
    if (this.mode !== "manual") this.scale = Math.max(this.fitting(), smallest);
    for (const [axis, extent] of [["x", this.target.width], ["y", this.target.height]]) {
      const [least, most] = this.bounds[axis], half = size[axis] / this.scale / 2;
      const slack = Math.max(0, half - extent / 2 - 50);
      if (this.mode !== "manual") this[axis] = most - least <= 2 * half + 1 ? (least + most) / 2 : clamp(least + half, this.target[axis], most - half);
      else this[axis] = clamp(this.target[axis] - slack, this[axis], this.target[axis] + slack);
    }
    this.aim(glides);
  },
  set(mode) {
    this.mode = mode;
    this.follow();
  },
  pan(dx, dy) {
    Object.assign(this, { x: this.x + dx / this.scale, y: this.y + dy / this.scale, mode: "manual" });
    this.aim(false);
  },
  // The point `about` stays where it is on the screen.
  zoom(factor, about = this.target) {
    const scale = clamp(this.fitting() / 2, this.scale * factor, 6);
    for (const axis of ["x", "y"]) this[axis] = about[axis] + ((this[axis] - about[axis]) * this.scale) / scale;
    Object.assign(this, { scale, mode: "manual" });
    this.aim(about === this.target);
  },
  under({ clientX, clientY }) {
    const { left, top, width, height } = $("map").getBoundingClientRect();
    return { x: this.x + (clientX - left - width / 2) / this.scale, y: this.y + (clientY - top - height / 2) / this.scale };
  },
};

const pointers = new Map();
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
$("map").onpointerdown = (event) => {
  if (!pointers.size) camera.wasDragged = false;
  pointers.set(event.pointerId, event);
};
$("map").onpointerup = $("map").onpointercancel = $("map").onpointerleave = (event) => pointers.delete(event.pointerId);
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
$("map").addEventListener("wheel", (event) => {
  const scrolls = isFramed || document.documentElement.scrollHeight > innerHeight;
  if (scrolls && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  camera.zoom(Math.exp(-clamp(-120, event.deltaY, 120) / 400), camera.under(event));
}, { passive: false });

$("map").onkeydown = (event) => {
  const way = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] }[event.key];
  if (!way) return;
  event.preventDefault();
  camera.pan(...way);
};
$("in").onclick = () => camera.zoom(1.35);
$("out").onclick = () => camera.zoom(1 / 1.35);
$("fit").onclick = () => camera.set("fitting");
