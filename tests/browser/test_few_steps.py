"""How many taps and typed fields the common things take on a phone, counted by the browser itself."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.people import HEROES

# A step is a tap, or a field typed into. The count is kept where it outlives the page.
COUNTING = """const step = () => (localStorage.steps = Number(localStorage.steps ?? 0) + 1);
addEventListener("pointerdown", step, true);
addEventListener("input", ({ target }) => target.matches("[type=checkbox], [type=radio]") || step(), true);"""


@contextmanager
def steps(person, count):
    before = person.page.evaluate("Number(localStorage.steps ?? 0)")
    yield
    assert person.page.evaluate("Number(localStorage.steps)") - before == count


@pytest.mark.parametrize("game", HEROES)
def test_from_the_hosts_link_to_the_next_turn(game, server, person):
    hero = HEROES[game]
    gm, ann = person("Greta", phone=True), person("Ann", phone=True)
    for each in (gm, ann):
        each.context.add_init_script(COUNTING)

    gm.page.goto(server.host_link)
    with steps(gm, 3):
        gm.field("Campaign name").fill("The Drowned Bell")
        gm.page.get_by_role("radio", name=game).tap()
        gm.button("Create table").tap()
        expect(gm.field("Invite link")).to_be_in_viewport(ratio=1)

    ann.page.goto(gm.invite)
    with steps(ann, 4):
        ann.field("Your name").fill("Ann")
        ann.button("Join").tap()
        ann.is_live().page.get_by_role("button", name=hero).tap()
        ann.stat("Charisma").tap()
        expect(ann.page.locator(".glimpse .total")).to_be_in_viewport()

    gm.add_opponents("Bandit", 2)
    gm.button("Start the fight").tap()
    if gm.acting.text_content() != hero:
        with steps(gm, 1):
            gm.button("Next turn").tap()
            expect(gm.acting).to_have_text(hero)
    ann.go("Story")
    with steps(ann, 3):
        ann.page.get_by_role("button", name="You’re up").tap()
        ann.field("Tick Bandit").tap()
        ann.page.locator("#tracker .attack .primary").tap()
        expect(gm.entries("at Bandit")).to_have_count(1)
    turn = gm.page.locator("#turn").get_attribute("data-turn")
    with steps(ann, 1):
        ann.button("End my turn").tap()
        expect(gm.page.locator("#turn")).not_to_have_attribute("data-turn", turn)
