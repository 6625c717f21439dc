// The host's tablet, read at arm's length.

import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { join, live } from "./link.js";
import * as parts from "./parts.js";

function introductions({ players, crew }) {
  return html`<div class="columns">${players.map(({ name, hometown, run }, seat) => {
    const { pronunciation, introduction } = crew.introductions[seat];
    return html`<section class="player introduction seat-${seat}">
      <h2><bdi>${name}</bdi></h2>
      ${pronunciation ? html`<p class="muted">Say “${pronunciation}”</p>` : nothing}
      ${hometown ? html`<p>From <bdi>${hometown}</bdi></p>` : nothing}
      ${run ? html`<p class="money">Champion · ${run.text}</p>` : nothing}
      ${introduction ? html`<p dir="auto">${introduction}</p>` : nothing}
    </section>`;
  })}</div>`;
}

function below(state) {
  const { stage, crew } = state;
  if (!crew || stage === "standby") return nothing;
  if (stage === "title" || stage === "meet") return introductions(state);
  return html`${parts.players(state)} ${parts.figures(state)}
    ${crew.stake ? html`<p class="stake"><span class="eyebrow">At stake</span> ${crew.stake}</p>` : nothing}
    ${stage === "opening" ? parts.prizes(state) : stage === "result" ? parts.awards(state) : nothing}`;
}

function view(state) {
  const mode = state.output.replay ? "A replay" : parts.modeName(state.output);
  return html`${mode ? html`<p class="banner" role="status">${mode} is on the board.</p>` : nothing}
    ${live.beat.message ? html`<p class="banner message" role="alert"><span class="eyebrow">Operator</span> ${live.beat.message}</p>` : nothing}
    <div class="sheet" data-seq=${state.seq}>
      <div class="top">${parts.episodeBadge(state)} ${parts.heading(state)} ${parts.clock()}</div>
      <p class="say seat-${state.turn ?? "none"}">${state.crew?.line ?? "Stand by. Your lines appear here when the episode starts."}</p>
      ${below(state)}
    </div>`;
}

join("host", "Host’s tablet", () => render(html`${parts.linkWarning()} ${live.state ? view(live.state) : nothing}`, document.getElementById("live")));
