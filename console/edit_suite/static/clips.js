// On an episode's own page: a clip of one of its moments, in any layout.

import { api, complain } from "/static/api.js";
import { clipFormat, takes } from "./take.js";

const panel = document.getElementById("clips");
const menu = panel.querySelector("select");
const { episode } = panel.dataset;

async function listMoments() {
  const moments = (await api("GET", `/api/episodes/${episode}/moments`)).filter(({ kind, undone }) => kind !== "cut" && !undone);
  const group = (label, listed) => {
    const made = Object.assign(document.createElement("optgroup"), { label });
    made.append(...listed.map(({ moment, elapsed, what }) => new Option(`${elapsed.split(".")[0]}  ${what}`, moment)));
    return made;
  };
  const big = moments.filter(({ kind }) => kind !== "card");
  menu.replaceChildren(group("The big moments", big), group("Every moment", moments));
  menu.value = (big.findLast(({ kind }) => kind === "award") ?? big.at(-1)).moment;
  panel.disabled = false;
}

for (const button of panel.querySelectorAll("button")) {
  const { layout, seat = 0 } = button.dataset;
  takes(button, episode, () => ({ format: clipFormat(button.dataset), moment: Number(menu.value), layout, seat: Number(seat) }));
}
listMoments().catch(complain);
