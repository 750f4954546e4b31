// Work and settings in localStorage (see student/storage.py), apart for each site and each tab.
import { on, send } from "./bridge.js";
import { isEmbedded } from "./address.js";

const WAIT_MS = 1000; // for the page that this one reloads to let go of its lock
const site = `emstep ${new URL(".", location.href).pathname}`;
// A course page may embed several scenes of one lesson.
const prefix = `${site}${isEmbedded ? location.hash : ""} work `, SETTINGS = `${site} settings`;
let own, kept = "", isFailing = false;
export const latest = {}; // The work and the settings, even if the browser stores neither.

// Even naming a storage throws where it is forbidden.
function attempt(work, otherwise = null) {
  try { return work() ?? otherwise; } catch { return otherwise; }
}

// Says whether no living page has it. It is held until this page goes. Plain http has no locks.
function claim(key, options) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(true);
    const hold = (lock) => (resolve(Boolean(lock)), lock && new Promise(() => {}));
    navigator.locks.request(key, options, hold).catch(({ name }) => resolve(name === "SecurityError"));
  });
}

// A tab that is reloaded gets its own work back. One that has none gets what closed tabs have left.
export async function stored() {
  own = attempt(() => sessionStorage.getItem(prefix));
  if (!own || !await claim(own, { signal: AbortSignal.timeout(WAIT_MS) })) {
    await claim(own = `${prefix}${Date.now()} ${Math.random()}`, {});
    attempt(() => sessionStorage.setItem(prefix, own));
  }
  const all = attempt(() => Object.keys(localStorage), []).sort(), keys = all.includes(own) ? [own] : [];
  for (const key of keys.length ? [] : all) {
    if (key.startsWith(prefix) && await claim(key, { ifAvailable: true })) keys.push(key);
  }
  const work = keys.map((key) => [key, attempt(() => localStorage.getItem(key))]).filter(([, text]) => text);
  const settings = attempt(() => Object.entries(JSON.parse(localStorage.getItem(SETTINGS))), []);
  return { work: Object.fromEntries(work), settings: Object.fromEntries(settings.map(([name, value]) => [name, String(value)])) };
}

// What was adopted makes room first, and is put back if the new backup does not fit.
function keep(text, spent) {
  const adopted = [];
  try {
    for (const key of spent.filter((key) => key !== own)) {
      adopted.push([key, localStorage.getItem(key)]);
      localStorage.removeItem(key);
    }
    if (text) localStorage.setItem(own, text);
    else localStorage.removeItem(own);
    [kept, isFailing] = [text, false];
  } catch ({ name }) {
    for (const [key, old] of adopted) if (old) attempt(() => localStorage.setItem(key, old));
    if (text && !isFailing) send("unkept", { is_full: name === "QuotaExceededError" });
    isFailing = Boolean(text);
  }
}

on("keep", ({ text, spent }) => keep(text, spent));
on("keep", ({ text }) => (latest.work = text ? { [own]: text } : {}));
on("settings", ({ values }) => (latest.settings = values));
on("settings", ({ values }) => attempt(() => localStorage.setItem(SETTINGS, JSON.stringify(values))));
// Without locks, a new tab cannot tell that this one is alive, and takes its work.
addEventListener("storage", ({ key, newValue }) => key === own && newValue === null && keep(kept, []));
