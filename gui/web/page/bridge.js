// Messages to and from Python (see bridge.py). One goes at a time, so input never piles up behind slow work.
import { hideStatus, showStatus } from "./status.js";

const SLOW_MS = 700, STUCK_MS = 2500, STUCK_OPENING_MS = 10_000, WATCH_MS = 250;
const handlers = {}, queue = [];
let worker, isLive = false, sentAt = null, doing = "", isSlow = false;
let gather, isLoaded = false, restart = null, lastInput = null;
const isInput = (kind, { event }) => (kind === "pointer" ? event === "press" : ["key", "file", "text", "drawer", "field", "menu", "address", "activate"].includes(kind));

// `handler` takes the message's fields, and its bytes if it has any.
export function on(kind, handler) {
  (handlers[kind] ??= []).push(handler);
}

// `data` is a Uint8Array. `merge` gives the fields that stand for the last waiting message and this, if it can.
// `divert` is asked when its turn comes, and says whether it has dealt with the message itself.
export function send(kind, fields = {}, { data, merge, divert } = {}) {
  const last = queue.at(-1), merged = last?.kind === kind && merge?.(last.fields);
  if (merged) last.fields = merged;
  else queue.push({ kind, fields, data, divert });
  sendNext();
}

// Resolves when Python has dealt with all that was sent before.
export const answered = () => new Promise((resolve) => send("", {}, { divert: () => (resolve(), true) }));

function sendNext() {
  while (isLive && sentAt === null && queue.length) {
    const { kind, fields, data, divert } = queue.shift();
    if (divert?.()) continue;
    if (isInput(kind, fields)) lastInput = { kind, fields };
    post({ message: JSON.stringify([kind, fields]), data });
  }
}

function post(message) {
  sentAt = performance.now();
  worker.postMessage(message);
}

function hear({ data: { letters = [], isAnswer, isOpening, loading, share, failure } }) {
  if (failure) return fail(failure);
  if (isOpening) [isLoaded, sentAt] = [true, performance.now()];
  if (loading !== undefined) doing = loading;
  if (share) showStatus(restart ? "Starting again…" : "Starting the live lesson…", { share });
  for (const [text, data] of letters) {
    const [kind, fields] = JSON.parse(text);
    for (const handler of handlers[kind] ?? []) {
      try { handler(fields, data); } catch (error) { reportError(error); }
    }
  }
  if (!isAnswer) return;
  if (isSlow) hideStatus();
  [isLive, sentAt, isSlow] = [true, null, false];
  sendNext();
}

// Python that ends after it has loaded, as on a damaged workbook, is started again.
function fail(cause) {
  if (isLoaded && (lastInput || !restart?.is_wary)) return startAgain(false);
  [isLive, isLoaded] = [false, false];
  worker.terminate();
  showStatus(`The live lesson cannot run: ${cause}.`, { button: "Try again" });
}

// The watchdog (see watchdog.py) cannot break into one long call to a library. For that, there is Stop.
function watch() {
  if (!isLoaded) return;
  if (sentAt === null) return post({});
  const waited = performance.now() - sentAt;
  if (waited < (isLive ? SLOW_MS : STUCK_OPENING_MS)) return;
  isSlow = true;
  showStatus(doing || "Working…", { share: null, button: waited > STUCK_MS && "Stop", act: () => startAgain(true) });
}

// In this page, and not by a reload, which would lose the work where the browser does not store it.
function startAgain(was_stopped) {
  worker.terminate();
  restart = { was_stopped, file: lastInput?.kind === "file" ? lastInput.fields.name : "", is_wary: !lastInput };
  [isLive, isLoaded, isSlow, sentAt, doing, lastInput] = [false, false, false, null, "", null];
  queue.splice(0, Infinity, ...queue.filter(({ kind }) => !kind));
  delete document.body.dataset.live;
  showStatus("Starting again…", { share: null });
  startWorker();
}

async function startWorker() {
  const launch = { ...(await gather(restart)), restart };
  // A worker from a blob is bound by this page's Content-Security-Policy. One from a file would not be.
  const source = `import ${JSON.stringify(new URL("worker.js", import.meta.url))};`;
  worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  worker.onmessage = hear;
  worker.onerror = (event) => fail(event.message ?? "worker.js could not be downloaded");
  worker.postMessage({ launch });
}

// `launch` gives what Python starts from, each time that it does.
export function start(launch) {
  gather = launch;
  setInterval(watch, WATCH_MS);
  return startWorker();
}
