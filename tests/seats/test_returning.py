"""What time, and changes between two steps, do to the ways back into a seat."""

import pytest

from app.engine import Device
from app.features.seats import returning
from app.features.seats.model import SeatRequest
from app.realtime import SignedOut
from app.rules import Forbidden, Missing
from tests.campaigns.files import exported, files_of, imported
from tests.support.hubs import Player, running_hub


async def ask(gm, seat):
    token = await gm.room.issue_token(lambda tx: returning.ask(tx, gm.room.table.campaign.invite, seat.id, None))
    return token, returning.request_of(gm.room.table, token).id


async def set_passphrase(player, passphrase_hash):
    await player.room.execute(player.seat, returning.SetPassphrase(id=passphrase_hash, passphrase_hash=passphrase_hash))
    return player.room.table.seats[player.seat.id]


async def test_a_request_expires(database_url):
    now = 1_800_000_000
    async with running_hub(database_url, now=lambda: now) as hub:
        gm = await Player.founding(hub)
        _token, request = await ask(gm, (await gm.guest("Ann")).seat)
        now += returning.REQUEST_SECONDS - 1
        await hub.maintain()
        assert list(gm.room.table.all(SeatRequest)) == [request]
        now += 1
        with pytest.raises(Missing, match="expired"):
            await gm.do("let_in", request=request)
        await hub.maintain()
        assert not (await gm.stored()).all(SeatRequest)


async def test_a_passphrase_that_changed_while_it_was_checked_opens_nothing(database_url):
    async with running_hub(database_url) as hub:
        ann = await (await Player.founding(hub)).guest("Ann")
        checked = await set_passphrase(ann, "old")
        await set_passphrase(ann, "new")
        with pytest.raises(Forbidden):
            await ann.room.issue_token(lambda tx: returning.come_back(tx, tx.table.campaign.invite, checked, None))


async def test_past_the_limit_the_oldest_further_device_is_signed_out(database_url, monkeypatch):
    monkeypatch.setattr(returning, "DEVICES_PER_SEAT", 2)
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        oldest, *others = [await gm.room.issue_token(lambda tx: returning.open_for_host(tx, gm.seat.id)) for _ in "abc"]
        assert [(await hub.seat(gm.campaign_id, token))[1] for token in (gm.token, *others)] == [gm.seat] * 3
        with pytest.raises(SignedOut):
            await hub.seat(gm.campaign_id, oldest)


async def test_an_export_has_no_way_into_a_seat_and_the_invite_gives_imported_seats_back(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        seat = await set_passphrase(await gm.guest("Ann"), "hashed-passphrase")
        await gm.do("let_in", request=(await ask(gm, seat))[1])
        (device,) = gm.room.table.all(Device).values()
        file = await exported(gm)
        assert not [secret for secret in ("hashed-passphrase", device.token_hash) if secret in str(files_of(file))]

        gm = await imported(hub, file)
        token, request = await ask(gm, returning.seat_named(gm.room.table, "Ann"))
        await gm.do("let_in", request=request)
        ann = (await Player.seated(hub, gm.campaign_id, token)).seat
        assert (ann.name, returning.seating.is_unclaimed(ann)) == ("Ann", False)
