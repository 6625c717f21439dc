// The office's pages are drawn by the server. This adds the contestant picker, and filters that apply themselves.

import { api, toast } from "/static/api.js";

function picker(box) {
  const [typed, chosen] = box.querySelectorAll("input");
  const matches = box.querySelector(".matches");

  function offer({ id, name, hometown }) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small" });
    button.append(
      Object.assign(document.createElement("bdi"), { textContent: name }),
      Object.assign(document.createElement("span"), { className: "muted", textContent: `${hometown} #${id}` }),
    );
    button.onclick = () => {
      [typed.value, chosen.value] = [`${name} #${id}`, id];
      typed.setCustomValidity("");
      matches.replaceChildren();
      typed.focus();
      if ("send" in box.dataset) typed.form.requestSubmit();
    };
    return button;
  }

  typed.addEventListener("input", async () => {
    const words = typed.value;
    chosen.value = "";
    typed.setCustomValidity("Choose someone from the list.");
    matches.replaceChildren();
    if (!words.trim()) return;
    try {
      const { contestants } = await api("GET", `/api/contestants?q=${encodeURIComponent(words)}`);
      if (typed.value !== words) return;
      const offers = contestants.filter(({ id }) => id !== Number(box.dataset.without)).slice(0, 8).map(offer);
      matches.replaceChildren(...(offers.length ? offers : ["Nobody on the roster matches. Add them on Contestants."]));
    } catch (refusal) {
      toast(refusal.message);
    }
  });
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || chosen.value) return;
    event.preventDefault();
    const offers = matches.querySelectorAll("button");
    if (offers.length === 1) offers[0].click();
    else offers[0]?.focus();
  });
}

document.querySelectorAll(".picker").forEach(picker);

document.addEventListener("change", ({ target }) => "applies" in target.dataset && target.form.requestSubmit());

// A list that many dialogs share is sent once, and copied into the one that opens.
document.addEventListener("click", ({ target }) => {
  const dialog = document.getElementById(target.closest("[data-open]")?.dataset.open);
  for (const list of dialog?.querySelectorAll("[data-options]:empty") ?? []) {
    list.append(document.getElementById(list.dataset.options).content.cloneNode(true));
  }
});

// People are checked in one after another, so the box is ready again when the page comes back.
const checkIn = document.querySelector("[data-api='/api/day/present'] [type=search]");
checkIn?.form.addEventListener("saved", () => sessionStorage.setItem("checking in", "yes"));
if (sessionStorage.getItem("checking in")) checkIn?.focus();
sessionStorage.removeItem("checking in");
