// The pieces that every live page is built from. They lay out what the server sent, and work nothing out.

import { html, nothing } from "/static/vendor/lit-html/lit-html.js";
import { live, press, send } from "./link.js";

/** @type {any} */
const absent = nothing; // the default of a part that is optional

export const SUITS = { S: "Spades", H: "Hearts", D: "Diamonds", C: "Clubs" };

export const suit = (letter) => html`<i class="suit ${letter}" role="img" aria-label=${SUITS[letter]}></i>`;

export const dealt = (stage) => ["play", "over", "result"].includes(stage);
export const inRound = (stage) => stage === "opening" || dealt(stage);
const special = (code) => code === "WILD" || code === "STOP";
const look = (code) => (special(code) ? code : code.at(-1));

function face(code, standsFor) {
  if (!special(code)) return html`<b>${code.slice(0, -1)}</b>${suit(code.at(-1))}`;
  const word = live.state.show.words[code.toLowerCase()];
  return html`<b>${word}</b>${code === "WILD" && standsFor ? html`<small>= ${standsFor}</small>` : nothing}`;
}

export const card = (code, standsFor) => html`<span class="card ${look(code)}">${face(code, standsFor)}</span>`;

/** The legal move with these fields, if there is one. */
export const legal = (fields) =>
  live.state.legal.find((move) => Object.entries(fields).every(([key, value]) => move[key] === value));

/** A button for a move, enabled only while the move is legal. */
export function moveButton(fields, label, key, kind = "") {
  const move = legal(fields);
  return html`<button class="move ${kind}" ?disabled=${!move} @click=${press(() => send(move))}>
    ${label} ${key ? html`<kbd>${key}</kbd>` : nothing}
  </button>`;
}

/** The buttons that the round declares for the moves that are legal now. */
export const buttons = ({ buttons: declared = [] }, kind = "") =>
  declared.map(({ move, label, key }) => moveButton(move, html`${move.suit ? suit(move.suit) : nothing} ${label}`, key, kind));

/** The host only looks on, so their cards are not buttons. */
function pressable(look, content, move, { code = absent, number = absent, label = absent }) {
  if (!live.state.buttons) return html`<span class="card ${look}" data-card=${code} data-number=${number}>${content}</span>`;
  return html`<button class="card ${look}" data-card=${code} data-number=${number} aria-label=${label}
    ?disabled=${!move} @click=${press(() => send(move))}>${content}</button>`;
}

/** A card that can be pressed when `move` is given. */
export function cardButton(code, move, number, extra = "") {
  const corner = number ? html`<span class="corner">${number}</span>` : nothing;
  return pressable(`${look(code)} ${extra}`, html`${face(code)} ${corner}`, move, { code, number });
}

function slot({ slot: number, state, card: code, pending, unpicked, chosen }) {
  const move = legal({ slot: number });
  if (state === "taken") return html`<span class="card gap"><b>${number}</b></span>`;
  if (state === "up") return cardButton(code, move, number, pending ? "pending" : unpicked ? "unpicked" : "");
  return pressable(chosen ? "back pending" : "back", html`<b>${number}</b>`, move, { number, label: `Card ${number}` });
}

// How many cards go across for each one down, in each shape. The style sheet picks the shape that fits best.
const SHAPES = { wide: 4, middling: 2, narrow: 1.1 };

/** Cards in rows, as large as their box allows. */
export function fitted(cards, kind) {
  const shapes = Object.entries(SHAPES).map(([shape, ratio]) => {
    const rows = Math.max(1, Math.round(Math.sqrt(cards.length / ratio)));
    return `--${shape}-rows: ${rows}; --${shape}-across: ${Math.ceil(cards.length / rows) || 1}`;
  });
  return html`<div class="fit"><div class="cards ${kind}" style=${shapes.join("; ")}>${cards}</div></div>`;
}

const grid = (slots) => fitted(slots.map(slot), live.state.legal.some((move) => move.slot) ? "choosing" : "");

function builtSuits({ suits, wanted }) {
  const rows = [0, 1, 2, 3].map((row) => suits[row]);
  const place = (run, at) => {
    if (run?.ranks[at]) return card(run.ranks[at] + run.suit);
    const next = wanted && run?.suit === wanted.suit && at === run.ranks.length;
    return html`<span class="card gap ${next ? "wanted" : ""}">${next ? face(wanted.rank + wanted.suit) : nothing}</span>`;
  };
  return html`<div class="fit"><div class="cards suits">
    ${rows.map((run) => Array.from({ length: 13 }, (_, at) => place(run, at)))}
  </div></div>`;
}

/** The cards on the table, in either game. */
export function table({ round, board: slots, stage }) {
  if (!dealt(stage)) return null;
  return round.deal ? builtSuits(round.deal) : grid(slots);
}

function holding(player, { round, stage }) {
  if (!dealt(stage) || !round.hand_size) return nothing;
  const gaps = round.hand_size - player.hand.length;
  return html`<div class="holding">
    <div class="hand">
      ${player.hand.map((code) => card(code, player.wild_rank))}
      ${Array.from({ length: gaps }, () => html`<span class="card gap"></span>`)}
    </div>
    <p class="hand-name">${player.hand_name ?? ""} <span class="money">${player.worth_text ?? ""}</span></p>
  </div>`;
}

function marks(player, seat, { turn, round, episode, show, stage, seat: you }) {
  const [words, playing] = [show.words, inRound(stage)];
  return [
    seat === you && html`<span class="badge">You</span>`,
    turn === seat && html`<span class="badge turn">▶ <span>On turn</span></span>`,
    episode.winner === seat && html`<span class="badge gold">${words.winner}</span>`,
    playing && round?.deal?.dealer === seat && html`<span class="badge">${words.dealer}</span>`,
    player.run && html`<span class="badge gold">${words.champion} · ${player.run.text}</span>`,
    playing && player.cards_left !== undefined && html`<span class="held" title="Cards in hand">${player.cards_left}</span>`,
    player.winnings_text && html`<span class="money">${player.winnings_text}</span>`,
  ].filter(Boolean);
}

export function players(state) {
  const count = state.players.length;
  return html`<div class="players ${count > 2 ? "many" : ""}" style="--across: ${count > 6 ? Math.ceil(count / 2) : count}">
    ${state.players.map(
      (player, seat) => html`<section class="player seat-${seat} ${state.turn === seat ? "on-turn" : ""}">
        <h2 title=${player.name}><bdi>${player.name}</bdi></h2>
        <p class="money score">${player.money_text}</p>
        <p class="marks">${marks(player, seat, state)}</p>
        ${holding(player, state)}
      </section>`,
    )}
  </div>`;
}

function payTable({ round, players }, head = absent) {
  const holders = (key) => players.flatMap((player, seat) => (player.hand_kind === key ? [seat] : []));
  return html`<table class="pays">${head}<tbody>
    ${round.pays.map(
      ({ key, label, text }) => html`<tr class=${holders(key).length ? "lit" : ""}>
        <td>${label} ${holders(key).map((seat) => html`<span class="pip seat-${seat}">${seat + 1}</span>`)}</td>
        <td class="number money">${text}</td>
      </tr>`,
    )}
  </tbody></table>`;
}

function ladder({ ladder: lines, tier }, words) {
  return html`<table class="pays">
    <thead><tr><th>${words.royal_flush}</th><th class="number">${words.pays}</th><th class="number">${words.trump}</th></tr></thead>
    <tbody>${lines.map(
      ({ key, label, text, trump_text }) => html`<tr class=${key === tier ? "lit" : ""}>
        <td>${key === tier ? "▸ " : ""}${label}</td><td class="number money">${text}</td><td class="number money">${trump_text}</td>
      </tr>`,
    )}</tbody>
  </table>`;
}

export function prizes(state) {
  const [{ bonus, pays }, { words }] = [state.round, state.show];
  if (!bonus) return payTable(state);
  return html`${ladder(bonus, words)} ${pays.length ? payTable(state, html`<thead><tr><th colspan="2">${words.otherwise}</th></tr></thead>`) : nothing}`;
}

const figure = (label, value) => html`<div class="stat"><span class="eyebrow">${label}</span><b>${value}</b></div>`;

export function figures({ round, crew, show: { words }, stage }) {
  if (!dealt(stage) || !round.figures) return nothing;
  const odds = crew?.odds ?? round.odds;
  return html`<div class="figures">
    ${round.figures.map(({ label, text, suit: letter, money }) => figure(label, html`<span class=${money ? "money" : ""}>${text} ${letter ? suit(letter) : nothing}</span>`))}
    ${odds ? figure(words[odds.word], odds.text) : nothing}
    ${odds?.needs?.length ? figure("To complete it", odds.needs.map((need) => html`<span>${need.rank}${suit(need.suit)} </span>`)) : nothing}
  </div>`;
}

export function awards({ round, players }) {
  return html`<table class="pays"><tbody>
    ${round.awards.map(
      ({ seat, label, text }) => html`<tr>
        <td class="who"><span class="pip seat-${seat}">${seat + 1}</span> <bdi>${players[seat].name}</bdi></td>
        <td>${label}</td><td class="number money">${text}</td>
      </tr>`,
    )}
  </tbody></table>`;
}

const MODES = { standby: "Standby", hold: "Hold", blackout: "Blackout", test_card: "Test card", hall_of_fame: "Hall of fame", bracket: "Bracket", up_next: "Up next", leaderboard: "Leaderboard", trophy: "Trophy" };

export const modeName = (output) => MODES[output.mode];

/** What the audience sees in place of the game, if anything. */
export const cover = (output) => (output.replay && output.mode === "live" ? "Replay" : modeName(output));

const COVERS = { slate: "Slate", credits: "Credits" };
/** The show's own graphic that is in the game's place, if one is. */
export const graphicCover = ({ graphics = [] }) => graphics.map(({ type }) => COVERS[type]).find(Boolean);

export function episodeBadge({ episode, show, output, stage }) {
  if (!episode) return nothing;
  if (episode.rehearsal) return html`<span class="tally rehearsal">${show.words.rehearsal}</span>`;
  if (episode.finished) return html`<span class="tally">${episode.struck ?? (stage === "continued" ? "Continued" : "Finished")}</span>`;
  if (cover(output) || stage === "break") return html`<span class="tally">${cover(output) ?? "Break"}</span>`;
  return html`<span class="tally on-air">${episode.tournament?.match ?? (episode.exhibition ? "Exhibition" : "On air")}</span>`;
}

/** While the game waits, the board has a headline and no caption. */
export const caption = ({ caption: said, stage, show }) => said || (["break", "recap", "continued"].includes(stage) ? show.words[stage] : "");

export function heading({ round, show, stage }) {
  return html`<h1>${inRound(stage) ? html`${round.title} <span class="muted">${round.name}</span>` : show.title}</h1>`;
}

export function linkWarning() {
  if (live.up || !live.tried) return nothing;
  return html`<p class="banner alarm" id="link-lost" role="alert">
    ${live.refused
      ? "Signed out: this key is no longer good. Open a new link from the Screens page."
      : "No link to the server. This screen is out of date and its controls are off. Trying again…"}
    ${!live.refused && live.beat.spare ? "If the main computer is dead, press Take over on the spare." : nothing}
  </p>`;
}

export const helpLink = () => html`<a class="to-help" href="/help?about=${location.pathname}" target="paycards-help">Help</a>`;
