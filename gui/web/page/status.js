// The one line that the page says by itself: while it loads, while Python is busy, or if it cannot go on.
const status = document.querySelector("#status");
const [words, progress, reload] = status.children;

// `share` is from 0 to 1, or null if it is not known. Without it there is no bar.
export function showStatus(text, { share, button, act = () => location.reload() } = {}) {
  if (words.textContent !== text) words.textContent = text;
  status.hidden = false;
  progress.hidden = share === undefined;
  if (share) progress.value = share;
  else progress.removeAttribute("value");
  reload.onclick = act;
  reload.hidden = !button;
  reload.textContent = button || "";
}

export function hideStatus() {
  status.hidden = true;
}
