// Telling text from shortcuts. While a form or a dialog is showing, what is typed is text and never drives the show.

import { starting, typeInStart } from "./start.js";

const TEXT_BOX = "textarea, input:not([type=hidden], [type=range], [type=radio], [type=checkbox])";
const PAUSE = 1500; // ms without a key that ends a run of typing
const ESCAPE_LASTS = 5000;

let typedAt = -Infinity;
let escapedAt = -Infinity;

/** A dialog keeps the focus for a frame after it closes, and a quick key must not be lost to it. */
export const focusOf = ({ target }) => (target.closest("dialog:not([open])") ? document.body : target);
const openDialog = () => document.querySelector("dialog[open]");
export const inForm = (event) => Boolean(focusOf(event).closest("input, textarea, select, form") || openDialog());

/** Whether someone is part of the way through typing something. */
export const midTyping = () => performance.now() - typedAt < PAUSE;
/** Whether Esc has just been pressed at the start form, which makes the next key a shortcut. */
export const escaped = () => performance.now() - escapedAt < ESCAPE_LASTS;

addEventListener("pointerdown", () => (typedAt = escapedAt = -Infinity));

/** Steers a key into the form that is showing. Returns false if it is free to be a shortcut. */
export function takeAsText(event, draw) {
  const [focus, dialog] = [focusOf(event), openDialog()];
  if (event.key === "Escape" && !dialog && starting()) {
    focus.blur();
    escapedAt = performance.now();
    draw();
  }
  if (["Enter", "Escape"].includes(event.key)) typedAt = -Infinity;
  const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const character = [...event.key].length === 1;
  if (command || !(character || ["Dead", "Process"].includes(event.key))) return inForm(event);
  if (!dialog && focus === document.body && escaped()) {
    escapedAt = -Infinity;
    return false;
  }
  // The form may have gone from under the typist, as when another tab starts the episode.
  if (!dialog && !starting() && !inForm(event) && !midTyping()) return false;

  const presses = event.key === " " && !midTyping() && focus.matches("button, summary, [type=checkbox], [type=radio]");
  if (presses) return true;
  if (event.key !== " " || midTyping()) typedAt = performance.now();
  if (focus.matches(`${TEXT_BOX}, select`)) return true;
  // A key goes wherever the focus is when it has been handled.
  const box = [...(dialog?.querySelectorAll(TEXT_BOX) ?? [])].find((each) => each.offsetParent && each.type !== "number");
  if (box) box.focus();
  else if (dialog || !starting() || !midTyping() || !typeInStart(character ? event.key : "")) event.preventDefault();
  return true;
}
