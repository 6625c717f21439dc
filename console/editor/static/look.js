// The controls of the Look tab, which console/editor/look.py lays out.

import { api, attempt, complain, finished } from "/static/api.js";
import { html, nothing } from "/static/vendor/lit-html/lit-html.js";
import { seated } from "./beside.js";
import { action, faults, field, idOf, menu, uploader } from "./fields.js";

const ACCEPTS = { pictures: "image/png,image/jpeg,image/webp,image/svg+xml", fonts: ".ttf,.otf,.ttc", sounds: ".wav,.mp3,.ogg,.flac" };
const setColours = (edit, colours) => edit(...colours.map(([name, value]) => ({ action: "set", key: ["look", "colours", name], value })));

function upload(node, edit, words, id = idOf(node.key)) {
  const kind = node.music ? "music" : node.key[1];
  const send = async (file) => (await api("POST", `/api/look/files?${new URLSearchParams({ kind, name: file.name })}`, file)).name;
  return uploader(node, edit, { id, words, accept: ACCEPTS[node.key[1]], send });
}

const remove = (node, edit) =>
  node.value ? html`<button class="danger" aria-label="Remove ${node.label}" @click=${action(edit, "set", node.key, "")}>Remove</button>` : nothing;

const picture = (node, edit) =>
  field(node, html`<div class="row">
    ${node.value && !node.problems.length ? html`<img src="/api/themes/uploads/${node.value}" alt=${node.called}>` : nothing}
    ${upload(node, edit, node.value ? "Replace" : "Upload a picture")} ${remove(node, edit)}
  </div>`);

const font = (node, edit) => field(node, html`${menu(node, edit)}<div class="row">${upload(node, edit, "Upload a font", `${idOf(node.key)}-file`)}</div>`);

const speaker = new Audio();

async function hear(sound, button) {
  const wasPlaying = !speaker.paused && speaker.title === sound;
  speaker.pause();
  if (wasPlaying) return;
  await attempt(button, async () => {
    const job = await api("POST", "/api/drafts/sound", { ...seated(), sound });
    await finished(job);
    Object.assign(speaker, { src: `/api/jobs/${job.id}/file`, title: sound });
    await speaker.play();
  });
}

const sound = (node, edit) => html`<div class="field sound">
  <div class="row">
    <button class="listen" aria-label="Listen: ${node.label}" @click=${({ currentTarget }) => hear(node.key[2], currentTarget)}></button>
    <p><label for=${idOf(node.key)}>${node.label}</label>${node.value ? html`<small class="money">${node.called}</small>` : nothing}</p>
    ${node.value ? remove(node, edit) : upload(node, edit, "Replace")}
  </div>${faults(node)}
</div>`;

const swatch = (label, value, onChange, name = "") =>
  html`<label class="swatch"><input type="color" name=${name} .value=${value} @change=${onChange}>${label}</label>`;

const hardToRead = (edit) => ({ what, ink, ground, contrast, least, fix }) => html`<li class="row">
  <i class="sample" aria-hidden="true" style="--ink: ${ink}; background: ${ground}"></i>
  <p><b>${what}</b> <span class="muted">${contrast} to 1, and needs ${least}</span></p>
  <button class="small" aria-label="Fix it: ${what}" @click=${() => setColours(edit, [fix])}>Fix it</button>
</li>`;

function colours(node, edit) {
  function fromTwo({ target: { form } }) {
    const two = { main: form.elements.main.value, second: form.elements.second.value };
    api("POST", "/api/look/palette", two).then((made) => setColours(edit, Object.entries(made)), complain);
  }
  const one = ({ name, label, value }) => swatch(label, value, ({ target }) => setColours(edit, [[name, target.value]]));
  return html`<section class="panel stack colours" id=${idOf(node.key)} aria-label="Colours">
    <header class="heading">
      <div><h2>Colours</h2><p class="help">Choose two, such as your school’s, and the rest are made to match.</p></div>
      ${node.own.length ? html`<button class="small" @click=${() => setColours(edit, node.own.map((name) => [name, ""]))}>Use the theme’s</button>` : nothing}
    </header>
    <form class="swatches two">${swatch("Main colour", node.main, fromTwo, "main")} ${swatch("Second colour", node.second, fromTwo, "second")}</form>
    <details>
      <summary>Every colour</summary>
      ${node.sets.map(([title, named]) => html`<fieldset class="swatches"><legend class="eyebrow">${title}</legend>${named.map(one)}</fieldset>`)}
    </details>
    <div class="notice ${node.unreadable.length ? "bad" : "good"}" role="status">
      ${node.unreadable.length ? html`<b>The audience will find these hard to read.</b><ul>${node.unreadable.map(hardToRead(edit))}</ul>` : "Every word and card has enough contrast to be read."}
    </div>
  </section>`;
}

export const LOOK_CONTROLS = { picture, font, sound, colours };
