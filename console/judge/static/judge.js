// The judge's page. It follows the game, and reads the log again after each change.

import { api, sleep } from "/static/api.js";
import { keepAwake } from "/static/awake.js";
import { join, live } from "/static/live/link.js";
import * as parts from "/static/live/parts.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";

const PAUSE = 700; // between readings, however fast the game goes
const NEWEST = 200;

let evidence = null;
let readAt = null;
let reading = false;
let failed = false;
let whole = false;

async function read() {
  const moment = live.state; // Every entry brings a new one. A note or a disclosure does not change its `seq`.
  if (reading || readAt === moment) return;
  reading = true;
  try {
    [evidence, readAt, failed] = [await api("GET", "/api/judge"), moment, false];
  } catch {
    failed = true;
  }
  draw();
  await sleep(PAUSE);
  reading = false;
}

const clock = (at) => html`<time>${new Date(at).toLocaleTimeString([], { timeStyle: "medium", hourCycle: "h23" })}</time>`;

const entry = ({ number, at, by, kind, what, why, undone }) => html`<tr class="${kind} ${undone ? "undone" : ""}">
  <td class="number muted">${number}</td>
  <td>${clock(at)}</td>
  <td class="what"><span>${what}</span> ${undone ? html`<span class="badge">Undone</span>` : nothing}
    <p class="muted small">${by}${why ? `: ${why}` : ""}</p></td>
</tr>`;

const dealt = ({ entry: number, at, title, fingerprint, used, line }) => html`<div class="dealt">
  <p><b>${title}</b> <span class="muted small">entry ${number}, ${clock(at)}</span>
    ${used ? nothing : html`<span class="badge">Reshuffled, undone or replayed</span>`}</p>
  <code>${fingerprint}</code>
  ${line ? html`<code class="muted">${line}</code>` : nothing}
</div>`;

function showAll() {
  whole = true;
  draw();
}

const records = ({ deals, log, last_hash }) => html`<div class="evidence">
  <section class="panel stack" aria-labelledby="log-title">
    <div class="row ends"><h2 id="log-title">The log</h2><span class="muted small">Newest first</span></div>
    <table><tbody>${log.slice(whole ? 0 : -NEWEST).reverse().map(entry)}</tbody></table>
    ${whole || log.length <= NEWEST ? nothing : html`<button @click=${showAll}>Show all ${log.length} entries</button>`}
  </section>
  <section class="panel stack" aria-labelledby="deals-title">
    <h2 id="deals-title">Fingerprints</h2>
    <p class="muted small">Write each one down before its first card is turned. After the episode, the operator can reveal the
      line that it is the SHA-256 of, which shows that no card was moved.</p>
    ${deals.length ? deals.slice().reverse().map(dealt) : html`<p class="muted">Nothing has been dealt yet.</p>`}
    <div class="dealt"><b>The log’s last hash</b><code>${last_hash}</code></div>
  </section>
</div>`;

const view = (state) => html`<div class="page" data-seq=${state.seq}>
  <div class="top"><span class="tally">Judge</span> ${parts.episodeBadge(state)} ${parts.heading(state)} ${parts.helpLink()}</div>
  ${state.players.length ? parts.players(state) : nothing}
  ${failed ? html`<p class="notice bad" role="alert">The log below may be out of date. Trying again…</p>` : nothing}
  ${evidence?.last_hash ? records(evidence) : html`<p class="panel empty">The log appears here when an episode starts.</p>`}
</div>`;

function draw() {
  if (live.up) read();
  render(html`${parts.linkWarning()} ${live.state && !live.refused ? view(live.state) : nothing}`, document.getElementById("live"));
}

keepAwake();
join("judge", "Judge’s page", draw);
