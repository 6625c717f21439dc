// The browser source for OBS and vMix. It is on air, so it shows no error: it holds its picture and rejoins.
// Once its key is refused it can no longer be blacked out, so it goes clear.

import { keepAwake } from "/static/awake.js";
import { join, listen, live, tell } from "./link.js";
import { Player } from "./picture/player.js";
import { Speaker } from "./picture/speaker.js";
import { pixelsOf, watch } from "./picture/watching.js";

const SETTLE = 200; // While it is being resized, the old picture is scaled.

const canvas = document.querySelector("canvas");
const { layout, name } = canvas.dataset;
const seat = Number(canvas.dataset.seat);
const speaker = new Speaker(() => tell("can_sound"));
const player = new Player(canvas, speaker);
const ask = () => watch(player, { layout, seat, ...pixelsOf(canvas), preview: false });

let resizing = 0;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(ask, SETTLE);
});
listen("connect", () => {
  speaker.setAudible(false);
  if (speaker.canSound) tell("can_sound");
});
listen("audible", (audible) => speaker.setAudible(audible));
if (layout === "podium") keepAwake({ asks: false });
ask();
join("screen", name, () => live.refused && player.clear(), { kind: "source", layout, seat, sound: false });
