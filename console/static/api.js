// Talking to the server, and telling the user how it went.

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

// A live page sets this, so that the server can refuse a press that a stalled link held up.
export const link = { heard: null };

/** Sends `body` as JSON, or as it is if it is a file. Throws a Refusal. */
export async function api(method, path, body) {
  const headers = { "X-Paycards": "1" };
  if (link.heard !== null) headers["X-Heard"] = link.heard;
  let answer;
  try {
    answer = await fetch(path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) });
  } catch {
    throw new Refusal({ code: "offline", message: "The Pay Cards server cannot be reached." });
  }
  const result = await answer.json();
  if (!answer.ok) throw new Refusal(result.error);
  return result;
}

let clearing;

export function toast(message, tone = "bad") {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.className = tone;
  clearTimeout(clearing);
  clearing = setTimeout(() => (box.textContent = ""), tone === "bad" ? 6000 : 3000);
}

/** Follows a long task to its result, telling `onProgress` of each status. */
export async function finished(job, onProgress = (_job) => {}) {
  while (job.state === "running") {
    onProgress(job);
    await new Promise((resolve) => setTimeout(resolve, 200));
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
      body[field.name] = field.value === "" ? null : field.valueAsNumber || JSON.parse(field.value);
    } else body[field.name] = field.type === "date" ? field.value || null : field.value;
  }
  return body;
}
