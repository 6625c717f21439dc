// The programme's time, for the console and the host: its clock, a break's countdown and the run of show.

import { html, nothing } from "/static/vendor/lit-html/lit-html.js";
import { live } from "./link.js";

/** Milliseconds as 4:05. */
export function length(time) {
  const seconds = Math.floor(time / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

const timeOfDay = (at) => new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

// A forecast moves with every press. Steps of five seconds keep it from flickering.
const roughly = (time) => Math.round(time / 5000) * 5000;

function overOrUnder(over) {
  const by = roughly(over);
  return html`<b class=${by > 0 ? "over" : "in-time"}>${by ? `${length(Math.abs(by))} ${by > 0 ? "over" : "under"}` : "On time"}</b>`;
}

const outOf = (ran, planned) =>
  html`<b class=${planned !== null && ran >= planned + 1000 ? "over" : ""}>${length(ran)}${planned === null ? nothing : html`<small> / ${length(planned)}</small>`}</b>`;

const dial = (name, label, value) => html`<span class="dial ${name}"><span class="eyebrow">${label}</span>${value}</span>`;

export function clock() {
  const { programme } = live.beat;
  if (!programme) return nothing;
  const { rows, stopped, over, finish } = programme;
  const now = rows.find(({ state }) => state === "on_air");
  const running = !live.state.episode?.finished;
  return html`<span class="clock">
    ${now && now.planned !== null && !live.state.episode?.struck ? dial("segment", now.title, outOf(now.ran, now.planned)) : nothing}
    ${dial(running && stopped ? "whole stopped" : "whole", running && stopped ? "Clock stopped" : "Programme", outOf(programme.clock, programme.length))}
    ${over === null || !now ? nothing : dial("forecast", running ? "Heading for" : "Ended", overOrUnder(over))}
    ${running ? dial("finish", "Ends about", html`<b>${timeOfDay(finish)}</b>`) : nothing}
  </span>`;
}

/** What a break has left, or how far it has run over. */
export function countdown({ countdown: seconds, show }) {
  if (seconds === undefined) return nothing;
  const now = live.beat.programme?.rows.find(({ state, is_break }) => is_break && state === "on_air");
  const over = now && !seconds ? Math.max(0, now.ran - now.planned) : 0;
  return html`<p class="countdown ${seconds <= 10 ? "nearly" : ""}" role="timer">
    <span class="eyebrow">${over >= 1000 ? "The break is over by" : show.words.back_in}</span><b>${length(seconds * 1000 || over)}</b>
  </p>`;
}

const STATES = { on_air: html`<span class="badge gold">On air</span>`, dropped: html`<span class="badge">Left out</span>` };

function rowOf({ title, is_break, state, planned, ran, expected }) {
  return html`<tr class="${state} ${is_break ? "a-break" : ""}">
    <td>${title} ${STATES[state] ?? nothing}</td>
    <td class="number">${planned === null ? "" : length(planned)}</td>
    <td class="number">${ran ? length(ran) : ""}</td>
    <td class="number">${state === "on_air" || state === "to_come" ? length(roughly(expected)) : ""}</td>
    <td class="number">${planned === null ? "" : overOrUnder(expected - planned)}</td>
  </tr>`;
}

export function runOfShow() {
  const { rows, clock: ran, length: planned, expected, over, finish } = live.beat.programme;
  return html`<div class="log run-of-show" tabindex="0" role="region" aria-label="Run of show"><table>
      <thead><tr><th>Segment</th>${["Planned", "So far", "Expected", "Difference"].map((title) => html`<th class="number">${title}</th>`)}</tr></thead>
      <tbody>${rows.map(rowOf)}</tbody>
      <tfoot><tr><th scope="row">Programme, without breaks</th><td class="number">${planned === null ? "" : length(planned)}</td><td class="number">${length(ran)}</td>
        <td class="number">${length(roughly(expected))}</td><td class="number">${over === null ? "" : overOrUnder(over)}</td></tr></tfoot>
    </table></div>
    ${live.state.episode.finished ? nothing : html`<p class="muted small">It should end at about ${timeOfDay(finish)}. ${planned === null ? "Plan the show’s times on the Shows page." : ""}</p>`}`;
}
