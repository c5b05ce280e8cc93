"""The players who have met a character that the others have not."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("characters", sa.Column("met_by", sa.JSON(), nullable=False, server_default="[]"))
