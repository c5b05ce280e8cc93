"""The tables of the database. A change here needs a migration."""

from app.store.schema import cluster, journal, log, maps, pictures, play
from app.store.schema.base import metadata

__all__ = ["cluster", "journal", "log", "maps", "metadata", "pictures", "play"]
