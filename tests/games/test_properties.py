"""What holds for any episode, under any house rules, with undos and rulings thrown in."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

import orjson
from hypothesis import given, settings
from hypothesis import strategies as st

from games.cards import DECK, RANKS, WILD
from games.engine.episode import replay
from games.hands import best_hand
from games.refusal import Refusal
from games.shows.show import Show
from games.views.roles import Views
from games.wording.narration import tell_change
from tests.episodes import NAMES, Table, show_data

seeds = st.integers(0, 2**32)


@st.composite
def pay_cards(draw):
    data = show_data()
    data["rounds"][2]["given_card"] = draw(st.sampled_from(["opponent", "face_down"]))
    for rules in data["rounds"]:
        rules["starts"] = draw(st.sampled_from(["champion", "challenger", "leader", "trailer"]))
    data["bonus"]["show_odds"] = True
    return Table(Show.model_validate(data), seed=draw(seeds))


@st.composite
def play_or_pay(draw):
    data = show_data("play-or-pay")
    charge = st.integers(0, 3)
    data["rounds"][0] |= {"deals": draw(st.integers(1, 2)), "play_on": draw(st.booleans())}
    data["rounds"][0] |= {"ante": draw(charge), "card_left": draw(charge)}
    return Table(Show.model_validate(data), NAMES[: draw(st.integers(3, 12))], draw(seeds))


def played(table, meddling=0.0):
    """The table after each entry of an episode of random legal moves."""
    rng = Random(table.rng.random())
    for _ in range(20_000):
        if table.game.finished:
            return
        if table.episode.stuck:
            table.rule("replay", round=table.game.round.id, prize_stands=True)
        elif rng.random() < meddling and table.game.rounds:
            with suppress(Refusal):
                yield from meddle(table, rng)
        else:
            table.move(**rng.choice(table.episode.legal))
        yield table
    raise AssertionError("The episode never ended")


def meddle(table, rng):
    fields = {"round": rng.choice(table.game.rounds).id, "prize_stands": rng.random() < 0.5}
    roll = rng.random()
    if roll < 0.8:
        for _ in range(rng.randint(1, 5)):
            yield table.move("undo", cards=rng.choice(["same", "reshuffle"]))
        for _ in range(rng.randint(0, 3)):
            yield table.move("redo")
    elif roll < 0.9:
        table.rule("adjust", seat=rng.randrange(2), amount=rng.choice([-50, 50, 2000]), **fields)
    elif roll < 0.98:
        table.tie(prize_stands=fields["prize_stands"])
    else:
        table.rule("replay", **fields)


def every_view(views, seats):
    return [views.public, views.host(), views.operator(), *map(views.seat, seats)]


@settings(max_examples=60)
@given(pay_cards())
def test_cards_are_conserved_and_hands_end_at_five(table):
    for now in played(table, meddling=0.1):
        game, current = now.game, now.game.round
        if current and current.table:
            dealt = now.episode.deals[current.deal]
            assert current.rules.misdeal(dealt, 2) is None
            assert all(face in (None, card) for face, card in zip(current.table.seen, dealt.cards, strict=True))
            held = [slot for slots in current.table.held for slot in slots]
            assert len(held) == len(set(held))
            if current.part == "match":
                assert ([len(slots) for slots in current.table.held] == [5, 5]) == (current.table.turn is None)
        assert min(game.scores) >= 0
    assert game.match_scores[game.winner] == max(game.match_scores)
    assert game.bonus.paid
    assert game.bonus.table.seat == game.winner
    assert game.scores == tuple(sum(item.amount for item in game.items() if item.seat == seat) for seat in (0, 1))


@settings(max_examples=30)
@given(st.one_of(pay_cards(), play_or_pay()))
def test_whatever_is_ruled_the_winner_leads_and_nobody_has_two_bonuses(table):
    rng = Random(table.rng.random())
    for _ in range(12):
        stop = rng.choice(["closing", "closing", "over", "result", "winner"])
        while table.game.stage not in (stop, "closing"):
            table.step()
        fields = {"round": rng.choice(table.game.rounds).id, "prize_stands": rng.random() < 0.7}
        with suppress(Refusal):
            if rng.random() < 0.4:
                table.tie(prize_stands=fields["prize_stands"])
            else:
                table.rule("adjust", seat=rng.randrange(2), amount=rng.choice([-1, 1, 100, 900]), **fields)
        game = table.game
        assert game.winner is None or game.match_scores[game.winner] == max(game.match_scores)
        bonuses = {(item.round.seating.winner, item.round.deal) for item in game.items() if item.round.part == "bonus"}
        assert len(bonuses) == len(dict(bonuses))


@settings(max_examples=20)
@given(play_or_pay())
def test_cards_and_chips_are_conserved_and_every_deal_ends(table):
    for now in played(table):
        current = now.game.round
        if current and current.table:
            assert Counter(sum(current.table.hands, current.table.played)) == Counter(DECK)
            pot = 0 if current.paid else now.views().public["round"]["deal"]["pot"]
            assert sum(now.game.scores) + pot == 100 * now.game.seats
    assert sorted(table.game.scores)[-2] < table.game.scores[table.game.winner]


@settings(max_examples=20)
@given(st.one_of(pay_cards(), play_or_pay()))
def test_replaying_the_log_gives_the_same_episode(table):
    lived = {len(now.log): (now.game, now.episode.deals, now.episode.legal) for now in played(table, meddling=0.03)}
    for episode in replay(orjson.loads(orjson.dumps(table.log))):
        if episode.length in lived:
            assert (episode.game, episode.deals, episode.legal) == lived.pop(episode.length)
            assert tell_change(episode.change, table.info.voice)
    assert not lived


def test_the_log_decides_what_was_paid_whatever_the_rules_later_say():
    table = Table().until("closing")
    table.log[0]["show"]["rounds"][0]["high_hand"] = 1
    assert list(replay(table.log))[-1].game.scores == table.game.scores


@settings(max_examples=25)
@given(pay_cards())
def test_no_view_depends_on_a_face_down_card(table):
    for now in played(table, meddling=0.05):
        episode, current = now.episode, now.game.round
        if current is None or (current.paid and current.rules.shows_unpicked):
            continue
        # Another deal altogether, the missing ace included, under the same face-up cards.
        other = replace(episode, deals=tuple(current.rules.deal(current.seating, Random(1)) for _ in episode.deals))
        ours, theirs = (every_view(Views(each, now.info, 0), range(2)) for each in (episode, other))
        assert ours[2]["desk"].pop("fingerprint") != theirs[2]["desk"].pop("fingerprint")
        assert ours == theirs


@settings(max_examples=8)
@given(play_or_pay(), seeds)
def test_no_view_depends_on_another_seats_hand(table, seed):
    rng = Random(seed)
    for now in played(table):
        if now.game.stage != "play":
            continue
        current, me = now.game.round, rng.randrange(now.game.seats)
        hands = current.table.hands
        pool = [card for seat, hand in enumerate(hands) if seat != me for card in hand]
        rng.shuffle(pool)
        swapped = tuple(hand if seat == me else tuple(pool.pop() for _ in hand) for seat, hand in enumerate(hands))
        game = now.game.playing(replace(current, table=current.table._replace(hands=swapped)))
        ours = now.views()
        theirs = Views(replace(now.episode, step=replace(now.episode.step, game=game)), now.info, len(now.log))
        assert (ours.public, ours.host(), ours.seat(me)) == (theirs.public, theirs.host(), theirs.seat(me))
        assert ours.seat(me)["players"][me]["hand"] == list(hands[me])
        assert all(player["hand"] == [] for player in ours.operator()["players"])


@given(st.lists(st.sampled_from(DECK), min_size=2, max_size=4, unique=True))
def test_wilds_make_the_best_of_all_the_hands_that_they_could(cards):
    wilds = 5 - len(cards)
    choices = combinations_with_replacement(RANKS, wilds)
    best = max(best_hand((*cards, *(rank + "S" for rank in ranks))).strength for ranks in choices)
    assert best_hand((*cards, *[WILD] * wilds)).strength == best
