"""The example game, once installed, plays through storage, the API and the pages, none of which knows of it."""

from dataclasses import replace

from lxml import html

from app.folders import TEMPLATES
from app.systems import SYSTEMS
from tests.support.clients import answer, bearer, refusal
from tests.support.server import HOST_KEY
from tests.third_game.seats import found


async def test_it_plays_an_encounter_across_a_restart(serving, tea):
    async with serving(tea) as http:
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

    async with serving(tea) as http:
        gm, ann = replace(gm, http=http), replace(ann, http=http)
        assert "Has tea" in (await ann.page()).get_element_by_id(f"combatant-{alice}").text_content()
        assert refusal(await ann.press("Pour the tea", targets=[alice] * 2), 422) == "Alice has had enough tea."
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


async def test_the_lobby_the_odds_and_every_shared_form_serve_it(serving, tea):
    async with serving(tea) as http:
        home = html.fromstring((await http.get("/", headers=bearer(HOST_KEY))).text)
        assert home.xpath("//*[@name='system']/@value") == [*SYSTEMS, "tea"]
        assert [*SYSTEMS][:2] == ["fast", "percentile"]
        assert answer(await http.get("/api/systems/tea/odds")) == {"success": 0.5}
        gm, ann = await found(http)
        alice = await ann.add("Alice")
        (style,) = (await ann.page()).xpath("//link[contains(@href, '/games/')]/@href")
        assert ".tea-cups" in (await http.get(style)).text
        forms = {
            form.stem: await gm.page(f"/forms/{form.stem}?character={alice}")
            for form in TEMPLATES.glob("*/forms/*.html")
        }
        assert "Pour the tea" in forms["act"].text_content()
        assert "Small talk" in forms["ask"].text_content()
        assert refusal(await gm.attempt("rest", characters=[alice], hours=1), 422) == "This game has no rests."
        refusal(await ann.attempt("adjust_meter", character=alice, meter="hp", by=-1), 404)
