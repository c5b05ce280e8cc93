"""`storytable serve`."""

import click


@click.command()
@click.option("--host", metavar="ADDRESS", help="Where to listen: 127.0.0.1, or 0.0.0.0 to let other devices in.")
@click.option("--port", metavar="PORT", help="8000 unless set.")
@click.option("--data-dir", metavar="DIR", help="The folder for the SQLite database and the host key.")
@click.option("--database-url", metavar="URL", help="postgresql://user:password@host/database, in place of SQLite.")
@click.option("--workers", metavar="N", help="How many processes serve. More than 1 needs Postgres.")
@click.option("--root-path", metavar="PATH", help="The path that a proxy serves Storytable under, such as /vtt.")
@click.option("--public-url", metavar="URL", help="The address that players reach this server at, for links.")
@click.option("--demo", is_flag=True, help="Add a ready table for each game, and print its links.")
def serve(**options: str | bool | None) -> None:
    """Migrate the database, serve, and print the host's link.

    Each option is also an environment variable: STORYTABLE_DATA_DIR and so on.
    """
    from app.cli.launch import launch

    # Empty means unset, as in the environment: `--host "$UNSET"` must not listen on every address.
    launch({name: value for name, value in options.items() if value})
