"""The shapes that the tables share."""

from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey, MetaData, Table, Text

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def of_campaign() -> ForeignKey:
    return ForeignKey("campaigns.id", ondelete="CASCADE")


def listed(name: str, *columns: Column[Any]) -> Table:
    """Records that a campaign has any number of, in order."""
    return Table(
        name,
        metadata,
        Column("id", Text, primary_key=True),
        Column("campaign_id", Text, of_campaign(), nullable=False, index=True),
        Column("position", BigInteger, nullable=False),
        *columns,
    )


def single(name: str, *columns: Column[Any]) -> Table:
    """A record that a campaign has at most one of."""
    key, campaign = (
        Column("id", Text, primary_key=True),
        Column("campaign_id", Text, of_campaign(), nullable=False, unique=True),
    )
    return Table(name, metadata, key, campaign, *columns)
