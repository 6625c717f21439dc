// What every page can do without a script of its own.
//
//   <form data-api="/api/things">  sends its fields as JSON (or its one file, raw), then reloads the page.
//     data-method="PUT"            instead of POST
//     data-then="/things/{id}"     goes there instead; "stay" only fires a "saved" event that carries the answer
//     data-job                     the answer is a long task: shows the form's <progress> and [data-cancel], and
//                                  downloads the task's file, if it makes one
//     data-done="Saved"            says so, with data-then="stay"
//     data-revision="…"            what the page showed of the thing that it edits; see console/web/once.py
//   A refusal goes into the form's <p class="notice bad" role="alert">, or else into a toast.
//   <button data-open="id"> opens a <dialog>, and <button type="button" data-close> closes the one that it is in.
//   <time data-at="ms"> is written in the reader's own time zone.

import { api, complain, download, fields, finished, toast } from "./api.js";

async function follow(form, job) {
  const [bar, cancel] = [form.querySelector("progress"), form.querySelector("[data-cancel]")];
  const show = (running) => [bar, cancel].forEach((part) => part && (part.hidden = !running));
  if (cancel) cancel.onclick = () => api("POST", `/api/jobs/${job.id}/cancel`).catch(complain);
  show(true);
  const result = await finished(job, ({ progress }) => bar && (bar.value = progress)).finally(() => show(false));
  if (result.file) download(`/api/jobs/${job.id}/file`);
  return result;
}

// Every number here is whole. A browser takes "5.000" for 5, and much of the world means five thousand by it.
document.addEventListener("input", ({ target }) => {
  if (target.type !== "number") return;
  target.setCustomValidity(target.value.includes(".") ? "Write a whole number in digits alone, such as 5000." : "");
}, true);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const { api: path, method = "POST", then, done, revision } = form.dataset;
  if (!path) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const notice = form.querySelector(".notice[role=alert]");
  if (notice) notice.textContent = "";
  try {
    const body = form.querySelector("[type=file]")?.files[0] ?? fields(form, event.submitter);
    let answer = await api(method, path, body, { revision, owner: form });
    const { repeated } = answer; // A job's result may have a field of this name too.
    if ("job" in form.dataset && !repeated) answer = await follow(form, answer);
    form.dispatchEvent(new CustomEvent("saved", { detail: answer, bubbles: true }));
    if (then === "stay" || answer.file) {
      form.closest("dialog")?.close();
      if (done) toast(done, "good");
    } else {
      // It stays busy while the next page loads, so that a double click sends once.
      // After a restart, a write that is sent again is only confirmed, without its first answer.
      if (then && !repeated) location.assign(then.replace(/{(\w+)}/g, (_, key) => encodeURIComponent(answer[key])));
      else location.reload();
      return;
    }
  } catch (refusal) {
    if (notice) notice.textContent = refusal.message;
    else toast(refusal.message);
    form.dispatchEvent(new CustomEvent("refused", { detail: refusal, bubbles: true }));
  }
  form.ariaBusy = null;
});

addEventListener("pageshow", (event) => event.persisted && location.reload());

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".more summary")) document.querySelector(".more")?.removeAttribute("open");
  const opener = target.closest("[data-open]");
  if (opener) document.getElementById(opener.dataset.open).showModal();
  target.closest("[data-close]")?.closest("dialog").close();
});

for (const time of document.querySelectorAll("time[data-at]")) {
  const at = new Date(Number(time.dataset.at));
  // As the office writes a day, such as "2 Jan 2027".
  const day = `${at.getDate()} ${at.toLocaleString("en-US", { month: "short" })} ${at.getFullYear()}`;
  const clock = (timeStyle) => at.toLocaleTimeString([], { timeStyle, hourCycle: "h23" });
  time.textContent = "clock" in time.dataset ? clock("medium") : `${day}, ${clock("short")}`;
}
