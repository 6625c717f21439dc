"""Planning a tournament, making it, and changing its terms."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from random import Random
from typing import Any, Literal, NamedTuple

import orjson
from sqlalchemy import Connection, exists, select

from games.refusal import BadInput, Refusal
from games.shows.show import Show
from games.tournaments.shape import USUAL_TABLE, Match, knockout, places, stage_title
from games.wording.prose import listed
from models.clock import wall_time
from models.database.settings import note_in_journal
from models.database.tables import contestants, entrants, episodes, tournaments
from models.episodes.seating import Player, seat_players
from models.office.people import LISTED, find_person, journal_name
from models.office.roster import careers
from models.tournaments.settling import settle
from models.tournaments.stored import Tournament, stored_shape, unfinished_tournaments

Seeding = Literal["listed", "record", "draw"]
ShowNamed = Callable[[str], Show]


class Terms(NamedTuple):
    """What can still be changed once a tournament has begun."""

    name: str
    stage_shows: list[str]
    prizes: dict[int, int]  # by finishing place
    air_date: date | None

    def stored(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "stage_shows": orjson.dumps(self.stage_shows).decode(),
            "prizes": orjson.dumps(sorted(self.prizes.items())).decode(),
            "air_date": self.air_date and self.air_date.isoformat(),
        }


def shape_for(show: Show, players: int, table_size: int | None) -> tuple[Match, ...]:
    size = table_size or max(show.seats[0], min(USUAL_TABLE, show.seats[-1]))
    if size not in show.seats:
        raise BadInput("wrong_seats", f"{show.title} takes {show.rounds[0].players()} players, not {size}.")
    return knockout(players, show.seats[0], size)


def shows_by_stage(matches: Sequence[Match], usual: Sequence[str], chosen: Mapping[int, str]) -> list[str]:
    last = matches[-1].stage
    if unknown := chosen.keys() - range(1, last + 1):
        raise BadInput("no_such_stage", f"There is no stage {min(unknown)}. This tournament’s final is stage {last}.")
    return [chosen.get(stage, name) for stage, name in enumerate(usual, 1)]


def check_terms(matches: Sequence[Match], terms: Terms, currency: str, show_named: ShowNamed) -> None:
    if unknown := terms.prizes.keys() - places(matches):
        fault = f"Nobody can finish in place {min(unknown)}, since those who go out at one stage are level."
        raise BadInput("no_such_place", f"{fault} The places are {listed(places(matches))}.")
    for stage, name in enumerate(terms.stage_shows, 1):
        show = show_named(name)
        for size in {len(match.sources) for match in matches if match.stage == stage} - {*show.seats}:
            where = stage_title(matches, stage, show.voice()).lower()
            raise BadInput("wrong_seats", f"{show.title} cannot seat the {size} players of a match in the {where}.")
        check_currency(show, currency, terms.prizes)


def check_currency(show: Show, currency: str, prizes: Mapping[int, int]) -> None:
    """A prize is paid with a match, and the ledger has one currency for each."""
    if any(prizes.values()) and show.money.currency != currency:
        fault = f"The prizes are in {currency}, and {show.title} is played for {show.money.currency}."
        raise BadInput("wrong_currency", f"{fault} Choose a show in {currency}, or take the prizes out.")


def entered(connection: Connection, players: Sequence[Player]) -> list[int]:
    """Finds or adds each contestant."""
    if any(player.computer for player in players):
        raise BadInput("computer_entered", "The computer cannot enter a tournament.")
    on_roster = select(contestants.c.id).where(
        contestants.c.id.in_([player.id for player in players]), LISTED, ~contestants.c.erased
    )
    known, people = set(connection.scalars(on_roster)), list[int]()
    for player in players:
        ready = player.id in known and not player.on_air_name
        person = player.id if ready else seat_players(connection, [player], rehearsal=False)[0].contestant_id
        assert person
        if person in people:
            raise BadInput("entered_twice", f"{find_person(connection, person).name} is listed twice.")
        people.append(person)
    return people


def seeded(connection: Connection, people: list[int], seeding: Seeding, currency: str, rng: Random) -> list[int]:
    """By record is by wins, and then by winnings. Equal records keep their order."""
    if seeding == "record":
        played = careers(connection, people)
        return sorted(people, key=lambda person: (-played[person].wins, -played[person].totals.get(currency, 0)))
    return rng.sample(people, len(people)) if seeding == "draw" else people


class NewTournament(NamedTuple):
    show: str
    currency: str
    matches: tuple[Match, ...]
    seeding: Seeding
    terms: Terms


def make_tournament(connection: Connection, new: NewTournament, seeds: Sequence[int], by: str) -> int:
    values = {"show": new.show, "currency": new.currency, "matches": stored_shape(new.matches), "seeding": new.seeding}
    added = tournaments.insert().values(made_at=wall_time(), **values, **new.terms.stored())
    made: int = connection.execute(added.returning(tournaments.c.id)).scalar_one()
    rows = [{"tournament_id": made, "number": seed, "contestant_id": person} for seed, person in enumerate(seeds, 1)]
    connection.execute(entrants.insert(), rows)
    how = {"listed": "Listed", "record": "Ranked", "draw": "Drew"}[new.seeding]
    people = connection.execute(select(contestants).where(contestants.c.id.in_(seeds)))
    named = {person.id: journal_name(person) for person in people}
    order = "; ".join(f"{seed} {named[person]}" for seed, person in enumerate(seeds, 1))
    note_in_journal(connection, by, f"Made tournament {made}. {how} its seeds: {order}")
    return made


def change_terms(connection: Connection, tournament: Tournament, terms: Terms, by: str) -> None:
    """A changed prize changes what is owed to anyone who has already finished in that place."""
    connection.execute(tournaments.update().filter_by(id=tournament.id).values(terms.stored()))
    currency = tournament.row.currency
    prizes = ", ".join(f"{amount} {currency} for place {place}" for place, amount in terms.prizes.items())
    note_in_journal(connection, by, f"Changed tournament {tournament.id}. Its prizes: {prizes or 'none'}")
    settle(connection, tournament.id)


def set_cancelled(connection: Connection, tournament: Tournament, cancelled: bool, by: str) -> None:
    """The matches that were played, and the prizes of those who have gone out, stand."""
    if any(meeting.state == "on_air" for meeting in tournament.bracket.meetings.values()):
        raise Refusal("episode_on_air", "One of its matches is on air. Finish or abandon that first.")
    if tournament.bracket.finished:
        raise Refusal("tournament_over", f"{tournament.row.name} is finished.")
    connection.execute(tournaments.update().filter_by(id=tournament.id).values(cancelled=cancelled))
    note_in_journal(connection, by, f"{'Called off' if cancelled else 'Reopened'} tournament {tournament.id}")


def has_begun(connection: Connection, tournament: int) -> bool:
    return bool(connection.scalar(select(exists().where(episodes.c.tournament_id == tournament))))


def remove_tournament(connection: Connection, tournament: Tournament, by: str) -> None:
    if has_begun(connection, tournament.id):
        raise Refusal("already_played", "It has begun, so it stays in the records. Call it off instead.")
    connection.execute(entrants.delete().filter_by(tournament_id=tournament.id))
    connection.execute(tournaments.delete().filter_by(id=tournament.id))
    note_in_journal(connection, by, f"Removed tournament {tournament.id}, which had not begun")


def check_not_needed(connection: Connection, show: str) -> None:
    """For a show that is to be removed."""
    for tournament in unfinished_tournaments(connection):
        if show in (tournament.row.show, *tournament.stage_shows):
            raise Refusal("show_queued", f"{tournament.row.name} is played with this show. Finish it or call it off.")
