"""Pages in a running hub."""

from tests.support.hubs import Player, running_hub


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
