"""The real `storytable`, with its clock, ids and dice fixed and its presence held still."""

import random

from app import server
from app.cli import main
from app.realtime import presence
from tests.support.world import scripted_world

if __name__ == "__main__":
    chance = random.Random(1)
    server.real_world = lambda settings: scripted_world(lambda sides: chance.randint(1, sides))
    presence.ABSENCE_SECONDS, presence.RETURN_SECONDS = 3600, (3600, 3600)
    main()
