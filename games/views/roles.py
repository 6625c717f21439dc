"""What each role sees. Every field is added by name, so nothing secret can be sent by accident."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from games.engine.computer import forced
from games.engine.episode import Episode
from games.engine.game import Round
from games.engine.moves import Move
from games.engine.pacing import break_due
from games.engine.rulings import time_cuts, unopened
from games.engine.suspense import HELD
from games.results.champions import Run, retires
from games.shows.plan import length_text
from games.shows.show import Fixture, Show
from games.views.posters import MatchViews, TournamentView
from games.views.types import (
    Button,
    ChangeView,
    CrewView,
    DeskView,
    OutputView,
    PlayerView,
    RoundName,
    RoundView,
    RunView,
    ShowView,
    SlotView,
    State,
)
from games.wording.narration import tell_step
from games.wording.voice import Announcement, fill

LIVE: Final[OutputView] = {"mode": "live", "volume": 80, "muted": False, "key_colour": None, "replay": False}
_EXPOSED: Final = "The unpicked cards have been shown. Redo, or replay this round on a fresh deal."


class Person(NamedTuple):
    """What the studio may know of whoever is in a seat. Private notes are not among it."""

    id: int | None
    name: str
    hometown: str = ""
    pronunciation: str = ""
    introduction: str = ""
    photo: str = ""


class EpisodeInfo:
    """What stays the same from move to move: the episode, its show and its players."""

    def __init__(self, episode_id: int, show_name: str, show: Show, people: Sequence[Person]) -> None:
        self.episode_id = episode_id
        self.show_name = show_name
        self.people = people
        self.voice = show.voice([person.name for person in people])
        self.show = show_view(show)
        self.tournament: MatchViews | None = None


def show_view(show: Show) -> ShowView:
    voice = show.voice()
    view: ShowView = {
        "title": show.title,
        "theme": show.theme,
        "logo": show.logo,
        "chips": voice.chips,
        "score_style": {**voice.style, "template": "{amount}"} if voice.chips else voice.style,
        "words": {key.removeprefix("board_"): word for key, word in voice.words.items() if key.startswith("board_")},
    }
    if look := show.look.model_dump(exclude_defaults=True):
        view["look"] = look
    return view


def standby(show: Show, seq: int, output: OutputView) -> State:
    """Before any episode, every role sees the same."""
    return standby_of(show_view(show), seq, output)


def as_shown(view: State) -> State:
    """A walk-in screen has nothing of the last episode in it: not its players, and not a rehearsal's mark."""
    return {**view, **standby_of(view["walk_in"], view["seq"], view["output"])} if "walk_in" in view else view


def standby_of(show: ShowView, seq: int, output: OutputView) -> State:
    return {
        "seq": seq,
        "episode": None,
        "show": show,
        "stage": "standby",
        "segment": None,
        "round": None,
        "turn": None,
        "board": [],
        "players": [],
        "legal": [],
        "caption": "",
        "change": None,
        "output": output,
    }


def _named(rounds: Sequence[Round | Fixture]) -> list[RoundName]:
    return [{"id": each.id, "title": each.title, "part": each.part} for each in rounds]


class Views:
    """One moment of an episode. Each role's view is the public one with something added."""

    def __init__(self, episode: Episode, info: EpisodeInfo, seq: int, output: OutputView = LIVE) -> None:
        self.episode = episode
        self.game = game = episode.game
        self.info = info
        self.voice = info.voice
        self.round = None if game.struck or game.interval else game.round
        self.tournament = self._tournament()
        self.announcement = self._announcement()
        self.public: State = {
            "seq": seq,
            "episode": {
                "id": info.episode_id,
                "show": info.show_name,
                "rehearsal": episode.rehearsal,
                "exhibition": episode.start["exhibition"],
                "finished": game.finished,
                "winner": None if game.struck else game.winner,
                "struck": game.struck,
                **({"tournament": self.tournament} if self.tournament else {}),  # type: ignore[typeddict-item]
            },
            "show": info.show,
            "stage": game.stage,
            "segment": None if game.struck else game.segment,
            "round": self._round(self.round) if self.round else None,
            "turn": game.turn,
            "board": self._grid(self.round) if self.round and self.round.table else [],
            "players": self._players(),
            "legal": [],
            "caption": self._say("caption"),
            "change": self._change(),
            "output": output,
        }
        if episode.graphics:
            self.public["graphics"] = list(episode.graphics)

    def host(self) -> State:
        return {**self.public, "crew": self._crew()}

    def operator(self) -> State:
        legal = self.episode.legal
        return {
            **self.public,
            "legal": legal,
            "buttons": self._buttons(legal),
            "crew": self._crew(),
            "desk": self._desk(),
        }

    def seat(self, seat: int) -> State:
        players = list(self.public["players"])
        hand = self.round.rules.own_hand(self.round.table, seat) if self.round and self.round.table else None
        if hand is not None:
            players[seat] = {**players[seat], "hand": list(hand)}
        legal = self.episode.legal if self.game.turn == seat else []
        return {**self.public, "players": players, "legal": legal, "buttons": self._buttons(legal), "seat": seat}

    def _buttons(self, legal: list[Move]) -> list[Button]:
        if self.round is None or self.game.stage != "play":
            return []
        buttons: list[Button] = []
        for move in legal:
            if move.keys() not in ({"move", "slot"}, {"move", "card"}):
                _, label, key = self.round.rules.move_kind(move["move"]).button(move)
                buttons.append({"move": move, "label": label, "key": key})
        return buttons

    def _tournament(self) -> TournamentView | None:
        if (views := self.info.tournament) is None:
            return None
        winner = self.game.winner if self.game.stage == "closing" else None
        return views.during if winner is None else views.closings[winner]

    def _say(self, speaker: str) -> str:
        return fill(self.voice.words[f"{speaker}_{self.announcement.key}"], self.announcement.blanks)

    def _announcement(self) -> Announcement:
        game, voice, current = self.game, self.voice, self.round
        if game.interval and not game.struck:
            scores = {"title": game.show.title, "scores": voice.scores(game.scores)}
            return Announcement("interval" if game.stage == "break" else game.interval.kind, scores)
        if game.struck or game.phase in ("title", "meet"):
            return Announcement(
                "struck" if game.struck else game.phase, {"title": game.show.title, "names": ", ".join(voice.names)}
            )
        if game.winner is not None and game.phase != "round":
            run = self._run(game.winner)
            wins = run.wins if run and game.finished else 0
            score = (game.scores if game.finished else game.match_scores)[game.winner]
            blanks = {"name": voice.names[game.winner], "money": voice.score(score), "title": game.show.title}
            if (match := self.tournament) and match["outcome"]:
                blanks |= {"tournament": match["name"], "stage": match["onward"], "next": match["up_next"]}
                return Announcement("goes_through" if match["onward"] else "wins_tournament", blanks)
            return Announcement(
                "retires" if retires(wins, game.show.win_limit) else game.phase, {**blanks, "wins": wins}
            )
        assert current
        rules = current.rules
        if game.stage == "opening":
            return Announcement(
                "opening", {"round": current.title, "game": rules.name, "blurb": voice.once(rules.blurb)}
            )
        if game.stage == "result":
            key, said = rules.result(current.table, voice)
            return Announcement(key, {**said, "scores": voice.scores(game.scores)})
        return rules.announcement(current.table, voice)

    def _round(self, current: Round) -> RoundView:
        rules, voice = current.rules, self.voice
        return {
            "id": current.id,
            "kind": rules.kind,
            "scene": rules.scene,
            "part": current.part,
            "title": current.title,
            "name": rules.name,
            "blurb": voice.once(rules.blurb),
            "hand_size": rules.hand_size,
            "pays": voice.once(rules.pay_table),
            "awards": [
                {
                    "seat": seat,
                    "amount": amount,
                    "text": voice.score(amount),
                    "why": why,
                    "label": voice.say(f"pays_{why}"),
                }
                for seat, amount, why in current.awards or ()
            ],
            "winners": rules.winners(current.table) if current.paid else [],
            **rules.detail(current.table, current.seating, voice),
        }

    def _grid(self, current: Round) -> list[SlotView]:
        slots = current.rules.grid(current.table)
        if not (current.paid and current.rules.shows_unpicked):
            return slots
        # The one place where a view reads a deal: the round is paid, and its result turns everything over.
        cards = self.episode.deals[current.deal].cards
        return [
            {"slot": slot["slot"], "state": "up", "card": card, "unpicked": True} if slot["state"] == "down" else slot
            for slot, card in zip(slots, cards, strict=True)
        ]

    def _run(self, seat: int) -> Run | None:
        episode, game = self.episode, self.game
        run = episode.run if episode.run and episode.run.seat == seat else None
        if game.stage == "closing" and episode.for_the_championship:
            crowned = seat == game.winner and seat not in episode.computers
            return (run or Run(0, 0)).after_winning(game.winnings[seat]) if crowned else None
        return run

    def _run_view(self, seat: int) -> RunView | None:
        run = self._run(seat)
        if run is None:
            return None
        wins, total = (
            self.voice.wins(run.wins),
            self.voice.money(run.total),
        )
        return {
            "wins": run.wins,
            "total": run.total,
            "total_text": total,
            "text": f"{wins} · {total}" if run.total else wins,
        }

    def _players(self) -> list[PlayerView]:
        game, voice, current = self.game, self.voice, self.round
        ranking = sorted(game.scores, reverse=True)
        players: list[PlayerView] = [
            {
                "id": person.id,
                "name": person.name,
                "hometown": person.hometown,
                "money": score,
                "money_text": voice.score(score),
                "place": ranking.index(score) + 1,
                "run": self._run_view(seat),
                **(current.rules.hand(current.table, seat, voice) if current and current.table else {"hand": []}),  # type: ignore[typeddict-item]
            }
            for seat, (person, score) in enumerate(zip(self.info.people, game.scores, strict=True))
        ]
        for player, person in zip(players, self.info.people, strict=True):
            if person.photo:
                player["photo"] = person.photo
        if game.finished and not game.continued and game.show.chips and game.show.chips.value:
            for player, amount in zip(players, game.winnings, strict=True):
                player["winnings_text"] = voice.money(amount)
        return players

    def _change(self) -> ChangeView:
        kind, step, cues, held = self.episode.change
        move = step.move
        if move is None or step.before is None:
            return {"kind": kind, "move": None, "seat": None, "slot": None, "cues": list(cues)}
        seat = step.before.game.turn
        view: ChangeView = {"kind": kind, "move": move["move"], "seat": seat, "slot": move.get("slot"), "cues": [*cues]}
        return {**view, "held": HELD} if held else view

    def _host_line(self) -> str:
        time_called = self.episode.step.entry.get("ruling") == "time" and not self.game.interval
        before = self.voice.words["time_line"] if time_called else ""
        after = self.voice.words["throw_line"] if break_due(self.game) else ""
        return " ".join(filter(None, (before, self._say("host"), after)))

    def _prompt(self) -> str:
        if due := break_due(self.game):
            return self.voice.say("throw_prompt", **{"break": due.title, "length": length_text(due.seconds)})
        return _EXPOSED if self.episode.stuck else self._say("prompt")

    def _crew(self) -> CrewView:
        stuck = self.episode.stuck
        current = self.round if self.game.stage in ("play", "over") and not stuck else None
        crew: CrewView = {
            "line": self.voice.words["host_struck"] if stuck else self._host_line(),
            "stake": current.rules.stake(current.table, self.voice) if current else "",
            "introductions": [
                {"pronunciation": person.pronunciation, "introduction": person.introduction}
                for person in self.info.people
            ],
        }
        odds = current.rules.odds(current.table) if current else None
        if odds:
            crew["odds"] = odds
        return crew

    def _desk(self) -> DeskView:
        episode, voice, step = self.episode, self.voice, self.episode.step
        deal = episode.deals[self.round.deal] if self.round else None
        cuts = time_cuts(self.game)
        return {
            "prompt": self._prompt(),
            "undo": tell_step(step, voice) if step.before else None,
            "undo_turns_card": step.revealed_card,
            # Only the move's name, because its full description could name a card that is face down again.
            "redo": str(episode.undone.step.entry.get("move", "ruling")) if episode.undone else None,
            "exposed": episode.stuck,
            "forced": forced(self.game),
            "auto_plays": bool(self.round and self.round.rules.auto_plays),
            "rounds": _named(self.game.rounds),
            "unopened": _named(unopened(self.game)),
            "skipped": _named(self.game.skipped),
            "time_cuts": None if cuts is None else _named(cuts),
            "bonus_begun": bool(self.game.bonus and self.game.bonus.table),
            "fingerprint": deal.fingerprint if deal and not episode.rehearsal else None,
            "computers": episode.computers,
            "hint": episode.start.get("hint", ""),
        }
