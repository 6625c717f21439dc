// The Graphics page: a show's list, and the graphic that is being written, under its preview.

import { api, complain, fields, toast } from "/static/api.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { design, DIGITS, TYPES } from "./design.js";

const root = document.getElementById("graphics");
const { shows, types, layouts } = JSON.parse(root.dataset.choices);
const TITLES = Object.fromEntries(types);
const PAUSE = 500; // ms without typing before a preview is drawn
const BLANK = { heading: "", text: "", link: "", picture: "", seconds: 0, segment: "", after: 5 };

let list = null;
let lost = "";
let open = null; // the graphic in the form: its `draft`, and its `id` and `revision` once it has been saved
const preview = { layout: "full", picture: null, note: "", wanted: null, drawn: null, busy: false, timer: 0 };

async function refresh() {
  const show = new URLSearchParams(location.search).get("show") ?? list?.show ?? "";
  try {
    [list, lost] = [await api("GET", `/api/graphics?${new URLSearchParams({ show })}`), ""];
  } catch (refusal) {
    lost = refusal.message;
  }
  draw();
}

async function order(path) {
  await api("POST", path).catch(complain);
  await refresh();
}

// One is drawn at a time, and always the latest.
async function drawPreview() {
  if (preview.busy) return;
  preview.busy = true;
  while (preview.drawn !== preview.wanted) {
    const asked = preview.wanted;
    const answer = await api("POST", "/api/graphics/preview", JSON.parse(asked)).catch((refusal) => ({ note: refusal.message }));
    Object.assign(preview, { drawn: asked, picture: answer.picture, note: answer.note });
    draw();
  }
  preview.busy = false;
}

function changed(pause = PAUSE) {
  const { type, heading, text, link, picture } = open.draft;
  preview.wanted = JSON.stringify({ type, heading, text, link, picture, show: list.show, layout: preview.layout });
  clearTimeout(preview.timer);
  preview.timer = setTimeout(drawPreview, pause);
  draw();
}

const freeKeys = () => DIGITS.filter((key) => list.graphics.every(({ graphic }) => graphic.key !== key || graphic.id === open?.id));
const unsaved = () => open && JSON.stringify(open.draft) !== open.saved;

function begin(draft, more = {}) {
  if (unsaved() && !confirm("The graphic in the form has not been saved. Leave it?")) return;
  open = null;
  draw(); // So that the form is made afresh.
  open = { draft: { key: freeKeys()[0] ?? null, ...draft }, fault: "", ...more };
  open.saved = JSON.stringify(open.draft);
  preview.picture = null;
  preview.drawn = null;
  changed(0);
  root.querySelector("textarea").focus();
}

const add = (type) => begin({ ...BLANK, show: list.show, type, ...TYPES[type].fresh });
const edit = ({ graphic: { id, ...draft }, revision }) => begin(draft, { id, revision });

function typed({ currentTarget }) {
  const given = fields(currentTarget);
  Object.assign(open.draft, given, { seconds: given.seconds ?? 0, after: given.after ?? ("after" in given ? 0 : open.draft.after) });
  changed();
}

/** Runs `work` for the graphic in the form, and puts a refusal under it. */
async function attempt(work) {
  const mine = open;
  if (mine.working) return;
  Object.assign(mine, { working: true, fault: "" });
  draw();
  await work(mine).catch((refusal) => (mine.fault = refusal.message));
  mine.working = false;
  await refresh();
}

const upload = ({ target }) =>
  target.files.length &&
  attempt(async (mine) => {
    const sent = api("POST", "/api/logos", target.files[0]);
    target.value = "";
    mine.draft.picture = (await sent).logo;
    if (open) changed(0);
  });

function dropPicture() {
  open.draft.picture = "";
  changed(0);
}

const write = (method, done) =>
  attempt(async (mine) => {
    await api(method, mine.id ? `/api/graphics/${mine.id}` : "/api/graphics", method === "DELETE" ? undefined : mine.draft, { revision: mine.revision, owner: mine });
    if (open === mine) open = null;
    toast(done, "good");
  });

function save(event) {
  event.preventDefault();
  write(open.id ? "PUT" : "POST", "Saved.");
}

function close() {
  open = null;
  draw();
}

function when({ graphic: { segment, after }, lasts }) {
  const title = shows[list.show]?.segments.find(([id]) => id === segment)?.[1];
  if (segment && !title) return html`<span class="badge bad">Its segment has left the show</span>`;
  return [title && (after ? `${title}, ${after} s in` : title), lasts ? `${lasts} s` : "until taken down"].filter(Boolean).join(" · ");
}

function item(listed) {
  const { graphic, name } = listed;
  const isUp = list.on_air.some(({ id }) => id === graphic.id);
  return html`<li class=${open?.id === graphic.id ? "chosen" : ""}>
    <span class="key">${graphic.key ?? nothing}</span>
    <div><b dir="auto">${name}</b> ${isUp ? html`<span class="badge bad">On air</span>` : nothing}<p class="muted small">${when(listed)} · id ${graphic.id}</p></div>
    <div class="row">
      <button class="small" aria-label="Preview and edit ${name}" @click=${() => edit(listed)}>Preview</button>
      <button class="small ${isUp ? "danger" : ""}" @click=${({ detail }) => detail < 2 && order(`/api/graphics/${graphic.id}/${isUp ? "off" : "on"}`)}>${isUp ? "Take down" : "Put up"}</button>
    </div>
  </li>`;
}

function chooseLayout({ target }) {
  preview.layout = target.value;
  changed(0);
}

function editor() {
  if (!open) return html`<section class="panel empty">Add a graphic, or press Preview beside one. Nothing goes on the board until it is put up.</section>`;
  const { draft, id, fault, working } = open;
  const drawing = preview.drawn !== preview.wanted;
  return html`<section class="panel stack" aria-labelledby="design-title">
    <div class="row ends">
      <div><h2 id="design-title">${TITLES[draft.type]}</h2><p class="muted small">${TYPES[draft.type].about}</p></div>
      <select aria-label="Layout of the preview" @change=${chooseLayout}>${layouts.map(([name, title]) => html`<option value=${name} ?selected=${name === preview.layout}>${title}</option>`)}</select>
    </div>
    <div class="preview" aria-busy=${drawing}>
      ${preview.picture ? html`<img src=${preview.picture} alt="The graphic over a made-up game" />` : html`<p class="muted">${drawing ? "Drawing…" : preview.note}</p>`}
    </div>
    <form class="stack" @input=${typed} @submit=${save}>
      ${design(draft, { segments: shows[list.show]?.segments ?? [], keys: freeKeys(), upload, dropPicture })}
      <p class="notice bad" role="alert">${fault || nothing}</p>
      <div class="row end">
        ${id ? html`<button type="button" class="danger apart" @click=${() => confirm("Remove this graphic from the list?") && write("DELETE", "Removed.")}>Remove</button>` : nothing}
        <button type="button" @click=${close}>Cancel</button><button class="primary" ?disabled=${working}>Save</button>
      </div>
    </form>
  </section>`;
}

const page = () => html`<div class="page-head">
    <div><h1>Graphics</h1><p class="muted">On the console, press <kbd>P</kbd> or <kbd>F7</kbd> and then a graphic’s key.</p></div>
    <label class="field"><span>Show</span><select @change=${({ target }) => location.assign(`?show=${target.value}`)}>
      ${Object.entries(shows).map(([name, { title }]) => html`<option value=${name} ?selected=${name === list.show}>${title}</option>`)}
    </select></label>
  </div>
  <div class="bench">
    <section class="panel stack" aria-label="The list">
      <div class="row" role="group" aria-label="Add a graphic">${types.map(([type, title]) => html`<button class="small" @click=${() => add(type)}>+ ${title}</button>`)}</div>
      ${list.graphics.length ? html`<ul class="prepared">${list.graphics.map(item)}</ul>` : html`<p class="empty">This show has no graphics yet.</p>`}
      ${list.on_air.length ? html`<div class="row end"><button class="small danger" @click=${() => order("/api/graphics/off")}>Take all down</button></div>` : nothing}
    </section>
    ${editor()}
  </div>`;

function draw() {
  render(html`${lost ? html`<p class="notice bad" role="alert">${lost}</p>` : nothing} ${list ? page() : nothing}`, root);
}

addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

async function keepFresh() {
  if (!document.hidden || !list) await refresh();
  setTimeout(keepFresh, 1000);
}
keepFresh();
