// What a student's page has around the pictures (see student/).
import { on } from "./bridge.js";
import { lastAddress } from "./address.js";
import "./drawer.js";
import "./files.js";
import "./onscreen-keyboard.js";
import "./spoken.js";
import { latest, stored } from "./storage.js";

// The style sheet shows it only on a phone that is held upright.
on("live", () => {
  document.querySelector("#upright")?.remove(); // Python may have started again.
  const hint = Object.assign(document.createElement("button"), { id: "upright", onclick: () => hint.remove() });
  hint.textContent = "Turn your phone sideways for a larger picture.";
  document.body.append(hint);
  hint.onanimationend = hint.onclick;
});

export async function studentsLaunch(restart) {
  if (!restart) Object.assign(latest, await stored());
  return { address: restart?.is_wary ? "" : lastAddress, ...latest };
}
