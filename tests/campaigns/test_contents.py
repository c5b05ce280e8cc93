"""What an export holds, and what it must not."""

import pytest

from app.engine.fields import fields_of
from app.feature_list import FEATURES
from app.features.characters.model import Character
from app.realtime import SignedOut
from app.storage import schema
from tests.campaigns.files import exported, files_of, imported, lines_of, rows_in
from tests.campaigns.furnishing import SECRETS
from tests.support.hubs import Player, running_hub


def test_every_table_is_exported_unless_it_is_meant_to_stay(files):
    """Undo and its dice, pages' histories, the server's bookkeeping, and what is worked out from the log all stay."""
    staying = {
        "acts",
        "memories",
        "devices",
        "seat_requests",
        "playbacks",
        "page_histories",
        "page_saves",
        "receipts",
        "imports",
        "trail",
        "host_keys",
        *(t.name for t in schema.derived_tables()),
    }
    exported = {"tiles", "sound_chunks", *(name.removesuffix(".jsonl") for name in files if name.endswith(".jsonl"))}
    assert schema.metadata_for(FEATURES).tables.keys() - exported == staying


def test_the_sample_has_one_of_everything(files, custom_files):
    assert [name for name, data in files.items() if not (data or custom_files[name])] == ["tasks.jsonl"]


def test_it_has_what_the_gm_can_read_and_nothing_else(site, furnished, files):
    everything = b"".join(files.values()).decode(errors="replace")
    for text in ("Ann to the GM", "The GM to Bob", "in the dark", "Lurker", "He knows the way", "Spiders", "dusk"):
        assert text in everything
    stored = str(rows_in(site.database))
    assert [secret for secret in SECRETS if secret in stored] == list(SECRETS[:-1])
    assert [secret for secret in SECRETS if secret in everything] == []
    # The map and the letter's picture, but not the diary's. A portrait and a picture of the library have two each.
    assert len([line for line in lines_of(files, "pictures") if "sound" not in line]) == 6
    assert [seat["name"] for seat in lines_of(files, "seats")] == ["Gwen", "Ann", "Bob"]


def test_it_has_no_token_invite_or_id_of_this_server(site, furnished, files):
    everything = b"".join(files.values()).decode(errors="replace")
    with site.database.connect() as connection:
        columns = [table.c.id for table in schema.metadata_for(FEATURES).tables.values() if "id" in table.c]
        columns += [schema.seats.c.token_hash, schema.campaigns.c.invite]
        known = {
            str(value)
            for column in columns
            for value in connection.scalars(column.table.select().with_only_columns(column))
        }
    known |= {seat.token for seat in furnished}
    assert [value for value in known if len(value) >= 20 and value in everything] == []


async def test_tables_that_differ_only_in_what_the_gm_cannot_read_give_the_same_bytes(url):
    async def evening(hub, secretive):
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        for title in ("The ford", "The bell"):
            if secretive:
                await ann.do("say", text="Psst", to=bob.seat.id)
                await ann.do("add_page", title="Diary")
                await bob.do("add_boundary", kind="veil", text="Drowning")
            await gm.do("add_beat", title=title)
            await ann.add(title)
            await bob.do("say", text="Hello")
        return await exported(gm)

    async with running_hub(url, now=lambda: 1_800_000_000) as hub:
        assert await evening(hub, secretive=True) == await evening(hub, secretive=False)


async def test_a_co_gm_takes_along_their_own_secrets_and_becomes_the_founder(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        await gm.do("set_gm", seat=ann.seat.id, gm=True)
        await gm.do("say", text="From Gwen", to=bob.seat.id)
        await ann.do("say", text="From Ann", to=bob.seat.id)
        data = await exported(ann)
        assert b"From Gwen" not in files_of(data)["entries.jsonl"]
        arrived = await imported(hub, data)
        assert (arrived.seat.name, arrived.seat.founder) == ("Ann", True)
        assert (await arrived.texts())[-1] == "From Ann"
        gwen = next(seat for seat in arrived.room.table.seats.values() if seat.name == "Gwen")
        missed, again = [(await arrived.do("reissue_link", seat=gwen.id))["token"] for _ in range(2)]
        assert (await Player.seated(hub, arrived.campaign_id, again)).seat.gm
        with pytest.raises(SignedOut):
            await Player.seated(hub, arrived.campaign_id, missed)


async def test_every_field_but_ids_and_secrets_arrives_as_it_left(site, furnished, sample, database_url):
    """A round trip cannot see what the first export already lost."""
    async with running_hub(site.settings["database_url"]) as home, running_hub(database_url) as abroad:
        left, _ = await home.store.load(furnished[0].campaign_id)
        arrived = (await imported(abroad, sample)).room.table
    changed = set()
    for kind in FEATURES.exported:
        kept = [r for r in left.all(kind).values() if not getattr(r, "display", 0) and SECRETS[1] not in repr(r)]
        for before, after in zip(kept, arrived.all(kind).values(), strict=True):
            changed |= {name for name, value in fields_of(before).items() if value != getattr(after, name)}
    links = {"owner_id", "seat_id", "character", "members", "order", "spent", "marks", "scene", "page", "pages"}
    pictures = {"portrait", "crop", "picture", "pictures", "places", "file", "sound", "things"}
    secrets = {"invite", "token_hash", "held", "batch_due", "stars", "announcements", "history", "reading_since"}
    more = {"opponents", "met_by", "container", "prop", "seats"}
    assert changed - {"id", "position"} == links | more | pictures | secrets


async def test_a_blind_roll_still_has_its_result_when_revealed_after_an_import(url):
    async with running_hub(url, dice=lambda sides: 1) as hub:
        gm = await Player.founding(hub)
        hero = await (await gm.guest("Ann")).add("Robin")
        await gm.do("edit_character", character=hero, field="aptitudes", key="Luck", value=2)
        await gm.do("check", character=hero, stat="Luck", visibility="blind")
        arrived = await imported(hub, await exported(gm))
        for table in (gm, arrived):
            log = (await table.room.log(table.seat, None))["entries"]
            await table.do("reveal_roll", entry=log[0]["id"])
        (left,), (came,) = (table.room.table.all(Character).values() for table in (gm, arrived))
        assert came.sheet == left.sheet
        assert came.sheet.luck_returns
