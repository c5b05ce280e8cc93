"""Two hubs on one Postgres, which know of each other."""

from contextlib import asynccontextmanager

from tests.support.hubs import Player, running_hub, until


@asynccontextmanager
async def pair(url, **world):
    """One GM's seat, through each. Their rounds never come, so all that crosses does so by NOTIFY."""
    async with running_hub(url, **world) as one, running_hub(url, **world) as two:
        await until(lambda: one.peers.count and two.peers.count)
        here = await Player.founding(one)
        yield here, await here.at(two)


async def in_step(*players):
    await until(lambda: len({player.room.committer.revision for player in players}) == 1)


def deafen(player):
    """As if every wake-up were lost."""
    player.room.committer.catch_up_soon = lambda revision: None


async def heard(screen, text):
    """The frames up to the one that has this text."""
    frames = []
    while text not in str(frames):
        frames += await screen.news()
    return frames
