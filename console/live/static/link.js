// A live page's line to the server. It notices a lost link within three seconds, and never sends a press late.

import { link as timely, toast } from "/static/api.js";
import { direct } from "/static/spare/moving.js";
import { io } from "/static/vendor/socket.io/socket.io.esm.min.js";
import { veil } from "./veil.js";

const LONGEST_SILENCE = 2200;
// How long to leave an attempt before making another. The server counts wrong keys.
const PATIENCE = { closed: 500, trying: 6000, refused: 5000 };

export const live = { state: null, beat: {}, up: false, refused: false, tried: false, joins: 0 };

let socket;
let line = "trying";
let dialled = 0;
let heard = 0;
let anyWord = 0; // On a slow network, a beat can wait behind pictures that are still arriving.
const listeners = [];

/** Handles an event on this link and on each that replaces it. */
export function listen(event, handle) {
  listeners.push([event, handle]);
  socket?.on(event, handle);
}

/** Sends an event if there is a link. Nothing is kept to be sent later. */
export const tell = (event, ...details) => socket?.connected && socket.emit(event, ...details);

/** Calls `draw` whenever anything in `live` changes. `output` is what a source says of itself. */
export function join(role, name, draw, output = {}) {
  function dial() {
    // A new socket each time, so that nothing queued on the old one is ever sent.
    socket?.off().disconnect();
    const [auth, query] = [{ role, name, beats: true, ...output }, Object.fromEntries(new URLSearchParams(location.search))];
    socket = io({ forceNew: true, reconnection: false, transports: ["websocket"], auth, query });
    [line, dialled] = ["trying", performance.now()];
    socket.onAny(() => (anyWord = performance.now()));
    for (const [event, handle] of listeners) socket.on(event, handle);
    socket.on("beat", (beat) => {
      heard = performance.now();
      timely.heard = beat.pulse;
      live.beat = beat;
      document.dispatchEvent(new CustomEvent("beat", { detail: beat }));
      if (live.up) draw();
    });
    socket.on("state", (state) => {
      Object.assign(live, { up: true, refused: false, joins: live.joins + (live.up ? 0 : 1) });
      veil(live.state?.truth ?? live.state, state, (shown) => {
        live.state = shown;
        draw();
      });
    });
    socket.on("spare", (directions) => direct(directions, output.layout));
    socket.on("connect_error", (error) => lose(error.data ? "refused" : "closed"));
    socket.on("disconnect", () => lose("closed"));
  }

  function lose(how) {
    line = how;
    socket.off().disconnect();
    Object.assign(live, { up: false, tried: true, refused: how === "refused" });
    draw();
  }

  let silentChecks = 0;
  setInterval(() => {
    // Twice over, because a page that was itself held up has beats waiting that it has not yet read.
    silentChecks = performance.now() - anyWord > LONGEST_SILENCE ? silentChecks + 1 : 0;
    if (live.up && silentChecks > 1) lose("closed");
    if (!live.up && performance.now() - dialled > PATIENCE[line]) dial();
  }, 100);
  dial();
}

/** The time on the log's clock. */
export const logTime = () => Math.round(live.beat.now + performance.now() - heard);

/** Sends a move, to apply only to the state that is on screen, or to `at` if given. */
export function send(move, at = live.state.seq) {
  if (!live.up) return;
  socket.emit("move", { ...move, at }, timely.heard, ({ error }) => error && toast(error.message));
}

let pressed = { target: null, when: -Infinity };

/** A click handler for which a double click or a double tap counts once, even if the first changed the button. */
export function press(action) {
  return (event) => {
    // Timed from the press that counted, so that steady tapping gets through.
    const since = event.timeStamp - pressed.when;
    const tapped = event.pointerType === "touch" && pressed.target === event.currentTarget && since < 350;
    const again = tapped || event.detail === 2 || (event.detail > 2 && since < 550);
    // A clicked button gives up the focus, so that no later key presses it again.
    if (event.detail) event.currentTarget.blur();
    if (again) return;
    pressed = { target: event.currentTarget, when: event.timeStamp };
    action();
  };
}
