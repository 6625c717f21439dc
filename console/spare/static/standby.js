// The page of a computer that stands by. It keeps itself fresh, and gives way to the console after a takeover.

import { byId } from "/static/api.js";

const EVERY = 400;
const GONE = { title: "This computer is not answering", tone: "bad", text: "Start Pay Cards here again. Until then there is no spare.", warnings: [] };

function show({ title, tone, text, warnings, main = "", kept = "", can_take_over = false, doubtful = false, needs = null }) {
  for (const [id, words] of Object.entries({ title, text, kept, main: main.replace("http://", ""), warnings: warnings.join("\n") })) {
    if (byId(id).textContent !== words) byId(id).textContent = words;
  }
  const shown = { standby: true, "main-line": main, leave: main, takeover: can_take_over, follow: needs, pairing: needs === "code" || byId("follow").querySelector("[role=alert]").textContent };
  for (const [id, is] of Object.entries(shown)) byId(id).hidden = !is;
  byId("standby").dataset.tone = tone;
  byId("main").href = main;
  const button = byId("takeover").querySelector("button");
  button.classList.toggle("doubtful", doubtful);
  const label = doubtful ? "Take over anyway" : "Take over";
  if (button.textContent !== label) button.textContent = label;
  document.title = `${title} · Pay Cards`;
}

async function refresh() {
  const answer = await fetch("/api/standby", { signal: AbortSignal.timeout(4000) }).catch(() => null);
  // It has taken over, or this browser has been signed out. A press that is under way opens the console itself.
  if (answer && !answer.ok && !document.querySelector("[aria-busy=true]")) return location.assign("/");
  if (!answer || answer.ok) show((await answer?.json().catch(() => null)) ?? GONE);
  setTimeout(refresh, EVERY);
}
refresh();
