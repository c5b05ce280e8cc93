"""Rosters, character files, printing and the rules reference, for a small defined game and one of 200 fields."""

from functools import partial
from itertools import count
from pathlib import Path

import click
import tomli_w

from app.systems.custom import game_file
from bench import options, servers
from bench.campaigns import Api
from bench.report import milliseconds, report
from bench.timings import typical
from tests.support.server import HOST_KEY


def large_game() -> str:
    def section(number: int) -> dict[str, object]:
        fields: list[dict[str, object]] = [{"name": f"Stat {number} {n}", "kind": "number"} for n in range(19)]
        fields.append({"name": f"Kit {number}", "kind": "list", "columns": [{"name": "Harm", "kind": "dice"}]})
        rolls = (f"2d6 + @Stat {number} {n} >= {n + 6}" for n in range(5))
        fields += [{"name": f"Roll {number} {n}", "kind": "roll", "formula": text} for n, text in enumerate(rolls)]
        return {"name": f"Section {number}", "fields": fields}

    head = {"format": game_file.FORMAT, "version": game_file.VERSION, "name": "Large"}
    return tomli_w.dumps(head | {"sections": [section(number) for number in range(10)]})


def measure(api: Api, game: str, rows: int, repeats: int) -> dict[str, float]:
    made = api.post("/api/campaigns", HOST_KEY, {"name": "Files", "system": "custom", "gm_name": "Gwen"})
    path, page, token = f"/api/campaigns/{made['campaign_id']}", f"/tables/{made['campaign_id']}", made["token"]
    api.post(f"{path}/commands", token, {"id": "game", "type": "load_game", "text": game})
    key = api.post(f"{path}/commands", token, {"id": "wolf", "type": "add_character", "name": "Wolf"})["character_id"]
    head, example = api.get(f"{path}/roster/template.csv", token).text.splitlines()
    numbers = count()
    cells = (",".join(str(next(numbers) % 3) if cell == "0" else cell for cell in example.split(",")) for _ in count())
    roster = "\n".join([head, *(next(cells) for _ in range(rows))]).encode()
    file = api.get(f"{path}/characters/{key}/export", token).content
    work = {
        "Roster template": partial(api.get, f"{path}/roster/template.csv", token),
        "Roster preview": partial(api.upload, f"{path}/roster/preview", token, roster),
        "Export a character": partial(api.get, f"{path}/characters/{key}/export", token),
        "Import a character": partial(api.upload, f"{path}/characters/import", token, file),
        "Printed sheet": partial(api.get, f"{page}/print?character={key}", token),
        "Rules reference": partial(api.get, f"{page}/reference", token),
    }
    return {name: typical(job, repeats) for name, job in work.items()}


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--repeats", type=click.IntRange(1), default=3, help="Each figure is the median of this many.")
def main(postgres: str | None, folder: Path | None, repeats: int) -> None:
    with servers.fresh(folder, postgres) as (_, api):
        small, large = (
            measure(api, game_file.starting_point("d20"), 20, repeats),
            measure(api, large_game(), 500, repeats),
        )
    rows = [[name, f"{milliseconds(small[name])} ms", f"{milliseconds(large[name])} ms"] for name in small]
    notes = ["Small: the d20 starting point, and 20 rows. Large: 200 fields and 50 rolls, and 500 full rows."]
    report(["Feature", "Small", "Large"], rows, notes)


if __name__ == "__main__":
    main()
