"""One statement for many rows.

Drivers run `executemany` a row at a time. Each row then costs a pass through SQLAlchemy and the driver, and on SQLite a
wait for the event loop to give up the GIL: together, several times what the database takes to store it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from pydantic_core import to_json
from sqlalchemy import JSON, Connection, Table

# SQLite keeps a statement ready for each number of rows, so there must be few such numbers.
SQLITE_ROWS = 24
Row = dict[str, Any]


class Shape(NamedTuple):
    """What rows must share to go in one statement. An update or a deletion finds its rows by `id`."""

    verb: Literal["insert", "update", "delete"]
    table: Table
    columns: tuple[str, ...]
    counter: str | None = None
    """A column that an update must raise by just one, or else leave the row alone."""


def execute(connection: Connection, shape: Shape, rows: Sequence[Row]) -> int:
    """How many rows it changed. Each has the shape's columns, in their order."""
    if connection.dialect.name == "postgresql":
        return connection.exec_driver_sql(_for_postgres(shape), (to_json(rows).decode(),)).rowcount
    changed, width = 0, len(shape.columns)
    for start in range(0, len(rows), SQLITE_ROWS):
        values = [value for row in rows[start : start + SQLITE_ROWS] for value in row.values()]
        statement, json_columns = _for_sqlite(shape, len(values) // width)
        for at in json_columns:
            values[at::width] = [None if value is None else to_json(value).decode() for value in values[at::width]]
        changed += connection.exec_driver_sql(statement, tuple(values)).rowcount
    return changed


@lru_cache(maxsize=512)
def _for_postgres(shape: Shape) -> str:
    rows = f'json_populate_recordset(NULL::"{shape.table.name}", %s::json)'
    return _statement(shape, rows, [f'"{name}"' for name in shape.columns])


@lru_cache(maxsize=512)
def _for_sqlite(shape: Shape, count: int) -> tuple[str, list[int]]:
    row = f"({','.join('?' * len(shape.columns))})"
    names = [f"column{at + 1}" for at in range(len(shape.columns))]
    json_columns = [at for at, name in enumerate(shape.columns) if isinstance(shape.table.c[name].type, JSON)]
    return _statement(shape, f"(VALUES {','.join([row] * count)})", names), json_columns


def _statement(shape: Shape, rows: str, names: Sequence[str]) -> str:
    """`names` are what `rows` calls the shape's columns. Every name here comes from the schema."""
    table, given = f'"{shape.table.name}"', {c: f"given.{name}" for c, name in zip(shape.columns, names, strict=True)}
    if shape.verb == "insert":
        columns = ", ".join(f'"{column}"' for column in given)
        return f"INSERT INTO {table} ({columns}) SELECT {', '.join(given.values())} FROM {rows} AS given"
    key = given.pop("id")
    if shape.verb == "delete":
        return f"DELETE FROM {table} WHERE id IN (SELECT {key} FROM {rows} AS given)"
    settings = ", ".join(f'"{column}" = {value}' for column, value in given.items())
    guard = f" AND {table}.{shape.counter} + 1 = {given[shape.counter]}" if shape.counter else ""
    return f"UPDATE {table} SET {settings} FROM {rows} AS given WHERE {table}.id = {key}{guard}"
