"""Seats at an application in this process."""

import json
from dataclasses import dataclass

import httpx
from lxml import html

from tests.support.clients import answer, bearer, command
from tests.support.server import HOST_KEY


@dataclass
class Seat:
    http: httpx.AsyncClient
    campaign_id: str
    token: str
    invite: str | None = None

    async def attempt(self, kind, /, **fields):
        path = f"/api/campaigns/{self.campaign_id}/commands"
        return await self.http.post(path, json=command(kind, **fields), headers=bearer(self.token))

    async def do(self, kind, /, **fields):
        return answer(await self.attempt(kind, **fields))

    async def add(self, name):
        return (await self.do("add_character", name=name))["character_id"]

    async def get(self, path):
        return await self.http.get(f"/api/campaigns/{self.campaign_id}{path}", headers=bearer(self.token))

    async def json(self, path=""):
        return answer(await self.get(path))

    async def page(self, path=""):
        response = await self.http.get(f"/tables/{self.campaign_id}{path}", headers=bearer(self.token))
        assert response.status_code == 200, response.text
        return html.fromstring(f"<div>{response.text}</div>" if path else response.text)

    async def press(self, label, **fields):
        """Sends the command that a button of the page stands for."""
        path = f'//button[normalize-space()="{label}"]/ancestor-or-self::*[@data-command][1]'
        [control] = (await self.page()).xpath(path)
        return await self.attempt(control.get("data-command"), **json.loads(control.get("data-with")), **fields)


async def found(http):
    body = {"name": "Wonderland", "system": "tea", "gm_name": "Gwen"}
    gm = Seat(http, **answer(await http.post("/api/campaigns", json=body, headers=bearer(HOST_KEY)), 201))
    return gm, Seat(http, **answer(await http.post("/api/join", json={"invite": gm.invite, "name": "Ann"}), 201))
