// Keeps a tablet or a phone from locking in the middle of the show.

const START_AGAIN_AT = 10; // seconds

/** Browsers offer this only over HTTPS, and on the server's own computer. They let go when the page is hidden. */
function holdWakeLock() {
  let held = false;
  async function ask() {
    if (held || document.hidden) return;
    held = true;
    try {
      (await navigator.wakeLock.request("screen")).onrelease = () => (held = false);
    } catch {
      held = false; // Safari wants a tap first.
    }
  }
  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, ask);
  ask();
}

/** Any device stays awake for a video, if a tap started it and it has a sound track. Safari's must not be a loop. */
function playSilence(asks) {
  const video = Object.assign(document.createElement("video"), { src: "/static/silence.mp4", playsInline: true, preload: "none" });
  video.style.cssText = "position: fixed; top: 0; width: 1px; height: 1px; opacity: 0.01; pointer-events: none";
  video.ariaHidden = "true";
  const prompt = Object.assign(document.createElement("button"), { id: "awake", textContent: "Tap to keep this screen awake" });
  const play = () => video.paused && video.play().catch(() => {});
  video.ontimeupdate = () => video.currentTime > START_AGAIN_AT && (video.currentTime = 0);
  video.onplaying = video.onpause = () => (prompt.hidden = !video.paused);
  video.onerror = () => (prompt.hidden = true);
  document.addEventListener("click", () => (video.error && video.load(), play()));
  document.addEventListener("visibilitychange", () => !document.hidden && video.played.length && play());
  document.body.append(video, asks ? prompt : "");
}

/** With `asks` false it never shows a prompt, and still takes its chance at a tap. */
export function keepAwake({ asks = true } = {}) {
  if (navigator.wakeLock) holdWakeLock();
  else playSilence(asks);
}
