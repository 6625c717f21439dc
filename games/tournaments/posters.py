"""What the audience is told of a tournament."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from games.refusal import Refusal
from games.tournaments.bracket import Bracket, Meeting, Played
from games.tournaments.shape import match_title, stage_title
from games.views.posters import LEADERS_A_PAGE, MatchViews, Poster, PosterMatch, PosterMode, PosterRow, TournamentView
from games.wording.voice import Voice


def row(name: str, number: object = "", text: str = "", won: bool = False, out: bool = False) -> PosterRow:
    return {
        "name": name,
        "number": str(number or ""),
        "text": text,
        "state": "won" if won else "out" if out else "",
        "source": 0,
    }


def record_text(wins: int, money: int, voice: Voice) -> str:
    """Such as “3 wins · $12,400”."""
    return " · ".join(text for text, amount in ((voice.wins(wins), wins), (voice.money(money), money)) if amount)


def leaderboard(title: str, rows: Sequence[PosterRow], page: int, voice: Voice) -> Poster:
    """A page past the last gives the last."""
    start = (min(page, ceil(len(rows) / LEADERS_A_PAGE)) - 1) * LEADERS_A_PAGE
    return {"title": title, "heading": voice.words["board_leaderboard"], "rows": list(rows[start:][:LEADERS_A_PAGE])}


class Coverage(NamedTuple):
    """A tournament with its people's names, in the words of a show."""

    id: int
    name: str
    bracket: Bracket
    names: Mapping[int, str]  # by entrant
    winnings: Mapping[int, int]
    voice: Voice

    def title_of(self, meeting: Meeting) -> str:
        return match_title(self.bracket.matches, meeting.match, self.voice)

    def seed_of(self, entrant: int) -> int:
        replaced = self.bracket.entrants[entrant].replaces
        return self.seed_of(replaced) if replaced else entrant

    def poster(self, mode: PosterMode, page: int = 1) -> Poster:
        if mode == "leaderboard":
            return leaderboard(self.name, self.leaders(), page, self.voice)
        return {"bracket": self._bracket, "up_next": self._up_next, "trophy": self._trophy}[mode]()

    def _bracket(self) -> Poster:
        latest, up_next = self.bracket.latest, self.bracket.up_next
        return {
            "title": self.name,
            "heading": "",
            "rows": [],
            "matches": self.matches(),
            "latest": latest.match.number if latest else 0,
            "up_next": up_next.match.number if up_next else 0,
        }

    def matches(self) -> list[PosterMatch]:
        shape = self.bracket.matches
        headings = {stage: stage_title(shape, stage, self.voice) for stage in range(1, shape[-1].stage + 1)}
        return [
            {
                "number": number,
                "stage": meeting.match.stage,
                "heading": headings[meeting.match.stage],
                "title": self.title_of(meeting),
                "rows": [
                    {**self._seat(meeting, entrant), "source": source.match}
                    for source, entrant in zip(meeting.match.sources, meeting.seats, strict=True)
                ],
            }
            for number, meeting in self.bracket.meetings.items()
        ]

    def _seat(self, meeting: Meeting, entrant: int | None) -> PosterRow:
        if entrant is None:
            return row("")
        absent = entrant in meeting.absent
        text = self.voice.words["board_absent"] if absent else ""
        won, out = entrant == meeting.winner, meeting.decided or absent
        return row(self.names[entrant], self.seed_of(entrant), text, won, out)

    def _record(self, entrant: int) -> str:
        return record_text(self.bracket.wins_of(entrant), self.winnings.get(entrant, 0), self.voice)

    def _up_next(self) -> Poster:
        meeting = self.bracket.up_next
        if meeting is None:
            raise Refusal("no_next_match", "No match is ready to be played next.")
        rows = [row(self.names[each], self.seed_of(each), self._record(each)) for each in meeting.players]
        return {"title": self.name, "heading": self.title_of(meeting), "rows": rows}

    def _trophy(self) -> Poster:
        winner = self.bracket.winner
        if winner is None:
            raise Refusal("no_winner", f"{self.name} has no winner yet, or its final has yet to air.")
        rows = [row(self.names[winner], 1, self._record(winner), won=True)]
        return {"title": self.name, "heading": self.voice.words["board_tournament_winner"], "rows": rows}

    def ranked(self) -> list[int]:
        """Those who are still in come first, and then the others by place. Whoever gave way to a substitute is last."""
        bracket = self.bracket

        def rank(entrant: int) -> tuple[int, ...]:
            place = bracket.place_of(entrant) or (len(bracket.entrants) + 1 if entrant in bracket.exits else 0)
            return place, -bracket.wins_of(entrant), -self.winnings.get(entrant, 0), entrant

        seated = {entrant for meeting in bracket.meetings.values() for entrant in meeting.seats if entrant}
        return sorted(seated | bracket.exits.keys(), key=rank)

    def leaders(self) -> list[PosterRow]:
        bracket = self.bracket
        return [
            row(self.names[each], place, self._record(each), each == bracket.winner, each in bracket.exits)
            for each in self.ranked()
            if (place := bracket.place_of(each)) or each not in bracket.exits
        ]

    def views_of(self, played: Played) -> MatchViews:
        during: TournamentView = {
            "id": self.id,
            "name": self.name,
            "match": self.title_of(self.bracket.meetings[played.match]),
            "outcome": "",
            "onward": "",
            "up_next": "",
        }
        return MatchViews(during, [self._closing(during, played, seat) for seat in range(len(played.entrants))])

    def _closing(self, during: TournamentView, played: Played, seat: int) -> TournamentView:
        after, voice = self.bracket.won_by(played, seat), self.voice
        if after.winner == played.entrants[seat] or played.match == len(after.matches):
            return {**during, "outcome": voice.words["board_tournament_winner"]}
        onward = stage_title(after.matches, after.matches[played.match - 1].stage + 1, voice)
        closing: TournamentView = {**during, "outcome": voice.say("stage_reached", stage=onward), "onward": onward}
        if meeting := after.up_next:
            names = [self.names[entrant] for entrant in meeting.players]
            players = voice.say("stage_pair", name=names[0], other=names[1]) if len(names) == 2 else ""
            closing["up_next"] = voice.say("stage_up_next", match=players or self.title_of(meeting))
        return closing
