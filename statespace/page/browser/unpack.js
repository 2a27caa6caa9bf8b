// The one script that is not packed. It unpacks the data, and runs the other scripts, which came
// with it.
let data;
const earlyKeys = []; // keys that are pressed meanwhile wait here
onkeydown = (event) => earlyKeys.push(event);

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  data = await new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).json();
  document.body.append(
    Object.assign(document.createElement("script"), { type: "module", text: data.script }),
  );
}
unpack(document.getElementById("data").textContent);
