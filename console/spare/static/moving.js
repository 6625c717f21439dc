// Takes a live page to the spare once that has taken over. It asks even while the link is up, because a computer that
// has lost its power or been cut off closes nothing.

const EVERY = 500;
const PATIENCE = 1000;

let directions = null; // see games/views/directions.py
let left = false;

/** `layout` is a source's. With it, a link opens a source whatever its key. */
export function direct(told, layout) {
  directions = told;
  if (told) for (const url of told.urls) watch(url, told, layout);
}

async function watch(url, told, layout) {
  while (directions === told && !left) {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), PATIENCE);
    const beacon = await fetch(`${url}/main-server`, { signal: stop.signal }).then((answer) => answer.json()).catch(() => null);
    if (directions === told && beacon?.takeovers?.some((proof) => proof.startsWith(told.sign))) leave(beacon.main ?? url, told.key, layout);
    await new Promise((resolve) => setTimeout(resolve, EVERY));
  }
}

function leave(url, key, layout) {
  if (left) return;
  left = true;
  const query = new URLSearchParams(location.search);
  query.set("key", key);
  if (layout) query.set("layout", layout);
  location.replace(`${url}/signin?${query}`);
}
