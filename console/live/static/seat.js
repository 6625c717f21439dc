// A player's own phone.

import { keepAwake } from "/static/awake.js";
import { html, nothing, render } from "/static/vendor/lit-html/lit-html.js";
import { join, live } from "./link.js";
import * as parts from "./parts.js";
import { countdown } from "./programme.js";

const ownHand = (cards) => parts.fitted(cards.map((code) => parts.cardButton(code, parts.legal({ card: code }))), "own-hand choosing");

/** It keeps its place when there is nothing to press, so that the cards never move under a finger. */
function actions(state) {
  const { legal, buttons, stage, turn, players } = state;
  if (buttons.length) return parts.buttons(state, "primary");
  // Having no choice of card, the player gets a button for it too.
  if (legal.length === 1 && legal[0].card) {
    const { card } = legal[0];
    return parts.moveButton(legal[0], html`Play ${card.slice(0, -1)}${parts.suit(card.at(-1))}`, "", "primary");
  }
  if (stage !== "play" || parts.cover(state.output)) return nothing;
  return html`<p class="muted">${legal.length ? "Press a card." : html`Waiting for <bdi>${players[turn].name}</bdi>`}</p>`;
}

function view(state) {
  const { seat, turn, round, stage, players } = state;
  const [me, held] = [players[seat], Boolean(parts.cover(state.output) ?? parts.graphicCover(state))];
  const yours = turn === seat && !held;
  const cards = me.cards_left === undefined ? parts.table(state) : ownHand(me.hand);
  const mine = html`<section class="player ${yours ? "on-turn" : ""}"><h2><bdi>${me.name}</bdi></h2><p class="money score">${me.money_text}</p></section>`;
  return html`<fieldset ?disabled=${!live.up || held} aria-label="Your seat"><div class="sheet seat-${seat}" data-seq=${state.seq}>
    <div class="about">
      <div class="top">${parts.episodeBadge(state)} ${parts.heading(state)} ${parts.helpLink()}</div>
      ${players.length > 2 && !["winner", "closing", "recap", "continued"].includes(stage) ? mine : parts.players(state)}
      <p class="say ${yours ? "yours" : ""}" aria-live="polite">
        ${yours ? html`<span class="eyebrow">Your turn</span>` : nothing}
        ${held ? "The show is on hold." : parts.caption(state) || round?.blurb || "Your cards appear here when they are dealt."}
      </p>
      ${parts.figures(state)}
    </div>
    ${parts.dealt(stage) ? html`<div class="felt">${cards}</div><div class="actions">${actions(state)}</div>` : stage === "opening" ? html`<div class="prizes">${parts.prizes(state)}</div>` : countdown(state)}
  </div></fieldset>`;
}

keepAwake();
join("seat", "Player’s phone", () =>
  // A seat's key ends with its episode, and the hand must not stay on a phone that has been signed out.
  render(html`${parts.linkWarning()} ${live.state && !live.refused ? view(live.state) : nothing}`, document.getElementById("live")),
);
