"""How quickly a show has been played, kept beside each finished episode so that no log has to be read."""

from typing import Final

import orjson
from sqlalchemy import Connection, select

from games.engine.episode import Episode
from games.programme.forecast import Pace, learnt, pace_of
from games.programme.timing import Timing
from models.database.tables import episodes

_RECENT: Final = 10  # A crew gets quicker with practice.


def save_pace(connection: Connection, episode_id: int, episode: Episode, timing: Timing) -> None:
    pace = pace_of(episode, timing)
    connection.execute(
        episodes.update().filter_by(id=episode_id).values(pace=orjson.dumps(pace).decode() if pace else None)
    )


def past_pace(connection: Connection, show: str, before: int | None = None) -> Pace:
    """Of the show's latest real episodes, or of those `before` a record."""
    paced = select(episodes.c.pace).where(episodes.c.show == show, ~episodes.c.rehearsal, episodes.c.pace.is_not(None))
    if before:
        paced = paced.where(episodes.c.id < before)
    return learnt(map(orjson.loads, connection.scalars(paced.order_by(episodes.c.id.desc()).limit(_RECENT))))
