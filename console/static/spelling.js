// Asks for an on-air spelling when the board has no font for a name.
//
//   <on-air-spelling for="name">   goes in the form that has the field called "name". If the form also has an
//                                  "on_air_name", it asks for that. Otherwise it adds such a field when it is needed.
//     field="spelling0"            another name for the on-air field, in a form with several people
//     contestant="12"              that person's stored on-air name counts too

import { api } from "./api.js";

const isPlain = (text) => /^[ -\u017f]*$/.test(text); // Every font has the Latin letters.

class OnAirSpelling extends HTMLElement {
  static observedAttributes = ["contestant"];
  #listening;
  #checking = null;
  #asked = "";

  get #form() {
    return this.closest("form");
  }

  get #typed() {
    return this.#form.elements[this.getAttribute("for")];
  }

  get #onAir() {
    return this.#form.elements[this.getAttribute("field") ?? "on_air_name"];
  }

  connectedCallback() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.hidden = !this.childElementCount;
    const mine = ({ target }) => target === this.#typed || target.type === "select-one";
    this.#form.addEventListener("input", (event) => mine(event) && setTimeout(() => this.#check()), { signal });
    this.#form.addEventListener("submit", (event) => this.#holdBack(event), { signal, capture: true });
    this.#check();
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#check();
  }

  #question() {
    const name = this.#typed?.value.trim() ?? "";
    return isPlain(name) ? "" : `${new URLSearchParams({ name: name.slice(0, 200), contestant: this.getAttribute("contestant") ?? "" })}`;
  }

  #check() {
    const question = this.isConnected ? this.#question() : "";
    if (question === this.#asked) return;
    this.#asked = question;
    this.#checking = null;
    if (!question) return this.#show({ shown: "" });
    // With no answer, nothing is asked: the board still has a spelling of its own.
    this.#checking = api("GET", `/api/spelling?${question}`)
      .catch(() => ({}))
      .then((answer) => {
        if (question !== this.#asked) return;
        this.#checking = null;
        if (this.isConnected) this.#show(answer);
      });
  }

  /** A quick Enter must not send the form before the server has answered. */
  async #holdBack(event) {
    this.#check();
    if (!this.#checking) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    await this.#checking;
    this.#form?.requestSubmit(event.submitter);
  }

  #show({ needed = false, shown }) {
    const hasOwnField = this.#onAir && !this.contains(this.#onAir);
    this.hidden = !needed;
    if (!needed) this.replaceChildren();
    else if (!this.childElementCount) {
      const request = "The board has no font for this name. Type how it should be spelt on air.";
      this.append(Object.assign(document.createElement("p"), { className: "notice small", role: "status", textContent: request }));
      if (!hasOwnField) this.append(this.#field());
    }
    if (this.#onAir) Object.assign(this.#onAir, { required: needed, placeholder: needed ? `Such as ${shown}` : "" });
  }

  #field() {
    const label = Object.assign(document.createElement("label"), { className: "field" });
    const name = this.getAttribute("field") ?? "on_air_name";
    label.append(
      Object.assign(document.createElement("span"), { textContent: "On-air spelling" }),
      Object.assign(document.createElement("input"), { name, maxLength: 80, dir: "auto", autocomplete: "off" }),
    );
    return label;
  }
}

customElements.define("on-air-spelling", OnAirSpelling);
