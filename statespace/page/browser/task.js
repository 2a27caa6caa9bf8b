// The task has the map's room until there is a map to see. The player can always open or close it by hand.
function makeRoomForMap() {
  const task = $("task").getBoundingClientRect(), chart = $("map").getBoundingClientRect();
  if (task.bottom > chart.top || task.height > chart.height / 2) $("task").open = false;
}
