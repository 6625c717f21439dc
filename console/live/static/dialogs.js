// The console's dialogs. One is open at a time, and each is drawn afresh when it opens.

import { api, complain, fields, toast } from "/static/api.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { letterOf } from "./keys.js";
import { live, logTime, send } from "./link.js";
import { runOfShow } from "./programme.js";
import { midTyping } from "./typing.js";

const dialog = document.getElementById("dialog");

/** Posts a control that needs no answer. */
export const post = (path, body) => live.up && api("POST", path, body).catch(complain);

export function open(title, content, onKey = null) {
  const draw = () =>
    render(
      html`<fieldset class="stack" aria-labelledby="dialog-title">
        <h2 id="dialog-title">${title}</h2>
        ${content(draw)}
      </fieldset>`,
      dialog,
    );
  render(nothing, dialog);
  draw();
  dialog.onkeydown = (event) => void (dialog.open && onKey?.(event));
  if (!dialog.open) dialog.showModal();
  else dialog.querySelector("[autofocus]")?.focus();
}

/** A lost link switches off the buttons that send. The boxes stay on, so that the focus and the typing are kept. */
export function followLink() {
  for (const button of dialog.querySelectorAll("button:not([data-close])")) button.disabled = !live.up;
}

// What is typed replaces a box's first text, and is not added to its end.
dialog.addEventListener("focusin", ({ target }) => target.value === target.defaultValue && target.select?.());

// Otherwise the focus goes back to the button that opened it, where Enter would press it again.
dialog.addEventListener("close", () => !dialog.open && document.activeElement?.matches("button:not(:focus-visible)") && document.activeElement.blur());

const cancel = (label = "Cancel") => html`<button type="button" data-close>${label} <kbd>Esc</kbd></button>`;

/** Once the operator has been told that the episode changed, a second press applies to it as it now is. */
const seeTheChange = (episode) => ({ target, detail }) => {
  if (detail.code === "stale" && live.state.episode?.id === episode.id) target.dataset.revision = live.state.revision;
};

/** A form that site.js sends. */
const form = (path, content, submit, done, { onInput = null, onSaved = null, seen = null } = {}) =>
  html`<form class="stack" data-api=${path} data-then="stay" data-done=${done} data-revision=${seen?.revision ?? nothing}
    @input=${onInput} @saved=${onSaved} @refused=${seen && seeTheChange(seen.episode)}>
    ${content}
    <p class="notice bad" role="alert"></p>
    <div class="row end">${cancel()} <button class="primary">${submit}</button></div>
  </form>`;

const field = (label, control) => html`<label class="field"><span>${label}</span>${control}</label>`;
const playerOptions = () => live.state.players.map(({ name }, seat) => html`<option value=${seat}>${name}</option>`);

/** Makes the computer and auto-play wait while a question is open. `again` asks afresh if a move got in first. */
async function holdStill(again) {
  const { seq, desk } = live.state;
  const { on, paused } = live.beat.auto_play;
  if (paused || !(on || desk.computers.length)) return;
  const pausing = post("/api/auto-play", { paused: true });
  // An undo or a ruling pauses them anyway. Only a question that came to nothing lets them go on.
  dialog.onclose = async () => {
    dialog.onclose = null;
    await pausing;
    if (!dialog.returnValue) post("/api/auto-play", {});
  };
  dialog.returnValue = "";
  const reached = (await pausing)?.seq ?? seq;
  while (live.up && live.state.seq < reached) await new Promise(requestAnimationFrame);
  if (dialog.open && live.state.seq !== seq) again?.();
}

/** A large button. `key` is its shortcut, if it has one. */
export const bigButton = (action, title, note = "", key = "") => html`<button class="choice" @click=${action}>
  <span><b dir="auto">${title}</b>${note ? html`<small>${note}</small>` : nothing}</span>${key ? html`<kbd>${key}</kbd>` : nothing}
</button>`;

export function undo() {
  const { desk, episode, seq } = live.state;
  if (!desk?.undo) return;
  const choose = (cards) => {
    if (!live.up) return;
    dialog.close("answered");
    send({ move: "undo", cards }, seq);
  };
  const question = (...answers) => () => html`<p>Undo: ${desk.undo}.</p>${answers}<div class="row end"><button data-close autofocus>Cancel <kbd>Esc</kbd></button></div>`;
  if (episode.finished) {
    return open(
      "This episode is finished",
      question(bigButton(() => choose(), "Undo it", "The records and the championship follow. You can redo.", "Tab, Enter")),
      (event) => {
        if (event.key !== "Tab" || event.target.matches(".choice")) return;
        event.preventDefault();
        dialog.querySelector(".choice").focus();
      },
    );
  }
  if (!desk.undo_turns_card && !dialog.open) return send({ move: "undo" });
  if (!desk.undo_turns_card) return open("The computer has just moved", question(bigButton(() => choose(), "Undo it")));
  const keys = { L: "same", R: "reshuffle" };
  open(
    "That card has been seen",
    question(
      bigButton(() => choose("same"), "Leave the cards where they are", "For a slip that no player saw. You can redo.", "L"),
      bigButton(() => choose("reshuffle"), "Reshuffle the face-down cards", "For a card that the players saw. You cannot redo.", "R"),
    ),
    (event) => {
      const cards = keys[letterOf(event)];
      if (!cards || event.shiftKey || event.repeat || event.ctrlKey || event.metaKey || midTyping()) return;
      event.stopPropagation();
      choose(cards);
    },
  );
  holdStill(undo);
}

const RULINGS = {
  adjust: ["Adjust money", "Only the rounds before the bonus decide the match. Use a minus sign to take away."],
  replay: ["Replay a round on a fresh deal", "Its cards, awards and adjustments are set aside. Other rounds stand."],
  skip: ["Skip a round", "It will not be played. It can still take an adjustment, and a replay puts it back."],
  time: ["Call time", "The match is decided on the rounds that have been paid. Any tie-break and bonus follow as usual."],
  continue: ["To be continued", "This programme closes now. The next opens with a recap, on the same card, and pays the whole match."],
  abandon: ["Abandon the episode", "It ends unplayed: nobody is paid, and the champion is untouched."],
  void: ["Void the episode", "Its result is struck out: nobody is paid, and the championship goes back."],
};

function rulingsNow({ desk, episode, stage }) {
  const played = desk.rounds.length + desk.skipped.length > 0 && stage !== "continued";
  const possible = {
    adjust: played, replay: played, skip: desk.unopened.length > 0, time: desk.time_cuts !== null,
    continue: !episode.finished && !episode.tournament, abandon: !episode.finished, void: episode.finished,
  };
  return Object.keys(RULINGS).filter((kind) => possible[kind]);
}

function timeWarning({ desk, stage, round }) {
  if (!desk.time_cuts.length) return nothing;
  const unpaid = new Intl.ListFormat("en-GB").format(desk.time_cuts.map(({ title }) => title));
  const ended = stage === "over" ? `${round.title} has had its last card. To pay it, cancel this and press Next first.` : "";
  return html`<p class="notice">Nothing will be paid for ${unpaid}. ${ended}</p>`;
}

// Rebuilding a lost game takes several rulings before the first round, all for one reason.
let lastRuling = { episode: null, reason: "" };

export function ruling(first) {
  const seen = live.state;
  const { desk, episode, round, stage } = seen;
  if (!episode || episode.struck) return;
  const kinds = rulingsNow(seen);
  const reason = lastRuling.episode === episode.id && !desk.rounds.length ? lastRuling.reason : "";
  let kind = kinds.includes(first) ? first : kinds[0];
  // Once the match is over, which round is meant decides who wins, so the operator has to say.
  const obvious = () => round && (kind === "replay" || round.part === "match") && !["winner", "closing"].includes(stage);
  const option = ({ id, title, part }) => html`<option value=${id} ?selected=${obvious() && id === round.id}
    ?disabled=${kind === "adjust" && part === "tiebreak"}>${title}${part === "bonus" ? " (does not decide the match)" : ""}</option>`;
  const choice = (rounds) => field("Round", html`<select name="round" required><option value="">Choose…</option>${rounds.map(option)}</select>`);
  const toSkip = () => choice(desk.unopened);
  const ofRound = () => html`
    ${choice([...desk.rounds, ...desk.skipped.map((each) => ({ ...each, title: `${each.title}, not played` }))])}
    ${kind === "adjust"
      ? html`<div class="columns" style="--column: 160px">
          ${field("Player", html`<select name="seat" data-json>${playerOptions()}</select>`)}
          ${field("Amount", html`<input name="amount" type="number" step="1" required />`)}
        </div>`
      : nothing}
    ${desk.bonus_begun
      ? field(
          "If this gives the match to someone else, the bonus prize so far",
          html`<select name="prize_stands" data-json>
            <option value="">Not ruled on</option><option value="true">Stands</option><option value="false">Is taken back</option>
          </select>`,
        )
      : nothing}`;
  open("Make a ruling", (draw) =>
    form(
      "/api/rulings",
      html`${field("Ruling", html`<select name="ruling">${kinds.map((key) => html`<option value=${key} ?selected=${key === kind}>${RULINGS[key][0]}</option>`)}</select>`)}
        <p class="muted small">${RULINGS[kind][1]}</p>
        ${kind === "adjust" || kind === "replay" ? ofRound() : nothing}
        ${kind === "skip" ? toSkip() : nothing} ${kind === "time" ? timeWarning(seen) : nothing}
        ${field("Reason, for the log", html`<input name="reason" required maxlength="500" autocomplete="off" value=${reason} />`)}`,
      "Make the ruling",
      "The ruling is logged.",
      {
        seen,
        onSaved({ currentTarget }) {
          lastRuling = { episode: episode.id, reason: currentTarget.elements.reason.value };
          dialog.close("answered");
        },
        onInput({ currentTarget }) {
          kind = currentTarget.elements.ruling.value;
          draw();
        },
      },
    ),
  );
  holdStill();
}

export function names() {
  const seen = live.state;
  const { players } = seen;
  if (!players.length) return;
  const fill = ({ target }) => Object.assign(target.form.elements.name, { defaultValue: players[target.value].name, value: players[target.value].name });
  open("Correct a name", () =>
    form(
      "/api/names",
      html`${field("Player", html`<select name="seat" data-json @change=${fill}>${playerOptions()}</select>`)}
      ${field("Right spelling", html`<input name="name" required autocomplete="off" dir="auto" value=${players[0].name} />`)}
      <on-air-spelling for="name"></on-air-spelling>`,
      "Correct it",
      "The name is corrected.",
      { seen },
    ),
  );
}

function tellDelivery({ detail: { hosts, repeated } }) {
  if (hosts) toast("The host’s tablet is updated.", "good");
  else if (!repeated) toast("No host is connected. The host’s tablet will show this when it joins.");
}

export function message() {
  const help = live.beat.message ? "Type to replace it, or clear it to take it down." : "Only the host and you see it.";
  const box = html`<input name="text" maxlength="200" autocomplete="off" value=${live.beat.message ?? ""} />`;
  open("Message to the host", () => form("/api/message", field(help, box), "Send", "", { onSaved: tellDelivery }));
}

export function note() {
  if (!live.state.episode) return;
  const content = html`<input type="hidden" name="time" data-json value=${logTime()} />
    ${field("It marks the moment when you pressed N.", html`<input name="text" required maxlength="200" autocomplete="off" value="Good reaction" />`)}`;
  open("Note for the editor", () => form("/api/notes", content, "Add the note", "Noted."));
}

export function output() {
  const { volume, music = 100, effects = 100, muted, key_colour } = live.state.output;
  const backdrops = { "The theme’s stage": null, "Green, for keying": "#00b140", "Blue, for keying": "#0047bb" };
  const put = (path, body) => () => {
    dialog.close();
    post(path, body);
  };
  open(
    "Board and sound",
    () => html`<form class="stack" @change=${({ target: { form, name } }) => post("/api/output", { [name]: fields(form)[name] })}>
        ${field("Volume", html`<input name="volume" type="range" min="0" max="100" value=${volume} />`)}
        <div class="columns" style="--column: 160px">
          ${field("Music", html`<input name="music" type="range" min="0" max="100" value=${music} />`)}
          ${field("Effects", html`<input name="effects" type="range" min="0" max="100" value=${effects} />`)}
        </div>
        <label class="check"><input name="muted" type="checkbox" ?checked=${muted} /> Mute</label>
        ${field("Backdrop", html`<select name="key_colour" data-json>${Object.entries(backdrops).map(([label, colour]) => html`<option value=${JSON.stringify(colour)} ?selected=${colour === key_colour}>${label}</option>`)}</select>`)}
      </form>
      <div class="row end">
        <button @click=${put("/api/output", { mode: "test_card" })}>Show the test card</button>
        <button @click=${put("/api/output/hall-of-fame", { show: live.state.episode?.show })}>Show the hall of fame</button>
        ${cancel("Done")}
      </div>`,
  );
}

export async function log() {
  if (!live.state.episode) return;
  const told = await api("GET", `/api/episodes/${live.state.episode.id}/log`).catch(complain);
  if (!told) return;
  open(
    "This episode’s log, latest first",
    () => html`<div class="log" tabindex="0" role="region" aria-label="Log"><table><tbody>
        ${told.reverse().map(
          ({ at, by, what, why, undone }) => html`<tr>
            <td class="muted small">${new Date(at).toLocaleTimeString([], { hour12: false })}</td>
            <td>${undone ? html`<s>${what}</s> <span class="badge">undone</span>` : what}${why ? html`<br /><i>${why}</i>` : nothing}</td>
            <td class="muted small">${by}</td>
          </tr>`,
        )}
      </tbody></table></div>
      <div class="row end">${cancel("Close")}</div>`,
  );
}

let drawTimes = null;

export const followClock = () => dialog.open && dialog.querySelector(".run-of-show") && live.beat.programme && drawTimes();

export function times() {
  if (!live.beat.programme) return;
  open("Run of show", (draw) => {
    drawTimes = draw;
    return html`${runOfShow()}<div class="row end"><button data-close autofocus>Close <kbd>Esc</kbd></button></div>`;
  });
}

const KEYS = [
  ["Space", "Next. So is Page Down, which a presenter’s clicker sends."],
  ["3 … 20", "Turn or take that card. If a second digit could follow, press Enter, or type 01."],
  ["K G", "Keep, or give"],
  ["S H D C", "Name the trump suit, or begin a lead; then type its rank"],
  ["F A", "Make the forced move; auto-play on or off"],
  ["R", "Reveal a held card without waiting"],
  ["Z Y", "Undo; redo"],
  ["J", "Make a ruling"],
  ["E T", "Correct a name; message the host"],
  ["M N", "Mark a retake; write a note"],
  ["P F7", "Put up a graphic, or take it down: then press its digit, or 0 to take all down"],
  ["O V", "Board and sound; the log"],
  ["W", "The run of show, with its times"],
  ["⇧L ⇧S ⇧H ⇧B", "Game, standby, hold or blackout on the board"],
  ["F8 F9 F2 F4", "The same four, even while you are typing"],
  ["Esc", "At the start form: makes the next key a shortcut"],
];

export function keys() {
  open(
    "Keys",
    () => html`<table><tbody>
        ${KEYS.map(([names, does]) => html`<tr><td class="keys">${names.split(" ").map((key) => (key === "…" ? " to " : html`<kbd>${key}</kbd> `))}</td><td>${does}</td></tr>`)}
      </tbody></table>
      <div class="row end">${cancel("Close")}</div>`,
  );
}
