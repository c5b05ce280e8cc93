"""Pages in a running hub."""

import asyncio
import threading

from app.features.journal import merging
from app.features.journal.commands.outline import MAX_LINKED_PAGES
from app.features.journal.model import OutlineScene, Page
from tests.campaigns.files import exported, imported
from tests.support.hubs import Player, running_hub


async def test_long_pages_are_merged_off_the_event_loop(tmp_path, monkeypatch):
    threads, regions = set(), merging._regions
    monkeypatch.setattr(merging, "_regions", lambda *texts: threads.add(threading.current_thread()) or regions(*texts))
    was = "\n".join(f"Line {number}" for number in range(1_000))
    async with running_hub(f"sqlite:///{tmp_path}/storytable.db") as hub:
        gm = await Player.founding(hub)
        page = (await gm.do("add_page", title="Lore", text=was))["page_id"]
        await asyncio.gather(*(gm.do("edit_page", page=page, was=was, text=t) for t in (f"A\n{was}", f"{was}\nZ")))
        assert (await gm.stored()).all(Page)[page].text == f"A\n{was}\nZ"
    assert threads
    assert threading.current_thread() not in threads


async def test_an_erased_page_is_in_no_file(tmp_path):
    def is_on_disk():
        return any(b"Zanzibar" in file.read_bytes() for file in tmp_path.glob("storytable.db*"))

    async with running_hub(f"sqlite:///{tmp_path}/storytable.db") as hub:
        ann = await (await Player.founding(hub)).guest("Ann")
        page = (await ann.do("add_page", title="Zanzibar", text="Zanzibar at length " * 500))["page_id"]
        await ann.do("delete_page", page=page)
        assert is_on_disk()
        await ann.do("erase_page", page=page)
        assert not is_on_disk()


async def test_a_full_scene_with_a_binned_page_besides_is_exported_and_imported(tmp_path):
    async with running_hub(f"sqlite:///{tmp_path}/storytable.db") as hub:
        gm = await Player.founding(hub)
        beat = (await gm.do("add_beat", title="Ambush"))["beat_id"]
        binned, *pages = [(await gm.do("add_page", title="Notes"))["page_id"] for _ in range(MAX_LINKED_PAGES + 1)]
        await gm.do("edit_beat", beat=beat, pages=[binned])
        await gm.do("delete_page", page=binned)
        await gm.do("edit_beat", beat=beat, pages=pages)
        (arrived,) = (await imported(hub, await exported(gm))).room.table.all(OutlineScene).values()
        assert len(arrived.pages) == MAX_LINKED_PAGES + 1
