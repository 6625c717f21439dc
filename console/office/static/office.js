// The office's pages are drawn by the server. This adds the contestant picker, and filters that apply themselves.

import { api, complain } from "/static/api.js";

function picker(box) {
  const [typed, chosen] = box.querySelectorAll("input");
  const matches = box.querySelector(".matches");

  function offer({ id, name, on_air_name, hometown }) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small" });
    button.append(
      Object.assign(document.createElement("bdi"), { textContent: on_air_name ? `${name}, as ${on_air_name}` : name }),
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
    typed.setCustomValidity(words ? "Choose someone from the list." : "");
    matches.replaceChildren();
    if (!words.trim()) return;
    const found = await api("GET", `/api/contestants?q=${encodeURIComponent(words)}`).catch(complain);
    if (!found || typed.value !== words) return;
    const offers = found.contestants.filter(({ id }) => id !== Number(box.dataset.without)).slice(0, 8).map(offer);
    matches.replaceChildren(...(offers.length ? offers : ["Nobody on the roster matches. Add them on Contestants."]));
  });
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    // Without a submitter, so that Enter never presses a button that overrules a warning.
    if (chosen.value) return typed.form.requestSubmit();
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

// A refusal that the user may overrule brings up the button that does so.
document.addEventListener("refused", ({ target: form, detail: { code } }) => {
  for (const offer of form.querySelectorAll("[data-after]")) offer.hidden = offer.dataset.after !== code;
});

// Money that comes back is typed as a plain amount, and sent as one below zero.
document.addEventListener("input", ({ target }) => {
  if (target.dataset.amount) target.form.elements.amount.value = target.valueAsNumber * target.dataset.amount;
});

// Queueing episodes: each show has its own next number, and the ticks are sent as one list.
document.querySelector("#queue form")?.addEventListener("change", ({ target, currentTarget: { elements } }) => {
  if (target.dataset.numbers) elements.number.value = JSON.parse(target.dataset.numbers)[target.value];
  const days = document.querySelector(".air-days");
  days.hidden = elements.air_days.disabled = elements.days_apart.value !== "1";
  elements.air_days.value = JSON.stringify([...days.querySelectorAll(":checked")].map(({ value }) => Number(value)));
});

// People are checked in one after another, so the box is ready again when the page comes back.
const checkIn = document.querySelector("[data-api='/api/day/present'] [type=search]");
checkIn?.form.addEventListener("saved", () => sessionStorage.setItem("checking in", "yes"));
if (sessionStorage.getItem("checking in")) checkIn?.focus();
sessionStorage.removeItem("checking in");
