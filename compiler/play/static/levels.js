// An explanation, as `morphc why --json` has it: the aligned levels, and what stops a word.

import { activate, addTip, announce, element, link, list, note, prose, shortName, trial } from "./dom.js";

const OPEN_READINGS = 2, MOST_FOLLOWING = 40;
const code = (text) => element("code", {}, text);
const isRule = (cause) => /^(rule|rewrite) /.test(cause.title);
const cited = ({ title, place }) => (place ? `${title}  (${shortName(place.file)}:${place.line})` : title);
const noun = (data) => (data.kind === "word" ? "analysis" : "form");

/** One line, for a screen reader. */
export const spoken = (data) =>
  data.readings.map((each) => (data.kind === "word" ? each.analysis : each.word)).join(", ") ||
  `${data.item} has no ${noun(data)}`;

export function explanation(data) {
  if (data.works) return data.readings.map((each, n) => card(each, heading(each, data.kind), n < OPEN_READINGS));
  return [
    element("p", { class: "verdict" }, code(data.item), ` has no ${noun(data)}.`),
    data.misses.map((each) => card(each, ["The nearest lexical form is ", code(each.lexical)], true)),
    data.progress && progress(data.progress, data.item),
    data.neighbours.map((each) =>
      card(each, [each.guessed ? "The guesser has " : "The nearest word is ", heading(each, "word")], false)),
  ];
}

function heading({ word, analysis, weight }, kind) {
  const [given, found] = kind === "word" ? [word, analysis] : [analysis, word];
  return [code(given), " → ", element("b", {}, code(found)), weight > 0 && element("small", {}, ` weight ${weight}`)];
}

function card(reading, title, open) {
  const changes = reading.changes.flatMap(({ pair, causes }) =>
    causes.map((cause) => [code(pair), cause.title, link(cause.place)]));
  return element("details", { class: "card", open: open ? "" : undefined },
    element("summary", {}, title),
    element("div", { class: "scroll" }, aligned(reading)),
    reading.obstacles.map((each) => element("div", { class: "obstacle" },
      element("b", {}, each.title), " ", prose(each.wanted), " ", link(each.place),
      each.source.length > 0 && element("pre", {}, each.source.join("\n")))),
    reading.instead.length > 0 && element("p", {}, "The rules make ", reading.instead.map((form) => [trial(form), " "]), "of it."),
    changes.length > 0 && [element("h3", {}, "Changes"), list(changes)],
    entries(reading.entries));
}

const entries = (stops) => stops.length > 0 && [
  element("h3", {}, "Entries"),
  list(stops.map(({ lexicon, place }) => [element("span", { class: "name" }, lexicon), code(place.text.slice(0, 60)), link(place)])),
];

function aligned(reading) {
  const { levels } = reading;
  const row = (level, n) => element("tr", {},
    element("th", { scope: "row" }, level.name),
    level.cells.map((text, column) => {
      const differs = (other) => n > 0 && other > 0 && other < levels.length && levels[other].cells[column] !== text;
      const changed = differs(n - 1) || differs(n + 1);
      const cell = element("td", { class: !text ? "gap" : [...text].length > 1 ? "tag" : "" }, text || (changed && "0"));
      if (n > 0) explainCell(cell, reading, column, changed, n === levels.length - 1);
      return cell;
    }));
  return element("table", { class: "levels", "aria-label": "Aligned levels" }, levels.map(row));
}

function explainCell(cell, reading, column, changed, reachable) {
  const last = reading.levels[0].cells.length - 1;
  const obstacles = reading.obstacles.filter((each) => each.column !== null && Math.min(Math.max(each.column, 0), last) === column);
  const changes = changed ? reading.changes.filter((each) => each.column === column) : [];
  const causes = changes.flatMap((each) => each.causes.map((cause) => ({ ...cause, pair: each.pair })));
  const [first] = [...obstacles, ...causes];
  if (!first) return;
  cell.classList.add(obstacles.length ? "blocked" : causes.some(isRule) ? "changed" : "usual");
  addTip(cell, [
    ...obstacles.map((each) => `${each.title} ${each.wanted.replaceAll("`", "")}`),
    ...causes.map((cause) => `${cause.pair}  ${cited(cause)}`),
  ].join("\n"));
  activate(cell, () => first.place && announce("visit", first.place));
  if (!reachable) cell.tabIndex = -1;
}

function progress({ read, following, may_end: mayEnd, entries: stops }, item) {
  const rest = item.slice(read.length);
  const next = following.slice(0, MOST_FOLLOWING).map((symbol) => [code(symbol.trim() || "␣"), " "]);
  return element("div", { class: "card" },
    element("h2", {}, read
      ? ["The lexicon gets as far as ", code(read), rest ? [", and cannot go on with ", code(rest)] : ", and cannot end there"]
      : ["No word starts with ", code([...item][0] ?? "")]),
    next.length > 0 && element("p", {}, "What could follow: ", next, following.length > MOST_FOLLOWING && "…"),
    mayEnd && note("A word can end there."),
    entries(stops));
}
