"""A campaign that has run for years, beside a new one: opening it, scrolling its log and searching it.

uv run python -m bench.years [--postgres URL]
"""

import random
import secrets
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx
from sqlalchemy import select

from app.engine import Entry
from app.storage.engine import open_engine
from app.storage.rows import to_row
from app.storage.schema import campaigns, entries
from app.systems import SYSTEMS
from bench import options
from bench.campaigns import GM, USUAL, Api, Campaign, found
from bench.database import fresh_database
from bench.report import milliseconds, progress, report
from bench.servers import storytable
from bench.timings import PLAYER, timed, typical
from bench.wire import Failure
from tests.support.sitting import Sitting

NEW, A_NIGHT, VOCABULARY = 300, 1_000, 20_000
RARE = "xylophone"
SYLLABLES = [consonant + vowel for consonant in "bcdfghklmnprstvw" for vowel in ("a", "e", "i", "o", "u", "ar", "en")]


def played(count: int, public: float, seats: list[str]) -> Iterator[Entry]:
    """Half talk, in words of Zipf's distribution, and half rolls as real commands make them. The first says RARE."""
    chance = random.Random(1)
    words = ["the", *("".join(chance.choices(SYLLABLES, k=chance.randint(1, 4))) for _ in range(VOCABULARY))]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    table = Sitting(SYSTEMS["fast"], dice=lambda sides: chance.randint(1, sides))
    table.add("Ann", "Robin", example="Robin Hood")
    [bandit] = table.add_opponents("Bandit")
    table.do("Gwen", "set_exposure", character=bandit, exposure="shown")
    for stat in chance.choices(list(table.character("Robin").sheet.stats), k=300):
        table.do("Gwen", "check", character=chance.choice(["Robin", "Robin", bandit]), stat=stat)
    rolls = [entry for entry in table.entries.values() if entry.kind == "roll"]
    for number in range(count):
        entry = chance.choice(rolls)
        if number % 2 == 0:
            said = chance.choices(words, cum_weights=weights, k=chance.randint(3, 20)) if number else [RARE]
            entry = Entry("", 0, 0, "chat", "public", None, None, " ".join(said))
        seat = chance.randrange(len(seats))
        if number and chance.random() > public:
            entry, seat = replace(entry, audience="gm", kind="roll" if entry.cards else "whisper"), GM
        at = 1_600_000_000 + number // A_NIGHT * 7 * 86_400 + number % A_NIGHT * 12
        yield replace(entry, id=secrets.token_hex(10), at=at, author_id=seats[seat], author=f"Player {seat}")


def fill(url: str, campaign: Campaign, log: Iterator[Entry]) -> list[str]:
    """Straight into the database, as an import would. Returns the ids of the public entries."""
    engine, table, ids = open_engine(url), Sitting(SYSTEMS["fast"]).table, []
    with engine.begin() as connection:
        position = connection.scalar(select(campaigns.c.last_position).filter_by(id=campaign.id)) or 0
        while some := list(islice(log, 2_000)):
            rows = [
                to_row(entry, table) | {"campaign_id": campaign.id, "position": position + 2 * number}
                for number, entry in enumerate(some, 1)
            ]
            connection.execute(entries.insert(), rows)
            position += 2 * len(some)
            ids += [entry.id for entry in some if entry.audience == "public"]
        connection.execute(campaigns.update().filter_by(id=campaign.id).values(last_position=position))
    if engine.name == "postgresql":
        with engine.begin() as connection:
            connection.exec_driver_sql("ANALYZE")
    engine.dispose()
    return ids


def measure(api: Api, campaign: Campaign, ids: list[str], repeats: int) -> dict[str, float]:
    page, search, tokens = f"/tables/{campaign.id}", f"/tables/{campaign.id}/story/search?q=", campaign.tokens
    times = {
        "Loading the table, once": timed(partial(api.get, f"{campaign.api}/desk", tokens[PLAYER])),
        "Indexing the whole log, once": timed(partial(index, api, campaign)),
        "Indexing it in Spanish too, once": timed(partial(index, api, campaign, "es")),
    }
    if len(api.get(f"{campaign.api}/search?q={RARE}", tokens[PLAYER]).json()["entries"]) != 1:
        raise Failure("The search did not find the one entry with the rare word.")
    reads = {
        "Table page, GM": (page, GM),
        "Table page, player": (page, PLAYER),
        "Scrolling, halfway back": (f"{page}/log?before={ids[len(ids) // 2]}", PLAYER),
        "Opening the story so far": (f"{page}/story", PLAYER),
        "Search, commonest word": (search + "the", PLAYER),
        "Search, word said once at the start": (search + RARE, PLAYER),
        "Search, absent word": (search + "quixotic", PLAYER),
        "Search, absent word, GM": (search + "quixotic", GM),
        "Search, absent character": (search + "城", PLAYER),
        "Search, absent character, GM": (search + "城", GM),
        "Search, commonest word, GM": (search + "the", GM),
        "Search, two common words that never meet": (search + "the+2d6", PLAYER),
        "Search, a kind that never came": (search + "&kind=whisper", PLAYER),
        "Recap of the latest night": (f"{page}/story/recap", PLAYER),
        "Dice of all nights": (f"{page}/story/dice", PLAYER),
    }
    in_spanish = ("Search, commonest word", "Search, absent word, GM", "Recap of the latest night")
    for name, (path, seat) in reads.items():
        times[name] = typical(partial(api.get, path, tokens[seat]), repeats)
        if name in in_spanish:
            times[f"{name}, in Spanish"] = typical(partial(api.get, path, tokens[seat], "es"), repeats)
    return times


def index(api: Api, campaign: Campaign, language: str = "") -> None:
    for _ in range(20):
        try:
            api.get(f"{campaign.api}/search?q=the", campaign.tokens[GM], language)
        except httpx.ReadTimeout:
            continue
        return
    raise Failure("The log was not indexed in time.")


@click.command(help=__doc__)
@options.postgres
@options.folder
@click.option("--entries", "count", default=200_000, show_default=True)
@click.option("--characters", default=500, show_default=True)
@click.option("--repeats", default=15, show_default=True)
def main(postgres: str | None, folder: Path | None, count: int, characters: int, repeats: int) -> None:
    shapes = {
        f"New: {NEW} entries": (NEW, 8, 0.9),
        f"{count:,} entries": (count, characters, 0.9),
        f"{count:,}, 0.1% public": (count, characters, 0.001),
    }
    with TemporaryDirectory(dir=folder) as scratch, fresh_database(Path(scratch), postgres) as url:
        made = {}
        with storytable(Path(scratch), url) as (_, api):
            for name, (_, cast, _) in shapes.items():
                campaign = found(api, "fast", USUAL._replace(characters=cast))
                made[name] = (
                    campaign,
                    [seat["id"] for seat in api.get(campaign.api, campaign.tokens[GM]).json()["seats"]],
                )
        logs = {}
        for name, (length, _, public) in shapes.items():
            progress(f"Writing {name}")
            logs[name] = fill(url, made[name][0], played(length, public, made[name][1]))
        with storytable(Path(scratch), url) as (_, api):
            columns = [measure(api, made[name][0], logs[name], repeats) for name in shapes]
    rows = ([feature, *(milliseconds(column[feature]) for column in columns)] for feature in columns[0])
    notes = [
        f"{'Postgres' if postgres else 'SQLite'}. Milliseconds for a whole request, the median of {repeats}.",
        f"The new campaign has 8 characters and the others {characters}. Requests are a player's unless marked.",
        "A log is indexed whole only when it is first read after an import, a restore or an upgrade.",
    ]
    report(["", *shapes], rows, notes)


if __name__ == "__main__":
    main()
