"""Many rows in few statements, stored only if every campaign is at the revision that they follow.

Drivers run `executemany` a row at a time. Each row then costs a pass through SQLAlchemy and the driver, and on SQLite a
wait for the event loop to give up the GIL: together, several times what the database takes to store it. On Postgres a
round trip costs more still, so there all of it is one statement.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from pydantic_core import to_json
from sqlalchemy import JSON, Connection, Table

from app.storage.errors import Conflict
from app.storage.schema import campaigns

# SQLite keeps a statement ready for each number of rows, so there must be few such numbers.
SQLITE_ROWS = 24
Row = dict[str, Any]

# Campaigns are locked in id order, so that two processes cannot each hold a lock that the other waits for.
_GUARD = """given AS (SELECT * FROM json_each_text(%s::json)), locked AS (
SELECT FROM given JOIN campaigns ON id = key AND revision = value::bigint ORDER BY key FOR NO KEY UPDATE OF campaigns
), guard AS (SELECT (SELECT count(*) FROM locked) = count(*) AS holds FROM given)"""


class Shape(NamedTuple):
    """What rows must share to go in one statement. An update or a deletion finds its rows by `id`."""

    verb: Literal["insert", "update", "delete"]
    table: Table
    columns: tuple[str, ...]


def store(connection: Connection, revisions: Mapping[str, int], rows: Mapping[Shape, Sequence[Row]]) -> None:
    """Each row comes once, with its shape's columns in order. A campaign's own row must raise its revision."""
    if connection.dialect.name == "postgresql":
        values = tuple([to_json(value).decode() for value in (revisions, *rows.values())])
        if connection.exec_driver_sql(_for_postgres(tuple(rows)), values).scalar() is None:
            raise Conflict
        return
    advanced = 0
    for shape, some in rows.items():
        changed = _on_sqlite(connection, shape, some)
        advanced += changed if shape.table is campaigns else 0
    if advanced != len(revisions):
        raise Conflict


def _on_sqlite(connection: Connection, shape: Shape, rows: Sequence[Row]) -> int:
    changed, width = 0, len(shape.columns)
    for start in range(0, len(rows), SQLITE_ROWS):
        values = [value for row in rows[start : start + SQLITE_ROWS] for value in row.values()]
        statement, json_columns = _for_sqlite(shape, len(values) // width)
        for at in json_columns:
            values[at::width] = [None if value is None else to_json(value).decode() for value in values[at::width]]
        changed += connection.exec_driver_sql(statement, tuple(values)).rowcount
    return changed


@lru_cache(maxsize=512)
def _for_postgres(shapes: Sequence[Shape]) -> str:
    steps = [_GUARD]
    for number, shape in enumerate(shapes):
        rows = f'json_populate_recordset(NULL::"{shape.table.name}", %s::json)'
        names = [f'"{name}"' for name in shape.columns]
        steps.append(f"step{number} AS ({_statement(shape, rows, names, '(SELECT holds FROM guard)')})")
    return f"WITH {', '.join(steps)} SELECT 'all stored' FROM guard WHERE holds"


@lru_cache(maxsize=512)
def _for_sqlite(shape: Shape, count: int) -> tuple[str, list[int]]:
    row = f"({','.join('?' * len(shape.columns))})"
    names = [f"column{at + 1}" for at in range(len(shape.columns))]
    json_columns = [at for at, name in enumerate(shape.columns) if isinstance(shape.table.c[name].type, JSON)]
    guard = "true"
    if shape.table is campaigns:
        guard = f"campaigns.revision + 1 = given.{names[shape.columns.index('revision')]}"
    return _statement(shape, f"(VALUES {','.join([row] * count)})", names, guard), json_columns


def _statement(shape: Shape, rows: str, names: Sequence[str], guard: str) -> str:
    """`names` are what `rows` calls the shape's columns. Every name here comes from the schema."""
    table, given = f'"{shape.table.name}"', {c: f"given.{name}" for c, name in zip(shape.columns, names, strict=True)}
    source = f"FROM {rows} AS given WHERE {guard}"
    if shape.verb == "insert":
        columns = ", ".join(f'"{column}"' for column in given)
        return f"INSERT INTO {table} ({columns}) SELECT {', '.join(given.values())} {source}"
    key = given.pop("id")
    if shape.verb == "delete":
        return f"DELETE FROM {table} WHERE id IN (SELECT {key} {source})"
    settings = ", ".join(f'"{column}" = {value}' for column, value in given.items())
    return f"UPDATE {table} SET {settings} {source} AND {table}.id = {key}"
