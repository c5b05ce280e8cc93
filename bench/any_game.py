"""How long a game that the campaign defines takes to play and to change, small and large, beside Fast RPG.

An edit is timed on the page's socket and on the JSON one, until the GM, who has the same sheet open, has it. Each
edit writes a number that the sheet has not had, so no chance that depends on it is cached.
"""

import asyncio
import random
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
import tomli_w

from bench import machine, options, servers
from bench.actions import action
from bench.campaigns import GM, SOCKETS, Api, Campaign
from bench.database import fresh_database
from bench.party import Party, patience
from bench.report import milliseconds, report
from bench.timings import PLAYER, timed, typical
from tests.support.server import HOST_KEY

Part = dict[str, Any]
Edit = Callable[[int], Part]

BANDS = [{"name": "Clean", "tone": "success", "at_least": 20}, {"name": "Messy", "at_least": 12}, {"name": "Trouble"}]
ROLLS: list[Part] = [
    {"formula": "1d20 + @{} >= 15", "outcomes": [{"name": "Natural 20", "tone": "critical", "face": 20}]},
    {"formula": "2d10 + @{}", "outcomes": BANDS},
    {"formula": "1d100 <= @{}", "outcomes": [{"name": "Doubles", "alike": 2}]},
    {"formula": "2d6 + @{}", "damage": "health"},
]
OTHER_FIELDS: list[Part] = [
    {"kind": "text"},
    {"kind": "boxes"},
    {"kind": "dice"},
    {"kind": "choice", "options": [{"name": name} for name in ("Low", "Middle", "High")]},
]


def game_of(sections: int, chance: random.Random) -> str:
    """Each section has 20 fields and 5 buttons. Its formulas name numbers from anywhere on the sheet."""
    numbers = [f"Stat {section}x{number}" for section in range(sections) for number in range(10)]

    def parts(section: int) -> Iterator[Part]:
        yield from ({"kind": "number", "name": name, "default": 2} for name in numbers[10 * section :][:10])
        for n in range(5):
            formula = "floor((@{} + @{}) / 2)".format(*chance.sample(numbers, 2))
            yield {"kind": "formula", "name": f"Sum {section}x{n}", "formula": formula}
        yield from (field | {"name": f"Other {section}x{n}"} for n, field in enumerate(OTHER_FIELDS))
        meter = {"kind": "meter", "name": f"Pool {section}", "maximum": f"10 + @{chance.choice(numbers)}"}
        yield meter if section else meter | {"id": "health", "on_token": True, "vital": True}
        for n, roll in enumerate([*ROLLS, chance.choice(ROLLS)]):
            name = numbers[10 * section + n] if n % 2 == 0 else f"Sum {section}x{n}"
            yield roll | {"kind": "roll", "name": f"Roll {section}x{n}", "formula": roll["formula"].format(name)}

    listed = [{"name": f"Section {section}", "fields": list(parts(section))} for section in range(sections)]
    return tomli_w.dumps({"format": "storytable-game", "version": 1, "name": "Bench", "sections": listed})


def found(api: Api, system: str) -> Campaign:
    made = api.post("/api/campaigns", HOST_KEY, {"name": "The Long Road", "system": system, "gm_name": "Gwen"})
    player = api.post("/api/join", "", {"invite": made["invite"], "name": "Ann"})
    campaign = Campaign(made["campaign_id"], [made["token"], player["token"]], system)
    ready = [example["name"] for example in api.get(f"/api/systems/{system}/examples").json()]
    hero = api.command(campaign, PLAYER, type="add_character", name="Robin", example=next(iter(ready), None))
    campaign.heroes[PLAYER] = hero["character_id"]
    return campaign


async def edits(port: int, edited: dict[str, tuple[Campaign, Edit]], repeats: int) -> dict[tuple[str, str], float]:
    """The campaigns take turns, so that a busy moment falls on all alike."""
    medians, numbers = {}, count(10)
    for socket, path in SOCKETS.items():
        with closing(Party()) as first, closing(Party()) as second, closing(Party()) as third:
            parties = dict(zip(edited, (first, second, third), strict=True))
            times: dict[str, list[float]] = {name: [] for name in edited}
            async with patience():
                for name, (campaign, _edit) in edited.items():
                    await parties[name].join(port, [path.format(campaign.id)] * 2, campaign.tokens)
                    await parties[name].open_sheets([campaign.heroes[PLAYER]] * 2)
                for _repeat in range(repeats):
                    number = next(numbers)
                    for name, (campaign, edit) in edited.items():
                        hero = campaign.heroes[PLAYER]
                        command = action(PLAYER, hero, type="edit_character", character=hero, **edit(number))
                        times[name].append(await parties[name].perform(command))
                        await parties[name].catch_up()
        medians |= {(name, f"Edit a number, {socket} socket"): median(each) for name, each in times.items()}
    return medians


def requests(api: Api, campaign: Campaign, repeats: int) -> dict[str, float]:
    send, get = partial(api.command, campaign), partial(api.get, token=campaign.tokens[PLAYER])
    hero, names = campaign.heroes[PLAYER], count()
    roll = (
        {"type": "check", "stat": "Combat"}
        if campaign.system == "fast"
        else {"type": "custom_roll", "roll": "roll_0x0"}
    )
    times = {
        "Roll, POST": typical(partial(send, PLAYER, character=hero, **roll), repeats),
        "A sheet, JSON": typical(partial(get, f"{campaign.api}/characters/{hero}"), repeats),
        "The table page with that sheet": typical(partial(get, f"/tables/{campaign.id}"), repeats),
    }
    if campaign.system == "custom":
        rename = partial(send, GM, type="edit_game", part="stat_0x0")
        times["Rename a field, POST"] = typical(lambda: rename(values={"name": f"Name {next(names)}"}), repeats)
    return times


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option(
    "--repeats", type=click.IntRange(1, 400), default=100, help="An edit's figure is the median of this many."
)
@click.option("--seed", default=1, help="For the games' formulas.")
def main(postgres: str | None, folder: Path | None, repeats: int, seed: int) -> None:
    chance, times = random.Random(seed), {}
    with (
        TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch,
        fresh_database(Path(scratch), postgres) as database,
        servers.storytable(Path(scratch), database) as (server, api),
    ):
        edited: dict[str, tuple[Campaign, Edit]] = {
            "Fast RPG": (found(api, "fast"), lambda n: {"field": "aptitudes", "key": "Combat", "value": n})
        }
        for name, sections in (("20 fields", 1), ("200 fields", 10)):
            campaign, text = found(api, "custom"), game_of(sections, chance)
            times[name, "Import the game, POST"] = timed(
                partial(api.command, campaign, GM, type="load_game", text=text)
            )
            edited[name] = campaign, partial(_a_number, sections)
        times |= asyncio.run(edits(server.port, edited, repeats))
        for name, (campaign, _edit) in edited.items():
            times |= {(name, what): seconds for what, seconds in requests(api, campaign, 9).items()}
        notes = machine.describe(Path(scratch))
    features = dict.fromkeys(what for _name, what in times)
    rows = [
        [what, *(f"{milliseconds(times[n, what])} ms" if (n, what) in times else "" for n in edited)]
        for what in features
    ]
    report(["Feature", *edited], rows, ["The games have 5 and 50 buttons.", *notes])


def _a_number(sections: int, number: int) -> Part:
    return {"field": f"stat_{number // 10 % sections}x{number % 10}", "value": number}


if __name__ == "__main__":
    main()
