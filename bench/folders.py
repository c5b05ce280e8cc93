"""Folders and their lists, with 20 things of a kind and with 2,000 characters, 500 pages and 2,000 items."""

import secrets
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import click

from bench import options, servers
from bench.campaigns import Api
from bench.report import milliseconds, report
from bench.timings import typical
from tests.support.server import HOST_KEY


def measure(api: Api, batches: int, size: int, repeats: int) -> dict[str, float]:
    made = api.post("/api/campaigns", HOST_KEY, {"name": "Folders", "system": "fast", "gm_name": "Gwen"})
    path, page, token = f"/api/campaigns/{made['campaign_id']}", f"/tables/{made['campaign_id']}", made["token"]

    def do(type: str, **fields: object) -> Any:
        return api.post(f"{path}/commands", token, {"id": secrets.token_hex(8), "type": type, **fields})

    def file(kind: str, name: str, things: list[str]) -> str:
        folder = str(do("add_folder", kind=kind, name=name)["folder_id"])
        do("move_to_folder", kind=kind, members=things, folder=folder)
        return folder

    everyone, folders = [], []
    for number in range(batches):
        name = f"Act {number}"
        everyone += (batch := do("add_opponents", name=f"{size} x Kind{number}ling")["character_ids"])
        folders.append(file("character", name, batch))
        file("page", name, [do("add_page", title=f"Page {number} {n}")["page_id"] for n in range(size // 4)])
        chest = do("add_container", name=name, text="\n".join(f"Relic {number} no {n}a" for n in range(size)))
        things = api.get(f"{path}/loot/{chest['container_id']}", token).json()["things"]
        file("item", name, [thing["id"] for thing in things])
    homes, numbers = cycle(folders[:2]), cycle("12")
    work = {
        "Move a character": lambda: do("move_to_folder", kind="character", members=everyone[:1], folder=next(homes)),
        "Edit a character": lambda: do("edit_character", character=everyone[0], field="gear", value=next(numbers)),
        "Table page, GM": partial(api.get, page, token),
        "All folders, JSON": partial(api.get, f"{path}/folders", token),
        "Open a folder of characters": partial(api.get, f"{page}/roster/folders/{folders[-1]}", token),
        "What can go in a folder": partial(api.get, f"{page}/folders/{folders[0]}", token),
        "List of pages": partial(api.get, f"{page}/journal/pages", token),
        "All items": partial(api.get, f"{page}/loot/items", token),
        "Move all, or 1,000": lambda: do(
            "move_to_folder", kind="character", members=everyone[:1_000], folder=next(homes)
        ),
    }
    return {name: typical(job, repeats) for name, job in work.items()}


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--repeats", type=click.IntRange(1), default=5, help="Each figure is the median of this many.")
def main(postgres: str | None, folder: Path | None, repeats: int) -> None:
    with servers.fresh(folder, postgres) as (_, api):
        small, large = measure(api, 2, 10, repeats), measure(api, 40, 50, repeats)
    rows = [[name, f"{milliseconds(small[name])} ms", f"{milliseconds(large[name])} ms"] for name in small]
    report(["Feature", "Small", "Large"], rows, ["Small: 2 folders in each list. Large: 40."])


if __name__ == "__main__":
    main()
