"""A saved encounter's copies of its opponents travel with the campaign."""

from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.tracker.model import SavedEncounter
from tests.campaigns.files import exported, imported
from tests.support.hubs import Player, running_hub


async def test_deleted_opponents_come_back_after_an_import_under_ids_of_their_own(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        bandits = (await gm.do("add_opponents", name="2 x Bandit"))["character_ids"]
        await gm.do("save_encounter", name="Ambush", characters=bandits)
        await gm.do("start_encounter", characters=bandits)
        await gm.do("adjust_meter", characters=bandits, meter="hp", by=-1)
        await gm.do("end_encounter")
        await gm.do("delete_character", character=bandits[0])
        arrived = await imported(hub, await exported(gm))
        for each in (gm, arrived):
            await each.do("start_encounter", saved=next(iter(each.room.table.all(SavedEncounter))))
            table, _ = await hub.store.load(each.room.table.campaign.id)
            fighters = [table.all(Character)[key] for key in table.one(Encounter).members]
            assert [(c.name, c.sheet.health()) for c in fighters] == [("Bandit 1", "Unhurt"), ("Bandit 2", "Unhurt")]
        assert not arrived.room.table.all(Character).keys() & bandits
