"""The shape of a knockout and its bracket, for every size."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.results.champions import Reign, Run
from games.results.fame import fact_about
from games.tournaments.bracket import Bracket, Entrant, Played
from games.tournaments.chart import chart
from games.tournaments.posters import Coverage
from games.tournaments.shape import FEWEST_ENTRANTS, MOST_ENTRANTS, knockout, match_title, most_prizes, places
from tests.episodes import shipped

SIZES = range(FEWEST_ENTRANTS, MOST_ENTRANTS + 1)
VOICE = shipped().voice()


def played_out(matches, size, choose, entrants=None):
    entrants, results = entrants or [Entrant(seed) for seed in range(1, size + 1)], []
    while not (bracket := Bracket(matches, entrants, results)).finished:
        for meeting in bracket.meetings.values():
            if meeting.state == "ready":
                players = tuple(meeting.players)
                scores = choose(players)
                results.append(Played(len(results), meeting.match.number, players, scores, scores.index(max(scores))))
    return bracket


def best_seed_wins(players):
    return tuple(-seed for seed in players)


def test_byes_go_to_the_best_seeds_who_meet_as_late_as_can_be():
    for size in SIZES:
        matches = knockout(size, 2, 2)
        whole = 1 << (size - 1).bit_length()
        assert (len(matches), {len(match.sources) for match in matches}) == (size - 1, {2})
        joins = {source.seed: match.stage for match in matches for source in match.sources if source.seed}
        assert joins == {seed: 2 if seed <= whole - size else 1 for seed in range(1, size + 1)}
        for meeting in played_out(matches, size, best_seed_wins).meetings.values():
            assert sum(meeting.players) == (whole >> (meeting.match.stage - 1)) + 1


@pytest.mark.parametrize("table", range(3, 13))
def test_tables_are_even_and_can_all_be_played(table):
    for size in SIZES:
        matches = knockout(size, 3, table)
        assert sorted(source.seed for match in matches for source in match.sources if source.seed) == [
            *range(1, size + 1)
        ]
        for stage in {match.stage for match in matches}:
            seats = [len(match.sources) for match in matches if match.stage == stage]
            assert 3 <= min(seats) <= max(seats) <= min(max(table, 8), min(seats) + 1)
        assert all(match.stage == 1 for match in matches for source in match.sources if source.seed)


@pytest.mark.parametrize(("fewest", "table"), [(2, 2), (3, 4), (3, 6)])
def test_everyone_but_the_winner_goes_out_exactly_once(fewest, table):
    rng = Random(table)
    for size in SIZES:
        matches = knockout(size, fewest, table)
        bracket = played_out(matches, size, lambda players: tuple(rng.sample(range(99), len(players))))
        losses = Counter(one for each in bracket.results for one in each.entrants if one != each.entrants[each.winner])
        assert losses == Counter(set(range(1, size + 1)) - {bracket.winner})
        assert Counter(map(bracket.place_of, range(1, size + 1))) == places(matches)
        assert not bracket.misplaced
        prizes = {place: rng.randrange(1000) for place in places(matches)}
        paid = sum(prize for _, prize in bracket.prizes(prizes).values())
        assert paid == sum(prizes[place] * count for place, count in places(matches).items())
        level = played_out(matches, size, lambda players: (1, *[0] * len(players[1:])))
        assert max(paid, sum(prize for _, prize in level.prizes(prizes).values())) <= most_prizes(matches, prizes)


def test_no_shows_and_substitutes_still_leave_everyone_out_once():
    rng = Random(0)
    for size in SIZES:
        matches = knockout(size, 2, 2)
        away = {seed: rng.randint(1, matches[-1].stage) for seed in range(1, size + 1) if rng.random() < 0.25}
        entrants = [Entrant(seed, None, away.get(seed)) for seed in range(1, size + 1)]
        entrants += [Entrant(size + 1 + at, seed) for at, seed in enumerate(list(away)[::2])]
        bracket = played_out(matches, size, lambda players: tuple(rng.sample(range(9), 2)), entrants)
        seated = {one for meeting in bracket.meetings.values() for one in meeting.seats} - {None}
        assert {*bracket.exits, bracket.winner} - {None} == seated | set(range(1, size + 1))
        assert bracket.winner not in bracket.exits
        for played in bracket.results:
            assert all(away.get(one, 99) > matches[played.match - 1].stage for one in played.entrants)


@pytest.mark.parametrize(("fewest", "table"), [(2, 2), (3, 3), (3, 12)])
def test_no_two_matches_of_a_chart_overlap(fewest, table):
    for size in SIZES:
        bracket = Bracket(knockout(size, fewest, table), map(Entrant, range(1, size + 1)), [])
        names = dict.fromkeys(bracket.entrants, "Ada")
        matches = {match["number"]: match for match in Coverage(1, "Cup", bracket, names, {}, VOICE).matches()}
        middles = chart(matches, len(matches), 9).middles
        assert middles.keys() == matches.keys()
        for one, other in combinations(matches.values(), 2):
            apart = abs(middles[one["number"]] - middles[other["number"]])
            assert one["stage"] != other["stage"] or apart > (len(one["rows"]) + len(other["rows"])) / 2


def test_matches_are_named_as_people_would():
    def titles(*shape):
        matches = knockout(*shape)
        return [match_title(matches, match, VOICE) for match in matches]

    assert titles(3, 2, 2) == ["Semi-final 1", "Final"]
    assert titles(13, 2, 2)[4:6] == ["Heat 5", "Quarter-final 1"]
    assert titles(64, 2, 2)[32] == "Last 32, match 1"
    assert titles(13, 3, 6) == ["Heat 1", "Heat 2", "Heat 3", "Final"]


@pytest.mark.parametrize(
    ("run", "fact"),
    [
        (Run(6, 10), "No champion has won more in a row than these 6."),
        (Run(5, 10), "A win today breaks the record of 5 in a row."),
        (Run(4, 10), "One win from the record of 5 in a row."),
        (Run(1, 9000), "No run has won more than this $9,000."),
        (Run(1, 5000), "$3,000 short of the biggest run ever."),
        (Run(2, 10), "3 wins from the record of 5 in a row."),
    ],
)
def test_the_hosts_fact(run, fact):
    earlier = [Reign(1, 5, {"USD": 700}, ()), Reign(2, 1, {"USD": 8000}, ()), Reign(3, 1, {"EUR": 99_000}, ())]
    assert fact_about(run, earlier, "USD", 0, VOICE) == fact
