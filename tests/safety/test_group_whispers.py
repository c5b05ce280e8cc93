"""A whisper to several people, once it is stored."""

from tests.campaigns.files import exported, imported
from tests.story.reading import hits
from tests.support.hubs import Player, running_hub


async def test_each_listener_reads_and_finds_it_until_it_is_deleted(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann, bob, cy, dee = [await gm.guest(name) for name in ("Ann", "Bob", "Cy", "Dee")]
        seats = (gm, ann, bob, cy, dee)
        async with cy.screen() as screen:
            await ann.do("say", text="/w Bob, Cy mutiny")
            assert "mutiny" in str(await screen.news())
            assert ["mutiny" in await each.texts() for each in seats] == [False, True, True, True, False]
            assert [len(await hits(each, "mutiny")) for each in seats] == [0, 1, 1, 1, 0]
            whisper = (await hits(ann, "mutiny"))[0]["id"]
            await ann.do("delete_entry", entry=whisper)
            assert whisper in str(await screen.news())
        for each in seats:
            assert ("mutiny" in await each.texts(), await hits(each, "mutiny")) == (False, [])


async def test_an_export_keeps_its_listeners(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        names = ["Ann " + "a" * 90, "Bob " + "b" * 90, "Cy"]
        ann, _, _ = [await gm.guest(name) for name in names]
        await gm.do("say", text="/w Ann, Bob the bell")
        await ann.do("say", text="/w Bob, Cy mutiny")
        room = (await imported(hub, await exported(gm))).room
        logs = {seat.name: str(await room.log(seat, None)) for seat in room.table.seats.values()}
        assert [name for name, log in logs.items() if "the bell" in log] == ["Gwen", *names[:2]]
        assert "mutiny" not in str(logs)
