"""The card at a token, the map's other controls, and the way from a monster's picture to a fight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, faults
from tests.browser.board import Board, send
from tests.browser.test_few_steps import COUNTING, steps
from tests.browser.test_props import give, rug

# A drop, a picked file's `input` and Enter count too.
COUNTING_FILES = f"""{COUNTING}
addEventListener("drop", step, true);
addEventListener("keydown", ({{ key }}) => key === "Enter" && step(), true);"""
CONTROLS_SHARE = """() => [...document.querySelectorAll("#map-tools, #map-zoom, #map-name")]
  .map((control) => control.getBoundingClientRect())
  .reduce((sum, { width, height }) => sum + width * height, 0) / (innerWidth * innerHeight)"""
SHOW_ALL = """(tray) => {
  for (const part of tray.querySelectorAll("[hidden]")) part.hidden = false;
  for (const fold of tray.querySelectorAll("details")) fold.open = true;
}"""
SHORTENED = """async (names) => {
  const main = document.querySelector("script[type=module]").src;
  const { shortened } = await import(new URL("maps/short-names.js", main));
  return names.map((name) => shortened({ name, npc: true }, ""));
}"""
ACTIVE = "async () => (await (await fetch(document.body.dataset.api)).json()).encounter.active"


def at(column, row):
    return column * 100 + 50, row * 100 + 50


def a_hero_in_a_glade(gm, player):
    hero = send(player, "add_character", name="Robin", example="Robin Hood")["character_id"]
    scene = send(gm, "add_scene", name="The long glade behind the old mill", columns=12, rows=9)["scene_id"]
    send(gm, "place_tokens", scene=scene, characters=[hero], x=350, y=450)
    send(gm, "show_scene", scene=scene)
    return scene, hero


def give_the_turn_to(gm, character):
    while (active := gm.page.evaluate(ACTIVE)) != character:
        send(gm, "next_turn", ending=active)


def test_from_a_monsters_picture_to_three_of_them_in_a_fight_that_is_played_on_the_map(server, person):
    gm, ann = person("Greta"), person("Ann", phone=True)
    gm.context.add_init_script(COUNTING_FILES)
    ann.join(gm.found(server.host_link).invite).button("Got it").click()
    scene, hero = a_hero_in_a_glade(gm, ann)
    desk, phone = Board(gm), Board(ann)
    expect(desk.token("Robin")).to_have_count(1)

    with steps(gm, 3):
        give(desk, "drop", "grey_wolf-token.png", rug(), at(6, 4))
        expect(desk.map.get_by_label("Stats of")).to_have_value("Wolf")
        desk.map.get_by_role("radio", name="3").click()
        desk.button("Place and fight").click()
        expect(ann.page.locator("#tracker .combatant")).to_have_count(4)
    wolves = sorted((token for token in phone.has(4, "tokens") if token["npc"]), key=lambda token: token["name"])
    assert [wolf["name"] for wolf in wolves] == ["Grey wolf 1", "Grey wolf 2", "Grey wolf 3"]
    assert all(wolf["portrait"] for wolf in wolves)
    expect(gm.page.locator("#toolbar")).to_be_hidden()

    # The card is beside the target, follows it, and covers neither it nor the attacker.
    wolf = wolves[0]
    give_the_turn_to(gm, hero)
    expect(phone.token("Robin")).to_contain_text("acting")
    card = phone.map.get_by_role("group", name="Selection")
    phone.tap(at(6, 4))
    expect(card).to_contain_text("Robin attacks Grey wolf 1")
    expect(phone.field("Weapon")).to_have_value("Bow")
    before = card.bounding_box()
    send(gm, "move_tokens", scene=scene, moves=[{"character": wolf["id"], "x": 450, "y": 250}])
    phone.draws(wolf["id"], at(4, 2))
    phone.until(card.bounding_box, lambda box: box != before)
    assert not any(map(phone.is_covered, (at(4, 2), at(3, 4))))
    card.get_by_role("button", name=re.compile(r"^Attack [\d.]+%")).click()
    expect(gm.entries("Bow at Grey wolf 1")).to_have_count(1)
    phone.tap(at(3, 4))
    card.get_by_text("Move, or give aid").click()
    card.get_by_role("button", name=re.compile(r"^Move \d+")).click()
    expect(gm.page.locator("#actor")).to_contain_text("Move used")

    # A portrait opens its token's card. What the GM types stays for that token when the turn passes.
    card, name = desk.map.get_by_role("group", name="Selection"), "Grey wolf 2"
    gm.field(f"Tick {name}").check()
    expect(card).to_contain_text(f"Robin attacks {name}")
    full = next(token for token in desk.records("tokens") if token["name"] == name)["meters"][0]["value"]
    desk.field("Amount").fill("1")
    give_the_turn_to(gm, wolves[2]["id"])
    expect(desk.token("Grey wolf 3")).to_contain_text("acting")
    gm.page.keyboard.press("Enter")
    expect(card).to_contain_text(f"{full - 1}/{full}")
    card.get_by_text("Condition", exact=True).click()
    desk.field("Condition").fill("Snared")
    gm.page.keyboard.press("Enter")
    desk.button(f"End Snared on {name}").click()
    expect(card).not_to_contain_text("Snared")
    desk.more()
    desk.button("Take out of the fight").click()
    desk.button("Add to the fight").click()
    expect(gm.combatant(name)).to_have_count(1)

    # When the token goes, the rest of what is typed is not taken for the map's keys.
    desk.field("Amount").fill("1")
    send(gm, "remove_tokens", scene=scene, characters=[wolves[1]["id"]])
    expect(card).to_be_hidden()
    gm.page.keyboard.press("2")
    expect(gm.field("What you were writing")).to_have_value("12")
    gm.button("Discard").click()

    # Tab goes from the map to the card, and Escape comes back.
    surface = gm.page.get_by_role("application")
    for key in (".", "Enter", "Tab"):
        surface.press(key)
    expect(card.locator(":focus")).to_have_count(1)
    gm.page.keyboard.press("Escape")
    expect(surface).to_be_focused()


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_every_tray_card_and_banner_suits_everyone_and_leaves_the_map_clear(server, person, phone):
    gm = person("Greta", phone=phone, reduced_motion="reduce")
    gm.context.add_init_script(COUNTING_FILES)
    gm.found(server.host_link).button("Got it").click()
    scene, hero = a_hero_in_a_glade(gm, gm)
    send(gm, "give_character", character=hero, seat=gm.page.locator("body").get_attribute("data-seat"))
    board, found = Board(gm), []

    def check(part):
        expect(gm.page.locator(part)).to_be_visible()
        found.extend(faults(gm.page, phone, part))

    def pick_a_picture():
        board.use("Tokens")
        with gm.page.expect_file_chooser() as chooser:
            board.button("From a picture").click()
        chooser.value.set_files({"name": "Wolf.png", "mimeType": "image/png", "buffer": rug()})
        expect(board.button("Prop")).to_be_visible()

    expect(board.token("Robin")).to_have_count(1)
    with steps(gm, 5):
        pick_a_picture()
        check("#picture-question")
        board.map.get_by_role("radio", name="3").click()
        board.button("Place and fight").click()
        expect(gm.page.locator("#tracker .combatant")).to_have_count(4)

    size = gm.page.viewport_size
    for width, height in ((844, 390), (390, 844)) if phone else ((1280, 720), (820, 1180)):
        gm.page.set_viewport_size({"width": width, "height": height})
        assert gm.page.evaluate(CONTROLS_SHARE) <= (0.07 if phone else 0.04)
    gm.page.set_viewport_size(size)

    give_the_turn_to(gm, hero)
    wolf = next(token for token in board.records("tokens") if token["name"] == "Wolf 1")
    send(gm, "add_condition", characters=[wolf["id"]], name="Snared", rounds=2)
    gm.field("Tick Wolf 1").check()
    board.more()
    for fold in ("Attack options", "Move, or give aid", "Condition", "End the fight"):
        board.map.locator("summary", has_text=fold).click()
    expect(board.field("For rounds")).to_be_visible()
    check("#map-selection")
    board.button("Select nobody").click()

    # Each tray is checked with the options of all its modes showing.
    send(gm, "edit_scene", scene=scene, fog="sight")
    for name in ("Ruler", "Ping", "Draw", "Tokens", "Fog", "Build", "Grid", "Area", "Props"):
        board.use(name)
        tray = board.map.locator(".map-tray:visible")
        tray.evaluate(SHOW_ALL)
        check(f"#{tray.get_attribute('id')}")
    board.use("Area")
    board.tap((wolf["x"], wolf["y"]))
    expect(board.field("Weapon")).to_be_visible()
    check("#area-card")
    pick_a_picture()
    board.button("Prop").click()
    check("#prop-card")

    board.use("Move")
    board.tool("Zoom in")
    board.map.evaluate("(map) => map.querySelectorAll('.map-banner').forEach((banner) => (banner.hidden = false))")
    assert not found, "\n".join(found)
    audit(gm, "#map")


@pytest.mark.parametrize(
    ("locale", "short"),
    [
        ("es", {"Lobo gris": "Lobo", "El capitán Rojas": "Rojas", "Brother Osric": "Osric"}),
        ("de", {"Grauer Wolf": "Wolf", "Der alte Hans": "Hans", "Town guard": "Guard"}),
    ],
)
def test_names_are_shortened_as_the_readers_language_would(server, person, locale, short):
    page = person("Greta", locale=locale).page
    page.goto(person("Gwen").found(server.host_link).invite)
    page.locator("input[name=name]").fill("Greta")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.evaluate(SHORTENED, list(short)) == list(short.values())
