// Starts Python in a Web Worker, and shows the lesson when it is live.
import { on, start } from "./bridge.js";
import { download } from "./download.js";
import { loadFonts } from "./fonts.js";
import "./keys.js";
import "./popups.js";
import { size } from "./screen.js";
import { hideStatus } from "./status.js";
import { studentsLaunch } from "./student.js";

const site = await (await download("site.json", { cache: "no-cache" })).json();
const fonts = loadFonts(site.fonts, document.fonts, location.href);
on("live", async () => {
  await fonts;
  document.querySelector("#poster")?.remove();
  hideStatus();
  document.body.dataset.live = "true";
});
const touched = matchMedia("(pointer: coarse)").matches;
await start(async (restart) => ({ site, base: location.href, ...(await studentsLaunch(restart)), size: size(), touched }));
await fonts;
