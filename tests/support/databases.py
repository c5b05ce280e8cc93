"""Empty databases of both kinds."""

import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

KINDS = ["sqlite", "postgres"]


def missing(reason):
    """In CI nothing may be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def empty_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'storytable.db'}"
        return
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        missing("Postgres: set TEST_POSTGRES_URL to a server on which the tests may create databases")
    name = f"storytable_test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
