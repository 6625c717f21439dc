// Beside the start form, until there has been an episode: the way to a first one.

import { html } from "/static/vendor/lit-html/lit-html.js";
import { post } from "./dialogs.js";
import { live, press } from "./link.js";

const rehearse = () => post("/api/episodes", { rehearsal: true, players: [{ name: "You" }, { computer: true }] });

const step = (done, title, body) => html`<li class=${done ? "done" : ""}><b>${title}<span class="unseen">${done ? ": done" : ""}</span></b><p>${body}</p></li>`;

export function firstStart() {
  const screens = live.beat.screens ?? [];
  const [board, host] = [screens.some(({ output }) => output), screens.some(({ role }) => role === "host")];
  const show = document.querySelector("#start [name=show]")?.value ?? "pay-cards";
  return html`<aside class="panel stack first-start" tabindex="0" aria-labelledby="first-title"><h2 id="first-title">First time here?</h2>
    <ol>
      ${step(board, "Show the board", html`It is what the audience sees. <a href="/screens">${board ? "Move it, or send it to OBS" : "Open it"}</a>.`)}
      ${step(false, "Practise", html`Nothing is recorded. <button class="small" @click=${press(rehearse)}>Play the computer</button>`)}
      ${step(false, "Start your episode", "Type the players’ names and press Enter. The line at the bottom always says what is next.")}
    </ol>
    <p class="muted">When you like: <a href="/shows/${show}#look">your own logo and colours</a>, <a href="/shows/${show}">your own prizes</a>${host ? "" : html`, or <a href="/screens#crew">a tablet for the host</a>`}.</p>
  </aside>`;
}
