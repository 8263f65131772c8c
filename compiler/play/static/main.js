// Ties the page together. An edit leads to a check, then to the open panel, then to the tests.

import { newest, post } from "./api.js";
import { setUpAppearance } from "./appearance.js";
import { chosenDiagram, legend, offerDiagrams, picture } from "./diagrams.js";
import { byId, counted, debounced, element, fill, hideTip, note, prose, setFileNames, trial } from "./dom.js";
import { Files } from "./files.js";
import { explanation, spoken } from "./levels.js";
import { paradigm, problem, testResults } from "./reports.js";
import { SourcePane } from "./source.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const checkSoon = debounced(check, 300);
const source = new SourcePane(checkSoon, say);
let grammars, panel, untouched;
/** The request with which the grammar last compiled, or null if it no longer does. */
let compiled = null;

function say(text, mood = "") {
  fill(byId("status"), prose(text)).className = mood;
}

function showProblems(problems) {
  source.editor.mark(problems);
  fill(byId("problems"), problems.map(problem));
}

async function check() {
  const { files } = source, request = files.request();
  compiled = null;
  say("Compiling…");
  const reply = await newest("check", request);
  if (!reply || files !== source.files) return;
  byId("stale").hidden = Boolean(reply.usable);
  if (reply.error) {
    showProblems([{ severity: "error", message: reply.error }]);
    return say("Stopped", "error");
  }
  const { errors, warnings, problems, samples } = reply;
  const counts = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  say(counts.filter(Boolean).join(", ") || "No errors", errors ? "error" : warnings ? "warning" : "good");
  setFileNames(reply.files.map(({ file }) => file));
  showProblems(problems);
  compiled = reply.usable ? request : null;
  await files.follow(reply.files);
  source.refresh();
  if (compiled !== request) return;
  offerDiagrams(reply);
  fill(byId("samples"), samples.map(trial));
  if (untouched) byId("item").value = samples[0] ?? "";
  untouched = false;
  await showPanel();
  if (compiled === request) await runTests(request, problems);
}

async function runTests(request, problems) {
  const reply = await newest("tests", request);
  if (!reply || compiled !== request) return;
  fill(byId("tests"), reply.error ? note(reply.error) : testResults(reply));
  const tests = reply.tests ?? [], failures = tests.map((test) => test.failure).filter(Boolean);
  fill(byId("score"), tests.length > 0 && `${tests.length - failures.length}/${tests.length}`);
  byId("score").className = failures.length ? "failed" : "";
  if (!failures.length) return;
  showProblems([...failures, ...problems]);
  if (byId("status").className !== "error") say(`${counted(failures.length, "test")} failed`, "error");
}

async function ask(target, kind, details, render) {
  const item = byId("item").value;
  if (!(details.item ?? details.name)) return fill(target, note("Type a word or an analysis above."));
  target.ariaBusy = true;
  const reply = await newest(kind, { ...compiled, ...details });
  if (!reply) return;
  target.ariaBusy = false;
  if (item !== byId("item").value) return;
  hideTip();
  fill(target, reply.error ? note(reply.error) : render(reply));
}

async function showPanel() {
  if (!compiled) return;
  const item = byId("item").value.trim();
  if (panel === "levels") {
    await ask(byId("levels"), "explain", { item }, (data) => {
      byId("spoken").textContent = spoken(data);
      return explanation(data);
    });
  } else if (panel === "paradigm") {
    await ask(byId("paradigm"), "paradigm", { item }, paradigm);
  } else if (panel === "diagram") {
    const chosen = chosenDiagram(item), hint = legend(chosen);
    await ask(byId("picture"), "draw", chosen, (data) => [picture(data), hint && note(hint)]);
  }
}

function selectTab(chosen) {
  panel = chosen.getAttribute("aria-controls");
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  showPanel();
}

async function openGrammar(index) {
  const files = new Files(index, grammars[index]);
  sessionStorage.setItem("grammar", index);
  document.title = `${grammars[index].title} · morphc play`;
  compiled = null;
  untouched = true;
  for (const id of ["levels", "paradigm", "picture", "tests", "score", "samples"]) fill(byId(id));
  await files.get(files.names[0]);
  await files.restore(grammars.flatMap((other, n) => (n === index ? [] : other.files)));
  await source.use(files);
  await check();
}

function listen() {
  tabs.forEach((tab, n) => {
    tab.onclick = () => selectTab(tab);
    tab.onkeydown = ({ key }) => {
      const next = { ArrowLeft: tabs.at(n - 1), ArrowRight: tabs[(n + 1) % tabs.length] }[key];
      next?.focus();
      next?.click();
    };
  });
  byId("item").oninput = () => {
    untouched = false;
    showPanel();
  };
  byId("subject").onchange = showPanel;
  byId("grammar").onchange = (event) => openGrammar(event.target.selectedIndex);
  document.addEventListener("visit", ({ detail }) => source.show(detail.file, detail));
  document.addEventListener("try", ({ detail }) => {
    byId("item").value = detail;
    selectTab(panel === "diagram" ? byId("tab-diagram") : tabs[0]);
  });
  addEventListener("focus", async () => (await source.files?.haveChanged()) && checkSoon());
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") hideTip();
    const action = { s: () => source.save(), k: () => byId("item").select() }[event.key.toLowerCase()];
    if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    action();
  });
}

async function start() {
  addEventListener("hashchange", () => location.reload()); // a new run has a new token
  setUpAppearance(() => source.editor.resize());
  selectTab(tabs[0]);
  const reply = await post("grammars");
  if (reply.error) return say(reply.error, "error");
  ({ grammars } = reply);
  const index = Math.min(Number(sessionStorage.getItem("grammar")), grammars.length - 1);
  const picker = fill(byId("grammar"), grammars.map(({ title }) => element("option", {}, title)));
  Object.assign(picker, { selectedIndex: index, hidden: grammars.length < 2 });
  fill(byId("title"), picker.hidden && grammars[0].title);
  listen();
  await openGrammar(index);
}

start();
