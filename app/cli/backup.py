"""`storytable backup` and `storytable restore`."""

from pathlib import Path

import click

_data_dir = click.option("--data-dir", metavar="DIR", help="The folder of the SQLite database.")
_database_url = click.option(
    "--database-url", metavar="URL", help="postgresql://user:password@host/database, in place of SQLite."
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_data_dir
@_database_url
@click.option("--replace", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, replace: bool, **options: str | None) -> None:
    """Write the whole server to FILE. The server can keep running."""
    from app.cli.backup_jobs import back_up

    back_up(file, replace, options)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_data_dir
@_database_url
@click.option("--replace", is_flag=True, help="Delete the campaigns that the database has now.")
def restore(file: Path, replace: bool, **options: str | None) -> None:
    """Fill a database from FILE, a backup of either SQLite or Postgres."""
    from app.cli.backup_jobs import restore

    restore(file, replace, options)
