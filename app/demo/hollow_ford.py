"""An adventure for Fast RPG."""

from app.demo.adventure import Adventure, Beat, Door, Floor, Foes, Hero, Page, Site, Strip

SITE = Site(
    "The chapel at the ford",
    24,
    16,
    "grass",
    strips=(
        Strip("earth", 1.9, ((-1, 8), (8, 8), (11, 8.4), (14.5, 7.5))),
        Strip("earth", 1.5, ((10.5, 8), (11.5, 4), (11.2, 3))),
        Strip("earth", 1.3, ((11, 8.4), (12.5, 12), (17.5, 12.5))),
        Strip("earth", 4.4, ((6, -2), (4.2, 3), (4.5, 8), (5.4, 12), (3.5, 18))),
        Strip("water", 3.4, ((6, -2), (4.2, 3), (4.5, 8), (5.4, 12), (3.5, 18))),
    ),
    floors=(
        Floor("planks", (2, 7, 7, 9)),
        Floor("flags", (14, 4, 22, 11), walled=True),
        Floor("planks", (17, 11, 22, 14), walled=True),
        Floor("flags", (18, 1, 22, 4), walled=True),
    ),
    doors=(
        Door((14, 7, 14, 8), "open"),
        Door((19, 11, 20, 11)),
        Door((17, 12, 17, 13), "locked"),
        Door((20, 4, 21, 4), secret=True),
    ),
    things={
        "tree": ((0.6, 1.5), (0.8, 4.4), (1.2, 12), (0.4, 14.6), (8.8, 0.8), (14.6, 1.2), (8.8, 14.4), (11.4, 15.2)),
        "rock": ((7.5, 4.5), (3.8, 4.6), (5.6, 11.4), (9.5, 11.5), (14.5, 14.6), (23.1, 14.8)),
        "crate": ((13.4, 4.6), (13.4, 5.5), (21.4, 13.3)),
        "barrel": ((12.6, 2.6), (13.4, 10.4), (21.4, 11.7)),
        "bench": ((16, 5.6), (17.5, 5.6), (19, 5.6), (16, 9.4), (17.5, 9.4), (19, 9.4)),
        "rug": ((17.5, 7.5),),
        "table": ((19.2, 13.1),),
        "bell": ((19.5, 2.5),),
        "boat": ((4.9, 10.1),),
        "fire": ((11.3, 3.5),),
        "lamp": ((7.2, 6.8), (21.3, 5.5), (21.3, 9.5), (17.7, 11.7)),
    },
    treasure=(19.9, 2.5),
    tint="#ebe4e6",
)

ERRAND = Page(
    "The miller’s errand",
    """\
Every dusk for two hundred years, someone has rung the bell of **Hollow Ford**, and the river has stayed in its bed.

Three nights ago, the ringing stopped. The water has risen a hand each night since, and it is now at the mill’s door.

Edda the miller offers all that she has, which is twelve silver pieces and a boat, if the bell rings **tonight**.
""",
    "public",
)
BRIDGE = Page(
    "At the bridge",
    """\
> The chapel door hangs open. Someone has chalked TOLL on the bridge, and spelt it wrongly.

Three bandits and their wolf hold the ford. They run when two have fallen. A prisoner tells that their captain is \
inside, and has not slept since he took the bell down.

One carries [[The ringer’s sketch]] and 2d6 silver pieces.

| d4 | At the end of a round, the river… |
|---|---|
| 1 | Slops over the bridge: Dexterity, or fall |
| 2 | Carries off the boat |
| 3 | Says someone’s name |
| 4 | Goes quite still |
""",
)
SKETCH = Page(
    "The ringer’s sketch",
    """\
![A sketch of the chapel by the river, with a red cross in a small room on its north side]({sketch})

> If I am gone, ring it for me. Press the third stone from the north lamp.
> Three strokes, and do not answer what answers.
""",
)
CHAPEL = Page(
    "In the chapel",
    """\
> A knight sits against the north wall with his hands over his ears.

**Sir Aldous** meant to sell the bell. It has whispered to him ever since, so he has walled it up behind the secret \
door in the north wall. He fights anyone who goes near, unless they promise him silence (Charisma).

The **hedge witch** in the vestry is the old ringer’s daughter, and is hidden until you show her. She wants the river \
to take the village that let her father die alone. An apology would do.

# The end
Hanging the bell takes 1d4+1 rounds, and the water rises a square in each. At the third stroke, the river goes home.
""",
)

ADVENTURE = Adventure(
    "The Bell of Hollow Ford",
    SITE,
    heroes=(
        Hero("Wren Ashdown", "Robin Hood", "A poacher, pardoned twice, who never misses a second time.", (9, 8)),
        Hero("Brother Osric", "Sherlock Holmes", "A monk who has read it all, and misses nothing.", (7, 8), "Dagger"),
        Hero(
            "Maud of the Reeds",
            "Morgan le Fey",
            "A marsh lord’s daughter, whom the river owes a favour.",
            (8, 6),
            "Bow",
        ),
    ),
    pages=(ERRAND, BRIDGE, SKETCH, CHAPEL),
    beats=(
        Beat("The miller’s errand", (ERRAND.title,)),
        Beat(
            "Toll at the bridge",
            (BRIDGE.title, SKETCH.title),
            (Foes("Bandit", ((10, 8), (12, 6), (10, 4))), Foes("Wolf", ((11, 10),))),
            on_map=True,
        ),
        Beat(
            "The silent chapel",
            (CHAPEL.title,),
            (Foes("Black knight", ((18, 4),)), Foes("Hedge witch", ((20, 12),), hidden=True)),
        ),
        Beat("Three strokes of the bell"),
    ),
    opening="Dusk, and the river is over its banks. As you step off the bridge, someone whistles: an ambush!",
    lookout="Awareness",
    attack={"type": "fast_attack", "weapon": "Sword"},
)
