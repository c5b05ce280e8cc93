"""Exporting and importing in this process, and taking the zip apart."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from app.feature_list import FEATURES
from app.realtime.transfers import Transfers
from app.storage import schema
from app.storage.export.unpacking import Capacity
from tests.support.hubs import Player, engine_of


def transfers_of(hub, unpacked=10**9, stored=10**9):
    return Transfers(hub, Capacity(unpacked, stored))


async def exported(gm):
    async with transfers_of(gm.hub).exported(gm.room.table, gm.room.table.seats[gm.seat.id]) as file:
        file.seek(0)
        return file.read()


async def imported(hub, data, **capacity):
    campaign_id, token, _ = await transfers_of(hub, **capacity).import_campaign(BytesIO(data))
    return await Player.seated(hub, campaign_id, token)


def files_of(data):
    with ZipFile(BytesIO(data)) as parcel:
        return {name: parcel.read(name) for name in parcel.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method) as parcel:
        for name, content in files.items():
            parcel.writestr(name, content)
    return data.getvalue()


def lines_of(files, name):
    return [json.loads(line) for line in files[f"{name}.jsonl"].splitlines()]


def with_manifest(files, **facts):
    return files | {"storytable.json": json.dumps(json.loads(files["storytable.json"]) | facts)}


def with_lines(files, name, lines):
    counts = json.loads(files["storytable.json"])["lines"] | {f"{name}.jsonl": len(lines)}
    text = "".join(json.dumps(line) + "\n" for line in lines)
    return with_manifest(files, lines=counts) | {f"{name}.jsonl": text.encode()}


def rows_in(engine):
    """Every row that lasts, by table."""
    passing = {table.name for table in (schema.trail, schema.host_keys, *schema.derived_tables())}
    with engine.connect() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in schema.metadata_for(FEATURES).sorted_tables
            if table.name not in passing
        }


def rows_of(hub):
    return rows_in(engine_of(hub))
