"""A poster is a picture that is made from the records, and goes on the board in place of the game."""

from typing import Final, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

PosterMode = Literal["bracket", "up_next", "leaderboard", "trophy"]

POSTER_TITLES: Final[dict[str, str]] = {
    "bracket": "Bracket",
    "up_next": "Up next",
    "leaderboard": "Leaderboard",
    "trophy": "Trophy",
}
LEADERS_A_PAGE: Final = 24


class PosterRow(TypedDict):
    name: str  # empty for a seat that has yet to be won
    number: str  # a seed or a place
    text: str
    state: Literal["", "won", "out"]
    source: int  # in a bracket, the match that the seat is won in, or 0


class PosterMatch(TypedDict):
    number: int
    stage: int
    heading: str  # its stage's
    title: str
    rows: list[PosterRow]


class Poster(TypedDict):
    title: str  # the tournament's name, or the show's
    heading: str
    rows: list[PosterRow]
    matches: NotRequired[list[PosterMatch]]
    latest: NotRequired[int]  # the match that was played last, or 0
    up_next: NotRequired[int]


class TournamentView(TypedDict):
    """What an episode's screens say of the tournament that it is a match of."""

    id: int
    name: str
    match: str  # such as "Semi-final 2"
    outcome: str  # at the closing, what the winner has gained
    onward: str  # at the closing, the stage that they go through to; empty if they have won the tournament
    up_next: str  # at the closing, the next match and its players


class MatchViews(NamedTuple):
    during: TournamentView
    closings: list[TournamentView]  # for each seat that could win
