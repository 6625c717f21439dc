"""A match that is continued in a second programme, and the pace at which an episode was played."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("episodes", sa.Column("continues", sa.Integer()))
    op.add_column("episodes", sa.Column("pace", sa.Text()))
    op.create_index("episodes_continuing", "episodes", ["continues"])
    op.create_index("episodes_continued", "episodes", ["show"], sqlite_where=sa.text("status = 'continued'"))
