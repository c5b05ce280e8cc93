"""What an installed game costs: finding and checking it at the start, and upgrading its sheets on a load.

uv run --with examples/tea-party python -m bench.packages
"""

from functools import partial

import click

from app.feature_list import FEATURES
from app.features.characters.model import Character
from app.storage.rows import from_row
from app.systems import PACKAGES, SYSTEMS
from app.systems.discovery import find_packages
from app.web.packages import checked
from bench.timings import timed, typical


def load(count: int, version: int, sheet: dict[str, object]) -> None:
    row = {"id": "a", "position": 1, "name": "Alice", "npc": True, "exposure": "shown"}
    for _ in range(count):
        from_row(Character, row | {"sheet": sheet, "sheet_version": version}, SYSTEMS["tea"])


@click.command(help=__doc__)
def main() -> None:
    if "tea" not in SYSTEMS:
        raise click.ClickException("Run it with `uv run --with examples/tea-party`.")
    timings = {
        "Finding the games": typical(find_packages, 5),
        "Checking Tea Party": timed(lambda: list(checked(PACKAGES, FEATURES))),
    }
    for count in (5, 1_000):
        timings[f"Reading {count:,} present sheets"] = typical(partial(load, count, 2, {"cups": 1}), 5)
        timings[f"Reading {count:,} older sheets"] = typical(partial(load, count, 1, {"served": True}), 5)
    for what, seconds in timings.items():
        click.echo(f"{what}: {seconds * 1000:.2f} ms")


if __name__ == "__main__":
    main()
