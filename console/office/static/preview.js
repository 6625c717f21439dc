// The preview of an import. Each change asks the server to read the file again, and shows its new preview.

import { api, finished, toast } from "/static/api.js";

const shown = () => document.getElementById("preview");
const shownChoices = () => JSON.parse(shown().dataset.choices);

let choices = shownChoices();
let lastShown = shown().cloneNode(true); // to go back to if a change is refused
let reading = false;
let changedMeanwhile = false;

/** A list of line numbers, such as "3,7", with one line put in or taken out. */
function withLine(lines, line, wanted) {
  const others = lines.split(",").filter((one) => one && one !== line);
  return (wanted ? [...others, line] : others).join(",");
}

function chooseColumn(select) {
  // From now on every column is as the page shows it, so that one change does not set off other guesses.
  const inUse = [...document.querySelectorAll(".sources li:not(.asked) select")];
  for (const other of inUse) {
    const replaced = other !== select && other.value === select.value && !["notes", "status"].includes(select.value);
    if (replaced) other.value = "";
    choices.columns[other.dataset.column] = other.value;
  }
  choices.columns[select.dataset.column] = select.value;
}

function choose(control) {
  const { choice, column, line, field, state } = control.dataset;
  if (column) chooseColumn(control);
  else if (field) choices.typed[line] = { ...choices.typed[line], [field]: control.value };
  else if (line) {
    choices.skip = withLine(choices.skip, line, !control.checked);
    if (state === "pointed_out") choices.take = withLine(choices.take, line, true);
  } else if (choice === "sheet") choices = { columns: {}, typed: {}, skip: "", take: "", sheet: control.value };
  else if (choice === "header") {
    choices.header = Number(control.value);
    if (choices.header) choices.columns = {}; // other headings deserve a new guess
  } else choices[choice] = control.value;
}

/** Replaces the page's preview, keeping the focus and whatever is being typed. */
function show(fresh) {
  const before = document.activeElement;
  const scrolled = document.querySelector(".lines")?.scrollLeft;
  const typing = before.type === "text" && before.value !== before.defaultValue;
  const { value, selectionStart, selectionEnd } = before;
  shown().replaceWith(fresh);
  document.querySelector(".lines")?.scrollTo(scrolled, 0);
  const after = document.getElementById(before.id);
  after?.focus({ preventScroll: true });
  if (typing && after) Object.assign(after, { value, selectionStart, selectionEnd });
}

async function pageOf(preview) {
  const answer = await fetch(`/contestants/import/${preview}`);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("preview");
  if (!fresh) throw new Error("That file has been imported or discarded. Choose it again.");
  return fresh;
}

async function readAgain() {
  // Add takes the preview that is on the page, so it waits until the page shows every change.
  document.getElementById("add").disabled = true;
  shown().ariaBusy = "true";
  if (reading) {
    changedMeanwhile = true;
    return;
  }
  reading = true;
  try {
    let fresh;
    do {
      changedMeanwhile = false;
      const { preview } = await finished(await api("POST", `/api/roster/preview/${shown().dataset.preview}`, choices));
      fresh = await pageOf(preview);
    } while (changedMeanwhile);
    show(fresh);
    history.replaceState(null, "", `/contestants/import/${fresh.dataset.preview}`);
  } catch (refusal) {
    toast(refusal.message);
    shown().replaceWith(lastShown.cloneNode(true));
  }
  lastShown = shown().cloneNode(true);
  choices = shownChoices();
  reading = false;
}

const isChoice = (control) => control.matches("[data-choice], [data-column], [data-line]");

document.addEventListener("change", ({ target }) => {
  if (!isChoice(target) || target.type === "text") return;
  choose(target);
  readAgain();
});

// Not "change", which is lost if the page is replaced while someone is typing.
function finishTyping({ target }) {
  if (target.type !== "text" || !isChoice(target) || target.value === target.defaultValue || !target.isConnected) return;
  target.defaultValue = target.value;
  choose(target);
  readAgain();
}

document.addEventListener("focusout", (event) => queueMicrotask(() => finishTyping(event)));
document.addEventListener("keydown", (event) => event.key === "Enter" && finishTyping(event));

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.keep) return;
  choices.take = withLine(choices.take, target.dataset.keep, true);
  readAgain();
});
