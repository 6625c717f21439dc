// The tournament in play, on the console's start form.

import { html, nothing } from "/static/vendor/lit-html/lit-html.js";
import { post } from "./dialogs.js";
import { live, press } from "./link.js";

export function tournamentNotice({ id, name, next, finished, revision }, busy, start) {
  const posters = { bracket: "Bracket", ...(finished ? { trophy: "Trophy" } : { up_next: "Up next" }), leaderboard: "Leaderboard" };
  return html`<div class="notice row ends">
    <p><b><a href="/tournaments/${id}"><bdi>${name}</bdi></a>${next ? `: ${next.title}` : " is finished"}</b><br />
      <span class="muted">${next?.players.map((player) => player.name).join(" v ")}</span></p>
    <div class="row">
      ${Object.entries(posters).map(([poster, label]) => html`<button type="button" class="small" aria-pressed=${live.state.output.mode === poster}
        ?disabled=${!live.up} @click=${press(() => post(`/api/tournaments/${id}/board`, { poster }))}>${label}</button>`)}
      ${next ? html`<button type="button" class="primary" data-first ?disabled=${busy || !live.up}
        @click=${press(() => start(`/api/tournaments/${id}/next`, revision))}>Start ${next.title}</button>` : nothing}
    </div>
  </div>`;
}
