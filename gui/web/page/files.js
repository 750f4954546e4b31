// Files that are chosen, dropped or pasted go to Python, and no further (see student/files.py).
import { on, send } from "./bridge.js";

const MOST_BYTES = 20e6, TOO_LARGE = `a browser opens ${MOST_BYTES / 1e6} MB at most: use the desktop program`;
const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
document.body.append(chooser);

async function open(file, chosen) {
  const { name } = file;
  if (file.size > MOST_BYTES) return send("unread", { name, cause: TOO_LARGE });
  try {
    send("file", { name, chosen }, { data: new Uint8Array(await file.arrayBuffer()) });
  } catch {
    send("unread", { name, cause: "it cannot be read: a browser opens one file, and no folder" });
  }
}

on("choose file", () => {
  chooser.value = "";
  chooser.click();
});
chooser.onchange = () => chooser.files[0] && open(chooser.files[0], true);

// A field takes text by itself.
function take(event, { files }, text) {
  if (!files.length && (!text || event.target.matches?.("input, textarea"))) return;
  event.preventDefault();
  if (files.length) open(files[0], false);
  else if (text.length > MOST_BYTES) send("unread", { name: "Pasted text", cause: TOO_LARGE });
  else send("text", { text: text.toWellFormed?.() ?? text });
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer, event.dataTransfer.getData("text")));
addEventListener("paste", (event) => take(event, event.clipboardData, event.clipboardData.getData("text")));

on("save", ({ name }, bytes) => {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
