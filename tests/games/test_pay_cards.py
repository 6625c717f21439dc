import json
from pathlib import Path

import pytest

from games.hands import best_hand
from games.refusal import Refusal
from games.rounds.grid import Grid
from games.shows.show import Show
from games.wording.money import money_text
from tests.episodes import Table, bonus_board, shipped, show_data

CASES = Path(__file__).parent / "cases"
HANDS, BONUSES = (json.loads((CASES / name).read_text(encoding="utf-8")) for name in ("hands.json", "bonus.json"))
STRATEGY = {"cards": "KH KS KD KC QH QS QD QC 9H 9S 9D 4H 4S 7H 7S 2C".split(), "up": [1, 5, 16]}
WILD = {"cards": "KH KS KD KC QH QS QD 9H 9S 9D 4H 4S 2C WILD WILD WILD".split()}


def changed(round_index, **settings):
    data = show_data()
    data["rounds"][round_index] |= settings
    return Show.model_validate(data)


def paid(rules, hands):
    grid = Grid((*hands[0], *hands[1]), ((1, 2, 3, 4, 5), (6, 7, 8, 9, 10)), None)
    return [sum(award.amount for award in rules.awards(grid) if award.seat == seat) for seat in (0, 1)]


def code_of(table, move, **fields):
    with pytest.raises(Refusal) as refused:
        table.move(move, **fields)
    return refused.value.code


@pytest.mark.parametrize("case", HANDS, ids=lambda case: case["why"])
def test_what_hands_pay(case):
    rules = next(rules for rules in shipped().rounds if rules.kind == case["round"])
    assert paid(rules, case["hands"]) == case["pays"]
    assert paid(rules, case["hands"][::-1]) == case["pays"][::-1]


@pytest.mark.parametrize(("rule", "each"), [("split", 138), ("both", 175), ("neither", 100)])
def test_equal_hands_follow_the_house_rule(rule, each):
    rules = changed(0, equal_hands=rule, high_hand=75).rounds[0]
    assert paid(rules, ["KH KS 4D 4C 9H".split(), "KD KC 4H 4S 9S".split()]) == [each, each]


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("KH KS KD 4C 4H", "Kings full of fours"),
        ("6H 6S", "Pair of sixes"),
        ("WILD 4H 4S KD KC", "Kings full of fours"),
        ("4H 4S JD JC 2C", "Jacks and fours"),
        ("WILD WILD", "Pair of aces"),
        ("7H 9S", "Nine high"),
        ("WILD WILD WILD 3H 3S", "Five threes"),
    ],
)
def test_hands_have_names(cards, name):
    assert shipped().voice().hand(best_hand(tuple(cards.split()))) == name


@pytest.mark.parametrize("case", BONUSES, ids=lambda case: case["why"])
def test_what_the_bonus_pays(case):
    table = Table(rehearsal=True, boards={"bonus": bonus_board(case["picks"])}).until("play", "bonus")
    before, winner = table.game.scores, table.game.winner
    table.move("trump", suit=case["trump"])
    for slot in range(1, len(case["picks"]) + 1):
        assert table.game.stage == "play"
        table.move("turn", slot=slot)
    assert (table.game.legal, table.game.scores) == ([{"move": "next"}], before)
    assert table.views().public["round"]["bonus"]["prize"] == case["pays"]
    table.move("next")
    assert table.game.scores[winner] - before[winner] == case["pays"]
    assert table.game.scores[1 - winner] == before[1 - winner]
    assert [slot["card"] for slot in table.views().public["board"]] == bonus_board(case["picks"])["cards"]


@pytest.mark.parametrize(
    ("trump", "picks", "tier", "stake"),
    [
        ("H", "", "5-7", "A royal flush pays $25,000, or $50,000 in trump."),
        ("S", "10S 10H 10D 10C JS", "8-10", "A royal flush pays $15,000, or $30,000 in trump."),
        ("H", "10S JS QS KS", "5-7", "A royal flush pays $25,000, or $30,000 in trump."),
        # With three aces seen, STOP has replaced the ace of spades.
        ("S", "10S JS QS KS AH AD AC", "11-12", "A royal flush pays $12,500."),
        ("H", "10S JS QS KS AH AD AC JH QD KC 10H QH", "13-14", "A royal flush pays $20,000."),
        ("H", "10S JS QS KS AH AD AC JH QD KC 10H JD QC", None, "A royal flush is out of reach."),
    ],
)
def test_what_is_at_stake_is_the_earliest_royal_flush_that_can_still_come(trump, picks, tier, stake):
    table = Table(rehearsal=True, boards={"bonus": bonus_board(picks.split())}).until("play", "bonus")
    table.move("trump", suit=trump)
    for slot in range(len(picks.split())):
        table.move("turn", slot=slot + 1)
    view = table.views().host()
    assert view["crew"]["stake"].startswith(stake)
    assert view["round"]["bonus"]["tier"] == tier
    assert (view["crew"]["odds"]["royal"] > 0) == (tier is not None)


def test_a_strategy_round_goes_two_two_one():
    table = Table(rehearsal=True, boards={"round1": STRATEGY}).until("play")
    assert [slot["slot"] for slot in table.views().public["board"] if slot["state"] == "up"] == [1, 5, 16]
    sequence = []
    while table.game.stage == "play":
        sequence.append(f"{table.game.turn}{table.game.legal[0]['move']}")
        table.move(**table.game.legal[0])
    two, one = ["turn", "turn", "take", "take"], ["turn", "take"]
    assert sequence == [f"{seat}{move}" for turn in (two, two, one) for seat in (0, 1) for move in turn]
    states = [slot["state"] for slot in table.views().public["board"]]
    assert [states.count(state) for state in ("taken", "up", "down")] == [10, 3, 3]
    assert table.game.scores == (0, 0), "the payout waits for Next"
    assert table.until("play", "round2").game.turn == 1


def test_illegal_moves_are_named():
    table = Table(rehearsal=True, boards={"round1": STRATEGY})
    assert code_of(table, "turn", slot=2) == "not_now"
    table.until("play")
    assert code_of(table, "next") == code_of(table, "take", slot=1) == code_of(table, "keep") == "not_now"
    assert code_of(table, "turn", slot=0) == code_of(table, "turn", slot=17) == "no_such_slot"
    assert code_of(table, "turn", slot=16) == "already_turned"
    table.move("turn", slot=2).move("turn", slot=3)
    assert code_of(table, "take", slot=4) == "not_showing"
    assert code_of(table.until("closing"), "next") == "episode_finished"


def hands(table):
    return [player["hand"] for player in table.views().public["players"]]


def test_a_card_given_goes_to_the_opponent_and_a_full_hand_is_skipped():
    table = Table(rehearsal=True, boards={"round3": WILD}).until("play", "round3")
    table.move("turn", slot=1).move("give").move("turn", slot=14)
    assert (hands(table), table.game.turn) == ([["WILD"], ["KH"]], 1)
    table.move("turn", slot=2).move("keep")
    table.move("turn", slot=3).move("give").move("turn", slot=5)
    table.move("turn", slot=4).move("keep")
    table.move("turn", slot=6).move("give").move("turn", slot=7)
    assert (len(hands(table)[1]), table.game.turn) == (5, 0)
    table.move("turn", slot=8)
    assert (len(hands(table)[0]), table.game.turn) == (4, 0), "kept with no question asked"
    assert table.move("turn", slot=16).game.stage == "over"


def test_a_card_given_can_go_back_face_down_instead():
    table = Table(changed(2, given_card="face_down"), rehearsal=True, boards={"round3": WILD}).until("play", "round3")
    table.move("turn", slot=1).move("give")
    assert table.views().public["board"][0] == {"slot": 1, "state": "down"}
    assert code_of(table, "turn", slot=1) == "just_given"
    table.move("turn", slot=2).move("turn", slot=1).move("keep")
    assert hands(table) == [["KS"], ["KH"]]


def test_a_tied_match_goes_to_the_higher_card():
    cards = [rank + "S" for rank in "2 3 4 5 6 7 8 9 10 J Q K A".split()]
    table = Table(rehearsal=True, boards={"tiebreak": {"cards": cards}}).until("result", "round3").tie()
    scores = table.game.scores
    table.move("next").move("next").move("turn", slot=12).move("turn", slot=13).move("next").move("next")
    assert (table.game.stage, table.game.winner, table.game.scores) == ("winner", 1, scores)


@pytest.mark.parametrize(
    "boards",
    [
        {"round1": {**STRATEGY, "cards": STRATEGY["cards"][1:]}},
        {"round1": {**STRATEGY, "cards": ["KS", *STRATEGY["cards"][1:]]}},
        {"round1": {**STRATEGY, "cards": ["STOP", *STRATEGY["cards"][1:]]}},
        {"round1": {**STRATEGY, "up": [1, 1, 2]}},
        {"round1": {**STRATEGY, "up": [1, 2, 17]}},
        {"round3": STRATEGY},
        {"bonus": WILD},
        {"round9": STRATEGY},
    ],
)
def test_an_impossible_board_is_refused(boards):
    with pytest.raises(Refusal, match=r"deal for|round called"):
        Table(rehearsal=True, boards=boards)


@pytest.mark.parametrize(
    ("style", "text"),
    [
        (("USD", "en_US"), "$12,500"),
        (("EUR", "de_DE"), "12.500\u00a0€"),
        (("JPY", "ja_JP"), "￥12,500"),
        (("points", "en_US"), "12,500 points"),
        (("USD", "en_US", "{amount} stars"), "12,500 stars"),
    ],
)
def test_money_is_written_in_whole_units(style, text):
    assert money_text(12_500, *style) == text
