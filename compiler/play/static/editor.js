// A textarea for each open file, which keeps its own undo history, over the painted lines in view.

import { byId, element, fill } from "./dom.js";
import { tokenizer } from "./tokens.js";

/** The compiler counts code points, and JavaScript UTF-16 units. */
const units = (line, count) => [...line].slice(0, count).join("").length;

export class Editor {
  #areas = new Map();
  #area;
  #lines = [];
  #problems = [];
  #classes;
  #row = 20;
  #leaving = false;

  constructor(onEdit) {
    this.onEdit = onEdit;
    new ResizeObserver(() => this.resize()).observe(byId("editor"));
    document.addEventListener("selectionchange", () => this.#paint());
  }

  /** A whole number of pixels to a row keeps the two layers together down a long file. */
  resize() {
    this.#row = Math.round(parseFloat(getComputedStyle(document.documentElement).fontSize) * 1.35);
    byId("editor").style.setProperty("--row", `${this.#row}px`);
    this.#paint();
  }

  clear() {
    for (const area of this.#areas.values()) area.remove();
    this.#areas.clear();
    this.#problems = [];
  }

  show(file) {
    if (!this.#areas.has(file.name)) this.#areas.set(file.name, this.#newArea(file));
    for (const [name, area] of this.#areas) area.style.visibility = name === file.name ? "" : "hidden";
    this.file = file;
    this.#area = this.#areas.get(file.name);
    if (this.#area.value !== file.text) {
      this.#area.value = file.text;
      this.#area.setSelectionRange(0, 0);
    }
    this.#classes = tokenizer(file.name);
    this.#lines = file.text.split("\n");
    this.#paint();
  }

  mark(problems) {
    this.#problems = problems.filter((problem) => problem.place);
    this.#paint();
  }

  moveTo({ line, column }) {
    const before = this.#lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const at = before + units(this.#lines[line - 1] ?? "", column - 1);
    this.#area.setSelectionRange(at, at);
    this.#area.focus();
    this.#area.scrollTop = (line - 1 - Math.ceil(this.#area.clientHeight / 3 / this.#row)) * this.#row;
    this.#paint();
  }

  #newArea(file) {
    const area = element("textarea", {
      wrap: "off", spellcheck: "false", autocapitalize: "off", autocomplete: "off",
      "aria-label": `Text of ${file.name}`, "aria-describedby": "keys",
      scroll: () => this.#paint(),
      keydown: (event) => this.#press(event),
      input: () => {
        const text = area.value;
        this.#follow(text.split("\n"));
        this.onEdit(this.file, text);
        this.#paint();
      },
    });
    area.readOnly = !file.editable;
    byId("editor").append(area);
    return area;
  }

  /** Until the next compile, the marks below an edit move with their lines. */
  #follow(lines) {
    const edited = lines.findIndex((line, n) => line !== this.#lines[n]) + 1;
    const added = lines.length - this.#lines.length;
    this.#problems = this.#problems.flatMap((problem) => {
      const { file, line } = problem.place;
      if (file !== this.file.name || line < edited) return [problem];
      return line === edited ? [] : [{ ...problem, place: { ...problem.place, line: line + added } }];
    });
    this.#lines = lines;
  }

  #press(event) {
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const { value, selectionStart, selectionEnd, readOnly } = this.#area;
    let text;
    if (event.key === "Tab" && !this.#leaving && selectionStart === selectionEnd) text = "    ";
    if (event.key === "Enter") {
      const start = selectionStart && value.lastIndexOf("\n", selectionStart - 1) + 1;
      text = "\n" + value.slice(start, selectionStart).match(/^[ \t]*(?=\S)|/)[0];
    }
    this.#leaving = event.key === "Escape";
    // Unlike setting the value, this command can be undone.
    if (text && text !== "\n" && plain && !readOnly && document.execCommand("insertText", false, text)) {
      event.preventDefault();
    }
  }

  #caretLine() {
    let left = this.#area.selectionStart;
    return this.#lines.findIndex((line) => (left -= line.length + 1) < 0);
  }

  #paint() {
    if (!this.#area) return;
    const { scrollTop, scrollLeft, clientHeight } = this.#area;
    const first = Math.max(0, Math.floor(scrollTop / this.#row));
    const own = this.#problems.filter(({ place }) => place.file === this.file.name);
    const caret = this.#caretLine(), rows = [], numbers = [];
    this.#lines.slice(first, first + clientHeight / this.#row + 2).forEach((line, n) => {
      const problems = own.filter(({ place }) => place.line === first + n + 1);
      rows.push(element("div", { class: first + n === caret ? "here" : "" }, this.#painted(line, problems)));
      numbers.push(element("div", { class: problems[0]?.severity }, String(first + n + 1)));
    });
    const top = first * this.#row - scrollTop;
    fill(byId("paint"), rows).style.translate = `${-scrollLeft}px ${top}px`;
    fill(byId("gutter"), numbers).style.translate = `0 ${top}px`;
  }

  #painted(text, problems) {
    const line = problems.length ? `${text} ` : text;
    const classes = this.#classes(line), spans = [];
    for (const { place, severity } of problems) {
      const end = units(line, place.column - 1 + Math.max(1, place.length));
      for (let at = units(line, place.column - 1); at < end; at++) classes[at] += ` ${severity}`;
    }
    for (let start = 0, end = 1; end <= line.length; end++) {
      if (classes[end] === classes[start]) continue;
      spans.push(element("span", { class: classes[start] }, line.slice(start, end)));
      start = end;
    }
    const [first] = problems;
    const mild = first?.severity === "warning" ? " mild" : "";
    return [spans, first && element("span", { class: `remark${mild}` }, first.label || first.message)];
  }
}
