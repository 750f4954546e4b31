// The edit drawer: Python's rows (see student/drawer.py) as fields. Users' text is only ever set as text.
import { on, send } from "./bridge.js";
import { screen } from "./screen.js";

const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
export const drawer = make("aside", { id: "drawer", hidden: true, ariaLabel: "Edit drawer" });
screen.after(drawer);

let shown = new Map(), shownFor = "";
let told = 0; // Rows that Python made before it heard of the latest key must not overwrite that key.
let errors = 0;
on("live", () => (told = 0));
const MOST_PASTED = 200_000; // characters. The browser would take seconds to lay out more.

function tell(event, key, text = "", pasted = 0) {
  const fields = { event, key, text, pasted, count: ++told };
  const continues = (last) => event === "type" && last.event === event && last.key === key && !last.pasted;
  send("drawer", fields, { merge: (last) => continues(last) && fields });
}

function typable(tag, { key, label }) {
  const control = make(tag, { ariaLabel: label, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const error = make("p", { className: "error", id: `error-${++errors}`, role: "alert", hidden: true });
  let pasted = 0;
  control.setAttribute("autocorrect", "off");
  control.setAttribute("aria-describedby", error.id);
  control.onpaste = (event) => {
    pasted = event.clipboardData.getData("text").length;
    if (pasted <= MOST_PASTED) return;
    event.preventDefault();
    pasted = 0;
    send("unread", { name: label, cause: "that is too long to paste in a box: open it as a file" });
  };
  control.oninput = () => (tell("type", key, control.value, pasted), (pasted = 0));
  control.onblur = () => tell("finish", key);
  const show = ({ text, hint, error: cause, line }, isCurrent) => {
    if (isCurrent && text !== null && text !== control.value) control.value = text;
    control.placeholder = hint;
    control.ariaInvalid = Boolean(cause);
    error.hidden = !cause;
    const words = line ? `Line ${line}: ${cause}` : cause ?? "";
    if (error.textContent !== words) {
      error.textContent = words;
      if (cause && control === document.activeElement) error.scrollIntoView({ block: "nearest" });
    }
  };
  return { control, error, show };
}

// Each gives its element, and the function that brings it up to date.
const KINDS = {
  heading() {
    const heading = make("h2");
    return [heading, ({ label }) => (heading.textContent = label)];
  },
  command({ key, label }) {
    return [make("button", { textContent: label, onclick: () => tell("press", key) }), () => {}];
  },
  choice({ key, label }) {
    const select = make("select", { ariaLabel: label, onchange: () => tell("press", key, select.value) });
    let listed = "";
    return [make("label", { className: "row" }, make("span", {}, label), select), ({ options, chosen }, isCurrent) => {
      if (listed !== (listed = JSON.stringify(options))) select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
      if (isCurrent) select.value = chosen;
    }];
  },
  entry(row) {
    const { control, error, show } = typable("input", row), hasLock = row.fixed !== null;
    control.enterKeyHint = "done";
    control.onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && tell("finish", row.key));
    const lock = make("button", { ariaLabel: `Fix ${row.label.toLowerCase()}`, onclick: () => tell("press", row.key) }, "Fix");
    const name = make("span", {}, hasLock ? row.label.split(" ").at(-1) : row.label);
    const line = make("div", { className: hasLock ? "row parameter" : "row" }, name, control, ...(hasLock ? [lock] : []));
    return [make("div", {}, line, error), (now, isCurrent) => (show(now, isCurrent), (lock.ariaPressed = now.fixed))];
  },
  // A textarea cannot colour a line, so an unseen copy of its text lies under it, with that line marked.
  lines(row) {
    const { control, error, show } = typable("textarea", row), under = make("div", { className: "under", ariaHidden: true });
    const follow = () => (under.style.transform = `translateY(${-control.scrollTop}px)`);
    control.onscroll = follow;
    control.wrap = row.wraps ? "soft" : "off";
    const box = make("div", { className: row.wraps ? "lines wraps" : "lines" }, under, control);
    return [make("div", {}, box, error), (now, isCurrent) => {
      Object.assign(control, { rows: now.lines, readOnly: now.locked });
      show(now, isCurrent);
      const lines = now.line ? control.value.split("\n", now.line) : [], faulty = lines.pop();
      under.replaceChildren(lines.map((line) => `${line}\n`).join(""), ...(now.line ? [make("mark", {}, faulty || " ")] : []));
      follow();
    }];
  },
};

on("drawer", ({ tab, rows, count }) => {
  const old = tab === shownFor ? shown : new Map();
  if (tab !== shownFor) drawer.replaceChildren();
  [shown, shownFor] = [new Map(rows.map((row) => [row.key, old.get(row.key) ?? KINDS[row.kind](row)])), tab];
  for (const [key, [element]] of old) if (!shown.has(key)) element.remove();
  rows.forEach((row, index) => {
    const [element, update] = shown.get(row.key);
    if (drawer.children[index] !== element) drawer.insertBefore(element, drawer.children[index] ?? null);
    update(row, count === told);
  });
});

// Where Python has left it no room, as on a phone held upright, it lies over the foot of the page.
on("layout", ({ drawer: rect, panes }) => {
  drawer.hidden = !rect || panes.some(([name]) => name === "Overlay");
  if (!rect) return;
  const scale = screen.getBoundingClientRect().width / screen.offsetWidth, isSheet = !rect[2];
  drawer.classList.toggle("sheet", isSheet);
  ["left", "top", "width", "height"].forEach((side, n) => (drawer.style[side] = isSheet ? "" : `${rect[n] * scale}px`));
});
