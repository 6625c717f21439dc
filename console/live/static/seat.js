// A player's own phone.

import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { join, live } from "./link.js";
import * as parts from "./parts.js";

function ownHand(cards) {
  const bySuit = Object.keys(parts.SUITS).map((suit) => cards.filter((code) => code.endsWith(suit)));
  return html`<div class="own-hand choosing">
    ${bySuit.filter((row) => row.length).map((row) => html`<div>${row.map((code) => parts.cardButton(code, parts.legal({ card: code })))}</div>`)}
  </div>`;
}

/** A full hand can reach below the screen, so a move with no choice in it is always on the one button. */
function playOrPay({ round, legal }) {
  const { wanted } = round.deal;
  return wanted && legal[0]?.card
    ? parts.moveButton(legal[0], html`Play ${wanted.rank}${parts.suit(wanted.suit)}`, "", "primary")
    : parts.moveButton({ move: "pay" }, "Pay", "", "primary");
}

function view(state) {
  const { seat, turn, round, stage, caption } = state;
  const held = state.output.mode !== "live" || state.output.replay;
  const me = state.players[seat];
  const cards = me.cards_left === undefined ? parts.table(state) : ownHand(me.hand);
  return html`${held ? html`<p class="banner" role="status">The show is on hold.</p>` : nothing}
  <fieldset ?disabled=${!live.up || held} aria-label="Your seat"><div class="sheet seat-${seat}" data-seq=${state.seq}>
    <div class="top">${parts.episodeBadge(state)} ${parts.heading(state)}</div>
    <section class="player ${turn === seat ? "on-turn" : ""}">
      <h2><bdi>${me.name}</bdi></h2><p class="money score">${me.money_text}</p>
    </section>
    <p class="say ${turn === seat ? "yours" : ""}" aria-live="polite">
      ${turn === seat ? html`<span class="eyebrow">Your turn</span>` : nothing} ${caption || round?.blurb || "Your cards appear here when they are dealt."}
    </p>
    ${parts.figures(state)} ${stage === "winner" || stage === "closing" ? parts.players(state) : cards}
    <div class="row actions">
      ${round?.deal && stage === "play" ? playOrPay(state) : parts.buttons(state, "primary")}
    </div>
  </div></fieldset>`;
}

join("seat", "Player’s phone", () =>
  // A seat's key ends with its episode, and the hand must not stay on a phone that has been signed out.
  render(html`${parts.linkWarning()} ${live.state && !live.refused ? view(live.state) : nothing}`, document.getElementById("live")),
);
