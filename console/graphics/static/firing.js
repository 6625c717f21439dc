// The console's part: firing a prepared graphic, and saying which are up.

import { toast } from "/static/api.js";
import { bigButton, open, post } from "/static/live/dialogs.js";
import { live, press } from "/static/live/link.js";
import { graphicCover } from "/static/live/parts.js";
import { html, nothing } from "/static/vendor/lit-html/lit-html.js";

const COVERS = { Slate: "A sponsor’s slate is covering the game.", Credits: "The credits are rolling." };
const OVERLAYS = { bug: "bug", lower_third: "lower third", qr: "QR code" };

const isUp = (id) => live.state.graphics?.some((graphic) => graphic.id === id);
const takeAllDown = () => post("/api/graphics/off");

export function graphics() {
  const listed = live.beat.graphics ?? [];
  // Each press does what its button said, even if the graphic has timed out since.
  const actions = listed.map((graphic) => ({ ...graphic, up: isUp(graphic.id) }));
  const then = (action) => () => {
    document.getElementById("dialog").close();
    action();
  };
  const fire = ({ id, up }) => then(() => post(`/api/graphics/${id}/${up ? "off" : "on"}`));
  const button = (graphic) => bigButton(fire(graphic), graphic.name, graphic.up ? "On air. This takes it down." : "", graphic.key);
  open(
    "Put up a graphic",
    () => html`${actions.length ? actions.map(button) : html`<p class="muted">This show has none yet.</p>`}
      <div class="row end">
        <a href="/graphics" class="apart">Prepare graphics</a>
        <button @click=${then(takeAllDown)}>Take all down <kbd>0</kbd></button>
        <button data-close autofocus>Cancel <kbd>Esc</kbd></button>
      </div>`,
    (event) => {
      if (!/^\d$/.test(event.key) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      event.stopPropagation();
      event.preventDefault();
      const chosen = actions.find(({ key }) => key === Number(event.key));
      if (event.key === "0") then(takeAllDown)();
      else if (chosen) fire(chosen)();
      else toast(`No graphic has key ${event.key}.`);
    },
  );
}

export function graphicsUp(state) {
  if (!state.graphics?.length) return nothing;
  const over = state.graphics.map(({ type }) => OVERLAYS[type]).filter(Boolean);
  return html`<p class="notice small row ends graphics-up" role="status">
    <span>${COVERS[graphicCover(state)] ?? ""} ${over.length ? `On air: ${over.join(", ")}.` : ""}</span>
    <button class="small" @click=${press(takeAllDown)}>Take down</button>
  </p>`;
}
