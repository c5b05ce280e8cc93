"""What opening a sheet and editing it cost the server: the time to work out and render the push, and its bytes."""

from collections.abc import Iterator
from statistics import median
from time import process_time
from typing import Any

import click

from app.engine.views.broadcast import Update
from app.feature_list import FEATURES
from app.systems import SYSTEMS
from app.web.html_encoder import HtmlEncoder, Reach
from app.web.pages import Pages
from bench.report import milliseconds, report
from tests.support.sitting import Sitting

REPEATS = 15
NOTE = "It lashes out for 2d6+1, and flees after 1d4 rounds. "
# The list of stats, one of them, the list that can grow, and a meter.
FIELDS = {"fast": ("aptitudes", "Combat", "powers", "hp"), "percentile": ("abilities", "Combat", "skills", "body")}


def timings(encoder: HtmlEncoder, game: str, large: bool) -> Iterator[tuple[str, str]]:
    """The sheet is an opponent's. A large one has 40 more stats, 40 weapons and long notes."""
    sitting, (stats, stat, extras, meter) = Sitting(SYSTEMS[game]), FIELDS[game]
    sitting.add("Gwen", "Ogre", Combat=60)
    for field in (extras, "weapons") if large else ():
        for number in range(40):
            sitting.do("Gwen", "add_to_sheet", character="Ogre", field=field, key=f"{field} {number}")

    def cost(edits: list[dict[str, Any]], whole: bool = False) -> str:
        times, size = [], 0
        for edit in edits:
            was = sitting.sheet("Gwen", "Ogre")
            sitting.do("Gwen", "edit_character", character="Ogre", **edit)
            start = process_time()
            update = Update("sheet", "", sitting.sheet("Gwen", "Ogre"), False, was=None if whole else was)
            size = len(encoder.frame([update]))
            times.append(process_time() - start)
        return f"{milliseconds(median(times))} ms, {size:,} B"

    numbers, notes = range(1, REPEATS + 1), NOTE * (150 if large else 2)
    yield "Edit a stat", cost([{"field": stats, "key": stat, "value": 60 + n} for n in numbers])
    yield "Edit a meter", cost([{"field": meter, "value": 1 + n % 2} for n in numbers])
    yield "Edit the level", cost([{"field": "level", "value": 10 + n} for n in numbers])
    yield "Edit the notes", cost([{"field": "notes", "value": f"{n} {notes}"} for n in numbers])
    yield "Open the sheet", cost([{"field": stats, "key": stat, "value": 80 + n} for n in numbers], whole=True)


@click.command(help=__doc__)
def main() -> None:
    encoder = HtmlEncoder(Pages("", FEATURES), lambda: Reach("http://table.test"))
    columns = {
        f"{SYSTEMS[game].name}, {size}": dict(timings(encoder, game, size == "large"))
        for game in FIELDS
        for size in ("small", "large")
    }
    rows = [[what, *(column[what] for column in columns.values())] for what in next(iter(columns.values()))]
    report(["Feature", *columns], rows, ["Times are of the CPU, in one process, with no socket or database."])


if __name__ == "__main__":
    main()
