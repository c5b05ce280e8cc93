"""New databases of both kinds."""

import os
import secrets
import shutil
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

from app.folders import MIGRATIONS
from app.storage.engine import open_engine
from app.storage.migrate import migrate

KINDS = ["sqlite", "postgres"]


def missing(reason):
    """In CI nothing may be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def empty_database(kind, folder, template=None):
    """It has no tables either, unless it is a copy of the database at the URL `template`."""
    source = template and make_url(template).database
    if kind == "sqlite":
        if source:
            shutil.copyfile(source, folder / "storytable.db")
        yield f"sqlite:///{folder / 'storytable.db'}"
        return
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        missing("Postgres: set TEST_POSTGRES_URL to a server on which the tests may create databases")
    name = f"storytable_test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}" + (f" TEMPLATE {source}" if source else ""))
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def migrated_database(kind, folder):
    with empty_database(kind, folder) as url:
        engine = open_engine(url)
        migrate(engine, MIGRATIONS)
        engine.dispose()
        yield url
