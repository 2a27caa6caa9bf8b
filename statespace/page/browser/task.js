// When the list of the task is open. The player can always open or close it by hand.
let isTaskBeside = null; // beside the stage, or else above it

// Above the stage it is closed if the story stands in for it, or if the page cannot scroll.
function placeTask() {
  const wasBeside = isTaskBeside;
  isTaskBeside = $("task").offsetLeft > $("play").offsetLeft;
  if (isTaskBeside === wasBeside) return;
  $("task").open = isTaskBeside || !($("story").textContent || isFramed);
  if (game.steps.size) makeRoomForMap();
}

// Beside the stage, a long task has the room until there is a map to see.
function makeRoomForMap() {
  if (isTaskBeside && $("task").offsetHeight > $("map").clientHeight / 2) $("task").open = false;
}
