import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.deals import Deal
from games.odds.budget import cost
from games.odds.fitting import fit, repriced, round_prizes
from games.odds.simulation import Simulation
from games.refusal import Refusal
from games.rounds.base.play import Seating
from games.rounds.royal_flush.rules import ROYALS
from games.shows.checking import examine
from show_configs import SHIPPED
from tests.episodes import Table, bonus_board, shipped
from tests.servers import paycards

SEATING = Seating((0, 0), 0, None)


def bonus(**changes):
    rules = shipped().bonus.model_copy(update=changes)
    last = rules.tiers[-1].model_copy(update={"last_pick": 20})
    return rules.model_copy(update={"tiers": (*rules.tiers[:-1], last)})


def after(rules, cards):
    """The table once these cards have been turned."""
    deal = Deal(tuple(cards))
    table = rules.apply(rules.open(deal, SEATING), {"move": "trump", "suit": "H"}, deal)
    for slot in range(1, len(cards) + 1):
        if not table.ended:
            table = rules.apply(table, {"move": "turn", "slot": slot}, deal)
    return table


def test_the_standard_bonus_has_its_known_figures():
    odds = shipped().bonus.exact_odds()
    assert odds.royal == Fraction(10423, 56848)
    assert round(float(odds.mean_prize), 2) == 4405.65
    assert list(odds.royal_by_pick) == list(range(5, 15))


@pytest.mark.parametrize(("stops", "picks"), [(0, 20), (1, 14), (2, 9), (3, 20)])
def test_exact_odds_agree_with_playing_the_round(stops, picks):
    rules, rng, plays = bonus(stops=stops, picks=picks), Random(stops), 2500
    odds = rules.exact_odds()
    assert odds.royal + odds.stop + odds.out_of_picks == sum(odds.prizes.values()) == 1
    tables = [after(rules, rules.deal(SEATING, rng).cards) for _ in range(plays)]
    endings = Counter(table.ended for table in tables)
    prizes = Counter(sum(award.amount for award in rules.awards(table)) for table in tables)
    assert set(prizes) <= set(odds.prizes)
    pairs = [(endings["royal_flush"], odds.royal), (endings["stop"], odds.stop)]
    for count, chance in pairs + [(prizes[prize], chance) for prize, chance in odds.prizes.items()]:
        assert abs(count - plays * chance) <= 4 * (plays * chance * (1 - chance)) ** 0.5 + 1


@pytest.mark.parametrize("stops", [0, 1, 2])
@pytest.mark.parametrize(
    "turned",
    ["10S JS QS KS 10H JH QH AH 10D JD 10C QC", "10S JS QS KS AH AD JH QH KH 10C JC KD"],
)
def test_live_odds_equal_trying_every_way_on(stops, turned):
    rules, turned = bonus(stops=stops), turned.split()
    unseen = [card for card in ROYALS if card not in turned]
    ways = [
        (cards, after(rules, [*turned, *cards]))
        for missing in combinations([card for card in unseen if card[0] == "A"], stops)
        for cards in permutations(["STOP" if card in missing else card for card in unseen], 2)
    ]
    odds = rules.odds(after(rules, turned))
    assert odds["royal"] == pytest.approx(sum(table.ended == "royal_flush" for _, table in ways) / len(ways))
    at_once = {cards[0] for cards, table in ways if table.ended == "royal_flush" and len(table.picks) == 13}
    assert {need["rank"] + need["suit"] for need in odds["needs"]} == at_once


@pytest.mark.parametrize(("name", "on_the_board"), [("pay-cards", False), ("party", True)])
def test_live_odds_ignore_the_hidden_deal_and_reach_the_board_on_request(name, on_the_board):
    seen = []
    for fifth in ("AS", "STOP"):
        boards = {"bonus": bonus_board(["10S", "JS", "QS", "KS", fifth])}
        table = Table(shipped(name), rehearsal=True, boards=boards).until("play", "bonus").move("trump", suit="S")
        for slot in (1, 2, 3, 4):
            table.move("turn", slot=slot)
        seen.append(table.views().host()["crew"]["odds"])
        assert ("odds" in table.views().public["round"]) == on_the_board
    assert seen[0] == seen[1]
    assert seen[0]["needs"] == [{"rank": "A", "suit": "S"}]


@pytest.mark.parametrize("episodes", [1, 26, 1000])
def test_cost_agrees_with_drawing_seasons(episodes):
    show, matches, rng = shipped(), {900: 300, 1875: 500, 3400: 200}, np.random.default_rng(1)
    prizes = show.bonus.exact_odds().prizes
    seasons = sum(
        rng.multinomial(episodes, [float(weight / sum(spread.values())) for weight in spread.values()], 60_000)
        @ list(spread)
        for spread in (matches, prizes)
    )
    figures = cost(show, 2, matches, episodes)
    assert figures.mean.value == pytest.approx(seasons.mean(), rel=0.02)
    for estimate, share in ((figures.p95, 0.95), (figures.p99, 0.99)):
        assert (seasons < estimate.value).mean() - 0.004 < share < (seasons <= estimate.value).mean() + 0.004
    assert figures.upper_bound == episodes * 55_400


def test_stated_errors_are_the_size_of_real_ones():
    show, rng = shipped(), np.random.default_rng(2)
    samples = [Counter((rng.integers(20, 140, 200) * 25).tolist()) for _ in range(16)]
    runs = [cost(show, 2, sample, 26) for sample in samples]
    for measure in ("mean", "p95", "p99"):
        values, errors = zip(*(getattr(run, measure) for run in runs), strict=True)
        assert 0.5 < np.std(values) / np.mean(errors) < 2


@pytest.mark.parametrize(("name", "measure"), [("pay-cards", "p95"), ("party", "upper_bound"), ("play-or-pay", "mean")])
def test_fitted_prizes_pass_the_checks_and_keep_to_the_spend(name, measure, monkeypatch):
    monkeypatch.setattr("games.odds.fitting._MATCHES", 40)
    show, spend = shipped(name), 12_000
    seats = show.seats[0]
    prizes = fit(show, seats, 10, spend, measure).prizes
    fitted = repriced(show, prizes)
    assert examine(fitted.model_dump())[1] == []
    assert all(len(str(amount).rstrip("0")) <= 3 for amount in prizes.values())
    figure = getattr(cost(fitted, seats, Simulation(fitted, seats, seed=9).play(150).costs, 10), measure)
    assert 0.6 * spend < getattr(figure, "value", figure) <= spend


@given(st.lists(st.integers(0, 10**9) | st.integers(0, 40), min_size=1).filter(any), st.floats(0, 1e6))
def test_rounding_keeps_different_prizes_different_and_in_order(amounts, factor):
    rounded = round_prizes(amounts, factor)
    rising = [rounded[amount] for amount in sorted({0, *amounts})]
    assert rising == sorted(set(rising))
    assert (rising[0], rising[-1] <= 10**9) == (0, True)


def test_the_command_keeps_a_close_pay_table_apart_and_does_not_guess_at_a_spend(tmp_path):
    file = tmp_path / "close.toml"
    text = (SHIPPED / "party.toml").read_text(encoding="utf-8")
    file.write_text(
        text.replace("three_of_a_kind = 10\nfull_house = 15", "three_of_a_kind = 12\nfull_house = 14"), "utf-8"
    )
    options = ["odds", file, "--json", "--simulate", 0, "--by", "upper_bound", "--season", 1, "--data", tmp_path]
    fitted = json.loads(paycards(*options, "--fit", 800).stdout)["fit"]
    assert 1.1 < fitted["rounds[2].pays.full_house"] / fitted["rounds[2].pays.three_of_a_kind"] < 1.25
    refused = paycards(*options, "--fit", "5.000")
    assert (refused.returncode > 0, "digits alone" in refused.stderr) == (True, True)


def test_a_spend_too_small_for_any_prizes_is_refused():
    with pytest.raises(Refusal, match="Even the smallest prizes need"):
        fit(shipped(), 2, 26, 10, "upper_bound")


def test_the_command_is_a_quick_estimate_unless_asked_and_can_give_the_exact_part_alone(tmp_path):
    quick = json.loads(paycards("odds", "pay-cards", "--json", "--data", tmp_path).stdout)
    assert quick["match"]["simulated"] == 1000
    exact = json.loads(paycards("odds", "pay-cards", "--json", "--simulate", 0, "--data", tmp_path).stdout)
    assert exact == {key: quick[key] for key in ("title", "currency", "bonus")}
    assert "Worked out exactly" in paycards("odds", "pay-cards", "--simulate", 0, "--data", tmp_path).stdout
    assert "no bonus round" in paycards("odds", "play-or-pay", "--simulate", 0, "--data", tmp_path).stdout


def test_the_command_reports_both_games(tmp_path):
    report = json.loads(paycards("odds", "pay-cards", "--json", "--simulate", 100, "--data", tmp_path).stdout)
    odds = report["bonus"]
    assert sum(odds["royal_by_pick"].values()) + odds["stop"] + odds["out_of_picks"] == pytest.approx(1)
    assert odds["mean_prize"] == pytest.approx(4405.65, abs=0.005)
    assert sum(seat["value"] for seat in report["match"]["wins"]) == pytest.approx(1)
    assert "full_house" in [hand["key"] for hand in report["match"]["rounds"][2]["outcomes"]]
    text = paycards("odds", "play-or-pay", "--players", 4, "--simulate", 100, "--data", tmp_path).stdout
    assert "Seat 4" in text
    assert "pays no money" in text
    assert "takes 2 players" in paycards("odds", "party", "--players", 3, "--data", tmp_path).stderr
