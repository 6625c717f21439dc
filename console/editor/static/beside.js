// Beside the form: the board's preview, the odds and Fit to budget. Each is a job on the server that follows the draft.

import { api, byId, fields, finished } from "/static/api.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";

let draft, edit, proposal, settling, counted;

/** Runs one job at a time for a panel. Asking again, or with no body, calls off the one before. */
function worker(panel, path, show) {
  const [notice, bar] = [panel.querySelector("[role=alert]"), panel.querySelector("progress")];
  const cancel = (job) => api("POST", `/api/jobs/${job.id}/cancel`, undefined, { keepalive: true }).catch(() => {});
  let latest = 0;
  let job = null;
  addEventListener("pagehide", () => job && cancel(job));
  return async (body) => {
    const mine = ++latest;
    const current = () => mine === latest;
    notice.textContent = "";
    panel.ariaBusy = String(Boolean(body));
    panel.classList.add("stale");
    bar?.removeAttribute("value");
    if (job) await cancel(job);
    if (!body || !current()) return;
    function heard({ result, progress = 0 }) {
      if (!current()) return;
      if (bar && progress) bar.value = progress;
      if (result) show(result);
      if (result) panel.classList.remove("stale");
    }
    try {
      const started = await api("POST", path, body);
      if (!current()) return cancel(started);
      heard({ result: await finished((job = started), heard) });
    } catch (refusal) {
      if (current()) notice.textContent = refusal.message;
    }
    if (current()) [job, panel.ariaBusy] = [null, "false"];
  };
}

const chart = ({ title, note, bars }) => html`<figure class="chart">
  <figcaption><b dir="auto">${title}</b> <span class="muted">${note}</span></figcaption>
  <table>
    ${bars.map(
      (bar) => html`<tr>
        <th scope="row">${bar.label}</th>
        <td class="length"><i style="scale: ${bar.length} 1"></i></td>
        <td class="number">${bar.text}</td>
        ${bars.some(({ error }) => error) ? html`<td class="error">${bar.error}</td>` : nothing}
      </tr>`,
    )}
  </table>
</figure>`;

const section = ({ title, note, charts }) => html`<section class="stack" aria-label=${title}>
  <div><h3>${title}</h3><p class="help">${note}</p></div>${charts.map(chart)}
</section>`;

const headline = ({ label, text }) => html`<div><dt class="eyebrow">${label}</dt><dd class="money">${text}</dd></div>`;

const proposed = ({ summary, prizes }) => html`<p class="notice good">${summary}</p>
  <div class="scrolls" tabindex="0" role="group" aria-label="Proposed prizes"><table>
    <thead><tr><th>Prize</th><th class="number">Now</th><th class="number">Proposed</th></tr></thead>
    <tbody>${prizes.map(
      ({ label, was, text }) => html`<tr><td>${label}</td><td class="number muted">${was}</td><td class="number money">${text}</td></tr>`,
    )}</tbody>
  </table></div>`;

function propose(result) {
  proposal = result;
  render(result ? proposed(result) : nothing, byId("proposal"));
  byId("use").disabled = !result;
}

const preview = worker(byId("preview"), "/api/drafts/preview", ({ picture }) => Object.assign(byId("picture"), { src: picture, hidden: false }));
const odds = worker(byId("odds"), "/api/drafts/odds", ({ headlines, sheet }) => {
  render(headlines.map(headline), byId("headlines"));
  render(sheet.map(section), byId("sheet"));
});
const fit = worker(byId("fitting"), "/api/drafts/fit", propose);

export const seated = () => ({ text: draft.text, players: fields(byId("plan")).players });
const redraw = () => preview(draft.show && { ...seated(), scene: byId("scene").value, layout: byId("layout").value });
const recount = () => byId("plan").reportValidity() && odds(draft.show && { ...seated(), ...fields(byId("plan")) });

function offer(select, options, otherwise) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = otherwise;
}

/** Told of each new draft, and given the way to edit it. */
export function follow(latest, editor) {
  [draft, edit] = [latest, editor];
  byId("paused").hidden = Boolean(draft.show);
  byId("fit").disabled = !draft.show;
  if (draft.show) {
    offer(byId("scene"), draft.show.scenes, location.hash === "#look" ? 0 : 2);
    offer(byId("plan").elements.players, draft.show.players.map((count) => [count, count]), 0);
  }
  // A change of look leaves the odds as they are.
  if (counted !== draft.rules) counted = undefined;
  for (const panel of counted ? [byId("preview")] : [byId("preview"), byId("odds")]) panel.classList.add("stale");
  clearTimeout(settling);
  settling = setTimeout(() => {
    redraw();
    if (!counted) recount();
    counted = draft.rules;
  }, counted ? 50 : 300);
}

byId("scene").onchange = byId("layout").onchange = redraw;

// The preview turns to the round that is being edited.
byId("form").addEventListener("focusin", ({ target }) => {
  const place = target.closest("section")?.id.replace(/^at-/, "");
  if (!draft.show?.scenes.some(([scene]) => scene === `${place}/play`) || byId("scene").value.startsWith(`${place}/`)) return;
  byId("scene").value = `${place}/play`;
  redraw();
});

byId("plan").onchange = ({ target }) => [recount(), target.name === "players" && redraw()];
byId("plan").onsubmit = (event) => event.preventDefault();

const fitting = byId("fitting").querySelector("form");
const refit = (body) => [propose(null), fit(body)];
// The input event has the box checked again, as typing does.
const copy = (from, to) => Object.assign(to, { value: from.value }).dispatchEvent(new Event("input"));
byId("fit").onclick = () => copy(byId("plan").elements.season, fitting.elements.season);
byId("fitting").onclose = fitting.oninput = () => refit(null);
fitting.onsubmit = (event) => {
  event.preventDefault();
  refit({ ...seated(), ...fields(fitting) });
};
byId("use").onclick = () => {
  copy(fitting.elements.season, byId("plan").elements.season);
  edit(...proposal.prizes.map(({ key, amount }) => ({ action: "set", key, value: String(amount) })));
  byId("fitting").close();
};
