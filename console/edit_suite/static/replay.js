// Scrubbing through an episode, and putting its moments on the board.

import { api, byId, complain, toast } from "/static/api.js";
import { live, press } from "/static/live/link.js";
import * as parts from "/static/live/parts.js";
import { html, render } from "/static/vendor/lit-html/lit-html.js";

const [scrub, list] = [byId("scrub"), byId("moments")];
const rows = [...list.querySelectorAll(".moment")];
const numberAt = (place) => Number(rows[place].dataset.moment);

export const episode = Number(document.querySelector("[data-episode]").dataset.episode);

/** The moment under the scrubber, which lasts until the next one comes. */
export function chosen() {
  const place = scrub.valueAsNumber;
  return { moment: numberAt(place), begin: rows[place].dataset.elapsed, end: rows[place + 1]?.dataset.elapsed ?? "" };
}

let onAir = null;
let drawn = null;
let fetching = false;

function picture(state) {
  const table = parts.table(state);
  // The opening has neither cards nor a caption.
  const titles = html`<div class="titles">
    <img src="/static/emblem.svg" alt="" width="84" height="84"><b>${state.show.title}</b>
    <span class="muted">The opening titles. Drag the slider, or choose a moment from the list.</span>
  </div>`;
  const caption = html`<p class="caption ${table ? "" : "alone-on-stage"}">${parts.caption(state)}</p>`;
  return html`<div class="top">${parts.heading(state)}</div>
    ${table} ${parts.figures(state)} ${table || state.caption || state.stage !== "title" ? caption : titles}
    ${parts.players(state)}`;
}

// One request at a time, always for the latest moment, so that a fast drag never queues behind itself.
async function draw() {
  if (fetching) return;
  fetching = true;
  try {
    while (drawn !== chosen().moment) {
      const { moment } = chosen();
      live.state = await api("GET", `/api/episodes/${episode}/moments/${moment}`);
      render(picture(live.state), byId("picture"));
      byId("picture").dataset.moment = drawn = moment;
    }
  } catch (refusal) {
    toast(refusal.message);
  }
  fetching = false;
}

function choose(place) {
  scrub.value = place;
  const row = rows[scrub.valueAsNumber];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row.ariaCurrent = "true";
  // Not scrollIntoView, which would move the whole page too.
  const hidden = row.offsetTop < list.scrollTop || row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight;
  if (hidden) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  byId("place").textContent = row.dataset.timecode;
  scrub.ariaValueText = row.textContent.trim().replace(/\s+/g, " ");
  byId("step").disabled = scrub.valueAsNumber === rows.length - 1;
  lightPicture();
  draw();
}

function lightPicture() {
  byId("picture").classList.toggle("on-air", onAir?.episode === episode && onAir.moment === chosen().moment);
}

function hear({ replay }) {
  const here = replay?.episode === episode;
  const place = here ? rows.findIndex((row) => Number(row.dataset.moment) === replay.moment) : -1;
  const moved = replay?.moment !== onAir?.moment;
  onAir = replay;
  if (place >= 0 && moved) choose(place);
  byId("on-air").hidden = !replay;
  const words = replay ? `REPLAY IS ON AIR · ${replay.words}` : "";
  if (byId("on-air-words").textContent !== words) byId("on-air-words").textContent = words;
  byId("covered").hidden = !replay?.covered;
  byId("pause").hidden = !replay?.playing;
  byId("pause").textContent = replay?.playing ? `Pause · next in ${Math.ceil(replay.next_in / 1000)} s` : "Pause";
  document.querySelector("[data-how=play]").hidden = Boolean(replay?.playing);
  lightPicture();
}

let asked = 0;

/** An answer that a later request has overtaken is out of date. */
async function ask(method, path, body) {
  const turn = ++asked;
  const answer = await api(method, path, body);
  if (turn === asked) hear(answer);
}

const order = (path, body) => ask("POST", path, body).catch(complain);
const put = (how, moment) => order("/api/replay", { episode, moment, how });

scrub.oninput = () => choose(scrub.valueAsNumber);
byId("back").onclick = () => choose(scrub.valueAsNumber - 1);
byId("forward").onclick = () => choose(scrub.valueAsNumber + 1);
list.onclick = ({ target }) => target.closest(".moment") && choose(rows.indexOf(target.closest(".moment")));
list.onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  choose(scrub.valueAsNumber + step);
};
for (const button of document.querySelectorAll("[data-how]")) button.onclick = press(() => put(button.dataset.how, chosen().moment));
byId("step").onclick = press(() => put("step", numberAt(scrub.valueAsNumber + 1)));
byId("pause").onclick = press(() => order("/api/replay/pause"));
byId("stop").onclick = () => order("/api/replay/stop");

async function watch() {
  // A lost link is reported when a button is pressed, and not four times a second.
  await ask("GET", "/api/replay").catch(() => {});
  setTimeout(watch, onAir?.playing ? 250 : 1000);
}

choose(scrub.valueAsNumber);
watch();
