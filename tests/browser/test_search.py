"""The one search, and dropping what it finds on the map."""

import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send
from tests.browser.test_props import show_a_grid
from tests.browser.test_sound import add
from tests.sounds.recordings import rising

FOLLOW_EVERY_COMMAND = """async () => {
  const main = document.querySelector("script[type=module]").src;
  const { commands, DECLARED } = await import(new URL("search/commands.js", main));
  const [offered, astray] = [commands(), []];
  for (const { name, runs, path } of DECLARED) {
    const command = offered.find(({ words }) => words?.startsWith(`${name} `));
    if (command && !runs) await command.choose();
    if (!command || !(runs || document.activeElement.matches(path.at(-1)))) astray.push(name);
  }
  return astray;
}"""
FOCUS_IS_UNCOVERED = """() => {
  const { x, y } = document.activeElement.getBoundingClientRect();
  return document.elementFromPoint(x + 9, y + 9).matches(":focus");
}"""
STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }, location.href])"


def box(person):
    return person.field("Name or command")


def search(person, words):
    person.page.keyboard.press("Control+k")
    person.page.keyboard.type(words)
    expect(person.page.locator("#search-results")).to_have_attribute("aria-busy", "false")
    return person.page.locator("#search-results").get_by_role("row")


def take(person, words, key="Enter"):
    """Without waiting for the results."""
    person.page.keyboard.press("Control+k")
    person.page.keyboard.type(words)
    person.page.keyboard.press(key)
    expect(box(person)).not_to_be_focused()


def test_a_gm_finds_things_and_commands_and_drops_them_on_the_map(gm):
    page, keys = gm.page, gm.page.keyboard
    show_a_grid(gm)
    board = Board(gm)
    send(gm, "add_scene", name="古い城", columns=5, rows=5)
    send(gm, "add_page", title="Éowyn’s oath", text="Sworn at dawn.")
    send(gm, "add_things", place="party", text="Lantern")
    spy = send(gm, "add_character", name="Pale spy", hidden=True)["character_id"]
    send(gm, "add_things", place=spy, text="Cipher")
    add(gm, {"Thunder.wav": rising(1)})
    expect(gm.button("Play Thunder")).to_be_visible()

    # The letters and Enter come before the search's script does.
    held = []
    page.route("**/search/box.js", lambda route: held.append(route))
    page.locator("#map-surface").focus()
    keys.type("/spy pale\n")
    expect(box(gm)).to_have_value("spy pale")
    board.until(lambda: held, bool)[0].continue_()
    expect(page.locator(f'.panel.sheets [data-character="{spy}"]')).to_be_visible()

    gm.field("Message").focus()
    search(gm, "n")
    keys.press("Escape")
    expect(gm.field("Message")).to_be_focused()
    take(gm, "eowyn")
    expect(page.locator("#open-page")).to_contain_text("Sworn at dawn.")
    take(gm, "thunder")
    expect(page.locator("#sound-list li", has_text="Thunder")).to_be_focused()
    take(gm, "lantern")
    expect(page.locator("#loot :focus")).to_contain_text("Lantern")
    take(gm, "cipher")
    expect(page.locator("#all-items li :focus")).to_contain_text("Pale spy")
    take(gm, "2d1+5 # ferry")
    expect(gm.entries().locator(".total")).to_have_text("7")
    take(gm, "opponents to add")
    expect(page.locator("#opponents")).to_be_focused()
    take(gm, "ruler")
    expect(board.button("Ruler")).to_have_attribute("aria-pressed", "true")
    send(gm, "save_encounter", name="Ambush", characters=[spy])
    take(gm, "ambush")
    expect(gm.button("Start Ambush")).to_be_focused()
    expect(search(gm, "ambush").filter(has_text="Forget")).to_have_count(0)
    keys.press("Escape")
    page.locator("#tab-loot").press("Enter")
    expect(page.locator(".panel.loot")).to_be_focused()
    take(gm, "travel")
    expect(page.locator("#travel-fold[open] > summary")).to_be_focused()
    search(gm, "ferry").filter(has_text="Search the story").click()
    expect(page.locator("#so-far-results .hit")).to_have_count(1)

    take(gm, "pale spy", "Shift+Enter")
    assert board.has(1, "tokens")[0]["hidden"]
    take(gm, "oath", "Shift+Enter")
    board.has(1, "pins")
    search(gm, "lantern")
    audit(gm, "#search")
    keys.press("ArrowRight")
    keys.press("Enter")
    board.has(1, "containers")
    take(gm, "undo")
    board.has(0, "props")

    search(gm, "pale").first.hover()
    page.mouse.down()
    for point in ((340, 440), (345, 445), (350, 450)):
        page.mouse.move(*board.on_screen(point), steps=2)
        expect(page.locator("#search")).to_have_class(re.compile("dragging"))
    expect(page.locator("#drop-hint")).to_have_text("Move the token here")
    page.mouse.up()
    cell = board.records("scene")["cell"]
    board.draws(spy, tuple(round((at // cell + 0.5) * cell) for at in (350, 450)))
    expect(page.locator("#search-results")).to_be_hidden()

    # With no fight, only the commands of one are missing. Then only the one that starts it is.
    of_a_fight = ["Next turn", "Previous turn", "Redo", "End the fight", "Damage or heal", "Add a condition"]
    assert page.evaluate(FOLLOW_EVERY_COMMAND) == of_a_fight
    take(gm, "bandit", "Shift+Enter")
    send(gm, "start_encounter", characters=[token["id"] for token in board.has(2, "tokens")])
    expect(page.locator("#next-turn")).to_be_attached()
    take(gm, "next turn")
    expect(page.locator("#previous-turn")).to_be_attached()
    take(gm, "end the fight")
    expect(page.locator("#end-fight > summary")).to_be_focused()
    assert page.evaluate(FOCUS_IS_UNCOVERED)
    take(gm, "城")
    expect(page.locator("#map-surface")).to_have_attribute("aria-label", "Map: 古い城")
    expect(page.locator("#map-private")).to_be_visible()
    send(gm, "pass_time", seconds=60)
    send(gm, "undo")
    expect(page.locator("#redo-button")).to_be_attached()
    assert page.evaluate(FOLLOW_EVERY_COMMAND) == ["Start a fight"]


def test_a_player_searches_by_touch_and_the_x_card_leaves_no_trace(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    send(gm, "add_character", name="Pale spy", hidden=True)
    wren = send(ann, "add_character", name="Pale Wren")["character_id"]
    ann.button("Find anything").tap()
    expect(box(ann)).to_be_focused()
    rows = search(ann, "pale")
    expect(rows.locator(".name")).to_have_text(["Pale Wren", *[re.compile("^Search the")] * 3])
    audit(ann, "#search")
    rows.first.tap()
    expect(ann.page.locator(f'.panel.sheets [data-character="{wren}"]')).to_be_visible()
    take(ann, "combat")
    expect(ann.stat("Combat")).to_be_focused()
    wolf = send(gm, "add_character", name="Wolf")["character_id"]
    send(gm, "start_encounter", characters=[wren, wolf])
    expect(ann.page.locator(f"#combatant-{wolf}")).to_be_attached()
    take(ann, "wolf")
    expect(ann.page.locator(f"#combatant-{wolf}")).to_be_focused()
    expect(search(ann, "/w").first).to_contain_text("Whisper")
    ann.button("Close the search").tap()
    expect(search(ann, "new scene")).to_have_count(3)
    ann.button("Close the search").tap()

    addresses = []
    ann.page.on("request", lambda request: addresses.append(request.url))
    ann.page.keyboard.type("/x spiders\n")
    expect(gm.pause).to_contain_text("spiders")
    expect(ann.pause).to_be_visible()
    gm.button("Resume").click()
    expect(ann.pause).to_be_hidden()
    expect(ann.page.locator("#search-results")).to_be_hidden()
    expect(box(ann)).to_have_value("")
    assert "spider" not in ann.page.evaluate(STORED) + str(addresses)
