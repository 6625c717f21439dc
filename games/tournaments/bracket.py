"""A tournament as it stands. It is worked out afresh from its matches' results, so any ruling corrects it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from games.tournaments.shape import Match, still_in


class Entrant(NamedTuple):
    number: int  # their seed; substitutes are numbered on from the last
    replaces: int | None = None
    absent_from: int | None = None  # the first stage that they miss


class Played(NamedTuple):
    """An episode that counts, or that is on air."""

    episode: int
    match: int
    entrants: tuple[int, ...]  # by seat
    scores: tuple[int, ...]
    winner: int | None  # a seat, once it is finished


MatchState = Literal["waiting", "ready", "on_air", "played", "walkover"]


class Meeting(NamedTuple):
    """A match, with whoever has reached it."""

    match: Match
    state: MatchState
    seats: tuple[int | None, ...]  # an entrant for each source; None while it is undecided, or if it sent nobody
    absent: frozenset[int]
    winner: int | None
    played: Played | None

    @property
    def players(self) -> list[int]:
        return [entrant for entrant in self.seats if entrant is not None and entrant not in self.absent]

    @property
    def decided(self) -> bool:
        return self.state in ("played", "walkover")


class Exit(NamedTuple):
    match: int
    place: int | None  # None if a substitute took it


class Bracket:
    def __init__(self, matches: Sequence[Match], entrants: Iterable[Entrant], results: Iterable[Played]) -> None:
        self.matches = matches
        self.entrants = {entrant.number: entrant for entrant in entrants}
        self.results = sorted(results)
        self.meetings: dict[int, Meeting] = {}
        self.exits: dict[int, Exit] = {}
        self._substitutes = {each.replaces: each.number for each in self.entrants.values() if each.replaces}
        self._shared_place = {stage: still_in(matches, stage + 1) + 1 for stage in range(1, matches[-1].stage + 1)}
        first_playing = {played.match: played for played in reversed(self.results)}
        for match in matches:
            self.meetings[match.number] = meeting = self._meeting(match, first_playing.get(match.number))
            if meeting.decided:
                losers = [each for each in meeting.seats if each not in (None, meeting.winner)]
                self.exits |= {each: Exit(match.number, self._place(meeting, each)) for each in losers if each}

    def _meeting(self, match: Match, played: Played | None) -> Meeting:
        took_part = played.entrants if played else ()

        def is_absent(entrant: int) -> bool:
            since = self.entrants[entrant].absent_from
            return since is not None and since <= match.stage and entrant not in took_part

        seats = []
        for source in match.sources:
            entrant = source.seed or self.meetings[source.match].winner
            while entrant in self._substitutes and is_absent(entrant):
                self.exits[entrant] = Exit(match.number, None)
                entrant = self._substitutes[entrant]
            seats.append(entrant)
        absent = frozenset(entrant for entrant in seats if entrant and is_absent(entrant))
        meeting = Meeting(match, "waiting", tuple(seats), absent, None, None)
        if not all(source.seed or self.meetings[source.match].decided for source in match.sources):
            return meeting
        if played and sorted(played.entrants) == sorted(meeting.players):
            if played.winner is None:
                return meeting._replace(state="on_air", played=played)
            return meeting._replace(state="played", winner=played.entrants[played.winner], played=played)
        if meeting.players[1:]:
            return meeting._replace(state="ready")
        return meeting._replace(state="walkover", winner=next(iter(meeting.players), None))

    def _place(self, meeting: Meeting, loser: int) -> int:
        if meeting.match != self.matches[-1] or meeting.played is None:
            return self._shared_place[meeting.match.stage]
        scores = dict(zip(meeting.played.entrants, meeting.played.scores, strict=True))
        ahead = [other for other in scores if loser not in scores or scores[other] > scores[loser]]
        return 1 + len({*ahead, meeting.winner})

    @property
    def misplaced(self) -> list[Played]:
        """Episodes whose players the bracket does not lead to. No change may leave any."""
        return [played for played in self.results if self.meetings[played.match].played != played]

    @property
    def finished(self) -> bool:
        return self.meetings[len(self.matches)].decided

    @property
    def winner(self) -> int | None:
        return self.meetings[len(self.matches)].winner

    @property
    def up_next(self) -> Meeting | None:
        return next((meeting for meeting in self.meetings.values() if meeting.state == "ready"), None)

    @property
    def latest(self) -> Meeting | None:
        """The match that was played last."""
        finished = (self.meetings[played.match] for played in reversed(self.results))
        return next((meeting for meeting in finished if meeting.state == "played"), None)

    def due_in(self, entrant: int) -> Meeting | None:
        """The undecided match that they have reached."""
        return next((each for each in self.meetings.values() if not each.decided and entrant in each.players), None)

    def place_of(self, entrant: int) -> int | None:
        if entrant == self.winner:
            return 1
        return self.exits[entrant].place if entrant in self.exits else None

    def wins_of(self, entrant: int) -> int:
        return sum(meeting.state == "played" and meeting.winner == entrant for meeting in self.meetings.values())

    def won_by(self, played: Played, seat: int) -> "Bracket":
        """As it would be if this seat won that episode."""
        results = [each._replace(winner=seat) if each == played else each for each in self.results]
        return Bracket(self.matches, self.entrants.values(), results)

    def prizes(self, by_place: Mapping[int, int]) -> dict[tuple[int, int], tuple[int, int]]:
        """Each place and its prize, by the episode and seat of that player's last match. It is paid with that match."""
        last = {
            entrant: (played.episode, seat)
            for played in self.results
            if played.winner is not None
            for seat, entrant in enumerate(played.entrants)
        }
        placed = ((where, self.place_of(entrant)) for entrant, where in last.items())
        return {where: (place, by_place.get(place, 0)) for where, place in placed if place}
