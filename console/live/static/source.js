// The browser source for OBS and vMix. It is on air, so it shows no error: it holds its picture and rejoins.
// Once its key is refused it can no longer be blacked out, so it goes clear.

import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { join, live } from "./link.js";
import * as parts from "./parts.js";

const grid = new URLSearchParams(location.search).get("layout") === "grid";

function view(state) {
  if (live.refused || !state?.episode || state.output.mode !== "live" || state.stage === "standby") return nothing;
  return html`<div class=${grid ? "grid" : "strip"} data-seq=${state.seq}>
    ${state.episode.rehearsal ? parts.episodeBadge(state) : nothing}
    ${grid ? parts.table(state) : html`${parts.figures(state)} ${parts.players(state)}`}
  </div>`;
}

join("screen", grid ? "Card grid source" : "Score strip source", () => render(view(live.state), document.getElementById("live")));
