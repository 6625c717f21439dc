// A tournament's dialogs.

document.addEventListener("click", ({ target }) => {
  const { entrant, name } = target.closest("[data-entrant]")?.dataset ?? {};
  if (!entrant) return;
  const form = document.querySelector("#no-show form");
  form.reset();
  form.querySelector("[type=search]").setCustomValidity("");
  form.elements.substitute.value = "";
  form.elements.entrant.value = entrant;
  document.getElementById("absentee").textContent = name;
});

// Each stage's show and each place's prize has its own box, and they are sent as two objects.
document.querySelector("#terms form").addEventListener("submit", ({ currentTarget: form }) => {
  for (const name of ["stages", "prizes"]) {
    const boxes = [...form.querySelectorAll(`[data-part-of=${name}]`)].filter(({ value }) => value);
    const entries = boxes.map((box) => [box.dataset.key, box.type === "number" ? box.valueAsNumber : box.value]);
    form.elements[name].value = JSON.stringify(Object.fromEntries(entries));
  }
});

document.querySelector(".bracket").scrollLeft = document.querySelector(".match.next")?.offsetLeft - 40;
