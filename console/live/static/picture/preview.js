// <live-picture layout="full" seat="0">: a small, silent, live picture of a layout. It is drawn only while it can be seen.

import { Player } from "./player.js";
import { pixelsOf, watch } from "./watching.js";

const SETTLE = 300; // A page that is only passing through, or is being resized, asks for nothing.

class LivePicture extends HTMLElement {
  static observedAttributes = ["layout", "seat"];
  #canvas = document.createElement("canvas");
  #player = new Player(this.#canvas);
  #inView = false;
  #timer = 0;
  #reconsider = () => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), SETTLE);
  };
  #observers = [
    new ResizeObserver(this.#reconsider),
    new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1).isIntersecting;
      this.#reconsider();
    }),
  ];

  connectedCallback() {
    this.replaceChildren(this.#canvas);
    for (const observer of this.#observers) observer.observe(this);
    document.addEventListener("visibilitychange", this.#reconsider);
  }

  disconnectedCallback() {
    for (const observer of this.#observers) observer.disconnect();
    document.removeEventListener("visibilitychange", this.#reconsider);
    this.#reconsider();
  }

  attributeChangedCallback() {
    this.#reconsider();
  }

  #ask() {
    const wanted = this.isConnected && this.#inView && !document.hidden;
    const [layout, seat] = [this.getAttribute("layout"), Number(this.getAttribute("seat"))];
    watch(this.#player, wanted ? { layout, seat, ...pixelsOf(this), preview: true } : null);
    // An old picture must never pass for a live one.
    if (!wanted) this.#player.clear();
  }
}

customElements.define("live-picture", LivePicture);
