"""How long the game editor's requests take, for a small game and a large one.

Each figure is a request, timed until its whole answer is read. Each draft has a formula that has not been tried.
"""

import random
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench import machine, options, servers
from bench.any_game import found, game_of
from bench.campaigns import GM, Api
from bench.database import fresh_database
from bench.report import milliseconds, report
from bench.timings import timed, typical

GAMES = {"20 fields, 5 rolls": 1, "200 fields, 50 rolls": 10}


def time_editor(api: Api, text: str, repeats: int) -> dict[str, float]:
    campaign, numbers = found(api, "custom"), count(1)
    token, editor = campaign.tokens[GM], f"/tables/{campaign.id}/game"
    get, send = partial(api.get, token=token), partial(api.command, campaign, GM)
    preview = partial(api.post, f"{editor}/preview", token)

    def draft(formula: str) -> dict[str, object]:
        return {"part": "roll_0x1", "values": {"formula": formula.format(next(numbers))}}

    def trial_value() -> dict[str, object]:
        return {"typed": [{"field": "stat_0x0", "value": str(next(numbers))}]}

    def add() -> None:
        send(type="add_to_game", to="section_0", values={"name": f"New {next(numbers)}", "kind": "number"})

    timings = {"Import a file": timed(partial(api.upload, f"{campaign.api}/game", token, text.encode()))}
    works = {
        "The outline": partial(get, f"{editor}/outline"),
        "A roll's form": partial(get, f"{editor}/form?part=roll_0x1"),
        "The preview, with a new trial value": lambda: preview(trial_value()),
        "The preview of a draft": lambda: preview(draft("3d6 + {}")),
        "A draft with a mistake": lambda: preview(draft("3d6 + @No{}")),
        "Save a roll": lambda: send(type="edit_game", **draft("3d6 + {}")),
        "Add a number": add,
        "Export": partial(get, f"{campaign.api}/game"),
    }
    return timings | {name: typical(work, repeats) for name, work in works.items()}


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--repeats", type=click.IntRange(1, 15), default=9, help="Each figure is the median of this many.")
@click.option("--seed", default=1, help="For the games' formulas.")
def main(postgres: str | None, folder: Path | None, repeats: int, seed: int) -> None:
    chance = random.Random(seed)
    with TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch:
        place = Path(scratch)
        with fresh_database(place, postgres) as database, servers.storytable(place, database) as (_, api):
            columns = [time_editor(api, game_of(sections, chance), repeats) for sections in GAMES.values()]
        rows = [[name, *(f"{milliseconds(column[name])} ms" for column in columns)] for name in columns[0]]
        report(["Request", *GAMES], rows, machine.describe(place))


if __name__ == "__main__":
    main()
