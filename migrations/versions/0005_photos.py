"""A contestant's photo."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "photos",
        sa.Column("contestant_id", sa.Integer(), sa.ForeignKey("contestants.id"), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False, index=True),
        sa.Column("jpeg", sa.LargeBinary(), nullable=False),
    )
