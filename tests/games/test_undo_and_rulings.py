import json
from functools import reduce
from pathlib import Path

import pytest

from games.cards import HEIGHT
from games.engine.audit import audited
from games.refusal import Refusal
from games.results.champions import ChampionshipEvent, reigning, reigns
from tests.episodes import NAMES, Table, shipped


def refused(action, *arguments, **fields):
    with pytest.raises(Refusal) as refusal:
        action(*arguments, **fields)
    return refusal.value.code


def picture(table):
    return {key: value for key, value in table.views().public.items() if key not in ("seq", "change")}


def cards(table):
    return table.episode.deals[table.game.round.deal].cards


def undo_until(table, stage, round_id):
    while (table.game.stage, table.game.round.id) != (stage, round_id):
        table.move("undo", cards="same")
    return table


def with_a_prize():
    """A finished episode whose bonus paid something."""
    tables = (Table(seed=seed).until("closing") for seed in range(50))
    return next(table for table in tables if table.game.bonus.awards)


def test_undo_goes_back_to_the_start_and_redo_to_the_end():
    table = Table()
    pictures = [picture(table)]
    while not table.game.finished:
        pictures.append(picture(table.step()))
    assert refused(table.move, "redo") == "nothing_to_redo"
    for earlier in pictures[-2::-1]:
        assert picture(table.move("undo", cards="same")) == earlier
        assert table.episode.change.cues == ()
    assert refused(table.move, "undo") == "nothing_to_undo"
    for later in pictures[1:]:
        assert picture(table.move("redo")) == later
        assert table.episode.change.cues == ()


def test_undoing_a_turn_asks_what_becomes_of_the_cards():
    table = Table().until("play").step()
    dealt = cards(table)
    assert refused(table.move, "undo") == "cards_needed"
    assert cards(table.move("undo", cards="same")) == dealt
    table.move("redo").move("undo", cards="reshuffle")
    assert cards(table) != dealt
    assert sorted(cards(table)) == sorted(dealt)
    assert all(cards(table)[slot - 1] == dealt[slot - 1] for slot in table.episode.deals[0].up)
    assert refused(table.move, "redo") == "nothing_to_redo"


def test_a_reshuffle_holds_through_further_undos():
    table = Table().until("play").step().step().move("undo", cards="reshuffle")
    reshuffled = cards(table)
    assert cards(table.move("undo", cards="same")) == reshuffled


def test_a_new_move_after_an_undo_deals_later_rounds_again():
    table = Table().until("play", "round2")
    seen = cards(table)
    undo_until(table, "play", "round1").until("play", "round2")
    assert cards(table) != seen


def test_a_round_whose_unpicked_cards_were_shown_goes_on_only_by_redo_or_afresh():
    table = Table().until("closing")
    shown = cards(table)
    undo_until(table, "play", "bonus")
    assert table.episode.legal == []
    assert refused(table.move, **table.game.legal[0]) == "board_exposed"
    assert table.move("redo").game.stage == "over"
    undo_until(table, "play", "bonus").rule("replay", round="bonus").move("next")
    assert table.episode.legal
    assert cards(table) != shown
    undo_until(table.move("undo").move("undo"), "opening", "bonus").move("next")
    assert table.episode.legal
    assert cards(table) != shown


def test_a_report_that_gave_every_card_exposes_every_round():
    table = Table().until("closing").enter(kind="disclosure", text="The report was opened")
    assert undo_until(table, "play", "round2").episode.legal == []


def test_only_the_rounds_before_the_bonus_decide_the_match():
    table = Table().until("closing")
    winner = table.game.winner
    table.rule("adjust", round="bonus", seat=1 - winner, amount=99_000)
    assert (table.game.winner, table.game.finished) == (winner, True)


@pytest.mark.parametrize("stands", [True, False])
def test_a_ruling_that_changes_the_winner_gives_them_a_fresh_bonus(stands):
    table = with_a_prize()
    old, match, total, board = table.game.winner, table.game.match_scores, table.game.scores, cards(table)
    assert total[old] > match[old]
    ruling = {"round": "round2", "seat": 1 - old, "amount": 5000}
    assert refused(table.rule, "adjust", **ruling) == "prize_ruling_needed"
    table.rule("adjust", **ruling, prize_stands=stands)
    assert (table.game.stage, table.game.winner) == ("winner", 1 - old)
    assert table.until("play", "bonus").game.turn == 1 - old
    assert cards(table) != board
    assert table.until("closing").game.winnings[old] == (total if stands else match)[old]


def test_a_ruling_that_ties_the_match_brings_the_tie_break_and_the_bonus_follows_it():
    outcomes = set()
    for seed in range(8):
        table = Table(seed=seed).until("play", "bonus").step()
        old, trump = table.game.winner, table.game.round.table.trump
        assert table.tie(prize_stands=False).game.round.id == "tiebreak"
        assert table.game.winner is None
        table.until("play", "bonus")
        assert table.game.turn == table.game.winner
        assert table.game.round.table.trump == (trump if table.game.winner == old else None)
        outcomes.add(table.game.winner == old)
    assert outcomes == {True, False}


def test_a_ruling_that_breaks_the_tie_drops_the_tie_break():
    table = Table().until("result", "round3").tie().until("play", "tiebreak")
    table.rule("adjust", round="round1", seat=1, amount=50)
    assert (table.game.stage, table.game.winner, table.game.round_named("tiebreak")) == ("winner", 1, None)


def test_the_tie_break_takes_no_money():
    table = Table().until("result", "round3").tie().until("play", "tiebreak")
    assert refused(table.rule, "adjust", round="tiebreak", seat=1, amount=100) == "no_money_in_round"


def test_an_extra_deal_counts_only_while_the_lead_before_it_was_shared():
    table = Table(shipped("play-or-pay"), NAMES[:3]).until("result", "deal3").tie()
    tied = table.game.scores
    assert table.until("play", "deal4").rule("adjust", round="deal4", seat=0, amount=1).game.stage == "play"
    table.until("closing")
    for seat in (seat for seat, score in enumerate(tied) if score == max(tied)):
        game = table.rule("adjust", round="deal1", seat=seat, amount=1).game
        assert (game.winner, game.round_named("deal4")) == (seat, None)
        assert game.scores == tuple(score + (other == seat) for other, score in enumerate(tied))
        table.move("undo")


def test_the_latest_ruling_on_the_prize_is_the_one_that_holds():
    table = with_a_prize()
    old = table.game.winner
    prize = table.game.scores[old] - table.game.match_scores[old]
    table.rule("replay", round="round3", prize_stands=False).until("result")
    game = table.rule("adjust", round="round3", seat=1 - old, amount=9000, prize_stands=True).move("next").game
    assert game.scores[old] - game.match_scores[old] == prize > 0


def test_a_ruling_that_is_reversed_does_not_pay_a_second_bonus():
    table = with_a_prize()
    old, scores = table.game.winner, table.game.scores
    table.rule("adjust", round="round1", seat=1 - old, amount=9000, prize_stands=True).until("play", "bonus")
    game = table.rule("adjust", round="round1", seat=1 - old, amount=-9000, prize_stands=False).move("next").game
    assert (game.finished, game.winner, game.scores) == (True, old, scores)


@pytest.mark.parametrize("rival_plays", [False, True])
def test_a_bonus_that_was_taken_back_stands_again_when_the_ruling_is_reversed(rival_plays):
    table = with_a_prize()
    old = table.game.winner
    scores, deal = table.rule("adjust", round="bonus", seat=old, amount=5).game.scores, table.game.bonus.deal
    table.rule("adjust", round="round1", seat=1 - old, amount=9000, prize_stands=False)
    assert table.game.scores[old] == table.game.match_scores[old]
    if rival_plays:
        table.until("closing")
    game = table.rule("adjust", round="round1", seat=1 - old, amount=-9000, prize_stands=False).move("next").game
    assert (game.finished, game.winner, game.scores, game.bonus.deal) == (True, old, scores, deal)
    assert reduce(audited, json.loads(json.dumps(table.log)), None).game == game


def test_a_bonus_that_was_taken_back_comes_back_through_a_tie_break_too():
    table = with_a_prize()
    old, bonus = table.game.winner, table.game.bonus
    table.rule("adjust", round="round1", seat=1 - old, amount=9000, prize_stands=False).tie(prize_stands=False)
    deal = cards(table.until("play", "tiebreak"))
    by_height = sorted(range(1, 14), key=lambda slot: HEIGHT[deal[slot - 1][:-1]])
    for seat in (0, 1):
        table.move("turn", slot=by_height[-1 if seat == old else 0])
    assert table.until("closing").game.bonus == bonus
    assert reduce(audited, table.log, None).game == table.game


def test_a_log_in_which_release_1_0_0_dealt_a_second_bonus_keeps_its_result():
    kept = json.loads((Path(__file__).parent / "cases" / "second-bonus-1.0.0.json").read_text(encoding="utf-8"))
    game = reduce(audited, kept["log"], None).game
    assert (game.finished, list(game.winnings), game.bonus.deal) == (True, kept["winnings"], 4)


@pytest.mark.parametrize("stands", [True, False])
@pytest.mark.parametrize("seed", range(40))
def test_a_bonus_left_at_any_pick_and_for_any_prize_is_taken_up_where_it_was(seed, stands):
    table = Table(seed=seed).until("play", "bonus")
    for _ in range(seed % 8):
        if table.game.stage != "closing":
            table.step()
    old, bonus = table.game.winner, table.game.bonus
    table.rule("adjust", round="round1", seat=1 - old, amount=9000, prize_stands=stands)
    game = table.rule("adjust", round="round1", seat=1 - old, amount=-9000, prize_stands=True).move("next").game
    assert (game.bonus.deal, game.bonus.table, game.displaced) == (bonus.deal, bonus.table, ())


def test_the_host_stands_by_while_a_round_cannot_go_on():
    table = undo_until(Table().until("result", "bonus"), "play", "bonus")
    assert table.views().host()["crew"]["line"] == "Stand by."
    assert table.move("redo").move("redo").views().host()["crew"]["line"] != "Stand by."


def test_replaying_an_earlier_round_leaves_the_others_as_they_were():
    table = Table().until("play", "round3").step().step()
    interrupted, second = table.game.round, table.game.round_named("round2")
    table.rule("replay", round="round1")
    assert (table.game.round.id, table.game.stage) == ("round1", "opening")
    assert sum(table.game.scores) == sum(award.amount for award in second.awards)
    assert table.until("result").move("next").game.round == interrupted


def test_a_replayed_deal_keeps_its_dealer_and_the_rotation():
    table = Table(shipped("play-or-pay"), NAMES[:3]).until("result", "deal2").rule("replay", round="deal1")
    dealers = [deal.dealer for deal in table.until("opening", "deal3").episode.deals]
    assert dealers == [(dealers[0] + step) % 3 for step in (0, 1, 0, 2)]


def test_a_ruling_cannot_leave_money_below_nothing_or_name_what_is_not_there():
    table = Table().until("play")
    assert refused(table.rule, "adjust", round="round1", seat=0, amount=-1) == "below_zero"
    assert refused(table.rule, "adjust", round="round2", seat=0, amount=1) == "no_such_round"
    assert refused(table.rule, "adjust", round="round1", seat=2, amount=1) == "no_such_seat"


def test_a_struck_episode_pays_nothing_and_can_be_brought_back():
    table = Table().until("result", "round2").rule("abandon")
    assert (table.game.finished, table.game.winnings, table.episode.legal) == (True, (0, 0), [])
    assert refused(table.rule, "reinstate") == "not_voided"
    won = table.move("undo").until("closing").game.winnings
    assert refused(table.rule, "abandon") == "episode_finished"
    assert table.rule("void").game.winnings == (0, 0)
    assert table.rule("reinstate").game.winnings == won


class Seated:
    """Everyone played in every episode but those in `missed`, and nobody as champion but in those `defences`."""

    def __init__(self, defences=(), missed=()):
        self.defences, self.missed = defences, missed

    def played(self, event, _):
        return event.episode not in self.missed

    def defended(self, event, _):
        return event.episode in self.defences


@pytest.mark.parametrize(
    ("winners", "seated", "line"),
    [
        ((1, 1, 1), Seated(defences={3}), [(1, 3, "retired")]),
        ((1, 1, 1), Seated(), [(1, 2, "retired"), (1, 1, None)]),
        ((1, 1, 2), Seated(defences={3}), [(1, 2, "defeated"), (2, 1, None)]),
        ((1, 2), Seated(missed={2}), [(1, 1, "vacated"), (2, 1, None)]),
    ],
)
def test_how_a_run_ends_depends_on_who_was_seated(winners, seated, line):
    events = [ChampionshipEvent("win", who, episode, win_limit=2) for episode, who in enumerate(winners, 1)]
    assert [(reign.contestant, reign.wins, reign.ended) for reign in reigns(events, seated)] == line


def test_the_champion_is_found_without_reading_past_the_last_change_of_hands():
    events = iter([ChampionshipEvent("win", who) for who in (1, 1, 2, 3)])
    assert reigning(events, Seated()).wins == 2
    assert [event.contestant for event in events] == [3]


def test_runs_end_by_defeat_limit_or_withdrawal_and_keep_currencies_apart():
    def win(who, amount=100, currency="USD", limit=0):
        return ChampionshipEvent("win", who, 1, 1, amount, currency, limit)

    events = [
        ChampionshipEvent("arrival", 1, None, 3, 9000, "USD"),
        win(1, 50, "EUR"),
        win(2),
        win(2, limit=2),
        win(2),
        ChampionshipEvent("withdrawal", 2),
        win(3),
        ChampionshipEvent("withdrawal", 2),
        win(3),
    ]
    line = [(reign.contestant, reign.wins, reign.totals, reign.ended) for reign in reigns(events, Seated())]
    assert line == [
        (1, 4, {"USD": 9000, "EUR": 50}, "defeated"),
        (2, 2, {"USD": 200}, "retired"),
        (2, 1, {"USD": 100}, "withdrew"),
        (3, 2, {"USD": 200}, None),
    ]
    for length in range(1, len(events) + 1):
        last = list(reigns(events[:length], Seated()))[-1]
        assert reigning(reversed(events[:length]), Seated()) == (None if last.ended else last)
