// The Studio page: a pre-show check that keeps itself fresh, downloads of backups, and the desks that take cues.

import { api, attempt, byId, fields, save, sleep } from "/static/api.js";

// A reload should not announce the same restore again.
if (byId("restored")) history.replaceState(null, "", "/studio");

let shownCheck;

async function refreshCheck() {
  const answer = await fetch("/studio/check", { signal: AbortSignal.timeout(2000) }).catch(() => null);
  const html = answer?.ok ? await answer.text().catch(() => null) : null;
  if (html && html !== shownCheck) byId("check").innerHTML = shownCheck = html;
  byId("check").hidden = !html;
  const signedOut = answer && [401, 403, 429].includes(answer.status);
  const lost = html ? "" : signedOut ? "You have been signed out." : "The Pay Cards server cannot be reached.";
  if (byId("check-lost").textContent !== lost) byId("check-lost").textContent = lost;
  if (!signedOut) setTimeout(refreshCheck, 1000);
}
setTimeout(refreshCheck, 1000);

/** Runs `work` with the button held down, and puts a refusal in `notice`. */
function pressed(button, notice, work) {
  notice.textContent = "";
  attempt(button, work, (refusal) => (notice.textContent = refusal.message));
}

for (const button of document.querySelectorAll("[data-download]")) {
  button.onclick = () =>
    pressed(button, byId("backup-fault"), async () => {
      const name = button.dataset.download || (await api("POST", "/api/backups", undefined, { owner: button })).name;
      if (name) await save("POST", `/api/backups/${name}/file`);
      // Long enough for the browser to take the file over from the page.
      await sleep(600);
      location.reload();
    });
}

for (const form of document.querySelectorAll("[data-desk]")) {
  const { desk: place, revision } = form.dataset;
  const change = (button, method, desk) =>
    pressed(button, form.querySelector("[role=alert]"), async () => {
      await api(method, place ? `/api/osc/desks/${place}` : "/api/osc/desks", desk, { revision, owner: form });
      location.reload();
    });
  form.onsubmit = (event) => {
    event.preventDefault();
    const own = [...form.querySelectorAll("[data-cue]")].map((field) => [field.dataset.cue, field.value.trim()]);
    const desk = fields(form);
    const cues = Object.fromEntries(own.filter(([, address]) => address));
    change(event.submitter, place ? "PUT" : "POST", { ...desk, host: desk.host.trim(), address: desk.address.trim(), cues });
  };
  form.querySelector("[data-remove]")?.addEventListener("click", ({ target }) => change(target, "DELETE"));
}

byId("trial")?.addEventListener("saved", ({ target, detail }) => {
  const told = ({ name, address, fault }) =>
    fault ? `Not sent to ${name}: ${fault}.` : address ? `Sent ${address} to ${name}.` : `${name} does not take this cue.`;
  target.querySelector("output").value = detail.map(told).join("\n");
});

// The menu links to this part, which is folded away until then.
const unfold = () => location.hash === "#remote" && byId("remote").setAttribute("open", "");
addEventListener("hashchange", unfold);
unfold();
