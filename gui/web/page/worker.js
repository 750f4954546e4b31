// The Web Worker: it loads Pyodide and emstep, and gives Python a turn for each message and timer.
import { download, downloadAtOnce } from "./download.js";
import { cssFont, loadFonts } from "./fonts.js";
import { loadRuntime } from "./runtime.js";

const LESSON = "/lesson", LONG_TURN_MS = 300, GRACE_MS = 150;
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
let takeTurn, timer, rulerFont, graceUntil = 0;

// Pyodide asks this for a signal as Python runs. A clock in place of shared memory needs no special headers.
const SIGINT = 2;
let alarmAt = Infinity;
const setAlarm = (seconds) => void (alarmAt = performance.now() + 1000 * (seconds ?? Infinity));
const signals = {
  get 0() { return performance.now() < alarmAt ? 0 : (setAlarm(), SIGINT); },
  set 0(_) {},
};

function measure(text, pixels, face) {
  const font = cssFont(pixels, face);
  if (font !== rulerFont) ruler.font = rulerFont = font;
  return ruler.measureText(text);
}

async function start(launch) {
  const { site, base } = launch;
  let share = 0;
  const counted = async (work, weight) => {
    const result = await work;
    postMessage({ share: (share += weight) });
    return result;
  };
  const bytesOf = async (path) => (await download(new URL(path, base))).arrayBuffer();
  const libraries = [...site.wheels, site.code];
  const [pyodide, , lesson, ...archives] = await Promise.all([
    counted(loadRuntime(site.runtime, base), 0.4),
    counted(loadFonts(site.fonts, self.fonts, base), 0.05),
    counted(bytesOf(site.lesson), 0.05),
    ...libraries.map((path) => counted(bytesOf(path), 0.2 / libraries.length)),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.unpackArchive(lesson, "zip", { extractDir: LESSON });
  const began = performance.now();
  await counted(pyodide.pyimport("numpy"), 0.1);
  const { Application } = await counted(pyodide.pyimport("gui.web.application"), 0.1);
  self.pyodide = pyodide; // The tests read the page's state through these two.
  const seconds = (performance.now() - began) / 1000;
  const unpack = (path) => {
    const pack = downloadAtOnce(new URL(path, base));
    if (pack) pyodide.unpackArchive(pack, "zip", { extractDir });
    return Boolean(pack);
  };
  postMessage({ isOpening: true });
  pyodide.setInterruptBuffer(signals);
  self.application = Application(JSON.stringify({ ...launch, seconds }), LESSON, measure, unpack, setAlarm);
  takeTurn = self.application.turn.copy();
  turn(true);
}

function turn(isAnswer, message = "", data) {
  const began = performance.now(), outcome = takeTurn(message, data);
  // A click on Cancel is several messages, and they must not each wait for a long pass over the data.
  if (!message && performance.now() - began > LONG_TURN_MS) graceUntil = performance.now() + GRACE_MS;
  const [letters, wait] = outcome.toJs();
  outcome.destroy();
  if (letters.length || isAnswer) postMessage({ letters, isAnswer }, letters.flatMap(([, bytes]) => bytes?.buffer ?? []));
  clearTimeout(timer);
  const delay = Math.ceil(Math.max(1000 * wait, graceUntil - performance.now()));
  if (wait !== undefined) timer = setTimeout(() => guarded(() => turn(false)), delay);
}

async function guarded(work) {
  try {
    await work();
  } catch (error) {
    if (!takeTurn) console.error(error);
    postMessage({ failure: String(error.message ?? error).trim().split("\n").pop() });
  }
}

self.onmessage = ({ data: { launch, message, data } }) => guarded(() => {
  if (launch) return start(launch);
  if (message) return turn(true, message, data);
  postMessage({ isAnswer: true }); // The page only asks whether Python is busy.
});
