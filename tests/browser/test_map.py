"""An evening on a map: the GM with a mouse, a player with a phone, and a display."""

import re
from operator import itemgetter

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send
from tests.browser.line import Line


@pytest.fixture
def ann(gm, person):
    ann = person("Ann", phone=True, reduced_motion="reduce").join(gm.invite)
    ann.button("Got it").click()
    ann.hero = send(ann, "add_character", name="Robin Hood", example="Robin Hood")["character_id"]
    return ann


def blank_grid(gm):
    """Ten squares by eight, shown. Gives its id, and the centre of a cell by its column and row, counted from 1."""
    scene = send(gm, "add_scene", name="Glade", columns=10, rows=8)["scene_id"]
    send(gm, "show_scene", scene=scene)
    cell = Board(gm).records("scene")["cell"]
    return scene, lambda column, row: (round((column - 0.5) * cell), round((row - 0.5) * cell))


def place(gm, scene, character, point):
    send(gm, "place_tokens", scene=scene, characters=[character], x=point[0], y=point[1])


def stands(board, name, column, row):
    expect(board.token(name)).to_contain_text(f"column {column}, row {row},")


def test_tokens_are_placed_dragged_and_kept_through_a_reconnection(gm, ann):
    loaded = ann.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join(' ')")
    assert "/js/table.js" in loaded
    assert not re.search(r"konva|/maps/|/map\.css|/forms/map", loaded)
    line = Line(ann)
    _, at = blank_grid(gm)
    desk, phone = Board(gm), Board(ann)

    phone.button("Put Robin Hood on the map").click()
    start = phone.until(lambda: phone.drawn_at(ann.hero), bool)
    desk.use("Tokens")
    desk.tap(at(8, 7))
    desk.field("New opponents to place").fill("2 x Bandit")
    desk.button("Place").click()
    stands(phone, "Bandit 1", 8, 7)
    bandit, other = sorted(desk.has(3, "tokens"), key=itemgetter("name"))[:2]
    desk.use("Move")

    # Everyone sees a drag, and the drop is snapped and stored.
    x, y = at(2, 3)
    phone.press(start, (x + 12, y + 12))
    desk.until(lambda: desk.drawn_at(ann.hero), lambda point: abs(point[0] - x - 12) + abs(point[1] - y - 12) < 8)
    phone.says("feet")
    expect(desk.token("Robin Hood")).not_to_contain_text("column 2, row 3")
    phone.lift()
    stands(desk, "Robin Hood", 2, 3)
    for board in (desk, phone):
        board.draws(ann.hero, at(2, 3))
    send(gm, "undo")
    phone.draws(ann.hero, start)
    gm.page.locator("#redo-button").click()
    phone.draws(ann.hero, at(2, 3))

    # A second finger makes it a pinch, and a drag on someone else's token only pans.
    zoom, before = phone.zoom, phone.on_screen(at(5, 4))
    phone.pinch(at(5, 4), 100, 130)
    assert phone.zoom == pytest.approx(zoom * 1.3, rel=0.02)
    assert phone.on_screen(at(5, 4)) == pytest.approx(before, abs=3)
    phone.drag(at(8, 7), at(7, 7))
    assert phone.on_screen(at(5, 4))[0] < before[0] - 20
    stands(desk, "Bandit 1", 8, 7)
    camera = phone.on_screen(at(5, 4)), phone.zoom

    # The GM boxes two, adds a third with Shift and takes it away again, and moves the two as one.
    line.cut()
    desk.tap(at(1, 8))
    gm.page.keyboard.down("Shift")
    desk.drag(at(6, 5.6), at(10.3, 8.4))
    desk.tap(at(2, 3))
    expect(desk.map).to_contain_text("3 selected")
    desk.tap(at(2, 3))
    gm.page.keyboard.up("Shift")
    desk.drag(at(8, 7), at(8, 3))
    desk.draws(other["id"], (other["x"], other["y"] - at(8, 7)[1] + at(8, 3)[1]))
    desk.tap(at(1, 8), at(8, 3))
    desk.more()
    desk.field("Size").fill("2")
    desk.field("Light").fill("3")
    desk.field("Light").press("Enter")
    desk.until(lambda: desk.records("tokens"), lambda tokens: (2, 3) in [(t["size"], t["light"]) for t in tokens])
    line.mend()
    expect(phone.token("Bandit 1")).to_contain_text("size 2")
    assert (phone.on_screen(at(5, 4)), phone.zoom) == camera
    assert phone.map.locator("canvas").first.is_visible()

    desk.button("Hide").click()
    expect(phone.token("Bandit 1")).to_have_count(0)
    assert phone.drawn_at(bandit["id"]) is None
    desk.button("Show").click()
    expect(phone.token("Bandit 1")).to_have_count(1)
    desk.button("Take off the map").click()
    phone.has(2, "tokens")

    # The wheel zooms about the pointer.
    zoom, before = desk.zoom, desk.on_screen(at(3, 6))
    gm.page.mouse.move(*before)
    gm.page.mouse.wheel(0, -100)
    desk.until(lambda: desk.zoom, lambda now: now > zoom * 1.1)
    assert desk.on_screen(at(3, 6)) == pytest.approx(before, abs=2)
    desk.button("Fit the map").click()
    assert desk.zoom == zoom

    # By keyboard, a run of steps is one move.
    gm.page.get_by_role("application", name="Map: Glade").press(".")
    expect(desk.map.locator("[aria-live]")).to_contain_text("Robin Hood, column 2, row 3")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
        gm.page.keyboard.press(key)
    stands(phone, "Robin Hood", 4, 4)

    # Without a drag at all.
    phone.button("Fit the map").click()
    phone.tap(at(4, 4))
    phone.button("Move to the next tap").click()
    phone.tap(at(1, 1))
    stands(desk, "Robin Hood", 1, 1)

    # A pause in the middle of a drag puts the token back.
    phone.press(at(1, 1), at(3, 1))
    gm.button("X-Card").click()
    expect(ann.pause).to_be_visible()
    phone.lift()
    send(gm, "resume")
    phone.draws(ann.hero, at(1, 1))
    assert phone.words() == ""

    send(gm, "show_scene", scene=None)
    expect(phone.map).to_be_hidden()
    ann.go("Map")
    expect(ann.page.get_by_text("No scene is showing")).to_be_visible()


def test_the_table_points_and_draws_before_a_display_and_then_fights_on_the_map(gm, ann, person):
    scene, at = blank_grid(gm)
    gm.go("Table")
    gm.unfold("A display for a TV")
    gm.button("Make a display link").click()
    tv = person("TV", viewport={"width": 1120, "height": 630}, reduced_motion="reduce")
    tv.page.goto(gm.field("Display link").input_value())
    gm.page.locator("#toasts").get_by_role("button", name="Done").click()
    desk, phone, screen = Board(gm), Board(ann), Board(tv)
    expect(screen.map.get_by_role("button")).to_have_count(0)

    phone.press(at(3, 3))
    screen.says("Ann")
    phone.lift()
    desk.use("Ping")
    desk.field("Bring every screen there").check()
    before = screen.on_screen(at(9, 7))
    desk.tap(at(9, 7))
    screen.until(lambda: screen.on_screen(at(9, 7)), lambda now: now[0] < before[0] - 100)
    tv.page.get_by_role("application").press("0")
    phone.button("Fit the map").click()

    def red(red, green, blue):
        return red > 200 and green < 120

    phone.use("Draw")
    phone.drag(at(2, 5), at(4, 5), at(4, 7))
    desk.has(1, "drawings")
    screen.shows(at(3, 5), red)
    desk.use("Draw", "Box")
    desk.drag(at(6, 4), at(8, 6))
    desk.use("Draw", "Label")
    desk.field("The label’s words").fill("<b>Old</b> well")
    desk.tap(at(7, 7))
    phone.says("<b>Old</b> well")

    # A player erases only their own.
    phone.use("Draw", "Erase")
    phone.drag(at(7, 5), at(3, 5))
    assert {bool(drawing["text"]) for drawing in screen.has(2, "drawings")} == {True, False}
    screen.shows(at(3, 5), lambda *colour: not red(*colour))
    desk.use("Draw", "Erase")
    desk.tap(at(7, 7))
    phone.until(phone.words, lambda words: "well" not in words)

    # By keyboard, Enter taps in the middle of the view.
    desk.use("Draw", "Line")
    for key in ("Enter", "ArrowRight", "Enter"):
        gm.page.get_by_role("application").press(key)
    [[x, y, to_x, to_y]] = screen.has(2, "drawings")[-1]["lines"]
    assert (to_x - x, to_y - y) == pytest.approx((40 / desk.zoom, 0), abs=0.2)
    desk.button("Fit the map").click()
    tv.context.close()

    [bandit] = send(gm, "add_opponents", name="Bandit")["character_ids"]
    place(gm, scene, ann.hero, at(1, 2))
    place(gm, scene, bandit, at(9, 2))
    send(gm, "edit_scene", scene=scene, scale=10)
    stands(phone, "Bandit", 9, 2)

    phone.use("Ruler")
    phone.drag(at(1, 2), at(9, 2))
    phone.until(phone.words, lambda words: re.search(r"80 feet · \w", words))
    desk.says("Ann: 80 feet")
    phone.use("Move")
    desk.until(desk.words, lambda words: not words)

    desk.use("Build", "Ground", "Box")
    desk.drag(at(0.6, 2.5), at(3.5, 4.5))
    phone.shows(at(2.2, 3.8), lambda red, green, blue: blue < 190)
    desk.use("Move")
    desk.tap(at(1, 2))
    desk.button("Select several").click()
    desk.tap(at(9, 2))
    desk.button("Start a fight").click()
    expect(gm.page.locator("#tracker .active")).to_have_count(1)
    if gm.acting.text_content() == "Bandit":
        send(gm, "next_turn", ending=bandit, next=ann.hero)
    expect(phone.token("Robin Hood")).to_contain_text("acting")

    # A drop past the allowance is refused, and the token goes back on every screen.
    phone.drag(at(1, 2), at(10, 7))
    expect(ann.page.locator(".toast.problem")).to_contain_text("feet")
    ann.page.locator(".toast.problem").click()
    for board in (desk, phone):
        board.draws(ann.hero, at(1, 2))
    phone.press(at(1, 2), at(2, 2))
    phone.says("10 feet · 20 left")
    phone.press_on(at(1, 3))
    phone.says("20 with hindering ground")
    phone.lift()
    stands(desk, "Robin Hood", 1, 3)

    # A tap targets. The attack is on the token's card, unless the Fight panel shows it.
    desk.tap(at(9, 2))
    expect(gm.field("Tick Bandit")).to_be_checked()
    expect(desk.map.locator(".attack")).to_be_visible()
    gm.go("Fight")
    expect(desk.map.locator(".attack")).to_have_count(0)
    phone.tap(at(9, 2))
    attack = phone.map.get_by_role("button", name=re.compile(r"^Attack [\d.]+%"))
    phone.field("Weapon").select_option("Fists")
    expect(phone.map.locator("output")).to_contain_text("Fists: the target is beyond melee range")
    phone.field("Weapon").select_option("Bow")
    audit(ann)
    attack.click()
    expect(gm.entries("Bow")).to_have_count(1)
    ann.page.get_by_role("application").press("Escape")
    expect(attack).to_be_hidden()
    send(gm, "add_condition", characters=[ann.hero], name="Prone")
    expect(phone.token("Robin Hood")).to_contain_text("Prone")
