// What the editor's controls are built from.

import { attempt } from "/static/api.js";
import { html, nothing } from "/static/vendor/lit-html/lit-html.js";

export const idOf = (key) => ["at", ...key].join("-");

export const faults = (node) => node.problems.map((text) => html`<p class="fault" id="${idOf(node.key)}-fault">${text}</p>`);
export const help = (node) => (node.help ? html`<p class="help">${node.help}</p>` : nothing);
export const house = (node) => (node.house ? html`<span class="badge gold">House rule</span>` : nothing);
export const action = (edit, action, key, value) => () => edit({ action, key, value });
export const setter = (node, edit) => ({ target }) =>
  edit({ action: "set", key: node.key, value: target.type === "checkbox" ? target.checked : target.value });

export const field = (node, box) => html`<div class="field ${node.control}">
  <span><label for=${idOf(node.key)}>${node.label}</label> ${house(node)}</span>${box}${faults(node)}${help(node)}
</div>`;

export const menu = (node, edit) => html`<select id=${idOf(node.key)} data-value=${JSON.stringify(node.value)} @change=${setter(node, edit)}>
  ${node.options.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
</select>`;

/** A button that chooses a file. `send` uploads that and gives the name to put in the show. */
export function uploader(node, edit, { id, words, accept, send }) {
  async function upload({ target }) {
    const [file] = target.files;
    if (file) await attempt(target, async () => edit({ action: "set", key: node.key, value: await send(file) }));
    target.value = "";
  }
  return html`<input type="file" class="unseen" id=${id} aria-label=${id === idOf(node.key) ? nothing : `${words} for ${node.label}`} accept=${accept} @change=${upload}>
    <span class="button" aria-hidden="true" @click=${() => document.getElementById(id).click()}>${words}</span>`;
}
