// Asks the painter for each of the page's canvases, over the page's own link, and hands each its messages.

import { listen, tell } from "../link.js";

const SIDE = { least: 90, most: 3840 };
const RETRY = 5000;

const watches = new Map(); // by player
let [count, asking] = [0, 0];

/** The pixels that an element covers. Past the painter's limits it is painted at the limit, and then scaled. */
export function pixelsOf(element) {
  const [width, height] = [element.clientWidth, element.clientHeight].map((side) => Math.max(1, side) * devicePixelRatio);
  const scale = Math.min(SIDE.most / Math.max(width, height), Math.max(1, SIDE.least / Math.min(width, height)));
  const [across, down] = [width, height].map((side) => Math.max(SIDE.least, Math.round(side * scale)));
  return { width: across, height: down };
}

/** `wish` has the layout, seat, width and height, and whether it is a preview. With null, the player gets no more. */
export function watch(player, wish) {
  if (JSON.stringify(wish) === JSON.stringify(watches.get(player)?.wish ?? null)) return;
  if (wish) watches.set(player, { id: count++, wish, player, parts: [] });
  else watches.delete(player);
  askIn(0);
}

function askIn(delay) {
  clearTimeout(asking);
  asking = setTimeout(() => {
    const listed = [...watches.values()].map(({ id, wish }) => ({ id, ...wish }));
    tell("watch", listed, ({ error }) => error && askIn(RETRY));
  }, delay);
}

function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.byteLength, 0));
  let start = 0;
  for (const part of parts) {
    bytes.set(new Uint8Array(part), start);
    start += part.byteLength;
  }
  return bytes;
}

listen("connect", () => watches.size && askIn(0));
listen("picture", (id, index, total, part) => {
  const found = [...watches.values()].find((each) => each.id === id);
  if (!found) return;
  // A painter that died may have left a message unfinished.
  if (index === 0) found.parts = [];
  found.parts.push(part);
  if (found.parts.length < total) return;
  found.player.receive(joined(found.parts.splice(0)), { width: found.wish.width, height: found.wish.height });
});
