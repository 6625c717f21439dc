"""A tournament in its show's own words."""

from sqlalchemy import Connection

from games.refusal import Refusal
from games.shows.show import Money, Show
from games.tournaments.posters import Coverage
from models.office.history import show_on_record
from models.shows.library import Shows
from models.tournaments.stored import Tournament


def coverage_of(connection: Connection, shows: Shows, tournament: Tournament) -> Coverage:
    try:
        show = show_on_record(connection, shows, tournament.row.show)
    except Refusal:  # The standard words will do, so that its page can still be used to choose another show.
        show = Show.model_construct(title="", rounds=())
    if show.money.currency != tournament.row.currency:
        show = show.model_copy(update={"money": Money(currency=tournament.row.currency, locale=show.money.locale)})
    return tournament.coverage(show.voice())
