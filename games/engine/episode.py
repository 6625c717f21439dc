"""An episode is its log: a start, then moves, undos, redos and rulings, folded into the game as it stands.

Entries of any other kind (notes, holds, corrected names) are part of the log but leave the game alone.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Final, Literal, NamedTuple, cast

from pydantic import ValidationError

from games.engine.cues import cues_of, cues_of_ruling
from games.engine.deals import Deal
from games.engine.entries import (
    Entry,
    GameEntry,
    MoveEntry,
    RulingEntry,
    RunEntry,
    StartEntry,
    UndoEntry,
    facts_in,
    move_in,
)
from games.engine.facts import Facts
from games.engine.game import Game, Interval
from games.engine.moves import NEXT, Move
from games.engine.pacing import deal_again, play
from games.engine.rulings import rule
from games.engine.suspense import is_held
from games.graphics.showing import Showing, after_entry, after_step
from games.refusal import BadInput, Refusal
from games.results.champions import Run
from games.shows.plan import INTRO
from games.shows.show import Show

GAME_KINDS: Final = frozenset({"start", "move", "undo", "redo", "ruling"})


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A game that was reached, the entry that reached it, and the step before."""

    game: Game
    entry: GameEntry
    number: int  # the entry's place in the episode's log, from 0
    before: "Step | None" = field(default=None, repr=False)

    @property
    def move(self) -> Move | None:
        return move_in(self.entry) if self.entry["kind"] == "move" else None

    @property
    def revealed_card(self) -> bool:
        move = self.move
        return move is not None and move != NEXT and self.game.rounds[-1].rules.move_kind(move["move"]).reveals_card


@dataclass(frozen=True, slots=True, eq=False)
class Undone:
    """The step that Redo brings back, and those that come after it. Linked, so that a log's moments share them."""

    step: Step
    rest: "Undone | None" = field(repr=False)


class Change(NamedTuple):
    kind: Literal["start", "move", "undo", "redo", "ruling"]
    step: Step  # the step made, taken back or made again
    cues: tuple[str, ...] = ()
    held: bool = False  # the audience waits to see its card


@dataclass(frozen=True, slots=True)
class Episode:
    start: StartEntry
    entry: Entry  # the latest, as it is stored
    step: Step
    change: Change
    fixed: Mapping[str, Deal]  # a rehearsal's chosen deals
    run: Run | None  # the champion's, coming into the episode
    deals: tuple[Deal, ...] = ()
    exposed: frozenset[int] = frozenset()  # deals whose unpicked cards have been shown
    undone: Undone | None = None
    length: int = 1  # entries so far
    graphics: Showing = ()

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
) -> StartEntry:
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
        "run": list(run) if run else None,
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
    assert start["kind"] == "start"
    try:
        step = Step(Game.of(Show.model_validate(start["show"]), start["seats"]), start, 0)
    except ValidationError as error:
        if kinds := [fault["ctx"]["tag"] for fault in error.errors() if fault["type"] == "union_tag_invalid"]:
            raise BadInput("plugin_missing", f"This episode needs the plug-in for “{kinds[0]}” rounds.") from error
        raise
    fixed = {round_id: Deal.read(board) for round_id, board in start["boards"].items()}
    deals: tuple[Deal, ...] = ()
    exposed: frozenset[int] = frozenset()
    if earlier := start.get("continues"):
        *_, left = replay(earlier["entries"])
        # The new step has none before it, so Undo cannot reach into a programme that has closed.
        step = Step(replace(left.game, interval=Interval("previously", INTRO, INTRO)), start, 0)
        deals, exposed = left.deals, frozenset(range(len(left.deals))) if earlier["seen"] else left.exposed
    return Episode(start, start, step, Change("start", step, ("episode_start",)), fixed, _run_in(start), deals, exposed)


def carried(entries: Iterable[Entry]) -> list[Entry]:
    """What the next programme needs of a log. Typed words stay behind, where an erasure can reach them."""
    kept = [entry for entry in entries if entry["kind"] in (*GAME_KINDS, "disclosure")]
    unworded = {"reason": "made in an earlier programme", "text": ""}
    return [cast(Entry, {key: unworded.get(key, value) for key, value in entry.items()}) for entry in kept]


def _run_in(entry: StartEntry | RunEntry) -> Run | None:
    return Run(*entry["run"]) if entry["run"] else None


def advance(episode: Episode, entry: Entry, rng: Random | None = None) -> Episode:
    """The episode after one more entry, or a Refusal.

    A new entry comes with `rng`. Store the result's `entry`, which also holds any deal and awards that it brought.
    """
    after = _advanced(episode, entry, rng)
    if not (episode.graphics or entry["kind"] == "graphic"):
        return after
    if entry["kind"] in GAME_KINDS:
        return replace(after, graphics=after_step(episode.graphics, after.game.segment))
    return replace(after, graphics=after_entry(episode.graphics, entry))


def _advanced(episode: Episode, entry: Entry, rng: Random | None) -> Episode:
    facts = Facts(facts_in(entry), episode.deals, episode.fixed, rng)
    if entry["kind"] == "move" or entry["kind"] == "ruling":
        return _stepped(episode, entry, facts)
    if entry["kind"] == "undo":
        episode = _undo(episode, entry, facts)
    elif entry["kind"] == "redo":
        episode = _redo(episode)
    elif entry["kind"] == "reveal":
        episode = replace(episode, change=episode.change._replace(held=False))
    elif entry["kind"] == "run":
        episode = replace(episode, run=_run_in(entry))
    elif entry["kind"] == "disclosure":
        # The report shows every card, so an undo after it must not lead back to play on them.
        episode = replace(episode, exposed=frozenset(range(len(episode.deals))))
    return replace(episode, entry=cast(Entry, {**entry, **facts.stored}), length=episode.length + 1)


def replay(entries: Iterable[Entry]) -> Iterator[Episode]:
    """The episode as it stood after each entry of its log."""
    episode = None
    for entry in entries:
        episode = begin(entry) if episode is None else advance(episode, entry)
        yield episode


def _unexposed(episode: Episode, move: Move, facts: Facts) -> Game:
    game = episode.game
    if episode.stuck:
        raise Refusal(
            "board_exposed", "This round's unpicked cards have been shown. Redo, or replay it on a fresh deal."
        )
    if move == NEXT and game.stage == "opening" and game.rounds[-1].deal in episode.exposed:
        return replace(deal_again(game, game.rounds[-1], facts), adjustments=game.adjustments)
    return game


def _stepped(episode: Episode, entry: MoveEntry | RulingEntry, facts: Facts) -> Episode:
    if entry["kind"] == "ruling":
        if entry["ruling"] == "continue" and "tournament" in episode.start:
            raise Refusal("in_tournament", "A tournament’s match must have a winner. Call time instead.")
        game = rule(episode.game, entry, facts)
        cues = cues_of_ruling(entry["ruling"], game)
    else:
        move = move_in(entry)
        game = play(_unexposed(episode, move, facts), move, facts)
        cues = cues_of(episode.game, move, game)
    step = Step(game, cast(GameEntry, {**entry, **facts.stored}), episode.length, episode.step)
    exposed, current = episode.exposed, game.round
    # A chosen deal is no secret, so a rehearsal can play it as often as it likes.
    if current and current.paid and current.rules.shows_unpicked and current.id not in episode.fixed:
        exposed |= {current.deal}
    held = entry["kind"] == "move" and is_held(episode.game, move_in(entry))
    change, length = Change(entry["kind"], step, tuple(cues), held), episode.length + 1
    return Episode(
        episode.start, step.entry, step, change, episode.fixed, episode.run, facts.deals, exposed, None, length
    )


def _undo(episode: Episode, entry: UndoEntry, facts: Facts) -> Episode:
    step = episode.step
    if step.before is None:
        raise Refusal("nothing_to_undo", "This is the start of the episode. There is nothing to undo.")
    choice = entry.get("cards") if step.revealed_card else "same"
    if choice is None:
        raise BadInput(
            "cards_needed", "That card has been seen. Say whether the cards stay the same or are reshuffled."
        )
    episode = _moved_to(episode, step.before, Change("undo", step), Undone(step, episode.undone))
    if choice == "same":
        return episode
    current = episode.game.rounds[-1]
    seen = current.rules.seen(current.table)
    deal = facts.drawn(lambda rng: episode.deals[current.deal].reshuffled(seen, rng))
    return replace(_with_deal(episode, current.deal, deal), undone=None)


def _redo(episode: Episode) -> Episode:
    if not episode.undone:
        raise Refusal("nothing_to_redo", "There is nothing to redo.")
    step = episode.undone.step
    return _moved_to(episode, step, Change("redo", step), episode.undone.rest)


def _moved_to(episode: Episode, step: Step, change: Change, undone: Undone | None) -> Episode:
    episode = replace(episode, step=step, change=change, undone=undone)
    current = step.game.round
    if current is None or current.table is None:
        return episode
    return _with_deal(episode, current.deal, episode.deals[current.deal].matching(current.rules.seen(current.table)))


def _with_deal(episode: Episode, place: int, deal: Deal) -> Episode:
    return replace(episode, deals=(*episode.deals[:place], deal, *episode.deals[place + 1 :]))
