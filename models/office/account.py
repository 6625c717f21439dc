"""Everything that the paperwork says of one episode. Its page and its PDFs all read this, so they agree."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select
from typing_extensions import TypedDict

from games.engine.deals import Deal
from games.engine.entries import facts_in
from games.engine.episode import Episode
from games.engine.game import Game, Round
from games.engine.rulings import reinstatable
from games.programme.rundown import rundown
from games.results.accounts import PlacePrize, Statement, StatementLine, line_of, pays_prizes, statement, stood
from games.wording.voice import Voice
from models.database.tables import contestants, episodes, seats, tournaments
from models.episodes.continuing import next_programme
from models.episodes.log import StoredEntry, episode_info, history, lines_of, load
from models.episodes.story import Told, story
from models.office.history import find_episode, is_on_air


class PlayerAccount(NamedTuple):
    seat: int
    contestant: int | None
    name: str  # as on air
    full_name: str
    hometown: str
    score: str
    winnings: int
    paid: int
    statement: Statement


class SeatInRound(NamedTuple):
    cards: list[str]
    hand: str
    awards: list[StatementLine]


class RoundAccount(NamedTuple):
    id: str
    title: str
    heading: str
    result: str
    hands: list[tuple[int, SeatInRound]]  # by seat


class Dealt(TypedDict):
    entry: int
    at: int
    title: str
    fingerprint: str
    used: bool  # False if it was reshuffled, undone or replayed
    line: str | None  # what the fingerprint is the SHA-256 of, once the operator has revealed it


class Account(NamedTuple):
    episode: Row[Any]
    on_air: bool
    finished: bool
    reinstatable: bool
    revealed: bool
    chips: bool
    prizes: bool
    players: list[PlayerAccount]
    rounds: list[RoundAccount]
    standing_prizes: list[tuple[int, StatementLine]]
    deals: list[Dealt]
    log: list[Told]
    last_hash: str
    earlier: Row[Any] | None  # the programme whose match this one took up
    later: Row[Any] | None  # the one that took up its match

    @property
    def rulings(self) -> list[Told]:
        return [told for told in self.log if told["kind"] == "ruling"]


def disclosed(episode: Episode) -> bool:
    """Whether all of the episode's face-down cards have been shown."""
    return episode.exposed.issuperset(range(len(episode.deals)))


def _revealed(connection: Connection, episode_id: int, episode: Episode) -> bool:
    """A continued match goes on with the same cards, so they stay secret for as long as its last programme's do."""
    if episode.game.continued:
        later = next_programme(connection, episode_id)
        return later is not None and _revealed(connection, later.id, load(connection, later.id).episode)
    return episode.game.finished and (disclosed(episode) or not is_on_air(connection, episode_id))


def _in_order(game: Game) -> list[Round]:
    """As they were dealt. A round that a ruling left out comes before the next one of the running order."""
    order = [row.id for row in rundown(game)]
    rounds = sorted(game.rounds, key=lambda played: played.deal)
    for skipped in game.skipped:
        place = sum(order.index(other.id) < order.index(skipped.id) for other in rounds)
        rounds.insert(place, skipped)
    return rounds


def account_of(
    connection: Connection, episode_id: int, steps: list[tuple[StoredEntry, Episode]] | None = None
) -> Account:
    """`steps` is its log, if that has been folded already."""
    row, dealt = find_episode(connection, episode_id), []
    steps = steps or list(history(lines_of(connection, episode_id)))
    for line, episode in steps:
        if deal := facts_in(episode.entry).get("deal"):
            dealt.append((line, episode.game.rounds[-1], Deal.read(deal)))
    game, voice = episode.game, episode_info(connection, episode_id, episode).voice
    revealed = _revealed(connection, episode_id, episode)
    last_at = {played.deal: line.number for line, played, _ in dealt}
    used = {last_at.get(played.deal) for played in game.rounds}
    used |= {*{played.id: line.number for line, played, _ in dealt if game.skipped_named(played.id)}.values()}
    return Account(
        episode=row,
        on_air=is_on_air(connection, episode_id),
        finished=game.finished,
        reinstatable=reinstatable(game),
        revealed=revealed,
        chips=voice.chips,
        prizes=pays_prizes(game.show) or row.paid_out > 0,
        players=_players(connection, episode_id, game, voice),
        rounds=[_played(game, played, voice) for played in _in_order(game)],
        standing_prizes=[(item.seat, stood(item, voice)) for item in game.displaced],
        deals=[
            {
                "entry": line.number,
                "at": line.at,
                "title": played.title,
                "fingerprint": deal.fingerprint,
                "used": line.number in used,
                "line": deal.text if revealed else None,
            }
            for line, played, deal in dealt
        ],
        log=story(steps, voice),
        last_hash=line.hash,
        earlier=find_episode(connection, row.continues) if row.continues else None,
        later=next_programme(connection, episode_id),
    )


def _players(connection: Connection, episode_id: int, game: Game, voice: Voice) -> list[PlayerAccount]:
    seated = select(seats, contestants.c.name.label("full_name")).outerjoin(contestants)

    def prize(row: Row[Any]) -> PlacePrize | None:
        name = select(tournaments.c.name).where(
            tournaments.c.id == episodes.c.tournament_id, episodes.c.id == episode_id
        )
        return PlacePrize(connection.execute(name).scalar_one(), row.place, row.prize) if row.prize else None

    return [
        PlayerAccount(
            *(row.seat, row.contestant_id, row.name, row.full_name or row.name, row.hometown),
            *(voice.score(game.scores[row.seat]), row.winnings, row.paid, statement(game, row.seat, voice, prize(row))),
        )
        for row in connection.execute(seated.where(seats.c.episode_id == episode_id).order_by(seats.c.seat))
    ]


def _played(game: Game, played: Round, voice: Voice) -> RoundAccount:
    """Gives only the cards that the audience saw."""
    rules, items = played.rules, [item for item in game.items() if item.round is played]
    hands = []
    for seat in range(game.seats):
        awards = [line_of(item, voice) for item in items if item.seat == seat]
        held = SeatInRound([], "", awards)
        if played.table is not None:
            view = rules.hand(played.table, seat, voice)
            left = view.get("cards_left")
            name = view.get("hand_name", "") if left is None else f"{left or 'No'} card{'' if left == 1 else 's'} left"
            held = SeatInRound(view["hand"], name, awards)
        if any(held):
            hands.append((seat, held))
    result = "Not played, by a ruling" if game.skipped_named(played.id) else ""
    if played.paid:
        moment = rules.result(played.table, voice)
        result = voice.say(f"caption_{moment.key}", **moment.blanks)
    heading = ": ".join(dict.fromkeys((played.title, rules.name)))
    return RoundAccount(played.id, played.title, heading, result, hands)
