// The operator's console.

import { toast } from "/static/api.js";
import { graphics, graphicsUp } from "/static/graphics/firing.js";
import { keepAwake } from "/static/awake.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import * as dialogs from "./dialogs.js";
import { post } from "./dialogs.js";
import { firstStart } from "./first_start.js";
import { leading, listen, typed } from "./keys.js";
import { join, live, press, send } from "./link.js";
import * as parts from "./parts.js";
import { monitor } from "./picture/monitor.js";
import { clock, countdown } from "./programme.js";
import { focusStart, forgetStart, startForm, starting } from "./start.js";
import { escaped } from "./typing.js";

// Each has a letter, and a key that works while typing too.
const OUTPUTS = {
  live: ["Game", "⇧L", "F8"],
  standby: ["Standby", "⇧S", "F9"],
  hold: ["Hold", "⇧H", "F2"],
  blackout: ["Blackout", "⇧B", "F4"],
};
const COVERS = {
  standby: "On standby. The audience sees the standby screen.",
  hold: "On hold. The audience sees the hold screen.",
  blackout: "Blacked out. The audience sees nothing.",
  test_card: "The audience sees the test card.",
  hall_of_fame: "The audience sees the hall of fame.",
  bracket: "The audience sees the bracket.",
  up_next: "The audience sees who is up next.",
  leaderboard: "The audience sees the leaderboard.",
  trophy: "The audience sees the tournament’s winner.",
};
const PACES = { Slow: 2, Steady: 1, Quick: 0.5, Fast: 0.25 };

const putOut = (mode) => post("/api/output", { mode });
const redo = () => live.state.desk?.redo && send({ move: "redo" });
const forced = () => live.state.desk?.forced && send(live.state.desk.forced);
const reveal = () => live.state.held && post("/api/reveal", { at: live.state.seq });
const autoPlay = () => post("/api/auto-play", { on: !live.beat.auto_play.on });
const retake = async () => (await post("/api/notes", { text: "Retake" })) && toast("Retake marked.", "good");
const endRehearsal = () => post("/api/rulings", { ruling: "abandon", reason: "The rehearsal was ended", at: live.state.seq });

function tool(label, key, action, { enabled = true, pressed = null } = {}) {
  return html`<button class="small" ?disabled=${!enabled || !live.up} aria-pressed=${pressed ?? nothing} @click=${press(action)}>
    ${label} ${key ? html`<kbd>${key}</kbd>` : nothing}
  </button>`;
}

function replayBanner({ output }) {
  if (!output.replay) return nothing;
  return html`<p class="banner replay" role="alert">REPLAY IS ON AIR · ${live.beat.replay ?? ""}
    <button class="small" @click=${press(() => post("/api/replay/stop"))}>Return to live</button></p>`;
}

// These come and go during play, so they sit where they move no control.
function alerts({ output }) {
  const covered = output.mode !== "live";
  return html`<div class="alerts">
    ${covered ? html`<p class="banner covered" role="status">${COVERS[output.mode]}</p>` : nothing}
    ${(live.beat.warnings ?? []).map((warning) => html`<p class="banner warning" role="alert">${warning}</p>`)}
    ${live.beat.dismissible ? tool("Dismiss", "", () => post("/api/warnings/dismiss")) : nothing}
  </div>`;
}

function spareBadge(standing) {
  if (!standing) return nothing;
  const [tone, words] = { in_step: ["good", "in step"], files: ["gold", "copying"], copying: ["gold", "copying"] }[standing] ?? ["bad", "not in step"];
  return html`<a id="spare" class="badge ${tone}" href="/studio">Spare ${words}</a>`;
}

function top(state) {
  const boards = (live.beat.screens ?? []).filter(({ output }) => output && output.layout !== "podium");
  return html`<div class="top">
    ${parts.episodeBadge(state)} ${parts.heading(state)} ${clock()}
    <a class="badge ${boards.length ? "good" : "bad"}" href="/screens">${boards.length ? "Board connected" : "No board"}</a>
    ${spareBadge(live.beat.spare)}
    <div class="row outputs" role="group" aria-label="What the board shows">
      ${Object.entries(OUTPUTS).map(([mode, [label, , key]]) => tool(label, key, () => putOut(mode), { pressed: state.output.mode === mode }))}
    </div>
  </div>`;
}

function leads(state) {
  if (!leading(state)) return nothing;
  return html`<div class="leads choosing">${state.legal.map((move) => parts.cardButton(move.card, move))}</div>`;
}

function middle(state) {
  if (starting()) return html`<div class="starting">${startForm(draw)}</div>`;
  const table = parts.table(state);
  if (table) return html`${parts.figures(state)} ${table} ${leads(state)}`;
  const { stage, round, show, caption } = state;
  const [title, text] = {
    title: [show.title, "The title card is on the board."],
    meet: [show.words.meet, ""],
    opening: [round?.name, round?.blurb],
    winner: [caption, ""],
    break: [show.words.break, ""],
    recap: [show.words.recap, "The scores are on the board."],
  }[stage];
  return html`<div class="slate"><p class="big">${title}</p>${countdown(state)}<p class="muted">${text}</p></div>`;
}

function side(state) {
  const { round, stage, crew, desk } = state;
  if (!desk) return firstStart();
  const inRound = parts.inRound(stage);
  return html`<aside class="panel stack" tabindex="0" aria-label="Host’s line and pay table">
    <div><p class="eyebrow">The host says</p><p class="line">${crew.line}</p></div>
    ${live.beat.message ? html`<p class="notice small">To the host: ${live.beat.message}</p>` : nothing}
    ${desk.hint ? html`<p class="notice small">${desk.hint}</p>` : nothing}
    ${!inRound ? nothing : round.awards.length ? parts.awards(state) : parts.prizes(state)}
  </aside>
  ${monitor(inRound ? desk.fingerprint : null, draw)}`;
}

function choices(state) {
  const { desk, legal, buttons, stage, turn } = state;
  const auto = live.beat.auto_play ?? {};
  const waiting = auto.paused && desk?.computers.includes(turn);
  const resume = waiting ? html`<button class="move" @click=${press(() => post("/api/auto-play", {}))}>Let the computer play</button>` : nothing;
  if (stage !== "play") return nothing;
  if (state.held) return html`<button class="move" @click=${press(reveal)}>Reveal now <kbd>R</kbd></button>`;
  if (desk.exposed) return html`<button class="move" @click=${press(() => dialogs.ruling("replay"))}>Fresh deal…</button>`;
  if (!desk.auto_plays) return [resume, parts.buttons(state)];
  const paces = Object.keys(PACES);
  const pace = paces.findIndex((name) => PACES[name] === auto.pace);
  const nextPace = () => post("/api/auto-play", { pace: PACES[paces[(pace + 1) % paces.length]] });
  return html`${resume} ${desk.forced ? nothing : parts.buttons(state)}
    <button class="move pace" title="Auto-play’s pace" @click=${(event) => (event.detail && event.currentTarget.blur(), nextPace())}>${paces[pace] ?? `${auto.pace} s`}</button>
    <button class="move" aria-pressed=${auto.on} @click=${press(autoPlay)}>Auto-play <kbd>A</kbd></button>
    <button class="move forced" ?disabled=${!desk.forced || !legal.length} @click=${press(forced)}>${(desk.forced && buttons[0]?.label) || "Play"} <kbd>F</kbd></button>`;
}

function help(state) {
  const clear = html`<kbd>Esc</kbd> clears it.`;
  if (starting() && escaped()) return html`<b>Now press a shortcut’s key.</b>`;
  if (state.episode?.finished) return html`<span class="for-keys">Typing goes to the start form. For a shortcut, press <kbd>Esc</kbd> and then its key.</span>`;
  if (leading(state)) {
    return typed() ? html`<b>${parts.SUITS[typed()]}</b>… now its rank. ${clear}` : "Press the card, or type its suit and then its rank: H, Q.";
  }
  if (typed()) return html`Card <b>${typed()}</b>… another digit, or <kbd>Enter</kbd>. ${clear}`;
  return state.legal.some((move) => move.slot) ? "Press the card, or type its number." : "";
}

function cue(state) {
  return html`<div class="cue seat-${state.turn ?? "none"}">
    <div>
      <p id="prompt" aria-live="polite">${state.desk?.prompt ?? "Name the players to start an episode."}</p>
      <p class="help ${typed() ? "" : "muted"}">${help(state)}</p>
      <p class="solo">${state.crew ? `“${state.crew.line}”` : ""}</p>
    </div>
    <div class="row">
      <button class="move solo" ?disabled=${!state.desk?.undo} @click=${press(dialogs.undo)}>Undo</button>
      ${choices(state)} ${parts.moveButton({ move: "next" }, "Next", "Space", "primary next")}
    </div>
  </div>`;
}

function tools({ desk, episode, output }) {
  const [on, game] = [Boolean(episode), !output.replay];
  return html`<div class="row tools">
    ${tool("Undo", "Z", dialogs.undo, { enabled: game && Boolean(desk?.undo) })} ${tool("Redo", "Y", redo, { enabled: game && Boolean(desk?.redo) })}
    <span class="muted small last">${desk?.undo ?? ""}</span>
    ${episode?.rehearsal && !episode.finished ? tool("End rehearsal", "", endRehearsal) : nothing}
    ${tool("Ruling", "J", dialogs.ruling, { enabled: game && on && !episode.struck })} ${tool("Names", "E", dialogs.names, { enabled: on })}
    ${tool("Tell host", "T", dialogs.message)} ${tool("Retake", "M", retake, { enabled: on })} ${tool("Note", "N", dialogs.note, { enabled: on })}
    ${tool("Graphics", "P", graphics)} ${tool("Board", "O", dialogs.output)} ${tool("Times", "W", dialogs.times, { enabled: on })}
    ${tool("Log", "V", dialogs.log, { enabled: on })} ${tool("Keys", "?", dialogs.keys)}
  </div>`;
}

// The start form stays on through a lost link, so that its focus and what is being typed are kept.
function desk(state) {
  return html`${replayBanner(state)}
    <fieldset class="desk" ?disabled=${!live.up && !starting()} data-seq=${live.up || !starting() ? state.seq : nothing}>
      <legend class="unseen">Console</legend>
      ${top(state)}
      <div class="floor">${state.players.length && !state.episode.struck ? parts.players(state) : nothing}<div class="felt">${middle(state)}</div></div>
      <div class="side">${alerts(state)} ${graphicsUp(state)} ${side(state)}</div>
      ${cue(state)} ${tools(state)}
    </fieldset>`;
}

function draw() {
  dialogs.followLink();
  dialogs.followClock();
  if (!starting()) forgetStart();
  render(html`${parts.linkWarning()} ${live.state ? desk(live.state) : nothing}`, document.getElementById("live"));
}

const outputKeys = (place) => Object.fromEntries(Object.entries(OUTPUTS).map(([mode, keys]) => [keys[place], () => putOut(mode)]));
listen(
  {
    ...outputKeys(1),
    A: autoPlay, F: forced, R: reveal, Y: redo, M: retake, Z: dialogs.undo, J: dialogs.ruling, E: dialogs.names, T: dialogs.message,
    P: graphics, N: dialogs.note, O: dialogs.output, W: dialogs.times, V: dialogs.log, "?": dialogs.keys, Enter: focusStart,
  },
  { ...outputKeys(2), F7: graphics },
  draw,
);
keepAwake({ asks: false });
join("operator", "Console", draw);
