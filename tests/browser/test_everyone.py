"""Every page, panel, form and dialog passes the audit: see audit.py."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults, unfold_all
from tests.browser.people import HEROES

PANELS = {"Story": ".story", "Sheets": ".sheets", "Fight": ".fight", "Desk": ".desk", "Table": ".people"}


def has_sheet(person):
    return person.page.locator(".sheet").is_visible()


class Round:
    """Collects faults, so that one run names them all."""

    def __init__(self):
        self.found = []

    def look(self, person, where):
        self.found += [f"{where}, {fault}" for fault in faults(person.page, person.phone)]

    def panels(self, person, *tabs):
        for tab in tabs:
            person.go(tab)
            unfold_all(person, ".panel" + PANELS[tab])
            self.look(person, f"{person.name}’s {tab}")
            for part in ("More", "Story", "Gear", "Stats") if tab == "Sheets" and has_sheet(person) else ():
                person.sheet_tab(part)
                self.found += [f"the sheet’s {part}, {fault}" for fault in faults(person.page, person.phone, "#sheet")]


@pytest.fixture
def tour():
    tour = Round()
    yield tour
    assert not tour.found, "\n".join(tour.found)


def start_a_fight(gm, ann, hero):
    ann.create(hero, ready=True)
    ann.stat("Charisma").click()
    ann.roll("d4+4d6kh3+d8+d10+d12+d20+d100 one of each", "GM only")
    gm.say("/w Ann Only you hear the bell")
    gm.add_opponents("2 x Bandit", 3)
    gm.button("Start the fight").click()
    gm.damage("Bandit 1", 4)
    gm.unfold("Condition")
    gm.page.get_by_role("textbox", name="Condition").fill("Frightened")
    gm.page.keyboard.press("Enter")
    expect(ann.page.locator("#tracker")).to_contain_text("Frightened")


@pytest.mark.parametrize("game", HEROES)
def test_each_games_panels_and_forms_on_a_phone(game, server, person, tour):
    gm = person("Greta", phone=True).found(server.host_link, game=game)
    ann = person("Ann", phone=True).join(gm.invite)
    start_a_fight(gm, ann, HEROES[game])
    gm.open(HEROES[game])
    tour.panels(gm, "Story", "Sheets", "Fight", "Desk")


def test_the_way_in_the_safety_tools_and_the_larger_screens(server, person, tour):
    gm, ann = person("Greta"), person("Ann", phone=True)
    ann.page.goto(f"{server.url}/join/no-such-invite")
    tour.look(ann, "a problem")
    gm.page.goto(server.host_link)
    tour.look(gm, "home")
    ann.page.goto(gm.found(server.host_link).invite)
    tour.look(ann, "the invite")
    tour.look(ann.join_by_form(gm.invite), "a newcomer’s table")
    start_a_fight(gm, ann, "Robin Hood")
    ann.button("Got it").click()
    tour.panels(ann, "Table")
    link = ann.field("Personal link").input_value()
    ann.button("Ask for a check-in").click()
    ann.roll("6d10>7")
    expect(ann.page.locator(".toast.problem")).to_be_visible()
    tour.look(ann, "a check-in and a refusal")

    gm.open("Robin Hood")
    tour.look(gm, "a wide screen")
    gm.page.set_viewport_size({"width": 820, "height": 1180})
    tour.panels(gm, "Table")
    gm.button("Make a display link").click()
    display = person("Display")
    display.page.goto(gm.field("Display link").input_value())
    tour.look(display.is_live(), "the display")

    ann.button("X-Card").click()
    unfold_all(ann, "#paused")
    tour.look(ann, "the pause")
    gm.button("Look behind the pause").click()
    tour.look(gm, "behind the pause")
    display.page.goto(link)
    tour.look(display, "a personal link")
