"""A third game plays through storage, the API and the pages, none of which knows of it."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import httpx
from lxml import html

from app.folders import TEMPLATES
from tests.support.clients import answer, bearer, command, refusal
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

    async def json(self, path=""):
        return answer(await self.http.get(f"/api/campaigns/{self.campaign_id}{path}", headers=bearer(self.token)))

    async def page(self, path=""):
        response = await self.http.get(f"/tables/{self.campaign_id}{path}", headers=bearer(self.token))
        assert response.status_code == 200, response.text
        return html.fromstring(f"<div>{response.text}</div>" if path else response.text)

    async def press(self, label, **fields):
        """Sends the command that a button of the page stands for."""
        path = f'//button[normalize-space()="{label}"]/ancestor-or-self::*[@data-command][1]'
        [control] = (await self.page()).xpath(path)
        return await self.attempt(control.get("data-command"), **json.loads(control.get("data-with")), **fields)


def run(coroutine):
    """In a thread of its own, since a browser test may have left a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


async def found(http):
    body = {"name": "Wonderland", "system": "tea", "gm_name": "Gwen"}
    gm = Seat(http, **answer(await http.post("/api/campaigns", json=body, headers=bearer(HOST_KEY)), 201))
    return gm, Seat(http, **answer(await http.post("/api/join", json={"invite": gm.invite, "name": "Ann"}), 201))


def test_it_plays_an_encounter_across_a_restart(serving):
    async def party():
        async with serving() as http:
            gm, ann = await found(http)
            alice, hatter = await ann.add("Alice"), await gm.add("Hatter")
            await gm.do("edit_character", character=hatter, field="host", value=True)
            await gm.do("start_encounter", characters=[alice, hatter])
            order = (await ann.json())["encounter"]["order"]
            assert [(c["name"], c["initiative"], c["meters"]) for c in order] == [
                ("Hatter", None, []),
                ("Alice", None, []),
            ]
            answer(await gm.press("Pour the tea", targets=[alice]))
            answer(await gm.press("Next turn"))

        async with serving() as http:
            gm, ann = replace(gm, http=http), replace(ann, http=http)
            assert "Has tea" in (await ann.page()).get_element_by_id(f"combatant-{alice}").text_content()
            assert refusal(await ann.press("Pour the tea", targets=[alice]), 422) == "Alice’s cup is full."
            answer(await ann.press("Pour the tea", targets=[hatter]))
            answer(await ann.press("Make small talk"))
            answer(await ann.press("End my turn"))
            encounter = (await ann.json())["encounter"]
            assert (encounter["round"], encounter["active"]) == (2, hatter)

            await gm.do("end_encounter")
            assert [c["tags"] for c in (await ann.json())["characters"]] == [[], []]
            log = (await ann.page()).get_element_by_id("log").text_content()
            for line in ("Hatter pours for Alice.", "Alice pours for Hatter.", "Small talk", "ended in round 2"):
                assert line in log

    run(party())


def test_the_lobby_the_odds_and_every_shared_form_serve_it(serving):
    async def browse():
        async with serving() as http:
            assert "Tea Party" in (await http.get("/", headers=bearer(HOST_KEY))).text
            assert answer(await http.get("/api/systems/tea/odds")) == {"success": 0.5}
            gm, ann = await found(http)
            alice = await ann.add("Alice")
            forms = {
                form.stem: await gm.page(f"/forms/{form.stem}?character={alice}")
                for form in TEMPLATES.glob("*/forms/*.html")
            }
            assert "Pour the tea" in forms["act"].text_content()
            assert "Small talk" in forms["ask"].text_content()
            assert refusal(await gm.attempt("rest", characters=[alice], hours=1), 422) == "This game has no rests."
            refusal(await ann.attempt("adjust_meter", character=alice, meter="hp", by=-1), 404)

    run(browse())
