"""What an episode gave away."""

from typing import Final

from sqlalchemy import func, select

from models.database.tables import episodes, seats

# The value of `episodes.paid_out`, for an update of that table. What the computer wins is not given away.
PAID_OUT: Final = (
    select(func.coalesce(func.sum(seats.c.winnings), 0))
    .where(seats.c.episode_id == episodes.c.id, seats.c.contestant_id.is_not(None))
    .scalar_subquery()
)
