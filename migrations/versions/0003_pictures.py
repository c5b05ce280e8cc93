"""Tiles of scenes' pictures, and since when a picture has been unused."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("pictures", sa.Column("unused_since", sa.BigInteger(), nullable=True))
    op.create_index(op.f("ix_pictures_unused_since"), "pictures", ["unused_since"], unique=False)
    op.create_table(
        "tiles",
        sa.Column("picture_id", sa.Text(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("x", sa.Integer(), nullable=False),
        sa.Column("y", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["picture_id"], ["pictures.id"], name=op.f("fk_tiles_picture_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("picture_id", "level", "x", "y", name=op.f("pk_tiles")),
    )
