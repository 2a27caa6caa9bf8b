// The keyboard. A button names its own key, in `aria-keyshortcuts`; the other keys are here.
const browse = (by) => look(neighbourOnMap(looked ?? game.position.state, by));
const KEYS = {
  c: crossByKey,
  n: () => browse(1),
  p: () => browse(-1),
  escape: () => look(null),
  "+": () => $("in").click(),
  "=": () => $("in").click(),
  "-": () => $("out").click(),
};
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find((one) => one.getAttribute("aria-keyshortcuts") === key);
  if (!button && !KEYS[key]) return;
  event.preventDefault();
  if (button) button.click();
  else KEYS[key]();
}
