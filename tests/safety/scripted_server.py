"""The real `storytable`, with its clock, ids and dice fixed and its presence held still.

The clock moves on a minute once the data folder has a file called `later`.
"""

import random
from dataclasses import replace

from app import server
from app.cli import main
from app.realtime import hub, presence
from tests.support.world import scripted_world


def scripted(settings):
    chance, later = random.Random(1), settings.data_dir / "later"
    world = scripted_world(lambda sides: chance.randint(1, sides))
    return replace(world, now=lambda: world.now() + 60 * later.exists())


if __name__ == "__main__":
    server.real_world = scripted
    presence.ABSENCE_SECONDS, presence.RETURN_SECONDS = 3600, (3600, 3600)
    hub.MAINTENANCE_SECONDS = 0.1
    main()
