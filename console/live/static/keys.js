// The console's keyboard.

import { toast } from "/static/api.js";
import { live, send } from "./link.js";
import { legal, SUITS } from "./parts.js";
import { focusOf, inForm, takeAsText } from "./typing.js";

// The first key of two: a digit of a card's number, or the suit of a lead.
const first = { key: "", seq: null };

/** It counts only for the state that it was typed at. */
export const typed = () => (first.seq === live.state.seq ? first.key : "");
const remember = (key) => Object.assign(first, { key, seq: live.state.seq });

export const leading = ({ legal: moves, desk }) => !desk?.forced && moves.some((move) => move.card);

function choose(fields, name) {
  remember("");
  if (legal(fields)) send(legal(fields));
  else toast(`${name} cannot be chosen now.`);
}

const chooseSlot = (digits) => choose({ slot: Number(digits) }, `Card ${Number(digits)}`);

function digit(key) {
  const digits = typed() + key;
  // 1 could be the start of 16, so it waits for another digit or Enter. It never acts on a timer.
  if (digits.length === 2 || Number(digits) * 10 > live.state.board.length) chooseSlot(digits);
  else remember(digits);
}

/** The Latin letter on the key, whatever the keyboard's language. A French keyboard has its comma where M would be. */
export function letterOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^[,;:?.]$/.test(key) ? "" : (code.match(/^Key(.)$/)?.[1] ?? "");
}

/** French and Czech keyboards give digits only with Shift. A presenter's clicker sends Page Down. */
function keyOf(event) {
  const letter = letterOf(event);
  if (letter) return (event.shiftKey ? "⇧" : "") + letter;
  if (event.key === "PageDown") return " ";
  return (!event.shiftKey && event.code.match(/^Digit(.)$/)?.[1]) || event.key;
}

function gameAction(key, shortcuts) {
  if (typed() && (key === "Escape" || key === "Backspace")) return () => remember("");
  if (leading(live.state)) {
    if (key in SUITS) return () => remember(key);
    const rank = { 0: "10", 1: "10", T: "10" }[key] ?? key;
    if (typed() && /^(\d+|[JQKA])$/.test(rank)) return () => choose({ card: rank + typed() }, "That card");
  }
  if (/^\d$/.test(key) && live.state.board.length) return () => digit(key);
  if (key === "Enter" && /\d/.test(typed())) return () => chooseSlot(typed());
  if (key === " ") return () => (live.state.truth ?? live.state).legal.some(({ move }) => move === "next") && send({ move: "next" });
  // A round's own keys never take one of the console's.
  const button = key in shortcuts ? null : live.state.buttons?.find((declared) => declared.key === key);
  return button ? () => send(button.move) : null;
}

/**
 * `shortcuts` maps a key's name, a letter, or "⇧" and a letter, to what it does. They act only where no text can be
 * meant. `always` maps keys that type nothing, and those work in any form or dialog.
 */
export function listen(shortcuts, always, draw) {
  // Space is always Next, never a press of whichever button has the focus.
  addEventListener("keyup", (event) => event.key === " " && !inForm(event) && event.preventDefault());
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const typing = takeAsText(event, draw);
    if (!live.up || event.ctrlKey || event.metaKey || event.altKey) return;
    const ownKey = () => gameAction(key, shortcuts) ?? (key === "Enter" && focusOf(event) !== document.body ? null : shortcuts[key]);
    const action = always[key] ?? (typing ? null : ownKey());
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
    draw();
  });
}
