"""A change of game reaches the screens of another process, and is there after a restart."""

from app.engine.views.table import view_for
from tests.cluster.pairs import in_step
from tests.custom.games import LANTERNS
from tests.support.hubs import Player, running_hub, until


def might(player, hero):
    sheet = view_for(player.room.table, player.seat, "sheet", hero)
    field = sheet["readings"]["sections"]["traits"]["fields"][0]
    return field["name"], field["value"]


async def test_two_processes_take_turns_to_change_the_game_and_a_third_can_undo_it(postgres):
    async with running_hub(postgres) as one, running_hub(postgres) as two:
        await until(lambda: one.peers.count and two.peers.count)
        here = await Player.founding(one, "custom")
        there, hero = await here.at(two), await here.add("Robin")
        async with there.screen() as screen:
            await here.do("load_game", text=LANTERNS)
            await here.do("edit_character", character=hero, field="might", value=4)
            await in_step(here, there)
            assert might(there, hero) == ("Might", 4)
            snapshots = [frame["view"] for frame in await screen.news() if "view" in frame]
            assert "Lanterns" in str(snapshots[-1])
        # Neither waits to hear of the other's change.
        await there.do("edit_game", part="might", values={"name": "Brawn"})
        assert "total" in await here.do("roll", character=hero, expression="1d6 + @Brawn")
        await here.do("edit_game", part="wits", values={"name": "Cunning"})
        assert "total" in await there.do("roll", character=hero, expression="@Brawn + @Cunning")
    async with running_hub(postgres) as three:
        later = await here.at(three)
        assert might(later, hero) == ("Brawn", 4)
        for _change in range(2):
            await later.do("undo")
        assert might(later, hero) == ("Might", 4)
