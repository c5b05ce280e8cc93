"""Backing up and restoring. Whatever prevents either is reported in one line."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy import Engine

from app.cli.launch import read_settings
from app.cli.process import treat_hangup_as_terminate
from app.feature_list import FEATURES
from app.folders import MIGRATIONS
from app.rules import Refusal
from app.server import database_of
from app.storage import Unusable, backup


def back_up(file: Path, replace: bool, options: dict[str, str | None]) -> None:
    with _database(options, f"write {file}") as (engine, _):
        if engine.name == "sqlite":
            database = Path(str(engine.url.database))
            if not database.exists():
                raise Unusable(f"There is no database at {database}. Give the server's --data-dir or --database-url.")
            if file.resolve() in {Path(f"{database.resolve()}{end}") for end in ("", "-wal", "-shm")}:
                raise Unusable(f"{file} is the database itself. Pick another name.")
        if file.exists() and not replace:
            raise Unusable(f"{file} already exists. Pick another name, or add --replace.")
        count = backup.back_up(engine, MIGRATIONS, file, replace)
    click.echo(f"Backed up {_campaigns(count)} to {file} ({file.stat().st_size:,} bytes).")
    click.echo("It holds every whisper and invite, so keep it private.")


def restore(file: Path, replace: bool, options: dict[str, str | None]) -> None:
    with _database(options, f"restore {file}") as (engine, folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with backup.unpacked(file, MIGRATIONS, folder) as unpacked:
            if (present := backup.campaigns_in(engine)) and not replace:
                raise Unusable(
                    f"The database already has {_campaigns(present)}. Nothing was changed. "
                    "Restore into an empty one, or add --replace to delete what is there."
                )
            if present and backup.is_in_use(engine):
                raise Unusable("A server is using that database. Stop it, and restore again. Nothing was changed.")
            count = backup.restore(unpacked, engine, MIGRATIONS, FEATURES, replace)
    click.echo(f"Restored {_campaigns(count)}. Invites and personal links are as they were at the backup.")
    click.echo("The host key is no part of a backup: `storytable serve` prints this server's.")


@contextmanager
def _database(options: dict[str, str | None], job: str) -> Iterator[tuple[Engine, Path]]:
    """The database and the data folder. An error inside the block becomes a message about `job`."""
    settings = read_settings(options)
    try:
        engine = database_of(settings)
        try:
            with _exit_on_signal():
                yield engine, settings.data_dir
        finally:
            engine.dispose()
    except (Unusable, Refusal) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot {job}: {error.strerror}.") from error


@contextmanager
def _exit_on_signal() -> Iterator[None]:
    """Turn SIGHUP and SIGTERM into `SystemExit`, so that `finally` blocks run."""
    if threading.current_thread() is not threading.main_thread():
        # Only the main thread may handle signals.
        yield
        return

    def stop(number: int, _: object) -> None:
        # A shell passes the terminal's signal on, and that second one must not interrupt the cleaning.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        sys.exit(128 + number)

    before = signal.signal(signal.SIGTERM, stop)
    treat_hangup_as_terminate()
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _campaigns(count: int) -> str:
    return f"{count:,} campaign{'' if count == 1 else 's'}"
