// The host's tablet, read at arm's length.

import { keepAwake } from "/static/awake.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { join, live } from "./link.js";
import * as parts from "./parts.js";
import { clock, countdown } from "./programme.js";

function introductions({ players, crew }) {
  return html`<div class="columns">${players.map(({ name, hometown, run }, seat) => {
    const { pronunciation, introduction } = crew.introductions[seat];
    return html`<section class="player introduction seat-${seat}">
      <h2><bdi>${name}</bdi></h2>
      ${pronunciation ? html`<p class="muted">Say “${pronunciation}”</p>` : nothing}
      ${hometown ? html`<p>From <bdi>${hometown}</bdi></p>` : nothing}
      ${run ? html`<p class="money">Champion · ${run.text}</p><p>${live.beat.fact}</p>` : nothing}
      ${introduction ? html`<p dir="auto">${introduction}</p>` : nothing}
    </section>`;
  })}</div>`;
}

/** The host reads out what the audience sees. */
function posted({ title, heading, rows, matches, up_next }) {
  const next = matches?.[up_next - 1];
  return html`<section class="player introduction"><h2><bdi>${title}</bdi> ${next ? `· Up next: ${next.title}` : heading && `· ${heading}`}</h2>
    ${(next?.rows ?? rows).slice(0, 12).map(({ name, text }) => html`<p><bdi>${name}</bdi> <span class="money">${text}</span></p>`)}</section>`;
}

function below(state) {
  const { stage, crew, output } = state;
  if (output.poster) return posted(output.poster);
  if (!crew || stage === "standby") return nothing;
  if (stage === "title" || stage === "meet") return introductions(state);
  if (!parts.inRound(stage)) return html`${parts.players(state)} ${countdown(state)}`;
  const stake = crew.stake ? html`<p class="stake"><span class="eyebrow">At stake</span> ${crew.stake}</p>` : nothing;
  return html`${parts.players(state)}
    <div class="round">
      ${parts.dealt(stage) ? html`<div class="felt">${parts.figures(state)} ${parts.table(state)} ${stake}</div>` : nothing}
      <div class="prizes" tabindex="0" role="group" aria-label="Pay table">${state.round.awards.length ? parts.awards(state) : parts.prizes(state)}</div>
    </div>`;
}

const COVERED = {
  Slate: "The audience sees a sponsor’s slate.",
  Credits: "The credits are rolling.",
  Hold: "On hold. The audience sees the hold screen.",
  Standby: "Stand by. The audience sees the standby screen.",
  Blackout: "Stand by. The board is blacked out.",
  "Test card": "Stand by. The board shows the test card.",
  "Hall of fame": "The audience sees the hall of fame.",
  Bracket: "The audience sees the bracket.",
  "Up next": "The audience sees who is up next.",
  Leaderboard: "The audience sees the leaderboard.",
  Trophy: "The audience sees the tournament’s winner.",
  Replay: "The audience sees a replay.",
};

/** While the game is covered, the host must not read its line as if it were on air. */
function say({ output, graphics, crew, turn }) {
  const covered = COVERED[parts.cover(output) ?? parts.graphicCover({ graphics })];
  if (!covered) return html`<p class="say seat-${turn ?? "none"}">${crew?.line ?? "Stand by. Your lines appear here when the episode starts."}</p>`;
  return html`<p class="say covered" role="status">${covered} ${crew ? html`<small>When the game is back: “${crew.line}”</small>` : nothing}</p>`;
}

function view(state) {
  return html`${live.beat.message ? html`<p class="banner message" role="alert"><span class="eyebrow">Operator</span> ${live.beat.message}</p>` : nothing}
    <div class="sheet" data-seq=${state.seq}>
      <div class="top">${parts.episodeBadge(state)} ${parts.heading(state)} ${clock()} ${parts.helpLink()}</div>
      ${say(state)} ${below(state)}
    </div>`;
}

keepAwake();
join("host", "Host’s tablet", () => render(html`${parts.linkWarning()} ${live.state ? view(live.state) : nothing}`, document.getElementById("live")));
