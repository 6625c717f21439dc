// The Screens page's list of what is connected.

import { toast } from "/static/api.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { join, live } from "./link.js";
import { linkWarning } from "./parts.js";

const row = ({ name, role, seat, address, keeping_up, sound }) => html`<tr>
  <td>${name} ${sound === false ? html`<span class="badge">silent</span>` : nothing}</td>
  <td>${seat === null ? role : `player ${seat + 1}`}</td>
  <td>${address.startsWith("127.") ? "This computer" : address}</td>
  <td><span class="badge ${keeping_up ? "good" : "bad"}">${keeping_up ? "Keeping up" : "Not keeping up"}</span></td>
</tr>`;

let episode;

function draw() {
  const { screens = [], connected = 0 } = live.beat;
  // The players' codes belong to one episode.
  if (live.state) episode ??= live.state.episode?.id ?? 0;
  if (live.state && episode !== (live.state.episode?.id ?? 0)) location.reload();
  render(linkWarning(), document.getElementById("warning"));
  render(
    html`${screens.map(row)} ${connected > screens.length ? html`<tr><td colspan="4">and ${connected - screens.length} more</td></tr>` : nothing}`,
    document.getElementById("connected"),
  );
}

document.querySelector("select[name=address]")?.addEventListener("change", ({ target }) => target.form.submit());
for (const link of document.querySelectorAll("input[readonly]")) {
  link.addEventListener("click", () => {
    link.select();
    navigator.clipboard?.writeText(link.value).then(() => toast("Copied.", "good"), () => {});
  });
}
join("operator", "Screens page", draw);
