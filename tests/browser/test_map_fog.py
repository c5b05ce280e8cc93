"""The GM prepares a picture in private, and the players see what the fog and the walls allow."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send
from tests.maps.pictures.files import halves, saved

# Red on the left and blue on the right.
CELLAR = {"name": "Cellar.png", "mimeType": "image/png", "buffer": saved(halves((1200, 800)))}


def red(red, green, blue):
    return red > 200 and blue < 70


def dim_red(red, green, blue):
    return 80 < red < 170 and blue < 70


def blue(red, green, blue):
    return blue > 170 and red < 90


def black(*colour):
    return max(colour) < 30


def upload(gm, kind):
    gm.go("Scenes")
    gm.page.get_by_role("radio", name=kind).check()
    gm.page.locator("#scene-file").set_input_files(CELLAR)
    return Board(gm)


def becomes(board, **fields):
    about = pytest.approx(fields, abs=2)
    board.until(lambda: board.records("scene"), lambda now: {name: now[name] for name in fields} == about)


def test_a_picture_is_aligned_fogged_walled_and_lit(gm, person):
    ann = person("Ann", phone=True, reduced_motion="reduce").join(gm.invite)
    hero = send(ann, "add_character", name="Robin Hood")["character_id"]
    desk = upload(gm, "Map, with tokens")
    expect(desk.map.get_by_text("Only you see this")).to_be_visible()

    desk.drag((130, 320), (370, 560))
    becomes(desk, cell=80, offset_x=50)
    desk.use("Grid", "Numbers")
    for label, value in (("Cells across", 12), ("Shift right", 0), ("Shift down", 0), ("One cell is", 10)):
        desk.field(label).fill(str(value))
    desk.field("One cell is").press("Enter")
    becomes(desk, cell=100, offset_x=0, offset_y=0, scale=10)
    expect(desk.field("Cell in px")).to_have_value("100")
    desk.use("Grid", "Slide")
    desk.drag((500, 500), (530, 500))
    becomes(desk, offset_x=30)
    send(gm, "undo")
    becomes(desk, offset_x=0)

    # By hand.
    desk.use("Fog", "By hand")
    becomes(desk, fog="brush")
    expect(ann.page.locator("#map")).to_be_hidden()
    desk.button("Show to players").click()
    phone = Board(ann)
    phone.shows((250, 450), black)
    expect(phone.map.get_by_text("Nothing is in sight yet.")).to_be_visible()
    expect(phone.button("Put Robin Hood on the map")).to_be_hidden()
    desk.use("Move")
    desk.button("Reveal some").click()
    # Until it is touched, a player's view closes in on what they know.
    whole = phone.zoom
    desk.drag((150, 450), (350, 450))
    phone.shows((250, 450), red)
    assert phone.zoom > 1.3 * whole
    expect(phone.map.get_by_text("Nothing is in sight yet.")).to_be_hidden()
    send(gm, "undo")
    phone.until(lambda: phone.zoom, whole.__eq__)
    phone.tap((250, 450))
    desk.use("Fog", "Box")
    desk.drag((700, 400), (1100, 700))
    phone.shows((850, 550), blue)
    desk.use("Fog", "Cover", "Outline")
    desk.tap((750, 450), (1000, 450), (750, 700), (750, 450))
    phone.shows((820, 520), black)
    assert blue(*phone.colour((1050, 650)))
    desk.shows((820, 520), lambda red, green, blue: 60 < blue < 150)
    audit(gm)
    for tool in ("Ruler", "Ping", "Draw", "Tokens", "Build", "Grid", "Fog"):
        desk.use(tool)
        audit(gm, ".map-top")
    desk.button("See as players").click()
    desk.shows((1050, 650), blue)
    desk.shows((820, 520), black)
    expect(desk.button("Build")).to_be_hidden()
    desk.button("Back to my view").click()
    desk.use("Fog", "Line of sight")
    gm.unfold("The whole map")
    for lift in (desk.button("Reveal all"), desk.map.get_by_role("radio", name="No fog")):
        lift.click()
        expect(gm.button("Show it all")).to_be_visible()
        gm.button("Cancel").click()
    expect(desk.map.get_by_role("radio", name="Line of sight")).to_be_checked()
    desk.button("Leave all to sight").click()
    phone.shows((1050, 650), black)

    # A wall down the middle, tapped out and then put right, with a door in it.
    desk.use("Build", "Wall")
    desk.drag((600, 400), (600, 1))
    desk.tap((600, 500), (700, 700), (600, 799), (600, 799))
    desk.has(3, "walls")
    desk.use("Build", "Edit")
    desk.drag((700, 700), (600, 700))
    desk.until(lambda: {x for wall in desk.records("walls") for x in wall["points"][::2]}, lambda xs: xs == {600})
    desk.use("Build", "Door")
    desk.drag((600, 400), (600, 500))
    desk.use("Build", "Room")
    desk.drag((100, 600), (200, 700))
    desk.has(7, "walls")
    desk.use("Build", "Erase")
    desk.drag((50, 650), (250, 650))
    desk.has(5, "walls")

    scene = desk.records("scene")["id"]
    [bandit] = send(gm, "add_opponents", name="Bandit")["character_ids"]
    send(gm, "place_tokens", scene=scene, characters=[bandit], x=950, y=450)
    send(gm, "place_tokens", scene=scene, characters=[hero], x=450, y=450)
    phone.shows((350, 150), red)
    assert black(*phone.colour((850, 450)))
    expect(phone.token("Bandit")).to_have_count(0)
    phone.drag((450, 450), (750, 450))
    expect(ann.page.locator(".toast.problem")).to_be_visible()
    phone.draws(hero, (450, 450))

    phone.tap((600, 450))
    phone.shows((850, 450), blue)
    expect(phone.token("Bandit")).to_have_count(1)
    phone.drag((450, 450), (750, 450))
    expect(desk.token("Robin Hood")).to_contain_text("column 8, row 5")
    phone.shows((350, 150), dim_red)
    desk.use("Build", "Edit")
    desk.tap((600, 450))
    desk.field("The door is").select_option("A window")
    phone.until(lambda: phone.records("doors")[0]["state"], "window".__eq__)
    desk.field("The door is").select_option("Locked")
    phone.until(lambda: phone.records("doors")[0]["state"], "closed".__eq__)

    # In darkness the bandit is seen only while a light is near it.
    desk.use("Fog")
    desk.field("Darkness").check()
    expect(phone.token("Bandit")).to_have_count(0)
    desk.use("Build", "Light")
    desk.tap((1050, 550))
    expect(phone.token("Bandit")).to_have_count(1)
    desk.use("Build", "Edit")
    desk.drag((1050, 550), (300, 450))
    expect(phone.token("Bandit")).to_have_count(0)
    desk.button("Delete").click()
    desk.has(0, "lights")


def test_a_mood_picture_fills_the_panel_and_hexes_are_walked_by_keyboard(gm):
    desk = upload(gm, "Picture for mood")
    desk.shows((300, 400), red)
    expect(desk.button("Ruler")).to_be_hidden()
    panel = gm.page.locator("#map-clear").bounding_box()
    edges = [desk.on_screen((x, 0))[0] for x in (0, 1200)]
    assert edges == pytest.approx([panel["x"], panel["x"] + panel["width"]], abs=1)

    [bandit] = send(gm, "add_opponents", name="Bandit")["character_ids"]
    scene = send(gm, "add_scene", name="Moor", columns=10, rows=8, grid="hex_rows")["scene_id"]
    gm.button("Show Moor").click()
    surface = gm.page.get_by_role("application", name="Map: Moor")
    send(gm, "place_tokens", scene=scene, characters=[bandit])
    [token], cell = desk.has(1, "tokens"), desk.records("scene")["cell"]
    assert (desk.records("scene")["width"], desk.records("scene")["height"]) == (
        10 * cell,
        round(8 * cell * 3**0.5 / 2),
    )

    portrait = f"{gm.page.locator('body').get_attribute('data-api')}/characters/{bandit}/portrait"
    assert gm.page.request.post(urljoin(gm.page.url, portrait), multipart={"file": CELLAR}).ok
    desk.shows((token["x"] + cell / 5, token["y"]), blue)

    # The lines are drawn around the centres that the server snaps to.
    def darkest(x):
        return min(desk.colour((x + nudge / desk.zoom, token["y"]))[2] for nudge in (-1, 0, 1))

    desk.until(lambda: darkest(token["x"] + 2 * cell) - darkest(token["x"] + 2.5 * cell), lambda darker: darker > 10)
    for key in (".", "ArrowUp", "ArrowUp", "ArrowLeft"):
        surface.press(key)
    landing = pytest.approx((token["x"] - cell, token["y"] - cell * 3**0.5), abs=0.5)
    desk.until(lambda: desk.records("tokens")[0], lambda now: (now["x"], now["y"]) == landing)

    # And so for hexes in columns.
    send(gm, "edit_scene", scene=scene, grid="hex_columns", offset_x=30, offset_y=20)
    send(gm, "move_tokens", scene=scene, moves=[{"character": bandit, "x": 290, "y": 370}])
    [token] = desk.until(lambda: desk.records("tokens"), lambda now: now[0]["y"] == 370)

    def darkest_below(cells):
        return min(desk.colour((token["x"], 370 + cells * cell + nudge / desk.zoom))[2] for nudge in (-1, 0, 1))

    desk.until(lambda: darkest_below(2) - darkest_below(2.5), lambda darker: darker > 10)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        surface.press(key)
    landing = pytest.approx((token["x"] + cell * 3**0.5, 370), abs=0.5)
    desk.until(lambda: desk.records("tokens")[0], lambda now: (now["x"], now["y"]) == landing)
    surface.press("Delete")
    desk.has(0, "tokens")


def test_a_phone_closes_in_on_its_token_when_that_arrives_and_an_opponent_fights_the_party(gm, person):
    ann = person("Ann", phone=True, reduced_motion="reduce").join(gm.invite)
    hero = send(ann, "add_character", name="Robin Hood")["character_id"]
    scene = send(gm, "add_scene", name="Plain", columns=60, rows=40)["scene_id"]
    send(gm, "show_scene", scene=scene)
    desk, phone = Board(gm), Board(ann)
    desk.use("Build")
    desk.button("Turn it on").click()
    desk.use("Move")
    desk.button("Give the party tokens").click()
    desk.button("Place Robin Hood").click()
    gm.button("Show it all").click()
    phone.until(lambda: phone.zoom, lambda zoom: zoom * 100 >= 44)
    assert phone.on_screen(phone.drawn_at(hero))[0] == pytest.approx(195, abs=2)

    desk.field("New opponents to place").fill("Bandit")
    desk.button("Place").click()
    desk.button("Fight the party").click()
    expect(gm.page.locator("#tracker .combatant")).to_have_count(2)
