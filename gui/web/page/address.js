// The address follows the student, and the student follows a link (see student/address.py).
import { on, send } from "./bridge.js";

const PAUSE_MS = 350; // Safari allows a hundred changes in thirty seconds.
const siteTitle = document.title;
export const isEmbedded = window.top !== window;
export let lastAddress = location.hash;
let waiting;

// A frame keeps the address that its course page gave it, by which its work is found again.
on("address", ({ address, scene }) => {
  lastAddress = address;
  document.title = `${scene} – ${siteTitle}`;
  clearTimeout(waiting);
  if (!isEmbedded) waiting = setTimeout(() => history.replaceState(null, "", `#${address}`), PAUSE_MS);
});

addEventListener("hashchange", () => {
  clearTimeout(waiting);
  send("address", { address: location.hash });
});

on("copy link", async ({ address }) => {
  const link = new URL(`#${address}`, location.href).href;
  const policy = document.permissionsPolicy ?? document.featurePolicy;
  const may = navigator.clipboard && policy?.allowsFeature("clipboard-write") !== false;
  const copied = may ? await navigator.clipboard.writeText(link).then(() => true, () => false) : false;
  if (copied) send("copied");
  else prompt("The link to this step:", link);
});
