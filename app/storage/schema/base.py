"""Database tables that are derived from the declarations of records."""

from typing import Any, Literal, get_origin

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, MetaData, Table, Text
from sqlalchemy.types import TypeEngine

from app.engine import Listed, Record, Ref
from app.engine.fields import field_specs, is_optional, per_type, sheet_fields, unwrap
from app.engine.records import Option

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

_SCALARS: dict[object, TypeEngine[Any]] = {str: Text(), bool: Boolean(), int: Integer(), float: Double()}


def of_campaign() -> ForeignKey:
    return ForeignKey("campaigns.id", ondelete="CASCADE")


@per_type
def table_of(kind: type[Record]) -> Table:
    """The table of a kind of record. The few that need more than their fields are defined by hand beforehand."""
    if kind.spec.table in metadata.tables:
        return metadata.tables[kind.spec.table]
    many = issubclass(kind, Listed)
    return Table(
        kind.spec.table,
        metadata,
        Column("id", Text, primary_key=True),
        Column("campaign_id", Text, of_campaign(), nullable=False, index=many, unique=not many),
        *columns_of(kind, but=("id",)),
    )


def derived_table(name: str, *columns: Column[Any]) -> Table:
    """A table of a campaign's rows that can be worked out again from others. A restore leaves it empty."""
    campaign = Column("campaign_id", Text, of_campaign(), primary_key=True)
    return Table(name, metadata, campaign, *columns, info={"derived": True})


def derived_tables() -> list[Table]:
    return [table for table in metadata.tables.values() if table.info.get("derived")]


def columns_of(kind: type, but: tuple[str, ...]) -> list[Column[Any]]:
    own = [_column(name, spec.hint) for name, spec in field_specs(kind).items() if name not in but]
    return own + [Column(f"{name}_version", Integer, nullable=False) for name in sheet_fields(kind)]


def _column(name: str, hint: Any) -> Column[Any]:
    """Whatever is not a string, a number or a boolean is stored as JSON."""
    plain, annotations = unwrap(hint)
    stored = _SCALARS.get(str if get_origin(plain) is Literal else plain, JSON(none_as_null=True))
    targets: list[type[Record]] = [ref.to for ref in annotations if isinstance(ref, Ref) and ref.foreign_key]
    return Column(
        name,
        BigInteger() if Option.BIG_INTEGER in annotations else stored,
        *(ForeignKey(f"{target.spec.table}.id") for target in targets),
        nullable=is_optional(hint),
        unique=Option.UNIQUE in annotations,
        index=bool(targets),
    )
