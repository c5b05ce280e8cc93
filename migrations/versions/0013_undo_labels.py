"""The command and the character's name that an undo step's label is made from."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("acts", sa.Column("command", sa.Text(), nullable=False, server_default=""))
    op.add_column("acts", sa.Column("subject_name", sa.Text(), nullable=False, server_default=""))
