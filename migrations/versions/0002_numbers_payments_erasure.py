"""A number for every real episode, payments that are reversed and never deleted, and what erasure needs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.rename_table("title_changes", "championship_changes")
    _number_episodes()
    _keep_payments()
    _keep_any_feat()
    _prepare_for_erasure()
    op.create_table(
        "receipts",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("asked", sa.Text(), nullable=False),
        sa.Column("at", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )


def _number_episodes() -> None:
    op.add_column("episodes", sa.Column("position", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE episodes SET position = id")
    op.create_index("episodes_in_order", "episodes", ["show", "position"])
    op.create_index("episodes_by_number", "episodes", ["show", sa.text("lower(number)")])
    op.create_index("bookings_by_number", "bookings", ["show", sa.text("lower(number)")])
    op.create_index("ix_episodes_tape_date", "episodes", ["tape_date"])
    # Paperwork showed an episode with no number as “#4”, its record id. The “#” stays only if 4 is another's number.
    op.execute(
        """
        UPDATE episodes SET number = CASE
            WHEN (show, CAST(id AS TEXT)) IN (SELECT show, number FROM episodes UNION SELECT show, number FROM bookings)
            THEN '#' || id ELSE CAST(id AS TEXT) END
        WHERE number = '' AND NOT rehearsal
        """
    )
    # Renumbering a played episode used to leave the old number on its booking.
    op.execute(
        """
        UPDATE bookings SET number = episodes.number FROM episodes
        WHERE episodes.booking_id = bookings.id AND episodes.status IN ('unfinished', 'finished')
        """
    )


def _keep_any_feat() -> None:
    op.drop_index("episodes_by_royal_pick")
    op.alter_column("episodes", "royal_pick", new_column_name="feat_count")
    op.add_column("episodes", sa.Column("feat", sa.Text()))
    op.execute("UPDATE episodes SET feat = 'fastest_royal_flush' WHERE feat_count IS NOT NULL")
    op.create_index("episodes_by_feat", "episodes", ["show", "feat", "feat_count"])


def _keep_payments() -> None:
    op.add_column("payments", sa.Column("reverses", sa.Integer()))
    op.add_column("payments", sa.Column("entered_at", sa.Integer()))


def _prepare_for_erasure() -> None:
    op.add_column("entries", sa.Column("words_seal", sa.Text()))
    op.execute(
        """
        UPDATE entries SET words_seal = 'chained'
        WHERE CASE WHEN json_valid(body) THEN coalesce(json_type(body, '$.reason'), json_type(body, '$.text')) END
        IS NOT NULL
        """
    )
    op.create_index("entries_with_words", "entries", ["episode_id"], sqlite_where=sa.text("words_seal IS NOT NULL"))
    op.create_table(
        "former_names",
        sa.Column("contestant_id", sa.Integer(), sa.ForeignKey("contestants.id"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("hometown", sa.Text(), primary_key=True),
    )
    # A correction was logged as “Grase to Grace”.
    op.execute(
        """
        INSERT OR IGNORE INTO former_names
        SELECT contestants.id, substr(names, 1, instr(names, ' to ') - 1), contestants.hometown
        FROM entries
        JOIN seats ON seats.episode_id = entries.episode_id AND seats.seat = json_extract(body, '$.seat')
        JOIN contestants ON contestants.id = seats.contestant_id
        WHERE names IS NOT NULL AND json_valid(body) AND NOT contestants.erased
        """
    )
    op.create_table(
        "erasures",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("contestant_id", sa.Integer(), nullable=False),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
    )
    # Their names are gone, so there is no digest. The row still has them taken out of the backups that are kept.
    op.execute("INSERT INTO erasures (contestant_id, salt, digest) SELECT id, '', '' FROM contestants WHERE erased")
