"""Where things are on the table page: the map's share of the window, panels side by side, and a second window."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send

# The share of the window's points at which nothing lies over the map.
CLEAR_SHARE = """() => {
  const surface = document.getElementById("map-surface");
  let [clear, points] = [0, 0];
  for (let x = 4; x < innerWidth; x += 9) {
    for (let y = 4; y < innerHeight; y += 9, points++) clear += surface.contains(document.elementFromPoint(x, y));
  }
  return clear / points;
}"""
# Names each of these elements whose middle is out of the window or under something else.
COVERED = """(selectors) => selectors.filter((selector) => {
  const element = document.querySelector(selector);
  const { x, y, width, height } = element.getBoundingClientRect();
  return !element.contains(document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20)));
})"""
LAPTOPS = [(1440, 900), (1280, 720)]
TOUCH_SCREENS = [(820, 1180), (1180, 820), (844, 390), (390, 844)]


def set_the_scene(gm, player):
    """A hero and three bandits on a map that is shown. Returns their ids."""
    hero = send(player, "add_character", name="Robin Hood", example="Robin Hood")["character_id"]
    everyone = [hero, *send(gm, "add_opponents", name="3 x Bandit")["character_ids"]]
    scene = send(gm, "add_scene", name="Heath", columns=24, rows=16)["scene_id"]
    send(gm, "show_scene", scene=scene)
    send(gm, "place_tokens", scene=scene, characters=everyone, x=800, y=500)
    for each in (gm, player):
        each.button("Got it").click()
        Board(each).has(4, "tokens")
    return everyone


def resize(person, width, height):
    person.page.set_viewport_size({"width": width, "height": height})
    person.page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")


def panels(person):
    return set(person.page.locator("#play > .panel:visible").evaluate_all("all => all.map((p) => p.classList[1])"))


@pytest.mark.parametrize("gm_has_a_mouse", [True, False])
def test_in_a_fight_at_least_seven_tenths_of_the_window_are_clear_map(gm_has_a_mouse, server, person):
    gm = person("Greta", phone=not gm_has_a_mouse).found(server.host_link)
    ann = person("Ann", phone=gm_has_a_mouse).join(gm.invite)
    send(gm, "start_encounter", characters=set_the_scene(gm, ann))
    shares = {}
    for each in (gm, ann):
        expect(each.page.locator("#order .face:visible")).to_have_count(4)
        for size in TOUCH_SCREENS if each.phone else LAPTOPS:
            resize(each, *size)
            shares[each.name, size] = round(each.page.evaluate(CLEAR_SHARE), 3)
            assert each.page.evaluate(COVERED, ["#x-card", "#connection", "#order .active"]) == [], size
        audit(each)
    assert min(shares.values()) >= 0.7, shares


def test_the_tracker_a_note_and_a_stat_block_are_in_view_together_and_stay_so(gm, ann):
    send(gm, "add_page", title="The toll", text="Five silver, or the river.")
    everyone = set_the_scene(gm, ann)
    gm.go("Loot")
    send(gm, "start_encounter", characters=everyone)
    expect(gm.page.locator(".panel.loot")).to_be_hidden()
    turn = gm.page.locator("#turn").get_attribute("data-turn")
    gm.button("Next turn").click()
    expect(gm.page.locator("#turn")).not_to_have_attribute("data-turn", turn)

    gm.go("Fight")
    gm.go("Journal")
    gm.page.locator("#pages").get_by_role("button", name="The toll").first.click()
    gm.open("Bandit 2")
    together = ["#amount", "#open-page .prose", "#sheet .name", "#message", "#map-tools"]
    expect(gm.page.locator("#open-page .prose")).to_contain_text("Five silver")
    assert gm.page.evaluate(COVERED, together) == []
    gm.page.reload()
    expect(gm.is_live().page.locator("#open-page .prose")).to_contain_text("Five silver")
    expect(Board(gm).button("Move")).to_be_visible()
    assert gm.page.evaluate(COVERED, together) == []

    gm.page.locator("#tab-map").click()
    gm.page.reload()
    expect(gm.is_live().page.locator("#map")).to_have_attribute("data-kind", "grid")
    assert panels(gm) == {"fight", "loot", "story", "sheets"}

    gm.go("Map")
    gm.button("Put Journal away").click()
    low = gm.page.locator("#scroll").bounding_box()["height"]
    gm.button("Show the whole story").click()
    assert gm.page.locator("#scroll").bounding_box()["height"] > 3 * low
    assert panels(gm) == {"fight", "map", "story"}
    send(gm, "end_encounter")
    expect(gm.page.locator(".panel.loot")).to_be_visible()


def test_a_panel_in_a_second_window_is_live_gets_what_is_opened_and_has_the_x_card(gm, ann):
    everyone = set_the_scene(gm, ann)
    send(gm, "start_encounter", characters=everyone)
    gm.open("Bandit 1")
    with gm.context.expect_page() as opened:
        gm.button("Move Sheets to a second window").click()
    second = opened.value
    second.on("pageerror", lambda error: gm.errors.append(error.stack))
    name = second.get_by_label("Name", exact=True)
    expect(name).to_have_value("Bandit 1")
    expect(gm.page.locator(".panel.sheets")).to_be_hidden()
    second.set_viewport_size({"width": 1440, "height": 900})
    expect(second.locator("#play > .panel:visible")).to_have_count(1)

    gm.page.reload()
    gm.is_live().field("Tick Bandit 3").check()
    gm.page.wait_for_function(
        "import(new URL('core/screen.js', document.querySelector('script[type=module]').src))"
        ".then(({ elsewhere }) => elsewhere.size)"
    )
    gm.page.keyboard.press("s")
    expect(name).to_have_value("Bandit 3")
    expect(gm.page.locator(".panel.sheets")).to_be_hidden()
    send(gm, "edit_character", character=everyone[3], field="name", value="Red Will")
    expect(name).to_have_value("Red Will")

    second.locator("#tab-fight").click()
    expect(second.get_by_label("Tick Red Will")).to_be_checked()
    second.get_by_label("Amount").fill("99")
    second.get_by_role("button", name="Damage", exact=True).click()
    expect(gm.combatant("Red Will")).to_contain_class("down")
    expect(gm.field("Tick Red Will")).not_to_be_checked()

    second.get_by_role("button", name="X-Card").click()
    for page in (second, gm.page, ann.page):
        expect(page.get_by_role("alertdialog")).to_be_visible()
    expect(gm.page.locator("#order")).to_be_hidden()
