// Draws the form that console/editor/form.py lays out. It knows kinds of control, and nothing of any game.

import { api } from "/static/api.js";
import { html, nothing } from "/static/vendor/lit-html/lit-html.js";
import { action, faults, field, help, house, idOf, menu, setter, uploader } from "./fields.js";
import { LOOK_CONTROLS } from "./look.js";

const typed = (node, edit) =>
  field(node, html`<div class="box">
    <input id=${idOf(node.key)} data-value=${JSON.stringify(node.value)} @change=${setter(node, edit)} dir="auto"
      inputmode=${node.control === "number" ? "numeric" : nothing} placeholder=${node.standard ?? nothing}
      autocomplete="off" maxlength="300" aria-invalid=${node.problems.length > 0}
      aria-describedby=${node.problems.length ? `${idOf(node.key)}-fault` : nothing}>
    ${node.unit ? html`<span class="unit">${node.unit}</span>` : nothing}
  </div>`);

const choice = (node, edit) => field(node, menu(node, edit));

const toggle = (node, edit) => html`<div class="field switch">
  <label class="check">
    <input type="checkbox" id=${idOf(node.key)} data-value=${node.value} @change=${setter(node, edit)}>
    ${node.label} ${house(node)}
  </label>${faults(node)}${help(node)}
</div>`;

function logo(node, edit) {
  const send = async (picture) => (await api("POST", "/api/logos", picture)).logo;
  const words = node.value ? "Replace" : "Upload a logo or crest";
  return field(node, html`<div class="row">
    ${node.value && !node.problems.length ? html`<img src="/api/logos/${node.value}" alt="The show’s logo">` : nothing}
    ${uploader(node, edit, { id: idOf(node.key), words, accept: "image/png,image/jpeg,image/webp,image/svg+xml", send })}
    ${node.value ? html`<button class="danger" @click=${action(edit, "set", node.key, "")}>Remove</button>` : nothing}
  </div>`);
}

/** Plain fields first, then the tables that belong to them. */
const contents = (node, edit) => html`
  <div class="fields">${node.nodes.filter((each) => !each.nodes).map((each) => control(each, edit))}</div>
  ${node.nodes.filter((each) => each.nodes).map((each) => control(each, edit))}`;

function group(node, edit, top) {
  if (!top) {
    return html`<fieldset class="part" id=${idOf(node.key)}>
      <legend>${node.label}</legend>${help(node)}${faults(node)}${contents(node, edit)}
    </fieldset>`;
  }
  const [verb, style] = node.absent ? ["Add", ""] : ["Remove", "danger"];
  return html`<section class="panel stack" id=${idOf(node.key)} aria-label=${node.label}>
    <header class="heading">
      <div><h2>${node.label}</h2>${help(node)}</div>
      ${node.optional
        ? html`<button class="small ${style}" aria-label="${verb} ${node.label}"
            @click=${action(edit, verb.toLowerCase(), node.key)}>${verb}</button>`
        : nothing}
    </header>
    ${faults(node)}${node.absent ? nothing : contents(node, edit)}
  </section>`;
}

function rounds(node, edit) {
  const last = node.nodes.length - 1;
  const tool = (round, name, text, disabled, style = "") =>
    html`<button class="small ${style}" aria-label="${name} ${round.label}" ?disabled=${disabled}
      @click=${action(edit, text, round.key)}>${{ up: "↑", down: "↓" }[text] ?? name}</button>`;
  return html`${node.nodes.map(
      (round, at) => html`<section class="panel stack" id=${idOf(round.key)} aria-label=${round.label}>
        <header class="heading">
          <h2>${round.label} <span class="badge">${round.kind}</span></h2>
          <div class="row">
            ${tool(round, "Move up", "up", at === 0)}${tool(round, "Move down", "down", at === last)}
            ${tool(round, "Remove", "remove", last === 0, "danger")}
          </div>
        </header>
        ${faults(round)}${contents(round, edit)}
      </section>`,
    )}
    <div class="adding row" id=${idOf(node.key)}>
      <span class="muted">Add a round</span>
      ${node.kinds.map(
        ([kind, name]) => html`<button ?disabled=${node.full} @click=${action(edit, "add", node.key, kind)}>${name}</button>`,
      )}
    </div>`;
}

/** A table whose rows can be added and removed. `thing` is what a row is called, and `fewest` how many must stay. */
const table = (node, edit, { thing, fewest, note, style = "" }) => html`<fieldset class="part ${style}" id=${idOf(node.key)}>
  <legend>${node.label}</legend>${help({ help: note })}
  ${node.nodes.map(
    (row) => html`<div class="tier" role="group" aria-label="${thing} ${row.label}">
      ${row.nodes.map((each) => control(each, edit))}
      <button class="small danger" aria-label="Remove ${thing.toLowerCase()} ${row.label}" ?disabled=${node.nodes.length === fewest}
        @click=${action(edit, "remove", row.key)}>✕</button>
    </div>`,
  )}
  ${faults(node)}
  <div><button class="small" ?disabled=${node.full} @click=${action(edit, "add", node.key)}>Add a ${thing.toLowerCase()}</button></div>
</fieldset>`;

const rows = (node, edit) => table(node, edit, { thing: "Row", fewest: 1, note: node.help });
const BREAKS = { thing: "Break", fewest: 0, style: "breaks", note: "Next leads into each break. Those after a round of several deals are spread between its deals." };

const plan = (node, edit) => html`<section class="panel stack" id=${idOf(node.key)} aria-label=${node.label}>
  <header class="heading">
    <div><h2>${node.label}</h2><p class="help">Times are minutes and seconds, such as 4:30. The console shows the programme against them.</p></div>
    ${node.planned ? html`<button class="small danger" @click=${action(edit, "remove", node.key)}>Clear the plan</button>` : nothing}
  </header>
  <div class="row">
    ${node.standard.map((minutes) => html`<button @click=${action(edit, "plan", node.key, `${minutes}`)}>Plan ${minutes} minutes</button>`)}
  </div>
  <p class="notice" role="status">${node.summary || "Press a button to plan it all, or fill in only the times that matter to you."}</p>
  ${faults(node)}
  <div class="fields">${control(node.length, edit)}</div>
  <fieldset class="part"><legend>Segments</legend>${contents(node, edit)}</fieldset>
  ${table(node.breaks, edit, BREAKS)}
</section>`;

function search({ target }) {
  const sought = target.value.trim().toLowerCase();
  for (const fold of target.closest("section").querySelectorAll("details")) {
    const lines = [...fold.querySelectorAll(".field")];
    for (const line of lines) {
      const { placeholder, value } = line.querySelector("input");
      line.hidden = !`${line.textContent} ${placeholder} ${value}`.toLowerCase().includes(sought);
    }
    fold.hidden = lines.every((line) => line.hidden);
    fold.open = sought !== "";
  }
}

const wording = (node, edit) => html`<section class="panel stack wording">
  <div>
    <h2>${node.label}</h2>
    <p class="help">Replace any line, or all of them for another language. An empty box keeps the standard line.
      The blanks in {curly brackets} are filled in during the show.</p>
  </div>
  <input type="search" placeholder="Find a line" aria-label="Find a line" @input=${search}>
  ${node.nodes.map((lines) => {
    const own = lines.nodes.filter((line) => line.value).length;
    return html`<details>
      <summary>${lines.label} ${own ? html`<span class="badge gold">${own} of your own</span>` : nothing}</summary>
      <div class="stack">${lines.nodes.map((line) => control(line, edit))}</div>
    </details>`;
  })}
</section>`;

const CONTROLS = { ...LOOK_CONTROLS, text: typed, number: typed, switch: toggle, choice, logo, group, rounds, rows, plan, wording };

export const control = (node, edit, top = false) => CONTROLS[node.control](node, edit, top);
