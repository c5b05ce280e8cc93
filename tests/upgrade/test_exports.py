"""Exports that a released version wrote, and could not import itself."""

from pathlib import Path

from app.features.maps.model import Scene
from app.features.maps.views.feed import OpenMap
from tests.campaigns.files import imported
from tests.support.hubs import running_hub

EXPORTS = Path(__file__).with_name("exports")


async def test_an_export_with_maps_that_were_never_shown_imports(database_url):
    """Made by commit 22e29e2, with an uploaded map that has walls and a blank one with line of sight."""
    async with running_hub(database_url) as hub:
        gm = await imported(hub, (EXPORTS / "unshown-maps.zip").read_bytes())
        crypt, cellar = gm.room.table.all(Scene).values()
        assert [(scene.name, scene.fog) for scene in (crypt, cellar)] == [("Crypt", "sight"), ("Cellar", "sight")]
        assert await hub.files.tile(gm.campaign_id, crypt.picture, 0, 0, 0)
        _, ann = gm.room.table.seats.values()

        def kinds_shown():
            return {item["kind"] for item in OpenMap().items(gm.room.table, ann)}

        assert kinds_shown() == {"reset"}
        await gm.do("show_scene", scene=crypt.id)
        assert {"scene", "token"} <= kinds_shown()
