// Making a tournament: its people on the left, and on the right what it will take.

import { api } from "/static/api.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";

const [FEWEST, MOST] = [3, 128];
const SEEDINGS = { draw: "A random draw", record: "By record: wins, then winnings", listed: "By hand, as listed" };

const root = document.getElementById("making");
const shows = JSON.parse(root.dataset.shows);
const form = { name: "", show: shows.find(({ name }) => name === "pay-cards")?.name ?? shows[0]?.name, seeding: "draw", table_size: null, stages: {}, prizes: {}, air_date: "" };
const qualifying = { by: "runs", count: 8, season: 0 };
const page = { players: [], typed: "", matches: [], plan: null, asked: null, planError: "", note: "", error: "", busy: false, attempt: {} };

const chosenShow = () => shows.find(({ name }) => name === form.show);
const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
const lengthOf = (minutes) => (minutes < 60 ? counted(minutes, "minute") : `${Math.floor(minutes / 60)} h ${minutes % 60} min`);

/** Draws the page, and asks for a new plan if anything that it depends on has changed. */
async function changed() {
  const { show, table_size, stages, prizes } = form;
  const sketch = { show, table_size, stages, prizes, players: page.players.length, short_heats: true };
  const asked = JSON.stringify(sketch);
  if (asked === page.asked) return draw();
  page.asked = asked;
  const fits = sketch.players >= FEWEST && sketch.players <= MOST;
  if (!fits) Object.assign(page, { plan: null, planError: "" });
  draw();
  if (!fits) return;
  const answer = await api("POST", "/api/tournaments/plan", sketch).then((plan) => ({ plan, planError: "", planned: asked }), ({ message }) => ({ planError: message }));
  if (asked === page.asked) Object.assign(page, answer);
  draw();
}

const setting = (owner, key, read = ({ value }) => value) => ({ target }) => {
  owner[key] = read(target);
  changed();
};
const number = ({ value }) => Number(value);

function add(people) {
  const fresh = people.filter(({ id }) => !id || !page.players.some((player) => player.id === id));
  page.players.push(...fresh);
  Object.assign(page, { typed: "", matches: [], note: fresh.length ? "" : "That found nobody who is not listed already." });
  changed();
}

async function addFrom(query) {
  try {
    add((await api("GET", `/api/tournaments/candidates?${new URLSearchParams({ ...query, show: form.show })}`)).contestants);
  } catch (refusal) {
    page.note = refusal.message;
    draw();
  }
}

async function search({ target: { value } }) {
  Object.assign(page, { typed: value, matches: [], note: "" });
  draw();
  if (!value.trim()) return;
  const { contestants } = await api("GET", `/api/contestants?q=${encodeURIComponent(value)}`).catch(() => ({ contestants: [] }));
  if (page.typed === value) Object.assign(page, { matches: contestants.slice(0, 5), searched: value });
  draw();
}

/** Enter takes the one person with that very name, so that nobody is added to the roster twice. */
async function enter(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const name = page.typed.trim();
  if (page.searched !== page.typed) await search(event);
  const same = page.matches.filter((each) => !each.name.localeCompare(name, [], { sensitivity: "base" }));
  if (name && page.typed.trim() === name && (same.length === 1 || !page.matches.length)) add([same[0] ?? { name }]);
}

function player({ id, name, hometown }, at) {
  const moving = (count, to) => () => {
    const [moved] = page.players.splice(at, 1);
    if (count) page.players.splice(to, 0, moved);
    changed();
  };
  return html`<li>
    <span><bdi>${name}</bdi> <bdi class="muted small">${id ? hometown : "new to the roster"}</bdi></span>
    ${form.seeding === "listed" ? html`<button type="button" class="small quiet" aria-label="Up: ${name}" ?disabled=${!at} @click=${moving(1, at - 1)}>Up</button>` : nothing}
    <button type="button" class="small quiet" aria-label="Take out ${name}" @click=${moving(0)}>Take out</button>
  </li>`;
}

function people() {
  const typed = page.typed.trim();
  return html`<section class="panel stack">
    <div class="row ends"><h2>${counted(page.players.length, "player")}</h2>
      <div class="row">
        <button type="button" class="small" @click=${() => addFrom({ by: "present" })}>Add everyone checked in</button>
        <button type="button" class="small" @click=${() => addFrom({ by: "roster" })}>Add the whole roster</button>
      </div>
    </div>
    <div class="picker">
      <label class="field"><span>Add a player by name</span><input type="search" dir="auto" autocomplete="off" maxlength="80" .value=${page.typed} @input=${search} @keydown=${enter} /></label>
      <div class="matches">${page.matches.map((each) => html`<button type="button" class="small" @click=${() => add([each])}><bdi>${each.name}</bdi><span class="muted">${each.hometown} #${each.id}</span></button>`)}${
        typed ? html`<button type="button" class="small" @click=${() => add([{ name: typed }])}><bdi>${typed}</bdi><span class="muted">someone new</span></button>` : nothing}</div>
    </div>
    <details><summary>Qualify from the records</summary>
      <div class="row qualifying">
        <input type="number" aria-label="How many" min="1" max=${MOST} .value=${qualifying.count} @input=${setting(qualifying, "count", number)} />
        <select aria-label="Qualify by" @change=${setting(qualifying, "by")}><option value="runs">longest runs</option><option value="money">most money</option></select>
        <select aria-label="Season" @change=${setting(qualifying, "season", number)}><option value="0">of all time</option>
          ${Array.from({ length: chosenShow().seasons }, (_, at) => html`<option value=${at + 1}>of season ${at + 1}</option>`)}</select>
        <button type="button" @click=${() => addFrom(qualifying)}>Add them</button>
      </div>
    </details>
    <p class="notice" role="status">${page.note || nothing}</p>
    <ol class="entrants ${form.seeding}">${page.players.map(player)}</ol>
  </section>`;
}

function showOptions(chosen, offered) {
  return offered.map(({ name, title }) => html`<option value=${name} .selected=${name === chosen}>${title}</option>`);
}

function plan() {
  if (!page.plan) return html`<p class="muted">List ${FEWEST} to ${MOST} players to see the stages, the time and the cost.</p>`;
  const { stages, places, byes, currency, minutes, most, most_in_matches, most_in_prizes } = page.plan;
  const matches = stages.reduce((sum, stage) => sum + stage.matches, 0);
  return html`<div class="pair">${stages.map((stage, at) => html`<label class="field">
      <span>${stage.title} · ${counted(stage.matches, "match", "matches")}${stage.players[0] > 2 ? ` of ${stage.players.join(" or ")}` : ""}</span>
      <select @change=${setting(form.stages, at + 1)}>${showOptions(form.stages[at + 1] ?? stage.show, shows.filter(({ seats }) => stage.players.every((size) => seats.includes(size))))}</select>
    </label>`)}</div>
    <h3>Prizes by finishing place, in ${currency}</h3>
    <div class="pair prizes">${places.map(({ place, shared_by }) => html`<label class="field"><span>Place ${place}${shared_by > 1 ? `, each of ${shared_by}` : ""}</span>
      <input type="number" min="0" placeholder="None" .value=${form.prizes[place] || ""} @change=${setting(form.prizes, place, number)} /></label>`)}</div>
    <div class="stats outlook">
      <div class="stat"><span class="eyebrow">Takes about</span><b>${lengthOf(minutes)}</b></div>
      <div class="stat"><span class="eyebrow">Costs at most</span><b class="money">${most}</b></div>
    </div>
    <p class="muted small">${counted(matches, "match", "matches")}, a minute apart${byes ? `, and ${counted(byes, "bye")} for the best seeds` : ""}.
      The matches can pay at most ${most_in_matches}, and the places ${most_in_prizes}.</p>`;
}

async function submit(event) {
  event.preventDefault();
  if (page.busy) return;
  Object.assign(page, { busy: true, error: "" });
  // What is made is what the plan showed, so it waits for the plan of the last change.
  if (page.planned !== page.asked) await ((page.asked = null), changed());
  try {
    if (!page.plan || page.planError) throw new Error(page.planError || `A tournament takes ${FEWEST} to ${MOST} players.`);
    const stages = Object.fromEntries(page.plan.stages.map(({ show }, at) => [at + 1, show]));
    const prizes = Object.fromEntries(page.plan.places.map(({ place }) => [place, form.prizes[place] ?? 0]));
    const players = page.players.map(({ id, name }) => (id ? { id } : { name }));
    const { id } = await api("POST", "/api/tournaments", { ...form, stages, prizes, players, air_date: form.air_date || null }, { owner: page.attempt });
    return location.assign(`/tournaments${id ? `/${id}` : ""}`);
  } catch (refusal) {
    Object.assign(page, { busy: false, error: refusal.message });
  }
  draw();
}

function terms() {
  const sizes = chosenShow().seats;
  const chooseShow = ({ target }) => (Object.assign(form, { show: target.value, stages: {}, table_size: null }), changed());
  return html`<form class="panel stack" @submit=${submit}>
    <div class="pair">
      <label class="field"><span>Name</span><input name="name" required maxlength="80" dir="auto" autocomplete="off" placeholder="Spring Cup" @input=${setting(form, "name")} /></label>
      <label class="field"><span>Show</span><select name="show" @change=${chooseShow}>${showOptions(form.show, shows)}</select></label>
      <label class="field"><span>Seeding</span><select name="seeding" @change=${setting(form, "seeding")}>${Object.entries(SEEDINGS).map(([key, label]) => html`<option value=${key}>${label}</option>`)}</select></label>
      <label class="field"><span>Air date, if it is recorded</span><input type="date" @change=${setting(form, "air_date")} /></label>
      ${sizes.length > 1 ? html`<label class="field"><span>Players at a table</span><select @change=${setting(form, "table_size", number)}>
        ${sizes.map((size) => html`<option .selected=${size === (form.table_size ?? 6)}>${size}</option>`)}</select></label>` : nothing}
    </div>
    ${plan()}
    <p class="notice bad" role="alert">${page.error || page.planError || nothing}</p>
    <div class="row end"><button class="primary" ?disabled=${page.busy}>Make the bracket</button></div>
  </form>`;
}

function draw() {
  render(shows.length ? html`<div class="columns making">${people()} ${terms()}</div>` : html`<p class="empty">No show can be played. See the Shows page.</p>`, root);
}

draw();
