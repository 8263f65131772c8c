// Choosing a diagram, and showing it with its nodes as links.

import { activate, announce, byId, download, element, fill } from "./dom.js";

const LEGEND = "A double circle accepts. `other` is any pair with no arc of its own from that state.";
const POINTS_TO_A_REM = 12;
let shown = "";

byId("download-svg").onclick = () => shown && download("diagram.svg", shown);

export function offerDiagrams({ rules, lexicons }) {
  const select = byId("subject"), before = select.value;
  const option = (subject, name, text) => element("option", { value: JSON.stringify([subject, name]) }, text);
  const group = (label, options) => options.length > 0 && element("optgroup", { label }, options);
  fill(select,
    option("word", "", "The paths of the word above"),
    group("Rules", rules.map((name) => option("rule", name, `Rule: ${name}`))),
    group("Lexicons", lexicons.map((name) => option("lexicons", name, `Lexicons from ${name}`))));
  select.value = before;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

export function chosenDiagram(item) {
  const [subject, name] = JSON.parse(byId("subject").value);
  return { subject, name: subject === "word" ? item : name };
}

export const legend = ({ subject }) => subject === "rule" && LEGEND;

export function picture({ svg, caption, nodes }) {
  shown = svg;
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  root.setAttribute("aria-label", caption);
  root.style.setProperty("--width", `${parseFloat(root.getAttribute("width")) / POINTS_TO_A_REM}rem`);
  for (const title of root.querySelectorAll("title")) title.remove();
  nodes.forEach(({ kind, title, place }, n) => {
    if (!place) return;
    const node = root.querySelector(`#n${n}`);
    node.setAttribute("role", "link");
    activate(node, () => {
      announce("visit", place);
      if (kind !== "cut") return;
      byId("subject").value = JSON.stringify(["lexicons", title]);
      byId("subject").dispatchEvent(new Event("change"));
    });
  });
  return root;
}
