"""Puts the packages together, and gives the pure ones their dice, ids and clock."""

import asyncio
import platform
import secrets
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path

from fastapi import FastAPI
from sqlalchemy import URL, Engine

from app.demo import DemoTable, create_demo_tables
from app.engine import World
from app.feature_list import FEATURES
from app.folders import MIGRATIONS
from app.realtime import Hub, RateLimits
from app.rules import System
from app.rules.package import GamePackage
from app.settings import Settings
from app.storage import Store, Unusable
from app.storage.campaigns import games_in_use
from app.storage.engine import open_engine
from app.storage.host_key import shared_host_key
from app.storage.migrate import migrate
from app.storage.postgres_checks import check_postgres
from app.storage.scratch import clear_scratch
from app.storage.server_lock import exclusive_use
from app.systems import PACKAGES, SYSTEMS
from app.web.application import create_app
from app.web.packages import checked, notices


def real_world(settings: Settings) -> World:
    return World(
        dice=lambda sides: secrets.randbelow(sides) + 1,
        new_id=lambda: secrets.token_hex(10),
        # Hex, because chat programs cut a link short at a trailing - or _.
        new_token=lambda: secrets.token_hex(16),
        now=lambda: int(time.time()),
        limits=settings.limits,
        exact_now=time.time,
    )


def database_of(settings: Settings) -> Engine:
    return open_engine(settings.database_url or URL.create("sqlite", database=str(settings.data_dir / "storytable.db")))


def reserve(settings: Settings) -> AbstractContextManager[Callable[[str], None]]:
    """Keep other servers off an SQLite database, as `exclusive_use` does. Postgres can have any number."""
    engine = database_of(settings)
    if not settings.database_url:
        _data_dir(settings)
    if engine.name != "sqlite":
        return nullcontext(lambda description: None)
    database = Path(str(engine.url.database))
    # The lock would make a missing folder, and a mistyped URL would then start an empty server.
    if not database.parent.is_dir():
        raise Unusable(f"Cannot use the database at {database}: there is no such folder.")
    return exclusive_use(database)


def prepare(settings: Settings) -> str:
    """Do the set-up that all workers share, and return the host key."""
    if not any(package.system and not package.folder for package in PACKAGES):
        raise Unusable(
            "The built-in games are not registered, since Storytable was installed before its last update. "
            "In a checkout, run `uv sync` or `pip install -e .` again."
        )
    # A socket can belong to only one completion port, and Windows' other event loop stops at 512 sockets.
    if settings.workers > 1 and platform.system() == "Windows":
        raise Unusable("Several workers cannot share a port on Windows. Leave out --workers, or use Docker or WSL.")
    engine = database_of(settings)
    clear_scratch(settings.data_dir)
    if engine.name == "sqlite":
        if settings.workers > 1:
            raise Unusable(
                "Several workers need Postgres, since SQLite cannot wake one process when another writes. "
                "Give --database-url postgresql://..., or leave out --workers."
            )
        # Before the database is opened, since the system explains an unwritable folder better than SQLite does.
        return settings.host_key or _key_in_folder(settings)
    try:
        check_postgres(engine, settings.workers)
        migrate(engine, MIGRATIONS)
        return settings.host_key or shared_host_key(engine, secrets.token_hex(16))
    finally:
        engine.dispose()


def open_hub(settings: Settings, world: World) -> Hub:
    if not settings.database_url:
        _data_dir(settings)
    engine = database_of(settings)
    migrate(engine, MIGRATIONS)
    rate_limits = RateLimits(settings.commands_per_second, settings.signals_per_second, settings.max_seat_sockets)
    systems = _playable()
    return Hub(Store(engine, systems, FEATURES), systems, world, rate_limits)


def game_notices(settings: Settings) -> list[str]:
    """The broken and the missing games, for the terminal. The database must have been migrated."""
    engine = database_of(settings)
    try:
        return notices(_checked(PACKAGES), _playable(), games_in_use(engine))
    finally:
        engine.dispose()


def create_demo(settings: Settings) -> list[DemoTable]:
    async def create() -> list[DemoTable]:
        hub = open_hub(settings.model_copy(update={"commands_per_second": 0}), real_world(settings))
        async with hub.running():
            return await create_demo_tables(hub, settings)

    return asyncio.run(create())


def build(settings: Settings, world: World | None = None) -> FastAPI:
    key = settings.host_key or prepare(settings)
    return create_app(open_hub(settings, world or real_world(settings)), settings, key, _checked(PACKAGES))


@cache
def _checked(packages: tuple[GamePackage, ...]) -> list[GamePackage]:
    return list(checked(packages, FEATURES))


def _playable() -> dict[str, System]:
    unfit = {found.id for found, now in zip(PACKAGES, _checked(PACKAGES), strict=True) if found.system and now.problem}
    return {game: system for game, system in SYSTEMS.items() if game not in unfit}


def _key_in_folder(settings: Settings) -> str:
    file = _data_dir(settings) / "host-key"
    file.touch(mode=0o600)
    if not file.read_text().strip():
        file.write_text(secrets.token_hex(16) + "\n")
    return file.read_text().strip()


def _data_dir(settings: Settings) -> Path:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    return settings.data_dir
