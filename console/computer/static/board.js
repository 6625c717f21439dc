// The Screens page's panel for opening, moving and closing the board on the server's computer.

import { api, byId, complain, toast } from "/static/api.js";
import { live, press } from "/static/live/link.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";

const dialog = byId("placing");

// People count monitors from 1.
function where({ monitor, windowed }) {
  if (windowed) return "It is in a window. A double click on that fills the screen.";
  return `It fills monitor ${(monitor ?? 1) + 1}. While that is not plugged in, it waits in a window.`;
}

function change(method, place) {
  dialog.close();
  api(method, "/api/board", place).catch(complain);
}

function choice(place, picture, title, note, current) {
  return html`<button aria-current=${current} @click=${press(() => change("PUT", place))}>${picture}${title}<small>${note}</small></button>`;
}

function places({ monitors }) {
  if (!monitors.length) return html`<p class="notice">The computer that runs Pay Cards has no screen. Use a browser source, or a board on another computer.</p>`;
  const now = live.beat.board.place;
  const filled = now && !now.windowed ? (now.monitor ?? 1) : null;
  const onMonitor = ({ width, height }, monitor) =>
    choice({ monitor }, html`<i aria-hidden="true">${monitor + 1}</i>`, `Fill monitor ${monitor + 1}`, `${width} × ${height}${monitor ? "" : ", the main one"}`, monitor === filled);
  return html`<div class="places">
      ${monitors.map(onMonitor)} ${choice({ windowed: true }, html`<i class="window"></i>`, "In a window", "To drag or capture", Boolean(now?.windowed))}
    </div>
    ${monitors.length > 1 ? nothing : html`<p class="notice small">Only one monitor is seen. If a projector is plugged in, have it <b>extend</b> the desktop: Win+P on Windows, or Displays in a Mac’s settings.</p>`}
    <p class="muted small">It is off for a moment while it moves. Ctrl+F on the board, or Cmd+F on a Mac, turns it back into a window.</p>`;
}

/** Opens the dialog at once, and fills it with `choices` when the server has said what there is. */
async function ask(title, looking, path, choices, more = () => []) {
  const show = (body) =>
    render(html`<div class="stack"><h2 id="placing-title">${title}</h2>${body}<div class="row end">${more()} <button data-close>Cancel</button></div></div>`, dialog);
  show(html`<p class="empty" role="status">${looking}</p>`);
  dialog.showModal();
  show(await api("GET", path).then(choices, (refusal) => html`<p class="notice bad" role="alert">${refusal.message}</p>`));
}

function chooseDevice(device) {
  dialog.close();
  api("PUT", "/api/board/sound", { device }).then(() => toast("The board’s sound device is set.", "good"), complain);
}

function devices({ devices: found, chosen }) {
  const button = (device, label) => html`<button aria-pressed=${device === chosen} @click=${press(() => chooseDevice(device))}>${label}</button>`;
  return html`<div class="stack devices">${button("", "This computer’s usual one")} ${found.map((device) => button(device, device))}</div>
    ${chosen && !found.includes(chosen) ? html`<p class="notice">“${chosen}” is not plugged in, so the board opens on the usual one.</p>` : nothing}
    <p class="muted small">If the board is open, it is off for a moment while this changes.</p>`;
}

const closer = () => (live.beat.board.place ? [html`<button class="danger" @click=${press(() => change("DELETE"))}>Close the board</button>`] : []);
const askPlace = () => ask("Where should the board go?", "Looking for monitors…", "/api/monitors", places, closer);
const askDevice = () => ask("Where should its sound go?", "Looking for sound devices…", "/api/sound-devices", devices);

function status({ place, up, failing }) {
  if (up) return ["good", "Open", place ? where(place) : "It is open on this computer."];
  if (failing) return ["bad", "Cannot open", "It stopped, and is being tried again. The window that Pay Cards runs in says why."];
  if (place) return ["gold", "Opening", where(place)];
  return ["", "Closed", "The picture for the audience, on a projector, a television or a window of this computer."];
}

export function drawBoard() {
  const { board } = live.beat;
  if (!board) return;
  const [tone, state, words] = status(board);
  render(html`<span class="badge ${tone}">${state}</span>`, byId("board-state"));
  render(words, byId("board-words"));
  const label = board.up ? "Move or close it…" : "Open the board…";
  render(html`<button class=${board.up ? "" : "primary"} ?disabled=${!live.up} @click=${press(askPlace)}>${label}</button>
    <button ?disabled=${!live.up} @click=${press(askDevice)}>Sound device…</button>`, byId("board-buttons"));
}
