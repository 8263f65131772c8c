// Building the page. Text only ever goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  return fill(made, children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

/** A message of the compiler, with what stands between backquotes as code. */
export const prose = (text) =>
  text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? element("code", {}, part) : part));

export const note = (text) => element("p", { class: "note" }, prose(text));
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

let fileNames = [];
export const setFileNames = (names) => (fileNames = names);
const ending = (file, parts) => file.split("/").slice(-parts).join("/");
export const baseName = (file) => ending(file, 1);

/** With its folder, if the grammar has another file of that name. */
export const shortName = (file) =>
  ending(file, fileNames.some((other) => other !== file && baseName(other) === baseName(file)) ? 2 : 1);

/** Asks the page to do something: `visit` a place, or `try` an item. */
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export function link(place) {
  const click = (event) => {
    event.preventDefault();
    announce("visit", place);
  };
  return place && element("a", { href: "", title: place.file, click }, `${shortName(place.file)}:${place.line}`);
}

export const trial = (item) => element("button", { click: () => announce("try", item) }, item);

export const list = (rows) =>
  element("table", { class: "list" }, rows.map((row) => element("tr", {}, row.map((cell) => element("td", {}, cell)))));

/** Makes something that is no button work as one, by mouse and by keyboard. */
export function activate(target, action) {
  target.setAttribute("tabindex", 0);
  target.addEventListener("click", action);
  target.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    action();
  });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

export const hideTip = () => (byId("tip").hidden = true);

export function addTip(target, text) {
  const show = () => {
    const tip = Object.assign(byId("tip"), { textContent: text, hidden: false });
    const box = target.getBoundingClientRect();
    tip.style.left = "0";
    tip.style.left = `${Math.max(4, Math.min(box.left, innerWidth - tip.offsetWidth - 8))}px`;
    tip.style.top = `${box.bottom + 6}px`;
  };
  target.setAttribute("aria-description", text);
  for (const name of ["mouseenter", "focus"]) target.addEventListener(name, show);
  for (const name of ["mouseleave", "blur"]) target.addEventListener(name, hideTip);
}
