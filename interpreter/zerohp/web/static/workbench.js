// The workbench: keeps the draft in this browser, and sends it off to be checked as it changes.

import { morphChildren, parse } from "./morph.js";
import { NO_ANSWER, RETRY, ask, deliver, dialog, fieldsOf, notify, openDialog, pause, takeFiles, textOf } from "./shared.js";

const byId = (id) => document.getElementById(id);
const [draft, gutter, question, steps] = ["draft", "gutter", "question", "steps"].map(byId);
const valuesOf = (form) => Object.fromEntries(new FormData(form));
let checked = null; // the text that the findings are about
let untouched = ""; // the text as it was started, opened or downloaded, which it is no loss to replace

function fill(form, values) {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
}

function keep() {
  const kept = { text: draft.value, question: valuesOf(question), steps: valuesOf(steps), begun: untouched === draft.value };
  try {
    localStorage.setItem("workbench", JSON.stringify(kept));
  } catch {
    byId("kept").textContent = "This browser cannot keep your edits, so download them";
  }
}

function restore() {
  const kept = JSON.parse(localStorage.getItem("workbench"));
  if (!kept) return false;
  draft.value = kept.text;
  untouched = kept.begun ? kept.text : "";
  fill(question, kept.question);
  fill(steps, kept.steps ?? {});
  changed();
  return true;
}

// Each panel has one request out at a time, and then catches up with whatever was typed meanwhile.
function panel(name, form, afterwards = () => {}) {
  const result = byId(name);
  const fields = () => ({ text: draft.value, ...(form && valuesOf(form)) });
  return async () => {
    if (result.ariaBusy === "true") return;
    result.ariaBusy = true;
    for (;;) {
      const sent = fields();
      const isCurrent = () => JSON.stringify(fields()) === JSON.stringify(sent);
      const answer = await ask(`/workbench/${name}`, sent, isCurrent);
      if (!answer || !isCurrent()) {
        // A draft with an error would wipe this panel, so it waits until the findings start it again.
        if (name !== "findings" && !isPlayable()) break;
        continue;
      }
      morphChildren(result, parse(answer.text));
      if (answer.status !== NO_ANSWER) break;
      await pause(RETRY);
    }
    result.ariaBusy = false;
    afterwards(result);
  };
}

const isSound = () => Boolean(document.querySelector("#findings [data-sound]"));
const isPlayable = () => checked === draft.value && isSound();

const runExamples = panel("examples", null, numberLines);
const runWords = panel("words");
// Some scenarios are long, so only those that are unfolded are played.
const scenarios = [...document.querySelectorAll("#scenarios details")].map((fold) => ({ fold, run: panel(fold.querySelector(".result").id) }));
const runScenarios = () => scenarios.filter(({ fold }) => fold.open).forEach(({ run }) => run());
const runTrial = panel("trial", steps);
const runOdds = panel("odds", question, (result) => {
  const used = result.querySelector("[data-question]");
  if (used && !valuesOf(question).own) fill(question, JSON.parse(used.dataset.question));
});
const check = panel("findings", null, () => {
  checked = draft.value;
  document.querySelector(".results").classList.toggle("has-errors", !isSound());
  playSoon();
  numberLines();
});

function numberLines() {
  const places = document.querySelectorAll(isSound() ? "[data-line]" : "#findings [data-line]");
  const findings = new Map([...places].map((each) => [Number(each.dataset.line), each.closest(".finding")]));
  const numbered = (_, index) => {
    const finding = findings.get(index + 1);
    return finding ? `<mark class="${finding.matches(".wary") ? "wary" : ""}">${index + 1}</mark>` : index + 1;
  };
  const html = draft.value.split("\n").map(numbered).join("\n");
  if (html !== gutter.innerHTML) gutter.innerHTML = html;
  gutter.scrollTop = draft.scrollTop;
}

function debounced(work, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

const checkSoon = debounced(check, 40);
// These cost more, so they wait for a pause in the typing.
const playSoon = debounced(() => {
  if (isPlayable()) for (const run of [runWords, runExamples, runTrial, runOdds, runScenarios]) run();
}, 200);

function changed() {
  numberLines();
  checkSoon();
}

// Returns whether the draft was replaced.
function replace(text) {
  if (draft.value.trim() && draft.value !== untouched && !confirm("Replace your draft? It has not been downloaded.")) return false;
  draft.value = text;
  untouched = draft.value;
  keep();
  changed();
  return true;
}

async function begin() {
  const { ok, text } = await ask(`/workbench/start?${new URLSearchParams({ from: byId("start").value })}`);
  if (ok) replace(text);
  else notify(text);
}

function download() {
  const name = draft.value.match(/^name:\s*["']?([\p{L}\p{M}\p{N}_.-]+)/mu)?.[1] ?? "ruleset";
  const href = URL.createObjectURL(new Blob([draft.value], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.yaml` }).click();
  untouched = draft.value;
  keep();
}

function goTo({ line, column, width }) {
  // The server counts characters, and a text box counts an emoji as two.
  const lines = draft.value.split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const before = characters.slice(0, column - 1).join("");
  const marked = characters.slice(column - 1, column - 1 + Number(width)).join("");
  const start = [...lines.slice(0, line - 1), before].join("\n").length;
  draft.focus();
  draft.setSelectionRange(start, start + marked.length);

  const style = getComputedStyle(draft);
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  draft.scrollTop = line * parseFloat(style.lineHeight) - draft.clientHeight / 2;
  draft.scrollLeft = ruler.measureText(before).width - draft.clientWidth / 2;
}

function onFile(id, use) {
  byId(id).addEventListener("change", async ({ target }) => {
    for (const file of takeFiles(target)) {
      const text = await textOf(file);
      if (text !== null) use(text, file.name);
    }
  });
}

function takeImported(button) {
  if (!replace(button.value)) return;
  fill(steps, { steps: button.dataset.step });
  keep();
  dialog.close();
}

function asked() {
  keep();
  playSoon();
}

draft.addEventListener("input", () => {
  keep();
  changed();
});
draft.addEventListener("scroll", () => (gutter.scrollTop = draft.scrollTop));
// Enter keeps the indentation. Tab is left alone, so that the keyboard can leave the editor.
draft.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const line = draft.value.slice(0, draft.selectionStart).split("\n").pop();
  if (document.execCommand("insertText", false, `\n${line.match(/^ */)[0]}`)) event.preventDefault();
});
question.addEventListener("input", (event) => {
  if (event.target.name !== "against") fill(question, { own: "yes" });
  asked();
});
question.addEventListener("reset", () => {
  fill(question, { own: "" });
  setTimeout(asked); // the fields are emptied only after this event
});
for (const { fold } of scenarios) fold.addEventListener("toggle", playSoon);
steps.addEventListener("input", asked);
steps.addEventListener("submit", (event) => event.preventDefault());
byId("again").addEventListener("click", () => {
  fill(steps, { seed: Number(valuesOf(steps).seed) + 1 });
  asked();
});
byId("begin").addEventListener("click", begin);
byId("download").addEventListener("click", download);
byId("use").addEventListener("click", () => openDialog("/swap/preview", { text: draft.value }));
byId("handout").addEventListener("submit", ({ target }) => fill(target, { text: draft.value }));
onFile("open", replace);
onFile("import", (text, file) => openDialog("/workbench/import", { file, text }));
addEventListener("click", ({ target }) => {
  if (target.dataset.line) goTo(target.dataset);
  if (target.id === "take") takeImported(target);
});
addEventListener("submit", async (event) => {
  if (!event.target.matches('[action="/swap"], [action="/create"]')) return;
  event.preventDefault();
  const { ok } = await deliver(event.target.getAttribute("action"), fieldsOf(event));
  if (ok) location.assign("/");
});
// Another tab's edits come across, so that neither overwrites the other.
addEventListener("storage", restore);

let restored = false;
try {
  restored = restore();
} catch {
  keep();
}
if (!restored) begin();
