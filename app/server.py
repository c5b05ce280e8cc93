"""Puts the packages together, and gives the pure ones their dice, ids and clock."""

import secrets
import time
from pathlib import Path

from fastapi import FastAPI
from sqlalchemy import URL

from app.folders import MIGRATIONS
from app.live import Allowance, Hub
from app.settings import Settings
from app.store import Store
from app.store.engine import open_engine
from app.store.migrate import migrate
from app.systems import SYSTEMS
from app.table import World
from app.web import create_app


def real_world(settings: Settings) -> World:
    return World(
        dice=lambda sides: secrets.randbelow(sides) + 1,
        new_id=lambda: secrets.token_hex(10),
        # Hex, because chat programs cut a link short at a trailing - or _.
        new_token=lambda: secrets.token_hex(16),
        now=lambda: int(time.time()),
        limits=settings.limits,
    )


def open_hub(settings: Settings, world: World) -> Hub:
    url = settings.database_url or URL.create("sqlite", database=str(_data_dir(settings) / "storytable.db"))
    engine = open_engine(url)
    migrate(engine, MIGRATIONS)
    allowance = Allowance(settings.commands_per_second, settings.signals_per_second, settings.max_seat_sockets)
    return Hub(Store(engine, SYSTEMS), SYSTEMS, world, allowance)


def host_key(settings: Settings) -> str:
    """Kept in a file, and not in the database, because every start prints it."""
    if settings.host_key:
        return settings.host_key
    file = _data_dir(settings) / "host-key"
    file.touch(mode=0o600)
    if not file.read_text().strip():
        file.write_text(secrets.token_hex(16) + "\n")
    return file.read_text().strip()


def build(settings: Settings, world: World | None = None) -> FastAPI:
    # The key comes first, since the system explains an unwritable folder better than SQLite does.
    key = host_key(settings)
    return create_app(open_hub(settings, world or real_world(settings)), settings, key)


def _data_dir(settings: Settings) -> Path:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    return settings.data_dir
