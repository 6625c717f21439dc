// The editor holds a draft of the file's text. The server makes each edit to it and sends back the form to draw.

import { api, byId, complain, sleep, toast } from "/static/api.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { follow } from "./beside.js";
import { idOf } from "./fields.js";
import { control } from "./form.js";

const path = `/api/shows/${encodeURIComponent(document.querySelector(".editor").dataset.show)}`;
const earlier = [];
let saved = await api("GET", path);
let draft = await api("POST", "/api/drafts", { text: saved.text });
let tab = location.hash === "#look" ? "Look" : "Show";
let typing = false;
let waiting = 0;
let redrafting = 0;
let repeatedClick = false;
let queue = Promise.resolve();
let away = false;
let reshaping = false;

/** One at a time, so that each starts from the text that the one before left. The form is drawn after the last. */
function inTurn(step) {
  waiting += 1;
  const done = () => void (--waiting || draw());
  queue = queue.then(step).catch(complain).then(done);
}

/** An edit lives only in this page until the server has made it, so it is sent until the server answers. */
async function untilAnswered(body) {
  for (;;) {
    try {
      return await api("POST", "/api/drafts", body).finally(() => (away = false));
    } catch (refusal) {
      if (refusal.code !== "offline") throw refusal;
      away = true;
      drawStatus();
      await sleep(1000);
    }
  }
}

async function redraft(text, edits = []) {
  const before = draft.text;
  redrafting += 1;
  draft = await untilAnswered({ text, edits }).finally(() => (redrafting -= 1));
  if (draft.text === before) return;
  earlier.push(before);
  follow(draft, edit);
}

/** Adding, moving and removing go by place, so a second one waits until the form shows what the first did. */
function edit(...edits) {
  const reshapes = edits.some(({ action }) => action !== "set");
  if (reshapes && (reshaping || repeatedClick)) return;
  reshaping ||= reshapes;
  inTurn(() => redraft(draft.text, edits));
}

// By the second click of a double click, another round's button may be under the pointer.
byId("form").addEventListener("click", ({ detail }) => (repeatedClick = detail > 1), { capture: true });

const unsaved = () => typing || redrafting > 0 || draft.text !== saved.text;

function reveal({ key }) {
  const holds = (node) => node.key?.[0] === key[0] || (!node.key?.length && node.nodes.some(holds));
  tab = Object.keys(draft.tabs).find((name) => draft.tabs[name].some(holds)) ?? "File";
  draw();
  const place = byId(idOf(key)) ?? (typeof key.at(-1) === "number" ? byId(idOf(key.slice(0, -1))) : null);
  if (!place) tab = "File";
  draw();
  for (let fold = place; (fold = fold?.parentElement.closest("details")); ) fold.open = true;
  place?.scrollIntoView({ block: "center" });
  place?.focus();
}

const problem = (each) => html`<li>
  ${each.where ? html`<button class="link" @click=${() => reveal(each)}>${each.where}</button>` : nothing} ${each.text}
</li>`;

const file = () => html`<label class="panel field">
  <span>The whole file. Lines that start with # are comments, and the form keeps them.</span>
  <textarea class="source" spellcheck="false" wrap="off" .value=${draft.text}
    @change=${({ target: { value } }) => inTurn(() => redraft(value))}></textarea>
</label>`;

function drawStatus() {
  const count = draft.problems.length;
  const problems = `${count} problem${count === 1 ? "" : "s"}`;
  byId("status").textContent = away ? "Not saved: waiting for the server" : count ? problems : unsaved() ? "Not saved" : "Saved";
  byId("status").className = `badge ${count || away ? "bad" : unsaved() ? "gold" : "good"}`;
  byId("save").disabled = !unsaved();
  byId("undo").disabled = !earlier.length;
}

function draw() {
  reshaping = false;
  const shown = tab in draft.tabs ? tab : "File";
  document.querySelector(".editor").dataset.tab = shown;
  const choose = (name) => inTurn(() => (tab = name));
  render(
    html`<nav class="tabs" aria-label="Parts of the show">
        ${[...Object.keys(draft.tabs), "File"].map(
          (name) => html`<button aria-current=${name === shown} @click=${() => choose(name)}>${name}</button>`,
        )}
      </nav>
      ${shown === "File" ? file() : draft.tabs[shown].map((node) => control(node, edit, true))}
      ${draft.problems.length ? html`<ul class="problems" aria-label="Problems">${draft.problems.map(problem)}</ul>` : nothing}`,
    byId("form"),
  );
  // A box that has been typed in no longer follows its template, so after an undo or a move it is put right here.
  for (const box of byId("form").querySelectorAll("[data-value]")) {
    if (box !== document.activeElement) box[box.type === "checkbox" ? "checked" : "value"] = JSON.parse(box.dataset.value);
  }
  if (draft.show) byId("title").textContent = draft.show.title;
  drawStatus();
}

// Save has to be ready for a press while the last box is still being typed in.
byId("form").addEventListener("input", ({ target }) => {
  typing = target.type !== "search";
  drawStatus();
});
for (const event of ["change", "focusout"]) byId("form").addEventListener(event, () => inTurn(() => (typing = false)));

byId("save").onclick = () =>
  inTurn(async () => {
    if (draft.problems.length) return toast("Fix the problems first. Nothing has been saved.");
    saved = await api("PUT", path, { text: draft.text, version: saved.version }, { owner: byId("save") });
    if (saved.repeated) saved = await api("GET", path);
    toast("Saved. The next episode will use it.", "good");
  });

byId("undo").onclick = () =>
  inTurn(async () => {
    if (!earlier.length) return;
    await redraft(earlier.at(-1));
    earlier.splice(-2);
  });

byId("rulebook").onclick = (event) => {
  if (!unsaved()) return;
  event.preventDefault();
  toast("Save first: the rulebook is written from the saved show.");
};

addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

draw();
follow(draft, edit);
