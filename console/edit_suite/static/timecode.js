// <studio-timecode>: the running timecode, as a button that opens its settings. It is hidden until it is wanted.

import { api, complain } from "/static/api.js";

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/static/edit_suite/timecode.css" }));

const DIALOG = `
  <form class="stack">
    <div class="row ends"><h2 id="timecode-title">Timecode</h2><span class="timecode-large" data-running></span></div>
    <label class="field"><span>Frame rate</span><select name="fps"></select></label>
    <fieldset>
      <legend class="unseen">Source</legend>
      <label class="check"><input type="radio" name="source" value="day">Time of day</label>
      <label class="check"><input type="radio" name="source" value="recorder">Sync to the recorder</label>
    </fieldset>
    <label class="field" data-recorder>
      <span>The recorder’s timecode</span>
      <input name="timecode" placeholder="01:00:00:00" maxlength="20" autocomplete="off" inputmode="numeric">
      <span class="muted small">Type a time a few seconds ahead, then press Enter as the recorder reaches it.</span>
    </label>
    <label class="check"><input type="checkbox" name="shown">Keep it in sight on this console</label>
    <p class="muted small">A change applies to the whole of the episode being played, and to later ones.</p>
    <p class="notice bad" role="alert"></p>
    <div class="row end"><button type="button" data-close>Cancel</button><button class="primary">Set timecode</button></div>
  </form>`;

const NONE = "--:--:--:--";
const SILENCE = 2500;
const SHOWN = "paycards.timecode";

class StudioTimecode extends HTMLElement {
  #running = null;
  #heard = 0;
  #frame = 0;
  #button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: NONE });
  #dialog = Object.assign(document.createElement("dialog"), { className: "timecode-settings", innerHTML: DIALOG });
  #form = this.#dialog.querySelector("form");

  constructor() {
    super();
    this.#dialog.setAttribute("aria-labelledby", "timecode-title");
    this.#button.onclick = () => this.#open().catch(complain);
    this.#button.hidden = !localStorage.getItem(SHOWN);
    this.#form.onchange = () => this.#showSource();
    this.#form.elements.shown.onchange = ({ target }) => this.#keepInSight(target.checked);
    this.#form.onsubmit = (event) => this.#save(event);
  }

  connectedCallback() {
    this.append(this.#button, this.#dialog);
    document.addEventListener("beat", this.#hear);
    addEventListener("hashchange", this.#asked);
    this.#asked();
    this.#tick();
  }

  /** The menu's link is to #timecode. */
  #asked = () => {
    if (location.hash !== "#timecode") return;
    history.replaceState(null, "", location.pathname);
    this.#keepInSight(true);
    this.#button.click();
  };

  #keepInSight(wanted) {
    localStorage.setItem(SHOWN, wanted ? "shown" : "");
    this.#button.hidden = !wanted;
  }

  disconnectedCallback() {
    removeEventListener("hashchange", this.#asked);
    document.removeEventListener("beat", this.#hear);
    cancelAnimationFrame(this.#frame);
  }

  #hear = ({ detail: { timecode } }) => {
    if (!timecode) return;
    [this.#running, this.#heard] = [timecode, performance.now()];
    // Someone has synced it to a recorder, so it is wanted unless this console has said otherwise.
    if (timecode.recorder && localStorage.getItem(SHOWN) === null) this.#keepInSight(true);
    this.#button.title = `${timecode.fps} fps, ${timecode.recorder ? "synced to the recorder" : "time of day"}`;
  };

  #tick = () => {
    const since = performance.now() - this.#heard;
    const { labels, frame_ms } = this.#running ?? {};
    const label = labels && since < SILENCE ? (labels[Math.floor(since / frame_ms)] ?? labels.at(-1)) : NONE;
    if (this.#button.textContent !== label) this.#button.firstChild.nodeValue = label;
    if (this.#dialog.open) this.#dialog.querySelector("[data-running]").textContent = label;
    this.#frame = requestAnimationFrame(this.#tick);
  };

  async #open() {
    const { rates, fps, recorder } = await api("GET", "/api/timecode");
    const { elements } = this.#form;
    elements.fps.replaceChildren(...rates.map(({ name, title }) => new Option(title, name, false, name === fps)));
    elements.shown.checked = !this.#button.hidden;
    elements.source.value = recorder ? "recorder" : "day";
    elements.timecode.value = this.#form.querySelector(".notice").textContent = "";
    this.#showSource();
    this.#dialog.showModal();
  }

  #showSource() {
    const synced = this.#form.elements.source.value === "recorder";
    this.#form.querySelector("[data-recorder]").hidden = !synced;
    this.#form.elements.timecode.required = synced;
  }

  async #save(event) {
    event.preventDefault();
    const { fps, timecode } = this.#form.elements;
    try {
      const set = await api("POST", "/api/timecode", { fps: fps.value, timecode: timecode.required ? timecode.value : null });
      this.#hear({ detail: { timecode: set } });
      this.#dialog.close();
      // Space is the console's Next. It must not land on this button.
      this.#button.blur();
    } catch (refusal) {
      this.#form.querySelector(".notice").textContent = refusal.message;
    }
  }
}

customElements.define("studio-timecode", StudioTimecode);
