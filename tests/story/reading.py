"""The story so far, as a seat of a hub in this process reads it."""

from app.features.story.recap import recap_view
from app.features.story.routes.reader import Story
from app.features.story.search import Search


async def story_of(player):
    table = player.room.table
    return await Story.open(player.hub.store, table, table.seats[player.seat.id])


async def hits(player, typed="", who="", kind="", night=0, limit=200):
    """Every page of them, newest first."""
    story, found, before = await story_of(player), [], ""
    while before is not None:
        page = await story.search(Search.parse(typed, who, kind), night, before, limit)
        found, before = found + page["entries"], page["next"]
    return found


async def texts(player, typed="", **filters):
    return [entry["text"] for entry in await hits(player, typed, **filters)]


async def thrown(player, night=0):
    players = (await (await story_of(player)).dice(night, ""))["players"]
    return {(each["name"], chart["dice"]): chart["thrown"] for each in players for chart in each["dice"]}


def recap_for(game, name):
    """The recap of the whole log of a `Sitting`."""
    return recap_view(game.entries.values(), game.seat(name))


class Clock:
    def __init__(self):
        self.now = 1_800_000_000

    def __call__(self):
        return self.now

    def wait(self, hours):
        self.now += hours * 3600
