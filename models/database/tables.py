"""The tables. `entries` is the record; what `episodes` and `seats` say of results is derived from it, for speed."""

from datetime import date
from typing import Final

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    func,
    select,
    text,
)

metadata = MetaData()

# Times are milliseconds since 1970, UTC. Dates are the production's own, as 2027-01-31.

contestants = Table(
    "contestants",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("on_air_name", Text, nullable=False, server_default=""),
    Column("pronunciation", Text, nullable=False, server_default=""),
    Column("hometown", Text, nullable=False, server_default=""),
    Column("introduction", Text, nullable=False, server_default=""),
    Column("notes", Text, nullable=False, server_default=""),
    Column("search", Text, nullable=False, server_default=""),  # names and hometown, without case or accents
    Column("batch", Integer, nullable=False, server_default="0", index=True),  # the import that brought them
    Column("merged_into", Integer, index=True),  # a duplicate stays, because logs hold its id
    Column("erased", Boolean, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

# They are in the database, so that whatever backs up, copies or erases a person does the same to their photo.
photos = Table(
    "photos",
    metadata,
    Column("contestant_id", ForeignKey("contestants.id"), primary_key=True),
    Column("name", Text, nullable=False, index=True),  # from its content, so a screen can keep it by this name
    Column("jpeg", LargeBinary, nullable=False),
)

# What someone was listed as before a correction, so that importing the old list does not add them again.
former_names = Table(
    "former_names",
    metadata,
    Column("contestant_id", ForeignKey("contestants.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("hometown", Text, primary_key=True),
)

# A salted digest of each name and hometown that an erased person had. Imports and restores check against these.
erasures = Table(
    "erasures",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("contestant_id", Integer, nullable=False),  # at the time; a restore may since have given it to someone else
    Column("salt", Text, nullable=False),
    Column("digest", Text, nullable=False),
)

# An episode queued for a tape day. It is unplayed until an episode that counts points at it.
bookings = Table(
    "bookings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("show", Text, nullable=False),
    Column("number", Text, nullable=False),
    Column("tape_date", Text, nullable=False),
    Column("air_date", Text),
    Column("exhibition", Boolean, nullable=False),
    Column("place", Integer, nullable=False),  # in the day's order
    Index("bookings_in_order", "tape_date", "place"),
    Index("bookings_by_number", "show", text("lower(number)")),
    sqlite_autoincrement=True,
)

challengers = Table(
    "challengers",
    metadata,
    Column("id", Integer, primary_key=True),  # gives the seat order
    Column("booking_id", ForeignKey("bookings.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("contestant_id", ForeignKey("contestants.id"), nullable=False, index=True),
)

attendance = Table(
    "attendance",
    metadata,
    Column("id", Integer, primary_key=True),  # gives the order of arrival
    Column("tape_date", Text, nullable=False),
    Column("contestant_id", ForeignKey("contestants.id"), nullable=False, index=True),
    Index("present_once", "tape_date", "contestant_id", unique=True),
)

episodes = Table(
    "episodes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("show", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("rehearsal", Boolean, nullable=False),
    Column("exhibition", Boolean, nullable=False),
    Column("currency", Text, nullable=False),
    Column("win_limit", Integer, nullable=False),
    Column("started_at", Integer, nullable=False),
    Column("status", Text, nullable=False),  # unfinished, finished, continued, abandoned or voided
    Column("winner", Integer),  # a seat, while the status is finished
    Column("booking_id", ForeignKey("bookings.id", ondelete="SET NULL"), index=True),
    Column("number", Text, nullable=False, server_default=""),  # on all its paperwork; a rehearsal has none
    Column("tape_date", Text, nullable=False, default=lambda: date.today().isoformat(), index=True),
    Column("air_date", Text),
    Column("paid_out", Integer, nullable=False, server_default="0"),  # won by people, not by the computer
    Column("feat_count", Integer),  # for `feat`, such as the pick that completed a royal flush
    Column("sealed", Text),  # the log's last hash when the result was saved; shows if its end was cut off
    # The real episode before this one. It shows if one is missing, which ids cannot: old rehearsals leave gaps.
    Column("follows", Integer, default=text("(SELECT id FROM episodes WHERE NOT rehearsal ORDER BY id DESC LIMIT 1)")),
    # The order in which the championship passes. It is the id, except that a late retake has that of the first playing.
    Column("position", Integer, nullable=False, server_default="0"),
    Column("feat", Text),  # the hall of fame's table that the winner's bonus round counts toward
    Column("continues", Integer),  # the episode whose match this one takes up
    Column("pace", Text),  # how long its segments took, as JSON, for the estimates of later episodes
    Column("tournament_id", Integer, index=True),
    Column("match", Integer),  # its number in that tournament
    Index("episodes_continuing", "continues"),
    Index("episodes_continued", "show", sqlite_where=text("status = 'continued'")),
    Index("episodes_of_show", "show", "id"),
    Index("episodes_in_order", "show", "position"),
    Index("episodes_by_number", "show", text("lower(number)")),
    Index("episodes_by_feat", "show", "feat", "feat_count"),
    sqlite_autoincrement=True,
)

# Names are kept out of the log, so that they can be corrected or erased without breaking its hash chain.
seats = Table(
    "seats",
    metadata,
    Column("episode_id", ForeignKey("episodes.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("contestant_id", ForeignKey("contestants.id"), index=True),  # none for the computer or a stand-in
    Column("name", Text, nullable=False),
    Column("hometown", Text, nullable=False),
    Column("winnings", Integer, nullable=False, index=True),  # 0 unless the status is finished
    Column("paid", Integer, nullable=False, server_default="0"),  # the sum of its payments
    # The rest are for a tournament's matches.
    Column("entrant", Integer),
    Column("score", Integer),  # in the match, once it is finished
    Column("place", Integer),  # their finishing place, if this is their last match
    Column("prize", Integer, nullable=False, server_default="0"),  # for that place; it is part of `winnings`
    sqlite_with_rowid=False,
)

# A payment is never changed or deleted. A later ruling shows as a balance, and a mistake is reversed by another row.
payments = Table(
    "payments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("episode_id", ForeignKey("episodes.id"), nullable=False),
    Column("seat", Integer, nullable=False),
    Column("amount", Integer, nullable=False),  # below zero for money that came back
    Column("paid_on", Text, nullable=False),
    Column("reference", Text, nullable=False),
    Column("reverses", Integer),  # the payment that this one cancels
    Column("entered_at", Integer),  # unknown for a payment entered in 1.0.0
    Index("payments_of_seat", "episode_id", "seat"),
)

entries = Table(
    "entries",
    metadata,
    Column("episode_id", ForeignKey("episodes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("at", Integer, nullable=False),
    Column("by", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Column("names", Text),  # a correction's old and new spelling; outside the chain, so that it can be erased
    Column("words_seal", Text),  # how the hash covers typed words, if the entry has any: see `models/episodes/log.py`
    Index("entries_with_words", "episode_id", sqlite_where=text("words_seal IS NOT NULL")),
    # A move is in no index, so that it writes one page.
    sqlite_with_rowid=False,
)

# A champion who arrives with a run under way, or withdraws, between episodes.
championship_changes = Table(
    "championship_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("show", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("contestant_id", ForeignKey("contestants.id"), nullable=False),
    Column("after_episode", Integer, nullable=False),  # the highest episode id at the time
    Column("wins", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("currency", Text, nullable=False),
    Column("at", Integer, nullable=False),
)

# Each season after a show's first.
seasons = Table(
    "seasons",
    metadata,
    Column("show", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("first_number", Text, nullable=False),
    Column("after_episode", Integer, nullable=False),  # the highest ids at the time
    Column("after_booking", Integer, nullable=False),
    Column("retirement", Integer),  # the championship change, if the champion retired with the season before
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("show", Text, nullable=False),  # whose hall of fame its winner enters
    Column("currency", Text, nullable=False),
    Column("matches", Text, nullable=False),  # JSON, as are the next two
    Column("stage_shows", Text, nullable=False),
    Column("prizes", Text, nullable=False),
    Column("seeding", Text, nullable=False),
    Column("made_at", Integer, nullable=False),
    Column("air_date", Text),
    Column("cancelled", Boolean, nullable=False, server_default="0"),
    # The rest are derived from its episodes.
    Column("finished", Boolean, nullable=False, server_default="0"),
    Column("winner", Integer),  # an entrant
    Column("decided_by", Integer),  # its last episode
    sqlite_autoincrement=True,
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("number", Integer, primary_key=True),  # their seed; substitutes are numbered on from the last
    Column("contestant_id", ForeignKey("contestants.id"), nullable=False, index=True),
    Column("replaces", Integer),
    Column("absent_from", Integer),  # the first stage that they miss
    Column("absent_after", Integer),  # the highest episode id when that was marked
)

# Who did what outside any one episode: backups, revoked keys, changes to the roster.
journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Integer, nullable=False),
    Column("by", Text, nullable=False),
    Column("what", Text, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Which writes have been made, by their senders' idempotency keys.
receipts = Table(
    "receipts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("asked", Text, nullable=False),
    Column("at", Integer, nullable=False),
    sqlite_with_rowid=False,
)


# The value of `episodes.paid_out`, for an update of that table. What the computer wins is not given away.
PAID_OUT: Final = (
    select(func.coalesce(func.sum(seats.c.winnings), 0))
    .where(seats.c.episode_id == episodes.c.id, seats.c.contestant_id.is_not(None))
    .scalar_subquery()
)
