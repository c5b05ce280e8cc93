"""The tables of the database. A change here, or to a record's fields, needs a migration."""

from sqlalchemy import MetaData

from app.engine import Features
from app.storage.schema import base, cluster, core, pictures
from app.storage.schema.base import derived_tables, table_of

__all__ = ["cluster", "core", "derived_tables", "metadata_for", "pictures", "table_of"]


def metadata_for(features: Features) -> MetaData:
    """Every table: the server's own, and one for each kind of record."""
    for kind in features.records:
        table_of(kind)
    return base.metadata
