// The Screens page's live parts: the outputs with their pictures, and the list of what is connected.

import { api, complain } from "/static/api.js";
import { drawBoard } from "/static/computer/board.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { join, live, press } from "./link.js";
import { linkWarning } from "./parts.js";
import "./picture/preview.js";

const KINDS = { window: "Window", source: "Browser source", ndi: "NDI" };
const NO_SOUND = {
  window: "It has no sound device, or was started with --mute.",
  source: "Its browser allows sound only after a click on it.",
  ndi: "It was started with --mute.",
};

const where = (computer) => computer || "This computer";
const mute = (output, muted) => api("POST", "/api/screens/mute", { output, muted }).catch(complain);

function soundButton({ label, sound, output }) {
  if (!sound) return html`<span class="badge" title=${NO_SOUND[output.kind]}>No sound</span>`;
  return html`<span class="badge ${output.audible ? "good" : ""}">${output.audible ? "Sound on" : "Muted"}</span>
    <button class="small" ?disabled=${!live.up} @click=${press(() => mute(label, output.audible))}>
      ${output.audible ? "Mute" : "Unmute"} <span class="unseen">${label}</span>
    </button>`;
}

const card = (screen) => html`<section class="panel picture ${screen.keeping_up ? "" : "behind"}" aria-label=${screen.label}>
  <div class="frame"><live-picture layout=${screen.output.layout} seat=${screen.output.seat}></live-picture></div>
  <div><h3><bdi>${screen.name}</bdi></h3><p class="muted small">${KINDS[screen.output.kind]} · ${where(screen.computer)}</p></div>
  <div class="row ends">${screen.keeping_up ? soundButton(screen) : html`<span class="badge bad">Not keeping up</span>`}</div>
</section>`;

const row = ({ name, role, seat, computer, keeping_up }) => html`<tr>
  <td>${name}</td>
  <td>${seat === null ? role : `player ${seat + 1}`}</td>
  <td>${where(computer)}</td>
  <td><span class="badge ${keeping_up ? "good" : "bad"}">${keeping_up ? "Keeping up" : "Not keeping up"}</span></td>
</tr>`;

const NO_OUTPUTS = html`<p class="panel empty">Nothing shows the board yet. Open it above, or add a source below.</p>`;

let episode;

function draw() {
  const { screens = [], connected = 0 } = live.beat;
  // The players' codes belong to one episode.
  if (live.state) episode ??= live.state.episode?.id ?? 0;
  if (live.state && episode !== (live.state.episode?.id ?? 0)) location.reload();
  render(linkWarning(), document.getElementById("warning"));
  drawBoard();
  const outputs = screens.filter(({ output }) => output).sort((one, other) => one.since - other.since);
  if (live.state) render(outputs.length ? outputs.map(card) : NO_OUTPUTS, document.getElementById("outputs"));
  render(
    html`${screens.map(row)} ${connected > screens.length ? html`<tr><td colspan="4">and ${connected - screens.length} more</td></tr>` : nothing}`,
    document.getElementById("connected"),
  );
}

function copy(link) {
  link.select();
  // A page that came over the network has no clipboard. There the link is selected, ready for Ctrl+C.
  navigator.clipboard?.writeText(link.value).then(() => link.parentElement.classList.add("copied"), () => {});
  link.onblur = () => link.parentElement.classList.remove("copied");
}

document.querySelector("select[name=address]")?.addEventListener("change", ({ target }) => target.form.submit());
for (const link of document.querySelectorAll("input[readonly]")) link.addEventListener("click", () => copy(link));

const seat = document.getElementById("podium-seat");
seat.addEventListener("change", () => {
  const panel = seat.closest("section");
  panel.querySelector("live-picture").setAttribute("seat", seat.value);
  panel.querySelector("[data-open]").dataset.open = `source-podium-${seat.value}`;
});

join("operator", "Screens page", draw);
