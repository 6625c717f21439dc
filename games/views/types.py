"""Everything that a screen can be sent. These types are the allow-list, and the API's reference comes from them."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from games.engine.moves import Move
from games.graphics.types import GraphicView
from games.views.posters import Poster, PosterMode, TournamentView

# A round goes opening, play, over (the last card has landed), result. Each stage but play waits for Next.
Stage = Literal[
    "standby", "title", "meet", "opening", "play", "over", "result", "winner", "closing", "break", "recap", "continued"
]
Part = Literal["match", "tiebreak", "bonus"]
Mode = Literal["live", "standby", "hold", "blackout", "test_card", "hall_of_fame", PosterMode]


class MoneyStyle(TypedDict):
    """The last arguments of `games.wording.money.money_text`, for a screen that counts an amount up."""

    currency: str
    locale: str
    template: str


class ShowView(TypedDict):
    title: str
    theme: str
    logo: str | None
    look: NotRequired[dict[str, Any]]  # the show's own changes to its theme, if it has any
    chips: bool  # the players' `money` is chips
    score_style: MoneyStyle
    words: dict[str, str]  # the board's fixed labels


class EpisodeView(TypedDict):
    id: int
    show: str
    rehearsal: bool
    exhibition: bool
    finished: bool
    winner: int | None
    struck: Literal["abandoned", "voided"] | None
    tournament: NotRequired[TournamentView]


class SlotView(TypedDict):
    slot: int
    state: Literal["down", "up", "taken"]
    card: NotRequired[str]
    unpicked: NotRequired[bool]  # turned over after the round, to show what was missed
    pending: NotRequired[bool]  # waiting for Keep or Give


class RunView(TypedDict):
    wins: int
    total: int
    total_text: str
    text: str  # such as "3 wins · $12,400"


class HandView(TypedDict):
    hand: list[str]
    slots: NotRequired[list[int]]  # where each card of the hand came from
    hand_kind: NotRequired[str]  # the `key` of its line in the pay table
    hand_name: NotRequired[str]
    worth: NotRequired[int]
    worth_text: NotRequired[str]
    wild_rank: NotRequired[str]  # what the hand's wild cards stand for
    cards_left: NotRequired[int]


class PlayerView(HandView):
    id: int | None
    name: str
    hometown: str
    photo: NotRequired[str]  # at /api/photos/NAME
    money: int
    money_text: str
    place: int  # 1 for the leader; equal scores share a place
    run: RunView | None  # the champion's, coming in; once the episode is finished, the winner's
    winnings_text: NotRequired[str]  # what the chips are worth, once the episode is finished


class PayLine(TypedDict):
    key: str
    label: str
    text: str
    trump_text: NotRequired[str]


class AwardView(TypedDict):
    seat: int
    amount: int
    text: str
    why: str
    label: str


class Face(TypedDict):
    """A card that is spoken of, as opposed to one that is on the table."""

    rank: str
    suit: str


class SuitProgress(TypedDict):
    suit: str
    ranks: list[str]  # those turned, or played, so far


class OddsView(TypedDict):
    """Worked out from what the contestant can see."""

    word: str  # the key of its label among the show's `words`
    text: str
    royal: NotRequired[float]
    needs: NotRequired[list[Face]]  # the cards that would complete a royal flush on the next pick


class Figure(TypedDict):
    """A running figure of a round, such as the pot."""

    label: str
    text: str
    suit: NotRequired[str | None]  # drawn after the text
    money: NotRequired[bool]


class WinningCard(Face):
    """It would complete a royal flush on the next pick, as far as the turned cards tell."""

    amount: int
    text: str


class BonusView(TypedDict):
    seat: int
    trump: str | None
    picks_used: int
    picks_left: int
    ranks: list[str]  # the five that make a royal flush
    suits: list[SuitProgress]
    ladder: list[PayLine]  # best first
    tier: str | None  # the key of the best line still in reach, or of the one that was won
    consolation: int
    consolation_text: str
    consolation_name: str
    ended: Literal["royal_flush", "stop", "out_of_picks"] | None
    royal_suit: str | None
    prize: int  # what the round pays if it ends here
    prize_text: str
    one_away: NotRequired[list[WinningCard]]  # best first


class DealView(TypedDict):
    dealer: int
    pot: int
    suits: list[SuitProgress]  # in the order that they were led, each from its lead card
    wanted: Face | None  # None when the player on turn is to lead
    winner: int | None


class RoundDetail(TypedDict):
    """What one kind of round adds."""

    bonus: NotRequired[BonusView]
    deal: NotRequired[DealView]
    odds: NotRequired[OddsView]
    figures: NotRequired[list[Figure]]
    own: NotRequired[dict[str, Any]]  # whatever else a plug-in's scene needs


class RoundView(RoundDetail):
    id: str
    kind: str
    scene: str  # which of the board's scenes draws it
    part: Part
    title: str  # such as "Round 1"
    name: str  # such as "Strategy"
    blurb: str  # how it is played, in a line
    hand_size: int  # the places for cards beside each player
    pays: list[PayLine]  # best first
    awards: list[AwardView]  # empty until the result
    winners: list[int]  # empty until the result


class ChangeView(TypedDict):
    """What last changed the game. An undo or a redo has no cues."""

    kind: Literal["start", "move", "undo", "redo", "ruling"]
    move: str | None
    seat: int | None
    slot: int | None
    cues: list[str]
    held: NotRequired[int]  # the audience sees this move's card only after so many milliseconds


class FameRow(TypedDict):
    name: str
    text: str
    photo: NotRequired[str]


class FameTable(TypedDict):
    title: str
    rows: list[FameRow]


class OutputView(TypedDict):
    mode: Mode
    volume: int  # 0 to 100
    muted: bool
    music: NotRequired[int]  # the two faders, each as a percentage of `volume`; 100 until it is moved
    effects: NotRequired[int]
    key_colour: str | None  # "#00b140", for a flat backdrop
    replay: bool  # the picture is a past moment; for the crew's warning, never shown to the audience
    fame: NotRequired[list[FameTable]]
    poster: NotRequired[Poster]


class Introduction(TypedDict):
    pronunciation: str
    introduction: str


class CrewView(TypedDict):
    """For the host and the operator."""

    line: str  # what the host says now
    stake: str
    introductions: list[Introduction]
    odds: NotRequired[OddsView]


class Button(TypedDict):
    """A legal move that is not made by pressing a card."""

    move: Move
    label: str
    key: str


class RoundName(TypedDict):
    id: str
    title: str
    part: Part


class DeskView(TypedDict):
    """For the operator alone."""

    prompt: str  # what happens next
    undo: str | None  # the step that Undo would take back
    undo_turns_card: bool  # Undo needs `cards`
    redo: str | None
    exposed: bool  # the round goes on only by Redo or on a fresh deal
    forced: Move | None  # the move that the player on turn has no choice about
    auto_plays: bool  # the round has forced moves
    rounds: list[RoundName]  # those that a ruling can name
    unopened: list[RoundName]  # those that can be skipped
    skipped: list[RoundName]  # those that were skipped, or stopped by Time
    time_cuts: list[RoundName] | None  # those that Time would leave unpaid; None when it cannot be called
    bonus_begun: bool  # a ruling that may change the winner needs `prize_stands`
    fingerprint: str | None
    computers: list[int]
    hint: str  # how to reach a practice preset's rare moment


class State(TypedDict):
    seq: int
    episode: EpisodeView | None
    show: ShowView
    stage: Stage
    segment: str | None  # the part of the programme: intro, a round's id, winner, closing, or break1 and so on
    round: RoundView | None
    turn: int | None
    board: list[SlotView]  # the grid
    players: list[PlayerView]
    legal: list[Move]
    caption: str  # one line for the audience
    change: ChangeView | None
    output: OutputView
    graphics: NotRequired[list[GraphicView]]  # the show's own, while any is up
    countdown: NotRequired[int]  # the seconds left of a break; the state is sent again as each one passes
    walk_in: NotRequired[ShowView]  # between episodes, the show that is coming; the board shows its standby
    buttons: NotRequired[list[Button]]  # for the operator and a seat
    crew: NotRequired[CrewView]
    desk: NotRequired[DeskView]
    revision: NotRequired[str]  # the operator's, to send with a ruling or a corrected name
    seat: NotRequired[int]  # on a player's own phone
