// The console's small picture of what is on air, with the deal's fingerprint one press away.

import { html, nothing } from "/static/vendor/lit-html/lit-html.js";
import { live, press } from "../link.js";
import "./preview.js";

let showsFingerprint = false;

/** The full board, unless the show goes out only in the camera layout. */
function layoutOnAir() {
  const layouts = (live.beat.screens ?? []).map(({ output }) => output?.layout);
  return layouts.includes("camera") && !layouts.includes("full") ? "camera" : "full";
}

export function monitor(fingerprint, draw) {
  showsFingerprint &&= Boolean(fingerprint);
  const toggle = () => {
    showsFingerprint = !showsFingerprint;
    draw();
  };
  return html`<section class="monitor" aria-label="What the audience sees">
    <live-picture layout=${layoutOnAir()} role="img" aria-label="A live picture of the board"></live-picture>
    ${showsFingerprint ? html`<code class="fingerprint">${fingerprint}</code>` : nothing}
    <div class="row ends">
      <p class="eyebrow">${showsFingerprint ? "This deal" : "The audience sees"}</p>
      <button class="small" ?disabled=${!fingerprint} aria-pressed=${showsFingerprint} @click=${press(toggle)}>Fingerprint</button>
    </div>
  </section>`;
}
