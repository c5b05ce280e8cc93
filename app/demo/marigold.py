"""An adventure for the percentile game."""

from app.demo.adventure import Adventure, Beat, Door, Floor, Foes, Hero, Page, Site, Strip

SITE = Site(
    "Lantern Quay",
    24,
    16,
    "cobbles",
    strips=(Strip("water", 8, ((-2, 14.5), (26, 14.5))),),
    floors=(
        Floor("flags", (0, 10, 24, 11)),
        Floor("planks", (6, 11, 8, 15)),
        Floor("planks", (16, 11, 18, 14)),
        Floor("planks", (7, 1, 18, 6), walled=True),
        Floor("flags", (3, 1, 7, 5), walled=True),
        Floor("flags", (18, 1, 23, 6), walled=True),
    ),
    doors=(
        Door((12, 6, 13, 6), "open"),
        Door((7, 2, 7, 3)),
        Door((4, 5, 5, 5), "locked"),
        Door((18, 3, 18, 4), secret=True),
    ),
    things={
        "crate": (
            *((8.5, 1.7), (9.5, 1.7), (8.5, 5.3), (10.5, 3.5), (14.5, 1.7), (15.5, 1.7), (15.5, 4.5), (16.5, 5.3)),
            *((15.5, 6.7), (16.5, 6.7), (16.5, 7.6), (2.5, 9.4), (21.5, 9.4)),
        ),
        "barrel": ((11.5, 1.7), (17.3, 1.7), (7.7, 6.7), (8.5, 6.7), (1.6, 9.4), (20.5, 9.5), (17.5, 13.4)),
        "table": ((4.8, 2),),
        "circle": ((20.5, 3.5),),
        "boat": ((9.9, 13), (19.9, 12.6), (4.1, 13.8)),
        "tree": ((0.8, 1.4), (0.7, 4.6)),
        "fire": ((19.5, 7.6),),
        "lamp": ((5.5, 10.4), (13.6, 6.6), (13.5, 10.4), (12.5, 2.5), (3.7, 3.9), (22.3, 1.7), (7.7, 14.6)),
    },
    treasure=(20.5, 3.5),
    tint="#98a2c6",
    dark=True,
)

SHIP = Page(
    "The ship that came back",
    """\
The **Marigold** was lost with all hands eleven years ago. On Tuesday she tied up at Lantern Quay, dry as a biscuit, \
with nobody aboard.

Forty crates were carried off her by night. Since then, everyone who lives near the quay has had the same dream.

The harbourmaster wants it dealt with **quietly**, and before the spring tide at four this morning.
""",
    "public",
)
QUAY = Page(
    "On the quay",
    """\
> The lamps burn low. The men at the warehouse door have stuffed their ears with wax.

Three thugs guard the door for a cultist, who pays well and explains nothing. They give up as soon as he falls.

He carries [[A page of the manifest]], the office key and 3d10 shillings.

| d4 | In an opened crate |
|---|---|
| 1 | Sea water, which does not spill |
| 2 | Eleven years of unsent letters |
| 3 | A ship’s cat, alive and cross |
| 4 | The sound of the crew singing |
""",
)
MANIFEST = Page(
    "A page of the manifest",
    """\
![A sketch of the warehouse on the quay, with a red cross in a room at its east end]({sketch})

| Crates | Holding | Consigned to |
|---|---|---|
| 1 to 39 | Ballast | Nobody |
| 40 | The passenger | The room with no door |

> It asks politely. **Do not tell it your name.**
""",
)
CRATE = Page(
    "The fortieth crate",
    """\
> The crate is open, and empty, and something in it is pleased to see you.

The east wall of the warehouse has a secret door (Perception). Behind it, a second cultist is reading out the names \
from the parish register.

The **shade** is all that is left of the crew: forty voices with no names. It is hidden until you show it, and blades \
barely hurt it. It takes the name of anyone who gives one.

# The end
The crew list is in the office desk. Reading it aloud takes 1d4+1 rounds, and gives them their own names back. The \
Marigold sails on the tide.
""",
)

ADVENTURE = Adventure(
    "The Cargo of the Marigold",
    SITE,
    heroes=(
        Hero("Nell Harrow", "Captain Oda Marsh", "A harbour pilot, whose brother sailed on the Marigold.", (10, 8)),
        Hero("Doctor Amis Crane", "Doctor Ilse Quill", "The coroner, who has had the dream three times.", (8, 9)),
        Hero("Tuppence", "Sparrow", "Carried one of the crates, and heard it breathe.", (9, 7)),
    ),
    pages=(SHIP, QUAY, MANIFEST, CRATE),
    beats=(
        Beat("The harbourmaster’s office", (SHIP.title,)),
        Beat(
            "Trouble on the quay",
            (QUAY.title, MANIFEST.title),
            (Foes("Thug", ((11, 8), (13, 9), (14, 7))), Foes("Cultist", ((12, 7),))),
            on_map=True,
        ),
        Beat(
            "The fortieth crate",
            (CRATE.title,),
            (Foes("Cultist", ((21, 4),)), Foes("Whispering shade", ((20, 3),), hidden=True)),
        ),
        Beat("The spring tide"),
    ),
    opening="Two in the morning on Lantern Quay. The warehouse door is open, and men step out from behind the crates.",
    lookout="Perception",
    attack={"type": "percentile_attack", "weapon": "Club"},
)
