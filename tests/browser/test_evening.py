"""A GM and three players, from the host's link to a server that is killed under them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.databases import KINDS
from tests.support.server import Server

GAMES = {
    "Fast RPG": {
        "ready": "Robin Hood",
        "stat": "Dexterity",
        "value": 2,
        "hard": "41.7%",
        "meter": "Hit points",
    },
    "Percentile": {
        "ready": "Captain Oda Marsh",
        "stat": "Dexterity",
        "value": 85,
        "hard": "60%",
        "meter": "Body",
    },
}


def screen(person):
    """All that the server has put in the panels, whichever tab is in view."""
    read = """part => {
        const copy = part.cloneNode(true);
        for (const fetched of copy.querySelectorAll("[hx-morph-skip]")) fetched.remove();
        return copy.textContent.replace(/\\s+/g, " ").trim();
    }"""
    return [person.page.locator(part).evaluate(read) for part in ("#log", "#roster", "#tracker", "#sheet")]


def play_round(number, gm, everyone, players):
    """Whoever plays the acting character ends its turn, on their own screen."""
    acted = []
    for _ in range(4):
        for person in everyone:
            expect(person.page.locator("#tracker h3")).to_have_text(f"Round {number}")
            expect(person.page.locator("#tracker .acted")).to_have_count(len(acted))
        acted.append(gm.acting.text_content())
        for person in everyone:
            expect(person.acting).to_have_text(acted[-1])
        player = players.get(acted[-1], gm)
        player.go("Fight")
        player.page.get_by_role("button", name=re.compile("End my turn|Next turn|goes next")).last.click()
    assert sorted(acted) == sorted([*players, "Bandit"])
    return acted


@pytest.mark.parametrize(("game", "database_url"), list(zip(GAMES, KINDS, strict=True)), indirect=["database_url"])
def test_a_whole_evening(game, database_url, person, tmp_path):
    facts = GAMES[game]
    with Server(tmp_path, database_url=database_url, commands_per_second=20) as server:
        gm = person("Greta").found_by_form(server.host_link, game=game)
        ann, bob, cy = (person(name, phone=name == "Ann").join_by_form(gm.invite) for name in ("Ann", "Bob", "Cy"))
        everyone = [gm, ann, bob, cy]
        expect(gm.page.locator("#seats .here")).to_have_count(4)

        ann.create("Wren")
        ann.set(facts["stat"], facts["value"])
        bob.create(facts["ready"], ready=True)
        cy.create("Moss")
        gm.create("Bandit")
        gm.set("Constitution", 3)
        expect(cy.page.locator("#roster li")).to_have_count(3)

        ann.page.get_by_role("radio", name="Hard").check()
        expect(ann.stat(facts["stat"])).to_contain_text(facts["hard"])
        ann.stat(facts["stat"]).click()
        expect(ann.page.locator(".glimpse")).to_contain_text("Dexterity (Hard)")
        expect(ann.page.get_by_role("radio", name="Normal")).to_be_checked()
        bob.roll("2d6+1 kick the door")
        for each in everyone:
            expect(each.entries("Dexterity (Hard)")).to_have_count(1)
            expect(each.entries("kick the door").locator(".die")).to_have_count(2)

        gm.go("Fight")
        gm.page.locator("#picks").get_by_role("checkbox", name="Bandit", exact=True).check()
        gm.button("Start the fight").click()
        players = {"Wren": ann, facts["ready"]: bob, "Moss": cy}
        first = play_round(1, gm, everyone, players)
        gm.damage("Wren", 2)
        gm.damage("Bandit", 1)
        left = "2/4" if game == "Fast RPG" else "8/10"
        for each in everyone:
            expect(each.combatant("Wren")).to_contain_text(f"{facts['meter']} {left}")
        expect(cy.combatant("Bandit").locator(".vitals")).to_have_text("Hurt")
        second = play_round(2, gm, everyone, players)
        assert game == "Fast RPG" or first[0] == second[0] == "Wren"

        ann.button("X-Card").click()
        for each in everyone:
            expect(each.pause).to_be_visible()
            expect(each.page.locator("#tracker h3")).to_have_text("Round 3")
        before = [screen(each) for each in everyone]

        server.kill()
        for each in everyone:
            expect(each.page.locator("#connection")).to_contain_text("Offline")
        server.start()
        for each, was in zip(everyone, before, strict=True):
            expect(each.is_live().pause).to_be_visible()
            assert screen(each) == was

        expect(ann.button("Resume")).to_have_count(0)
        gm.button("Resume").click()
        ann.say("We are all still here")
        for each, was in zip(everyone, before, strict=True):
            expect(each.pause).to_have_count(0)
            expect(each.entries("We are all still here")).to_have_count(1)
            live = screen(each)
            each.page.reload()
            assert screen(each.is_live()) == live != was
        for tab in ("Story", "Sheets", "Fight", "Desk", "Table"):
            ann.go(tab)
            expect(ann.button("X-Card")).to_be_in_viewport(ratio=1)
            assert ann.page.locator(".panel:visible").evaluate("panel => panel.scrollWidth") <= 390
