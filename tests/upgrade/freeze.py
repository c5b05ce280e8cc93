"""Freezes a small database, its backup and its exports, which every later version must open.

Run `uv run python -m tests.upgrade.freeze` for each release that has a new schema or file format.
Those of earlier schemas are never made again.
"""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.campaigns.furnishing import furnish
from tests.support.clients import Site
from tests.support.games import GAMES
from tests.support.server import STORYTABLE, environment

FROZEN = Path(__file__).with_name("frozen")


def thaw(folder, file):
    file.write_bytes(gzip.decompress((folder / "database.gz").read_bytes()))
    return file


def seen_by(seat):
    return {
        "campaign_id": seat.campaign_id,
        "token": seat.token,
        "log": seat.texts()[::-1],
        "characters": [character["name"] for character in seat.view()["characters"]],
    }


def freeze(scratch):
    database = scratch / "storytable.db"
    with Site(scratch, database_url=f"sqlite:///{database}") as site:
        tables = {system: furnish(site, system) for system in GAMES}
        seen = {system: [seen_by(seat) for seat in seats] for system, seats in tables.items()}
        files = {f"{system}.zip": gm.get("/export").raise_for_status().content for system, (gm, *_) in tables.items()}
        subprocess.run([*STORYTABLE, "backup", scratch / "backup.zip"], env=environment(**site.settings), check=True)
    with closing(sqlite3.connect(database)) as connection:
        (schema,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    files |= {
        "backup.zip": (scratch / "backup.zip").read_bytes(),
        "database.gz": gzip.compress(database.read_bytes()),
        "seen.json": json.dumps(seen, indent=1).encode(),
    }
    (FROZEN / schema).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (FROZEN / schema / name).write_bytes(content)
    print(f"Froze schema {schema} in {FROZEN / schema}.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        freeze(Path(folder))
