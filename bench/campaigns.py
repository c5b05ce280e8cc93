"""Tables to measure, made through the public API."""

import secrets
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any, NamedTuple

import httpx

from bench.party import Party, patience
from bench.wire import Failure
from tests.support.server import HOST_KEY

GM, SCREENS = 0, 6
SOCKETS = {"JSON": "/api/campaigns/{}/events", "HTML": "/tables/{}/socket"}


class Size(NamedTuple):
    seats: int
    characters: int
    fighters: int
    tokens: int


class Game(NamedTuple):
    weapon: str
    """One that everybody has."""
    tough: dict[str, Any]
    """The edit that lets a character outlast any benchmark."""


USUAL = Size(seats=SCREENS, characters=8, fighters=8, tokens=8)
GAMES = {
    "fast": Game("Fists", {"field": "max_hp", "value": 100_000}),
    "percentile": Game("Unarmed", {"field": "maximums", "key": "body", "value": 100_000}),
}


@dataclass
class Campaign:
    id: str
    tokens: list[str]
    """By seat, the GM's first."""
    system: str = ""
    scene: str = ""
    heroes: dict[int, str] = field(default_factory=dict)
    fighters: list[str] = field(default_factory=list)
    active: str = ""
    meter: str = ""
    """What this game calls its hit points."""
    languages: list[str] = field(default_factory=list)
    """By seat, for its page. English unless given."""
    promoted: set[int] = field(default_factory=set)
    advanced: set[int] = field(default_factory=set)
    wounded: set[int] = field(default_factory=set)

    @property
    def api(self) -> str:
        return f"/api/campaigns/{self.id}"


class Api:
    def __init__(self, client: httpx.Client) -> None:
        self._client = client

    def get(self, path: str, token: str = "", language: str = "") -> httpx.Response:
        return self._request("GET", path, token, language=language)

    def post(self, path: str, token: str, body: dict[str, Any]) -> Any:
        return self._request("POST", path, token, body).json()

    def upload(self, path: str, token: str, data: bytes) -> Any:
        return self._request("POST", path, token, files={"file": data}).json()

    def command(self, campaign: Campaign, seat: int, /, **command: Any) -> Any:
        body = {"id": secrets.token_hex(8)} | command
        return self.post(f"{campaign.api}/commands", campaign.tokens[seat], body)

    def read_turn(self, campaign: Campaign) -> None:
        campaign.active = self.get(campaign.api, campaign.tokens[1]).json()["encounter"]["active"]

    def _request(
        self, method: str, path: str, token: str, body: object = None, language: str = "", **more: Any
    ) -> httpx.Response:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if language:
            headers["Accept-Language"] = language
        response = self._client.request(method, path, headers=headers, json=body, **more)
        if not response.is_success:
            raise Failure(f"{method} {path} was answered {response.status_code}: {response.text[:300]}")
        return response


def found(api: Api, system: str, size: Size = USUAL) -> Campaign:
    """Every player has a ready character, the rest are the GM's, and a fight is on, on a grid."""
    made = api.post("/api/campaigns", HOST_KEY, {"name": "The Long Road", "system": system, "gm_name": "Gwen"})
    campaign = Campaign(made["campaign_id"], [made["token"]], system)
    examples = cycle(example["name"] for example in api.get(f"/api/systems/{system}/examples").json())

    def add(seat: int, name: str) -> str:
        answer = api.command(campaign, seat, type="add_character", name=name, example=next(examples))
        return str(answer["character_id"])

    for seat in range(1, size.seats):
        joined = api.post("/api/join", "", {"invite": made["invite"], "name": f"Player {seat}"})
        campaign.tokens.append(joined["token"])
        campaign.heroes[seat] = add(seat, f"Hero {seat}")
    foes = [add(GM, f"Bandit {number}") for number in range(size.characters - len(campaign.heroes))]
    campaign.fighters = [*islice(campaign.heroes.values(), SCREENS - 1), *foes][: size.fighters]
    for fighter in campaign.fighters:
        api.command(campaign, GM, type="edit_character", character=fighter, **GAMES[system].tough)
    campaign.scene = api.command(campaign, GM, type="add_scene", name="Ford", columns=40, rows=30)["scene_id"]
    placed = list(dict.fromkeys([*campaign.fighters, *foes]))[: size.tokens]
    api.command(campaign, GM, type="place_tokens", scene=campaign.scene, characters=placed)
    api.command(campaign, GM, type="show_scene", scene=campaign.scene)
    api.command(campaign, GM, type="start_encounter", characters=campaign.fighters)
    api.read_turn(campaign)
    sheet = api.get(f"{campaign.api}/characters/{campaign.heroes[1]}", made["token"]).json()
    campaign.meter = sheet["meters"][0]["id"]
    return campaign


def found_many(api: Api, count: int, size: Size = USUAL) -> list[Campaign]:
    """Half on each game."""
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(lambda game: found(api, game, size), islice(cycle(GAMES), count)))


async def arrive(party: Party, port: int, path: str, campaign: Campaign, held: Mapping[int, str] = {}) -> None:
    """As a page does: the GM and five players, each player with their own sheet open, and all with the map."""
    sheets = [campaign.heroes.get(seat) for seat in range(SCREENS)]
    in_address = path == SOCKETS["HTML"]
    queries = [f"&sheet={sheet}&held={held.get(seat, '')}" if sheet else "" for seat, sheet in enumerate(sheets)]
    for seat, language in enumerate(campaign.languages):
        queries[seat] += f"&language={language}"
    paths = [path.format(campaign.id) + f"?encoding=gzip{query}" * in_address for query in queries]
    await party.join(port, paths, campaign.tokens[:SCREENS])
    if campaign.heroes and not in_address:
        await party.open_sheets(sheets)
    if campaign.scene:
        await party.open_maps()


@asynccontextmanager
async def seated(port: int, path: str, campaign: Campaign) -> AsyncIterator[Party]:
    with closing(Party()) as party:
        async with patience():
            await arrive(party, port, path, campaign)
        yield party
