"""A character of a game that its campaign defines, copied to another game and printed."""

import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.custom.games import LANTERNS
from tests.support.clients import command


def test_a_character_is_copied_to_another_game_and_printed(server, person):
    gm = person("Greta")

    def found(name, **game):
        gm.found(server.host_link, name, "Any game")
        api = server.url + gm.page.locator("body").get_attribute("data-api")
        assert gm.context.request.post(f"{api}/commands", data=command("load_game", **game)).ok
        return api

    found("The Sequel", starting_point="d20")
    api = found("The Marsh", text=LANTERNS)
    sheet = {"numbers": {"wits": 2}, "texts": {"oath": "<b>Never</b> again"}}
    made = gm.context.request.post(f"{api}/commands", data=command("import_character", name="Robin", sheet=sheet))
    gm.open("Robin")
    gm.unfold("Print, export or copy")
    gm.button("Copy there").click()
    expect(gm.page.locator("#sheet")).to_contain_text(re.compile("copied to The Sequel.*no field for them: .*Wits"))

    printing = api.replace("/api/campaigns/", "/tables/") + "/print?character="
    for character, text in (("", "Scout"), (made.json()["character_id"], "<b>Never</b> again")):
        gm.page.goto(printing + character)
        expect(gm.page.locator("#paper[data-fitted]")).to_contain_text(text)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", gm.page.pdf(format=paper))) == 1, (character, paper)
    audit(gm)
