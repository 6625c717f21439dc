// Talking to the server, and telling the user how it went.

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

// A live page sets this, so that the server can refuse a press that a stalled link held up.
export const link = { heard: null };

// The keys of writes that got no answer, by the form that sent them. Pressing again sends the same key.
const unanswered = new Map();
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const NO_ANSWER = "The Pay Cards server did not answer, so this may or may not have happened. It is safe to press again.";

/**
 * Sends `body` as JSON, or as it is if it is a file, and returns the answer's JSON. Throws a Refusal.
 * `revision` is that of the thing being edited, as the page showed it. `owner` is the form that sends it: until that
 * gets an answer, whatever it sends counts as the same write.
 */
export async function api(method, path, body, { revision = null, owner = null, keepalive = false, read = (answer) => answer.json() } = {}) {
  const headers = { "X-Paycards": "1" };
  if (link.heard !== null) headers["X-Heard"] = link.heard;
  if (revision) headers["X-Revision"] = revision;
  if (method !== "GET") headers["Idempotency-Key"] = unanswered.get(owner) ?? newKey();
  let answer, result;
  try {
    answer = await fetch(path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body), keepalive });
    result = await (answer.ok ? read(answer) : answer.json());
  } catch {
    if (owner) unanswered.set(owner, headers["Idempotency-Key"]);
    throw new Refusal({ code: "offline", message: owner ? NO_ANSWER : "The Pay Cards server cannot be reached." });
  }
  // A press that came late is refused before its key is looked up, so an earlier try is still in doubt.
  if (answer.ok || result.error.code !== "late") unanswered.delete(owner);
  if (!answer.ok) throw new Refusal(result.error);
  return result;
}

export const download = (href, name = "") => Object.assign(document.createElement("a"), { href, download: name }).click();

/** Downloads the file that a request answers with. Throws a Refusal. */
export async function save(method, path) {
  const [content, headers] = await api(method, path, undefined, { read: async (answer) => [await answer.blob(), answer.headers] });
  const [, plain, encoded] = headers.get("Content-Disposition").match(/filename="?([^";]+)"?(?:; filename\*=UTF-8''(.+))?/);
  download(URL.createObjectURL(content), encoded ? decodeURIComponent(encoded) : plain);
}

export const byId = (id) => document.getElementById(id);
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let clearing;

export function toast(message, tone = "bad") {
  const box = byId("toast");
  box.textContent = message;
  box.className = tone;
  clearTimeout(clearing);
  clearing = setTimeout(() => (box.textContent = ""), tone === "bad" ? 6000 : 3000);
}

export const complain = (refusal) => toast(refusal.message);

/** Runs `work` with `control` switched off, and gives any refusal to `report`. */
export async function attempt(control, work, report = complain) {
  control.disabled = true;
  await work().catch(report);
  control.disabled = false;
}

/** Follows a long task to its result, telling `onProgress` of each status. */
export async function finished(job, onProgress = (_job) => {}) {
  while (job.state === "running") {
    onProgress(job);
    await sleep(200);
    job = await api("GET", `/api/jobs/${job.id}`);
  }
  if (job.state !== "done") throw new Refusal(job.error ?? { code: "cancelled", message: "Cancelled." });
  return job.result;
}

/** A form's fields as JSON has them. `data-json` marks a value to parse, such as a select's "1" or "true". */
export function fields(form, submitter) {
  const body = {};
  for (const field of form.elements) {
    if (!field.name || field.disabled || (field.type === "radio" && !field.checked)) continue;
    if (field.type === "submit" && field !== submitter) continue;
    if (field.type === "checkbox") body[field.name] = field.checked;
    else if (field.type === "number" || field.type === "range" || "json" in field.dataset) {
      body[field.name] = field.value === "" ? null : "json" in field.dataset ? JSON.parse(field.value) : field.valueAsNumber;
    } else body[field.name] = field.type === "date" ? field.value || null : field.value;
  }
  return body;
}
