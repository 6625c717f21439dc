"""A show's odds and budget, as `paycards odds --json` prints them."""

from collections.abc import Iterator
from math import sqrt
from typing import Any, Final

from games.odds.budget import Cost, Estimate, cost, replay_bound
from games.odds.simulation import Simulation
from games.shows.show import Show

Report = dict[str, Any]

_BATCH: Final = 50
_FIRST_ESTIMATE: Final = 100


def estimates(show: Show, seats: int, matches: int, season: int, seed: int) -> Iterator[tuple[float, Report | None]]:
    """The share done, with a report early on, then each time that the sample has grown tenfold, and at the end."""
    simulation, due = Simulation(show, seats, seed), _FIRST_ESTIMATE
    while simulation.matches < matches:
        played = simulation.play(min(_BATCH, matches - simulation.matches)).matches
        ready = played >= min(due, matches)
        due *= 10 if ready else 1
        yield played / matches, report(simulation, season) if ready else None


def report(simulation: Simulation, season: int) -> Report:
    show, seats, matches = simulation.show, simulation.seats, simulation.matches
    rounds = [
        {
            "id": rules.id,
            "title": rules.title,
            "counts": rules.outcomes_are,
            "outcomes": [
                {"key": outcome.key, "label": outcome.label, **_share(count, tally.total())}
                for outcome, count in sorted(tally.items())
            ],
        }
        for rules, tally in zip(show.rounds, simulation.outcomes, strict=True)
    ]
    return {
        "title": show.title,
        "currency": show.money.currency,
        "bonus": bonus_odds(show),
        "match": {
            "simulated": matches,
            "players": seats,
            "wins": [_share(wins, matches) for wins in simulation.wins],
            "tied": _share(simulation.ties, matches),
            "rounds": rounds,
        },
        "cost": {
            "episode": _written(cost(show, seats, simulation.costs, 1)),
            "season": _written(cost(show, seats, simulation.costs, season)),
            "each_replay_at_most": replay_bound(show, seats),
        },
    }


def bonus_odds(show: Show) -> Report | None:
    if show.bonus is None:
        return None
    odds = show.bonus.exact_odds()
    return {
        **odds.figures(),
        "mean_prize": float(odds.mean_prize),
        "prizes": {str(prize): float(chance) for prize, chance in odds.prizes.items()},
    }


def _share(count: int, out_of: int) -> dict[str, float]:
    share = count / out_of
    return Estimate(share, sqrt(share * (1 - share) / out_of))._asdict()


def _written(figures: Cost) -> Report:
    return {name: part._asdict() if isinstance(part, Estimate) else part for name, part in figures._asdict().items()}
