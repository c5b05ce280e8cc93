"""Journal pages, portraits and characters in files, timed through the API for bench.features."""

from collections.abc import Callable
from io import BytesIO
from itertools import count
from random import Random
from statistics import median
from typing import NamedTuple

from PIL import Image

from bench.campaigns import GM, Api, Campaign
from bench.timings import PLAYER, Timings, timed, typical

_WORDS = ("the", "bell", "**hollow**", "ford", "rang", "2d6+1", "under", "_cold_", "water", "bandits", "counted")


class Bulk(NamedTuple):
    page_length: int
    portrait_side: int
    roster_rows: int


SLIM, HEAVY = Bulk(2_000, 400, 5), Bulk(190_000, 4_000, 1_000)


def time_documents(api: Api, campaign: Campaign, bulk: Bulk, repeats: int) -> Timings:
    gm, hero = campaign.tokens[GM], f"{campaign.api}/characters/{campaign.heroes[PLAYER]}"
    text, numbers = prose(bulk.page_length), count()
    page = api.command(campaign, GM, type="add_page", title="Lore", text=text)["page_id"]
    portrait, sheet = _photo(bulk.portrait_side), api.get(f"{hero}/export", gm).content
    names = roster(bulk.roster_rows)

    def edit() -> None:
        # Made on a stale copy each time, so that it has to be merged.
        middle = len(text) * next(numbers) // 4
        api.command(
            campaign, GM, type="edit_page", page=page, head=text[:middle], was="", text=" Hark! ", tail=text[middle:]
        )

    def undo() -> None:
        api.command(campaign, GM, type="undo")

    def then(work: Callable[[], object], tidy: Callable[[], object]) -> tuple[float, float]:
        times = [(timed(work), timed(tidy)) for _ in range(min(repeats, 3))]
        return median(first for first, _ in times), median(second for _, second in times)

    edited, opened = then(edit, lambda: api.get(f"{campaign.api}/pages/{page}", gm))
    arrived, _ = then(lambda: api.upload(f"{campaign.api}/characters/import", gm, sheet), undo)
    listed, unlisted = then(lambda: api.upload(f"{campaign.api}/roster", gm, names), undo)
    printed = f"/tables/{campaign.id}/print?character={campaign.heroes[PLAYER]}"
    return {
        ("Edit a journal page", "POST"): edited,
        ("Open it after that", "GET JSON"): opened,
        ("Upload a portrait", "POST"): typical(lambda: api.upload(f"{hero}/portrait", gm, portrait), min(repeats, 3)),
        ("Print a sheet", "GET HTML"): typical(lambda: api.get(printed, gm), repeats),
        ("Export a character", "GET JSON"): typical(lambda: api.get(f"{hero}/export", gm), repeats),
        ("Import a character", "POST"): arrived,
        ("Import a roster", "POST"): listed,
        ("Undo that", "POST"): unlisted,
    }


def roster(rows: int) -> bytes:
    return ("Name\n" + "".join(f"Extra {row}\n" for row in range(rows))).encode()


def prose(length: int) -> str:
    chance = Random(0)
    return "\n\n".join(" ".join(chance.choices(_WORDS, k=60)) for _ in range(length // 200))[:length]


def _photo(side: int) -> bytes:
    grain = Image.frombytes("RGB", (side // 8, side // 8), Random(0).randbytes((side // 8) ** 2 * 3))
    grain.resize((side, side)).save(file := BytesIO(), "JPEG", quality=90)
    return file.getvalue()
