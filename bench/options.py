"""Options that the benchmarks take."""

from pathlib import Path

import click

postgres = click.option(
    "--postgres", metavar="URL", help="A Postgres server on which a database may be made and dropped."
)
folder = click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Where SQLite's files go, if the temporary folder is not on a real disk.",
)


def databases(postgres: str | None) -> list[tuple[str, str | None]]:
    return [("SQLite", None), *([("Postgres", postgres)] if postgres else [])]
