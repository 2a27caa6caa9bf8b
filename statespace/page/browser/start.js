// The first drawing, and another whenever there is more or less room.
const looks = {
  framed: isFramed,
  problem: !river,
  night: river?.bridge,
  listed: !byHand,
  fleet: byHand && river.simultaneous && river.boats.length > 1 && river.banks.length > 2,
};
for (const look in looks) document.documentElement.classList.toggle(look, Boolean(looks[look]));
// Those crossings name no one in particular.
$("record").hidden = $("copy").hidden = Boolean(river) && !byHand;
$("unsafe").parentElement.hidden = !data.breaches.length;
$("side").append(river?.cards.side ?? "");
game.restore();
if (game.steps.size) makeRoomForMap();
if (river) resizeRiver();
show();
onkeydown = pressKey;
earlyKeys.forEach(pressKey);

new ResizeObserver(() =>
  keepingFocus(() => {
    if (river) resizeRiver();
    showStage();
  }),
).observe($("stage"), { box: "border-box" });
new ResizeObserver(() => camera.follow(false)).observe($("map"));
