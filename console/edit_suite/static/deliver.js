// What the editor takes away: markers, video and stills.

import { api, fields, save } from "/static/api.js";
import { press } from "/static/live/link.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { chosen, episode } from "./replay.js";
import { clipFormat, takes } from "./take.js";

const form = document.getElementById("deliver");
const RENDERS = `/api/episodes/${episode}/renders`;
const fileOf = (job) => `/api/jobs/${job.id}/file`;

/** Runs `action`, and puts any refusal in the notice of that panel. */
async function reporting(panel, action) {
  const notice = document.querySelector(`#${panel} [role=alert]`);
  notice.textContent = "";
  await action().catch((refusal) => (notice.textContent = refusal.message));
}

for (const link of document.querySelectorAll("#markers a")) {
  link.onclick = (event) => {
    event.preventDefault();
    const { fps, start, tight } = fields(form);
    // Fetched first, since a browser would save a refusal as if it were the file.
    reporting("markers", () => save("GET", `${link.href}&${new URLSearchParams({ fps, start, tight })}`));
  };
}
// Until now, a link would have given its file without the chosen timeline.
document.getElementById("markers").inert = false;

function row({ name, job }) {
  const cancel = () => reporting("video", () => api("POST", `/api/jobs/${job.id}/cancel`).then(follow));
  return html`<li>
    <span>${name} ${job.state === "running" ? html`<span class="muted">${Math.floor(job.progress * 100)}%</span>` : nothing}</span>
    ${job.state === "running"
      ? html`<button type="button" class="small danger" @click=${cancel}>Cancel</button>
          <progress aria-label="Rendering ${name}" .value=${job.progress}></progress>`
      : job.error
        ? html`<span class="badge bad">Failed</span><p class="small">${job.error.message}</p>`
        : html`<a class="button small primary" href=${fileOf(job)} download>Download</a>`}
  </li>`;
}

let following;

function lost(refusal) {
  document.querySelector("#video [role=alert]").textContent = refusal.message;
}

async function follow() {
  const renders = await api("GET", RENDERS);
  render(renders.map(row), document.getElementById("renders"));
  clearTimeout(following);
  if (renders.some(({ job }) => job.state === "running")) following = setTimeout(() => follow().catch(lost), 400);
}

/** The layout that is chosen in a part of the page, with the size turned on its side for a tall one. */
function shape(part) {
  const { layout, seat = 0, tall } = document.querySelector(`#${part} .layout`).selectedOptions[0].dataset;
  const sides = form.elements.size.value.split("x");
  return { layout, seat: Number(seat), size: (tall ? sides.reverse() : sides).join("x") };
}

for (const button of form.querySelectorAll("[data-format]")) {
  const start = () => api("POST", RENDERS, { ...fields(form), ...shape("video"), format: button.dataset.format }).then(follow);
  button.onclick = press(() => reporting("video", start));
}

for (const button of form.querySelectorAll("[data-fills]")) {
  button.onclick = () => (form.elements[button.dataset.fills].value = chosen()[button.dataset.fills]);
}

function moment(format) {
  const { fps, start } = fields(form);
  return { format, moment: chosen().moment, fps, start, ...shape("take") };
}

const followTake = () => follow().catch(lost);
takes(document.getElementById("still"), episode, () => moment("png"), followTake);
takes(document.getElementById("clip"), episode, () => moment(clipFormat(document.querySelector("#take :checked").dataset)), followTake);

form.onsubmit = (event) => event.preventDefault();
follow().catch(lost);
