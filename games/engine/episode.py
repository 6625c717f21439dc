"""An episode is its log: a start, then moves, undos, redos and rulings, folded into the game as it stands.

Entries of any other kind (notes, holds, corrected names) are part of the log but leave the game alone.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Final, Literal, NamedTuple, cast

from games.engine.cues import cues_of
from games.engine.deals import Deal
from games.engine.game import Game
from games.engine.moves import NEXT, Move
from games.engine.pacing import deal_again, play
from games.engine.record import Entry, Record
from games.engine.rulings import rule
from games.refusal import BadInput, Refusal
from games.results.champions import Run
from games.shows.show import Show

GAME_KINDS: Final = frozenset({"start", "move", "undo", "redo", "ruling"})


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A game that was reached, the entry that reached it, and the step before."""

    game: Game
    entry: Entry
    number: int  # the entry's place in the episode's log, from 0
    before: "Step | None" = field(default=None, repr=False)

    @property
    def revealed_card(self) -> bool:
        name = self.entry.get("move", "next")
        return name != "next" and self.game.rounds[-1].rules.move_kind(name).reveals_card


class Change(NamedTuple):
    kind: Literal["start", "move", "undo", "redo", "ruling"]
    step: Step  # the step made, taken back or made again
    cues: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Episode:
    start: Entry
    step: Step
    change: Change
    fixed: Mapping[str, Deal]  # a rehearsal's chosen deals
    run: Run | None  # the champion's, coming into the episode
    deals: tuple[Deal, ...] = ()
    exposed: frozenset[int] = frozenset()  # deals whose unpicked cards have been shown
    undone: tuple[Step, ...] = ()  # what Redo brings back is last
    length: int = 1  # entries so far

    @property
    def game(self) -> Game:
        return self.step.game

    @property
    def rehearsal(self) -> bool:
        return bool(self.start["rehearsal"])

    @property
    def for_the_championship(self) -> bool:
        return not (self.rehearsal or self.start["exhibition"])

    @property
    def computers(self) -> list[int]:
        """The seats that the computer plays."""
        return list(self.start["computers"])

    @property
    def stuck(self) -> bool:
        """The round's unpicked cards have been seen, so nobody may play on these ones."""
        return self.game.stage == "play" and self.game.rounds[-1].deal in self.exposed

    @property
    def legal(self) -> list[Move]:
        return [] if self.stuck else self.game.legal


def start_entry(
    show: Show,
    seats: int,
    *,
    rehearsal: bool = False,
    exhibition: bool = False,
    computers: Iterable[int] = (),
    boards: Mapping[str, Mapping[str, Any]] | None = None,
    run: Run | None = None,
) -> Entry:
    """The first entry of a log, with its own copy of the show."""
    if seats not in show.seats:
        least, most = show.seats[0], show.seats[-1]
        wanted = str(least) if least == most else f"{least} to {most}"
        code = "too_few_players" if seats < least else "too_many_players"
        raise BadInput(code, f"{show.title} takes {wanted} players, and this would seat {seats}.")
    if boards is not None and not rehearsal:
        raise BadInput("boards_in_real_episode", "Only a rehearsal may choose its deals. Real deals are random.")
    for round_id, board in (boards or {}).items():
        _check_deal(show, seats, round_id, Deal.read(board))
    return {
        "kind": "start",
        "show": show.model_dump(mode="json"),
        "seats": seats,
        "rehearsal": rehearsal,
        "exhibition": exhibition,
        "computers": list(computers),
        "boards": dict(boards or {}),
        "run": run and list(run),
    }


def _check_deal(show: Show, seats: int, round_id: str, deal: Deal) -> None:
    places = {place.id: place.rules for place in (*show.match(seats), *(show.decider(seats, n) for n in range(1, 10)))}
    if show.bonus:
        places[show.bonus.id] = show.bonus
    if round_id not in places:
        raise BadInput("bad_board", f"{show.title} has no round called “{round_id}”.")
    fault = places[round_id].misdeal(deal, seats)
    if fault:
        raise BadInput("bad_board", f"The deal for {round_id} cannot be used: {fault}.")


def begin(start: Entry) -> Episode:
    step = Step(Game(Show.model_validate(start["show"]), start["seats"]), start, 0)
    fixed = {round_id: Deal.read(board) for round_id, board in start["boards"].items()}
    return Episode(start, step, Change("start", step, ("episode_start",)), fixed, _run_in(start))


def _run_in(entry: Entry) -> Run | None:
    return Run(*entry["run"]) if entry["run"] else None


def advance(episode: Episode, entry: Entry, rng: Random | None = None) -> Episode:
    """The episode after one more entry, or a Refusal.

    A new entry comes with `rng`, and is completed with any deal and awards that it brings about.
    """
    kind = entry["kind"]
    if kind == "disclosure":
        # The report of a finished episode gives every card, so an undo after it must not lead back to play on them.
        return replace(episode, length=episode.length + 1, exposed=frozenset(range(len(episode.deals))))
    if kind not in GAME_KINDS:
        return replace(episode, length=episode.length + 1, run=_run_in(entry) if kind == "run" else episode.run)
    record = Record(entry, episode.deals, episode.fixed, rng)
    if kind == "undo":
        return _undo(episode, record)
    if kind == "redo":
        return _redo(episode)
    if kind == "ruling":
        return _onto(episode, rule(episode.game, entry, record), record, "ruling", ())
    move = move_in(entry)
    game = play(_unexposed(episode, move, record), move, record)
    return _onto(episode, game, record, "move", tuple(cues_of(episode.game, move, game)))


def replay(entries: Iterable[Entry]) -> Iterator[Episode]:
    """The episode as it stood after each entry of its log."""
    episode = None
    for entry in entries:
        episode = begin(entry) if episode is None else advance(episode, entry)
        yield episode


def move_in(entry: Entry) -> Move:
    return cast(Move, {key: value for key, value in entry.items() if key not in ("kind", "deal", "awards")})


def _unexposed(episode: Episode, move: Move, record: Record) -> Game:
    game = episode.game
    if episode.stuck:
        raise Refusal(
            "board_exposed", "This round's unpicked cards have been shown. Redo, or replay it on a fresh deal."
        )
    if move == NEXT and game.stage == "opening" and game.rounds[-1].deal in episode.exposed:
        return replace(deal_again(game, game.rounds[-1], record), adjustments=game.adjustments)
    return game


def _onto(
    episode: Episode, game: Game, record: Record, kind: Literal["move", "ruling"], cues: tuple[str, ...]
) -> Episode:
    step = Step(game, record.entry, episode.length, episode.step)
    exposed = episode.exposed
    current = game.round
    # A chosen deal is no secret, so a rehearsal can go over it as often as it likes.
    if current and current.paid and current.rules.shows_unpicked and current.id not in episode.fixed:
        exposed |= {current.deal}
    change = Change(kind, step, cues)
    return Episode(
        episode.start, step, change, episode.fixed, episode.run, record.deals, exposed, (), episode.length + 1
    )


def _undo(episode: Episode, record: Record) -> Episode:
    step = episode.step
    if step.before is None:
        raise Refusal("nothing_to_undo", "This is the start of the episode. There is nothing to undo.")
    choice = record.entry.get("cards") if step.revealed_card else "same"
    if choice is None:
        raise BadInput(
            "cards_needed", "That card has been seen. Say whether the cards stay the same or are reshuffled."
        )
    episode = _moved_to(episode, step.before, Change("undo", step), (*episode.undone, step))
    if choice == "same":
        return episode
    current = episode.game.rounds[-1]
    seen = current.rules.seen(current.table)
    deal = record.drawn(lambda rng: episode.deals[current.deal].reshuffled(seen, rng))
    return replace(_with_deal(episode, current.deal, deal), undone=())


def _redo(episode: Episode) -> Episode:
    if not episode.undone:
        raise Refusal("nothing_to_redo", "There is nothing to redo.")
    step = episode.undone[-1]
    return _moved_to(episode, step, Change("redo", step), episode.undone[:-1])


def _moved_to(episode: Episode, step: Step, change: Change, undone: tuple[Step, ...]) -> Episode:
    episode = replace(episode, step=step, change=change, undone=undone, length=episode.length + 1)
    current = step.game.round
    if current is None or current.table is None:
        return episode
    return _with_deal(episode, current.deal, episode.deals[current.deal].matching(current.rules.seen(current.table)))


def _with_deal(episode: Episode, place: int, deal: Deal) -> Episode:
    return replace(episode, deals=(*episode.deals[:place], deal, *episode.deals[place + 1 :]))
