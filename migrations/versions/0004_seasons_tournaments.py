"""Seasons and tournaments. Every episode so far is in season 1, which needs no row."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _required(**columns: type[sa.Integer | sa.Text | sa.Boolean]) -> list[sa.schema.SchemaItem]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def upgrade() -> None:
    op.create_table(
        "seasons",
        *_required(show=sa.Text, number=sa.Integer, first_number=sa.Text),
        *_required(after_episode=sa.Integer, after_booking=sa.Integer),
        sa.Column("retirement", sa.Integer()),
        sa.PrimaryKeyConstraint("show", "number"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Integer(), primary_key=True),
        *_required(name=sa.Text, show=sa.Text, currency=sa.Text, matches=sa.Text, stage_shows=sa.Text),
        *_required(prizes=sa.Text, seeding=sa.Text, made_at=sa.Integer),
        sa.Column("air_date", sa.Text()),
        sa.Column("cancelled", sa.Boolean(), nullable=False, server_default="0"),
        sa.Column("finished", sa.Boolean(), nullable=False, server_default="0"),
        sa.Column("winner", sa.Integer()),
        sa.Column("decided_by", sa.Integer()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entrants",
        sa.Column("tournament_id", sa.Integer(), sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("contestant_id", sa.Integer(), sa.ForeignKey("contestants.id"), nullable=False, index=True),
        *(sa.Column(name, sa.Integer()) for name in ("replaces", "absent_from", "absent_after")),
    )
    for name in ("tournament_id", "match"):
        op.add_column("episodes", sa.Column(name, sa.Integer()))
    op.create_index("ix_episodes_tournament_id", "episodes", ["tournament_id"])
    for name in ("entrant", "score", "place"):
        op.add_column("seats", sa.Column(name, sa.Integer()))
    op.add_column("seats", sa.Column("prize", sa.Integer(), nullable=False, server_default="0"))
