"""Rehearsal presets: chosen deals, and the moves that bring an episode to a few presses before a rare moment."""

from random import Random
from typing import Any, Final, NamedTuple

from games.engine.entries import RulingEntry
from games.engine.game import Game
from games.engine.moves import NEXT, Move
from games.engine.self_play import SelfPlay
from games.refusal import BadInput, Refusal
from games.rounds.registry import round_kinds
from games.shows.show import Show

_TIED: Final = {"tied_match": "A tied match"}

# How many rounds to play in search of a tie. On some pay tables none ever comes up, and a ruling makes one.
_MOST_ROUNDS: Final = 1_500
_TRIES: Final = 3
_TRIES_OF_LAST: Final = 16


class Preset(NamedTuple):
    boards: dict[str, dict[str, Any]]  # for `start_entry`
    moves: list[Move]  # to make from the start of the episode
    hint: str  # what the operator presses from there
    finale: list[Move]  # the same, for the seats that the computer plays
    ruling: RulingEntry | None = None  # to enter after `moves`


def presets_for(show: Show) -> dict[str, str]:
    """The rare moments that can happen in a show, with their labels, in running order."""
    rounds = [{key: rules.presets[key] for key in rules.rare_moments()} for _, rules in show.parts()]
    rounds.insert(len(show.rounds), _TIED)
    return {key: label for presets in rounds for key, label in presets.items()}


def preset(show: Show, key: str, rng: Random, seats: int | None = None) -> Preset:
    """`seats` is how many will play; without it, the fewest that the show takes."""
    labels = _TIED | {key: label for kind in round_kinds().values() for key, label in kind.presets.items()}
    if key not in labels:
        raise BadInput("no_such_preset", f"There is no such preset. Choose from {', '.join(labels)}.")
    if key not in presets_for(show):
        raise Refusal("preset_unreachable", f"“{labels[key]}” cannot happen in {show.title}.")
    seats = show.seats[0] if seats is None else seats
    if seats not in show.seats:
        raise BadInput("wrong_seats", f"{show.title} cannot seat {seats}.")
    start = Game.of(show, seats)
    return _tied(start, rng) if key == "tied_match" else _staged(start, key, rng)


def _deals(run: SelfPlay) -> dict[str, dict[str, Any]]:
    return {played.id: run.deals[played.deal]._replace(salt="").stored() for played in run.game.rounds}


def _staged(start: Game, key: str, rng: Random) -> Preset:
    rules = next(rules for _, rules in start.show.parts() if key in rules.rare_moments())
    run = SelfPlay(start, rng)
    current = run.to("opening", rules.numbered(1)[0]).rounds[-1]
    deal, moves, finale, hint = rules.stage(key, run.deals[current.deal])
    return Preset({**_deals(run), current.id: deal.stored()}, [*run.moves, NEXT, *moves], hint, finale)


def _lead(run: SelfPlay) -> int:
    *_, second, first = sorted(run.game.scores)
    return first - second


def _closest(run: SelfPlay, tries: int) -> SelfPlay:
    """Of several playings of the round that is opening, the one that leaves the leaders closest."""
    current = run.game.rounds[-1]
    playings: list[SelfPlay] = []
    while len(playings) < tries and all(map(_lead, playings[-1:])):
        deals = (*run.deals[:-1], current.rules.deal(current.seating, run.rng))
        playings.append(SelfPlay(run.game, run.rng, deals, list(run.moves)))
        playings[-1].to("result", current.id)
    return min(playings, key=_lead)


def _tied(start: Game, rng: Random) -> Preset:
    *earlier, last = start.fixtures
    for attempt in range(1 + _MOST_ROUNDS // (_TRIES * len(earlier) + _TRIES_OF_LAST)):
        # Many players need keeping close all the way. Two may need a gap for the last round to close.
        tries = 1 if attempt % 2 else _TRIES
        run = SelfPlay(start, rng)
        for due in (*earlier, last):
            run.to("opening", due.id)
            run = _closest(run, _TRIES_OF_LAST if due is last else tries)
        if not _lead(run):
            break
    *moves, final, _next = run.moves
    hint = f"{_press(final, start.show)}, then press Next twice: the lead will be shared."
    second = sorted(range(start.seats), key=run.game.scores.__getitem__)[-2]
    ruling: RulingEntry = {"kind": "ruling", "ruling": "adjust", "reason": "To rehearse a tied match"}
    ruling |= {"round": last.id, "seat": second, "amount": _lead(run)}
    return Preset(_deals(run), moves, hint, [final], ruling if _lead(run) else None)


def _press(move: Move, show: Show) -> str:
    card = f"card {move['slot']}" if "slot" in move else "the card"
    return f"{move['move'].capitalize()} {'the ' + show.voice().card(move['card']) if 'card' in move else card}"
