"""Breaks, and the rulings for when time runs out, through the rules alone."""

import tracemalloc
from contextlib import suppress
from functools import reduce
from random import Random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.audit import audited
from games.engine.episode import begin, carried, replay
from games.programme.rundown import rundown
from games.refusal import Refusal
from games.results.accounts import statement
from games.shows.rulebook import rulebook
from games.wording.narration import tell_change
from tests.episodes import NAMES, Table, shipped
from tests.games.test_undo_and_rulings import picture, refused
from tests.programme.planned import planned


def taken_up(table, seen=False):
    """The next programme of a continued match."""
    start = {**table.log[0], "continues": {"record": 1, "entries": carried(table.log), "seen": seen}}
    table.log, table.episode = [start], begin(orjson.loads(orjson.dumps(start)))
    return table


def test_next_leads_into_a_break_and_back_by_a_recap():
    table = Table(planned()).until("result", "round1")
    desk = table.views().operator()
    assert desk["crew"]["line"].endswith("We’ll be right back after the break.")
    assert desk["desk"]["prompt"] == "Next goes to Break 1, which lasts 1:30."
    seen = [table.step().views().host() for _ in range(3)]
    assert [(view["stage"], view["segment"], view["change"]["cues"]) for view in seen] == [
        ("break", "break1", ["break_start"]),
        ("recap", "round2", ["break_end"]),
        ("opening", "round2", ["round_open"]),
    ]
    assert all(player["money_text"] in seen[1]["crew"]["line"] for player in seen[1]["players"])
    assert table.move("undo").move("undo").game.stage == "break"


def test_a_break_before_the_first_round_has_no_recap():
    view = Table(planned(plan={"breaks": [{"after": "intro"}]})).until("break").step().views().public
    assert (view["stage"], view["change"]["cues"]) == ("opening", ["break_end", "round_open"])


def test_breaks_add_two_presses_each_and_change_no_result():
    plain, broken = Table(seed=4).until("closing"), Table(planned(), seed=4).until("closing")
    assert (len(broken.log) - len(plain.log), broken.game.scores) == (4, plain.game.scores)


def test_a_lost_game_is_rebuilt_at_round_3():
    table = Table().rule("skip", round="round1").rule("skip", round="round2")
    table.rule("adjust", round="round2", seat=0, amount=350).rule("adjust", round="round2", seat=1, amount=5000)
    assert (table.until("opening").game.round.id, table.game.scores) == ("round3", (350, 5000))
    assert refused(table.rule, "skip", round="round3") == "round_opened"
    assert refused(table.rule, "skip", round="round1") == "already_skipped"
    assert refused(table.rule, "skip", round="tiebreak") == "no_such_round"
    assert table.until("closing").game.winner == 1
    assert statement(table.game, 1, table.info.voice).lines[0][::2] == ("Round 2", "$5,000")


def test_a_skipped_bonus_leads_to_the_closing_and_a_replay_puts_it_back():
    table = Table().rule("skip", round="bonus").until("winner").step()
    assert (table.game.stage, table.game.bonus) == ("closing", None)
    assert table.rule("replay", round="bonus").step().game.round.id == "bonus"


def test_time_decides_the_match_on_the_paid_rounds():
    table = Table().until("result", "round1")
    paid = table.game.scores
    before = picture(table.until("over", "round2"))
    table.rule("time")
    assert (table.game.stage, table.game.scores, table.game.winner) == ("winner", paid, paid.index(max(paid)))
    assert table.views().host()["crew"]["line"].startswith("We’re out of time")
    assert refused(table.rule, "time") == "not_now"
    assert picture(table.move("undo")) == before
    assert [played.id for played in table.move("redo").until("closing").game.rounds] == ["round1", "bonus"]


def test_time_on_level_scores_leads_to_the_tie_break():
    table = Table().until("play", "round1").rule("time")
    assert (table.game.round.id, table.game.scores) == ("tiebreak", (0, 0))
    assert refused(table.rule, "time") == "not_now"


def test_time_gives_back_the_chips_in_the_pot():
    table = Table(shipped("play-or-pay"), NAMES[:4]).until("result")
    paid = table.game.scores
    table.until("over")
    assert table.game.scores != paid
    assert table.rule("time").game.scores == paid


def test_time_in_a_break_stays_in_the_break_and_comes_back_to_the_winner():
    table = Table(planned()).until("break").rule("time")
    assert [table.game.stage, table.step().game.stage, table.step().game.stage] == ["break", "recap", "winner"]


@pytest.mark.parametrize("show", ["pay-cards", "play-or-pay"])
def test_a_continued_match_ends_as_it_would_have(show):
    whole, split = (Table(shipped(show), NAMES[: shipped(show).seats[0]], 7) for _ in range(2))
    for _ in range(30):
        split.step()
    left = picture(split)
    assert split.rule("continue").game.winnings == (0,) * split.game.seats
    assert refused(split.rule, "time") == "episode_continued"
    assert taken_up(split).game.stage == "recap"
    assert refused(split.move, "undo") == "nothing_to_undo"
    assert picture(split.step()) == left
    assert split.until("closing").game.scores == whole.until("closing").game.scores


def test_the_rulebook_states_all_three():
    steps = next(chapter for chapter in rulebook(shipped()) if chapter.title == "When time runs out").passage[0]
    assert [step.partition(":")[0] for step in steps] == ["Skip", "Time", "To be continued"]


def meddle(table, rng):
    game = table.game
    ids = [due.id for due in game.show.match(game.seats)] + ["bonus"]
    fields = {"round": rng.choice(ids), "prize_stands": rng.random() < 0.5}
    kind = rng.choice(["skip", "skip", "time", "continue", "adjust", "adjust", "replay", "undo", "undo"])
    if kind == "undo":
        table.move("undo", cards="same")
    elif kind == "adjust":
        table.rule(kind, seat=rng.randrange(2), amount=rng.choice([-50, 50, 2000]), **fields)
    else:
        table.rule(kind, **(fields if kind in ("skip", "replay") else {}))


@settings(max_examples=60)
@given(st.booleans(), st.integers(0, 2**32))
def test_whatever_is_ruled_and_when_the_episode_ends_with_the_leader_winning(chips, seed):
    breaks = {"breaks": [{"after": "intro"}, {"after": "deal"}, {"after": "winner"}]}
    table = Table(planned("play-or-pay", breaks), NAMES[:3], seed) if chips else Table(planned(), seed=seed)
    rng, meddles = Random(seed), 12
    while table.game.stage != "closing" or meddles:
        if table.game.continued:
            taken_up(table)
        elif table.episode.stuck:
            table.rule("replay", round=table.game.round.id, prize_stands=True)
        elif meddles and (table.game.finished or rng.random() < (0.02 if table.game.stage == "play" else 0.3)):
            meddles -= 1
            with suppress(Refusal):
                meddle(table, rng)
        else:
            table.step()
        if table.game.stage != "play":
            assert table.views().operator()["desk"]["prompt"]
            assert tell_change(table.episode.change, table.info.voice)
            assert table.game.row in [row.id for row in rundown(table.game)]
    game = table.game
    assert game.match_scores[game.winner] == max(game.match_scores)
    assert not {played.id for played in game.rounds} & {skipped.id for skipped in game.skipped}
    items = [sum(item.amount for item in game.items() if item.seat == seat) for seat in range(game.seats)]
    assert [score - game.show.stack for score in game.scores] == items
    assert reduce(audited, orjson.loads(orjson.dumps(table.log)), None).game == game


def test_a_log_of_undos_takes_memory_in_step_with_its_length():
    def memory(depth):
        table = Table(shipped("play-or-pay").with_deals(20), NAMES[:10])
        for _ in range(depth):
            table.step()
        for _ in range(depth):
            table.move("undo", cards="same")
        tracemalloc.start()
        moments = list(replay(table.log))
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert moments[-1].step.before is None
        return size

    assert memory(1200) < 9 * memory(300)  # With the square of its length, it would be 16 times.
