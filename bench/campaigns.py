"""Tables to measure, made through the public API."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any, NamedTuple

import httpx

from bench.party import Party, patience
from bench.wire import Failure
from tests.support.server import HOST_KEY

GM, SCREENS = 0, 6
DOORS = {"JSON": "/api/campaigns/{}/events", "HTML": "/tables/{}/socket"}


class Size(NamedTuple):
    seats: int
    characters: int
    fighters: int


USUAL = Size(seats=SCREENS, characters=8, fighters=8)


@dataclass
class Campaign:
    id: str
    tokens: list[str]
    """By seat, the GM's first."""
    heroes: dict[int, str] = field(default_factory=dict)
    fighters: list[str] = field(default_factory=list)
    active: str = ""
    meter: str = ""
    """What this game calls its hit points."""
    promoted: set[int] = field(default_factory=set)
    wounded: set[int] = field(default_factory=set)

    @property
    def api(self) -> str:
        return f"/api/campaigns/{self.id}"


class Api:
    def __init__(self, client: httpx.Client) -> None:
        self._client = client

    def get(self, path: str, token: str = "") -> httpx.Response:
        return self._request("GET", path, token)

    def post(self, path: str, token: str, body: dict[str, Any]) -> Any:
        return self._request("POST", path, token, body).json()

    def command(self, campaign: Campaign, seat: int, **command: Any) -> Any:
        body = {"id": secrets.token_hex(8)} | command
        return self.post(f"{campaign.api}/commands", campaign.tokens[seat], body)

    def read_turn(self, campaign: Campaign) -> None:
        campaign.active = self.get(campaign.api, campaign.tokens[1]).json()["encounter"]["active"]

    def _request(self, method: str, path: str, token: str, body: object = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = self._client.request(method, path, headers=headers, json=body)
        if not response.is_success:
            raise Failure(f"{method} {path} was answered {response.status_code}: {response.text[:300]}")
        return response


def found(api: Api, system: str, size: Size = USUAL) -> Campaign:
    """Every player has a ready character, the rest are the GM's, and a fight is on."""
    made = api.post("/api/campaigns", HOST_KEY, {"name": "The Long Road", "system": system, "gm_name": "Gwen"})
    campaign = Campaign(made["campaign_id"], [made["token"]])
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
    api.command(campaign, GM, type="start_encounter", characters=campaign.fighters)
    api.read_turn(campaign)
    sheet = api.get(f"{campaign.api}/characters/{campaign.heroes[1]}", made["token"]).json()
    campaign.meter = sheet["meters"][0]["id"]
    return campaign


@asynccontextmanager
async def seated(port: int, path: str, campaign: Campaign) -> AsyncIterator[Party]:
    """The GM and five players, each player with their own sheet open."""
    with closing(Party()) as party:
        async with patience():
            for token in campaign.tokens[:SCREENS]:
                await party.join(port, path.format(campaign.id), token)
            if campaign.heroes:
                await party.open_sheets([campaign.heroes.get(seat) for seat in range(SCREENS)])
        yield party
