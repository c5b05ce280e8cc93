"""A phone's map in a fight: it goes to your token when you are up, and works turned sideways."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send

ENCOUNTER = "async () => (await (await fetch(document.body.dataset.api)).json()).encounter"
# Scrolls to each control, and names those that a finger would then miss.
OUT_OF_REACH = """() => [...document.querySelectorAll("#x-card, :is(#map, .tabs, .strip) :is(button, input, select)")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .filter((control) => {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }).map((control) => control.outerHTML)"""
CENTRE = """() => {
  const [stage] = Konva.stages;
  const { x, y } = stage.getAbsoluteTransform().copy().invert().point({ x: stage.width() / 2, y: stage.height() / 2 });
  return [x, y];
}"""


def end_turns_of(gm, character):
    """Initiative is rolled each round, so someone can act twice in a row."""
    while gm.page.evaluate(ENCOUNTER)["active"] == character:
        send(gm, "next_turn", ending=character)


def is_centred_on(board, point):
    board.until(lambda: board.page.evaluate(CENTRE), lambda centre: centre == pytest.approx(list(point), abs=1))


def turn(board, width, height):
    board.page.set_viewport_size({"width": width, "height": height})
    board.page.wait_for_function("() => Konva.stages[0].width() === document.getElementById('map').clientWidth")


def test_the_map_goes_to_your_token_when_you_are_up_and_a_turn_is_played_sideways(server, person):
    gm = person("Greta", phone=True, reduced_motion="reduce").found(server.host_link)
    ann = person("Ann", phone=True, reduced_motion="reduce").join(gm.invite)
    ann.button("Got it").click()
    hero = send(ann, "add_character", name="Robin Hood", example="Robin Hood")["character_id"]
    [bandit] = send(gm, "add_opponents", name="Bandit")["character_ids"]
    scene = send(gm, "add_scene", name="Heath", columns=40, rows=30)["scene_id"]
    send(gm, "show_scene", scene=scene)
    desk, phone = Board(gm), Board(ann)
    cell = phone.records("scene")["cell"]
    home, foe = (30.5 * cell, 20.5 * cell), (33.5 * cell, 20.5 * cell)
    for character, (x, y) in ((hero, home), (bandit, foe)):
        send(gm, "place_tokens", scene=scene, characters=[character], x=x, y=y)
    send(gm, "start_encounter", characters=[hero, bandit])
    end_turns_of(gm, hero)
    expect(ann.page.locator("#turn")).to_contain_text("Bandit")

    phone.button("Fit the map").click()
    end_turns_of(gm, bandit)
    is_centred_on(phone, home)
    assert phone.zoom * cell >= 30

    # The view is then the player's own, until they come back to the map with the token out of sight.
    phone.button("Fit the map").click()
    for _ in range(5):
        phone.tool("Zoom in").click()
    phone.button("More tools").click()
    centre, zoom = ann.page.evaluate(CENTRE), phone.zoom
    assert centre[0] < home[0] - 5 * cell
    for size in ((844, 390), (390, 844), (667, 375)):
        turn(phone, *size)
        is_centred_on(phone, centre)
        assert phone.zoom == zoom
    ann.go("Story")
    expect(phone.map).to_be_hidden()
    ann.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    ann.go("Map")
    is_centred_on(phone, home)

    phone.tap(foe)
    expect(phone.map.get_by_text("Robin Hood attacks Bandit")).to_be_visible()
    assert not phone.is_covered(foe)
    assert ann.page.evaluate(OUT_OF_REACH) == []
    audit(ann)
    phone.button("Select nobody").click()
    phone.drag(home, (home[0] + cell, home[1]))
    expect(desk.token("Robin Hood")).to_contain_text("column 32, row 21,")
    ended = ann.page.locator("#turn").get_attribute("data-turn")
    ann.button("End my turn").click()
    expect(ann.page.locator("#turn")).not_to_have_attribute("data-turn", ended)

    for size in ((844, 390), (667, 375)):
        turn(desk, *size)
        for tool in gm.page.locator("#map-tools [data-map-tool]").all_text_contents():
            desk.use(tool)
            assert gm.page.evaluate(OUT_OF_REACH) == []
    ann.button("X-Card").click()
    expect(gm.pause).to_be_visible()
