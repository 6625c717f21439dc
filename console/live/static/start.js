// Starting an episode, from the console.

import { api } from "/static/api.js";
import { html, nothing } from "/static/vendor/lit-html/lit-html.js";
import { post } from "./dialogs.js";
import { live, press } from "./link.js";
import { length } from "./programme.js";
import { tournamentNotice } from "./tournament.js";

const KINDS = {
  real: ["Episode", "It counts: money and the championship are recorded."],
  rehearsal: ["Rehearsal", "Marked on every screen, and nothing is recorded."],
  exhibition: ["Exhibition", "The money counts, and the championship is left alone."],
};

const blank = () => ({ name: "", id: null, computer: false, isNew: false, matches: [] });
const plan = { lineup: null, next: null, tournament: null, loadedAt: null, show: null, kind: "real", players: [], preset: "", deals: "", bookedDeals: "", error: "", busy: false, attempt: {} };

// Any write, from any tab, may change the champion, the queue or the shows on offer.
const moment = () => JSON.stringify([live.state.seq, live.beat.writes, live.joins]);

export const starting = () => !live.state?.episode || live.state.episode.finished;

export const focusStart = () => document.querySelector("#start [data-first]")?.focus();

/** Puts the focus where a name is typed and returns true. Until the form has loaded, it keeps `character` for it. */
export function typeInStart(character) {
  const boxes = [...document.querySelectorAll("#start .seating > label > input")];
  const box = boxes.find(({ value }) => !value) ?? boxes[0];
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
  if (!box) (plan.players[0] ??= blank()).name += character;
  return Boolean(box);
}

async function load(draw) {
  const asked = (plan.loadedAt = moment());
  try {
    const [lineup, { next }, { tournament }] = await Promise.all(["lineup", "day/next", "tournaments/current"].map((path) => api("GET", `/api/${path}`)));
    if (asked !== plan.loadedAt) return;
    Object.assign(plan, { lineup, next, tournament, show: plan.show ?? lineup.coming });
  } catch (refusal) {
    Object.assign(plan, { error: refusal.message, loadedAt: refusal.code === "offline" ? null : plan.loadedAt });
  }
  const first = !document.getElementById("start");
  draw();
  if (!first || document.activeElement !== document.body) return;
  // What was typed before the form appeared goes on in the same box.
  const begun = plan.players[0]?.name ? document.querySelector("#start .seating input") : null;
  begun?.focus();
  begun?.setSelectionRange(begun.value.length, begun.value.length);
  if (!begun && !live.state.episode) focusStart();
}

/** An episode is on air, even if the answer that said so was lost. The next is a real one unless someone says otherwise. */
export function forgetStart() {
  Object.assign(plan, { players: [], kind: "real", preset: "", deals: "", bookedDeals: "", show: null, lineup: null, error: "", attempt: {} });
}

async function start(path, body, revision, draw) {
  if (plan.busy || !plan.lineup || !live.up) return;
  Object.assign(plan, { busy: true, error: "" });
  draw();
  try {
    await api("POST", path, body, { revision, owner: plan.attempt });
    forgetStart();
  } catch (refusal) {
    if (starting()) plan.error = refusal.message;
  }
  plan.busy = false;
  draw();
}

const search = async (name) => (await api("GET", `/api/contestants?q=${encodeURIComponent(name.trim())}`).catch(() => ({}))).contestants ?? [];

/** Stops a returning player from being added again, which would split their winnings. */
async function anyNamesakes(players) {
  for (const player of players.filter(({ id, computer, isNew }) => !id && !computer && !isNew)) {
    const isTyped = (name) => !name.localeCompare(player.name.trim().replace(/\s+/g, " "), [], { sensitivity: "base" });
    const same = (await search(player.name)).filter(({ name, on_air_name }) => isTyped(name) || isTyped(on_air_name));
    if (!same.length) continue;
    player.matches = same;
    plan.error = `${same[0].name} is already on the roster. Choose that person, or “Someone new”.`;
    return true;
  }
  return false;
}

function playerRow(player, seat, label, first, draw) {
  const type = async ({ target: { value } }) => {
    Object.assign(player, { name: value, id: null, isNew: false, matches: [] });
    draw();
    if (value.trim().length < 2) return;
    const found = await search(value);
    if (player.name === value && !player.id && !player.isNew) player.matches = found.slice(0, 3);
    draw();
  };
  const set = (changes) => {
    Object.assign(player, { matches: [] }, changes);
    plan.error = "";
    draw();
    document.querySelector(`#start [name=player${seat}]`).focus();
  };
  return html`<div class="seating seat-${seat}">
    <label class="field">
      <span>${label} ${player.id ? html`<span class="badge good">from the roster</span>` : nothing}</span>
      <input name="player${seat}" ?data-first=${first} autocomplete="off" dir="auto" ?required=${!player.computer}
        placeholder=${player.computer ? "Computer" : "Name"} .value=${player.name} @input=${type} />
    </label>
    <on-air-spelling for="player${seat}" field="spelling${seat}" contestant=${player.id ?? ""}></on-air-spelling>
    ${player.matches.length
      ? html`<div class="row matches"><span class="muted small">On the roster:</span>
          ${player.matches.map(({ id, name, on_air_name, hometown }) => html`<button type="button" class="small" @click=${() => set({ id, name, computer: false })}>
            <bdi>${name}</bdi>${on_air_name ? html` <span>as <bdi>${on_air_name}</bdi></span>` : nothing}${hometown ? `, ${hometown}` : ""}</button>`)}
          <button type="button" class="small" @click=${() => set({ isNew: true })}>Someone new</button>
        </div>`
      : nothing}
  </div>`;
}

function booked(draw) {
  const { id, number, title, players, ready, problem, tape_date, revision, continues, deals } = plan.next;
  const today = tape_date === new Date().toLocaleDateString("sv"); // Swedish dates are written as ISO ones
  const go = () => start(`/api/day/${id}/start`, { deals: (deals && Number(plan.bookedDeals)) || undefined }, revision, draw);
  // The box is inside the start form, whose own Enter would start another episode.
  const enter = (event) => event.key === "Enter" && (event.preventDefault(), go());
  return html`<div class="notice row ends">
    <p><b>Next on the tape day: ${title} ${number}</b> ${today ? nothing : html`<span class="badge bad">Booked for ${tape_date}, not today</span>`}<br /><span class="muted">${continues ? "It continues the match of " : ""}${ready ? players.join(", ") : problem}</span></p>
    <div class="row">
      ${deals
        ? html`<label class="row">Its deals <input type="number" min="1" max="48" placeholder=${deals} .value=${plan.bookedDeals}
            @input=${({ target }) => (plan.bookedDeals = target.value)} @keydown=${enter} /></label>`
        : nothing}
      <button type="button" class="primary" ?data-first=${ready} ?disabled=${!ready || plan.busy || !live.up} @click=${press(go)}>Start episode ${number}</button>
    </div>
  </div>`;
}

/** One that has its place in the queue is started from there. */
function continuing({ episode, name, players }, draw) {
  if (plan.next?.continues === episode) return nothing;
  return html`<div class="notice row ends">
    <p><b>To be continued: ${name}</b><br /><span class="muted">${players.join(", ")}</span></p>
    <button type="button" class="primary" data-first ?disabled=${plan.busy || !live.up}
      @click=${press(() => start(`/api/episodes/${episode}/continue`, {}, undefined, draw))}>Continue the match</button>
  </div>`;
}

const estimated = { query: "", answer: null };

function estimate(show, players, deals, draw) {
  const query = `/api/estimate?${new URLSearchParams({ show: show.name, players, ...(deals && { deals }) })}`;
  const asked = query + plan.loadedAt;
  if (live.up && asked !== estimated.query) {
    estimated.query = asked;
    api("GET", query).catch(() => null).then((answer) => asked === estimated.query && ((estimated.answer = answer), draw()));
  }
  if (!estimated.answer) return nothing;
  const { programme, breaks, moves, length: planned, learnt } = estimated.answer;
  const minutes = (time) => `${Math.max(1, Math.round(time / 60_000))} min`;
  return html`<b class=${planned && programme > planned + 60_000 ? "over" : ""}>About ${minutes(programme)}</b>${breaks ? ` and ${minutes(breaks)} of breaks` : ""},
    in some ${moves.toLocaleString("en")} moves${learnt ? ", at this show’s past pace" : ""}. ${planned ? `The plan is ${length(planned)}.` : ""}`;
}

function asListed({ id, name, computer }, spelling) {
  const on_air_name = spelling?.value.trim() || undefined;
  return id ? { id, on_air_name } : { name: name.trim() || undefined, computer, on_air_name };
}

export function startForm(draw) {
  if (live.up && plan.loadedAt !== moment()) load(draw);
  const show = plan.lineup?.shows.find(({ name }) => name === plan.show) ?? plan.lineup?.shows[0];
  if (!show) return html`<p class="empty">${plan.error || (plan.lineup ? "No show can be played. See the Shows page." : "")}</p>`;
  const champion = plan.kind === "real" ? show.champion : null;
  const seated = champion ? 1 : 0;
  while (plan.players.length + seated < show.fewest) plan.players.push(blank());
  const listed = plan.players.slice(0, show.most - seated);
  const preset = plan.kind === "rehearsal" && plan.preset in show.presets ? plan.preset : undefined;
  const deals = (show.deals !== null && Number(plan.deals)) || undefined;
  const heldUp = show.held_up && plan.kind === "real";
  const choose = (key) => ({ target }) => {
    plan[key] = target.value;
    if (key === "show") post("/api/walk-in", { show: target.value });
    draw();
  };
  const seatName = (at) => (champion && show.most === 2 ? "Challenger" : `Player ${at + seated + 1}`);
  const resize = (count) => () => {
    plan.players = Array.from({ length: count }, (_, at) => plan.players[at] ?? blank());
    draw();
  };
  const submit = async (event) => {
    event.preventDefault();
    if (plan.kind !== "rehearsal" && (await anyNamesakes(listed))) return draw();
    const kind = { rehearsal: plan.kind === "rehearsal", exhibition: plan.kind === "exhibition" };
    const players = listed.map((player, at) => asListed(player, event.target.elements[`spelling${at + seated}`]));
    start("/api/episodes", { show: show.name, players, preset, deals, ...kind }, show.revision, draw);
  };
  return html`<form id="start" class="stack" @submit=${submit}>
    ${plan.lineup.waiting.map((match) => continuing(match, draw))}
    ${plan.tournament ? tournamentNotice(plan.tournament, plan.busy, (path, revision) => start(path, {}, revision, draw)) : nothing}
    ${plan.next ? booked(draw) : nothing}
    <div class="row ends">
      <h2>Start an episode</h2>
      <fieldset class="row kinds">
        <legend class="unseen">Kind of episode</legend>
        ${Object.entries(KINDS).map(([kind, [label]]) => html`<label class="check"><input type="radio" name="kind" value=${kind}
          .checked=${plan.kind === kind} @change=${choose("kind")} />${label}</label>`)}
      </fieldset>
    </div>
    <div class="columns">
      <label class="field"><span>Show</span>
        <select name="show" @change=${choose("show")}>
          ${plan.lineup.shows.map(({ name, title }) => html`<option value=${name} .selected=${name === show.name}>${title}${plan.lineup.shows.filter((other) => other.title === title).length > 1 ? ` (${name})` : ""}</option>`)}
          ${plan.lineup.broken.map((name) => html`<option disabled>${name}: needs fixing on the Shows page</option>`)}
        </select>
      </label>
      ${plan.kind === "rehearsal"
        ? html`<label class="field"><span>Practise</span><select name="preset" @change=${choose("preset")}>
            <option value="">The whole episode</option>
            ${Object.entries(show.presets).map(([key, label]) => html`<option value=${key} .selected=${key === preset}>${label}</option>`)}
          </select></label>`
        : nothing}
      ${show.deals === null
        ? nothing
        : html`<label class="field"><span>Deals</span><input name="deals" type="number" min="1" max="48" .value=${plan.deals} @input=${choose("deals")}
            placeholder=${show.deals || `${listed.length + seated}, one for each player`} /></label>`}
      ${show.deals === null && plan.kind !== "rehearsal" ? html`<span></span>` : nothing}
    </div>
    <div class="columns">
      ${champion
        ? html`<div class="field seat-0"><span>Returning champion</span>
            <p class="returning"><b><bdi>${champion.name}</bdi></b>
              <span class="money">${champion.wins} ${champion.wins === 1 ? "win" : "wins"} · ${champion.total_text}</span></p>
          </div>`
        : nothing}
      ${listed.map((player, at) => playerRow(player, at + seated, seatName(at), at === 0, draw))}
    </div>
    <div class="row kinds small" role="group" aria-label="The computer plays">
      <span class="muted">The computer plays</span>
      ${listed.map((player, at) => html`<label class="check"><input type="checkbox" name="computer${at + seated}" .checked=${player.computer}
        @change=${({ target }) => (Object.assign(player, { computer: target.checked, id: null }), draw())} />${seatName(at)}</label>`)}
    </div>
    <p class="estimate muted small">${estimate(show, listed.length + seated, deals, draw)}</p>
    <p class="notice bad" role="alert">${plan.error || nothing}</p>
    <div class="row">
      <button class="primary" ?disabled=${plan.busy || !live.up || heldUp}>Start the ${KINDS[plan.kind][0].toLowerCase()} <kbd>Enter</kbd></button>
      ${show.fewest < show.most
        ? html`<button type="button" ?disabled=${listed.length + seated >= show.most} @click=${resize(listed.length + 1)}>Add a player</button>
            <button type="button" ?disabled=${listed.length + seated <= show.fewest} @click=${resize(listed.length - 1)}>One fewer</button>`
        : nothing}
      <span class="muted small">${heldUp ? "The continued match decides who is champion, so it comes first." : KINDS[plan.kind][1]}</span>
    </div>
  </form>`;
}
