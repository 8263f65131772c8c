// Errors and warnings, test results and paradigms.

import { counted, element, link, list, note, prose, trial } from "./dom.js";

const MOST_PASSES = 300;

export const problem = ({ severity, message, label, place, related = [], notes = [] }) =>
  element("div", { class: `problem ${severity}` },
    element("p", {}, element("b", {}, `${severity}: `), prose(message), " ", link(place)),
    label && element("p", {}, prose(label)),
    related.map((each) => element("p", {}, link(each.place), " ", prose(each.label))),
    notes.map((text) => element("p", {}, prose(text))));

export function testResults({ tests }) {
  if (!tests.length) return note("This grammar has no tests. One looks like `test fox+Noun+Pl -> foxes`.");
  const failed = tests.filter((test) => test.failure), passed = tests.filter((test) => !test.failure);
  const row = ({ place }) => [
    element("span", { class: "passed", role: "img", "aria-label": "passed" }, "✓"),
    element("code", {}, place.text), link(place),
  ];
  return [
    failed.length > 0 && element("div", { class: "card" },
      element("h2", { class: "failed" }, `${counted(failed.length, "test")} failed`),
      failed.map((test) => problem(test.failure))),
    element("div", { class: "card" },
      element("h2", { class: "passed" }, `${counted(passed.length, "test")} passed`),
      list(passed.slice(0, MOST_PASSES).map(row)),
      passed.length > MOST_PASSES && note(`and ${passed.length - MOST_PASSES} more`)),
  ];
}

const grid = (title, columns, rows) => element("div", { class: "card scroll" },
  element("h2", {}, title),
  element("table", { class: "forms" },
    element("tr", {}, columns.map((name) => element("th", { scope: "col" }, name))),
    rows.map(([name, cells]) => element("tr", {},
      element("th", { scope: "row" }, name),
      cells.map((forms) => element("td", {}, forms.length ? forms.map(trial) : "–"))))));

export const paradigm = ({ lemma, tables, forms, more }) => [
  tables.map(({ title, columns, rows, cells }) =>
    grid(`${lemma}: ${title}`, ["", ...columns],
      rows.map((name, n) => [name, cells[n]]).filter(([, own]) => own.flat().length))),
  grid(`${lemma}: ${more ? "the first " : ""}${counted(forms.length, "form")}`, ["analysis", "form"],
    forms.map(([analysis, form]) => [element("code", {}, analysis), [[form]]])),
];
