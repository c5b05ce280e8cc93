"""What the GM's map tools show, ask and remember."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send


def shown_grid(gm, **settings):
    scene = send(gm, "add_scene", name="Hall", columns=12, rows=8)["scene_id"]
    send(gm, "edit_scene", scene=scene, **settings)
    send(gm, "show_scene", scene=scene)
    return scene


def test_the_gm_is_asked_before_any_control_uncovers_the_map(gm, ann):
    hero = send(ann, "add_character", name="Robin Hood")["character_id"]
    [bandit] = send(gm, "add_opponents", name="Bandit")["character_ids"]
    scene = shown_grid(gm, fog="brush")
    send(gm, "place_tokens", scene=scene, characters=[hero], x=150, y=450)
    send(gm, "place_tokens", scene=scene, characters=[bandit], x=950, y=450)
    desk, hers = Board(gm), Board(ann)
    question = gm.page.locator(".toast", has_text="the whole map, with 1 token that they cannot see now?")

    desk.use("Fog")
    desk.map.get_by_role("radio", name="Line of sight").click()
    expect(question.get_by_role("button", name="Cancel")).to_be_focused()
    audit(gm, "#toasts")
    expect(desk.map.get_by_role("radio", name="By hand")).to_be_checked()
    gm.button("Cancel").click()
    desk.use("Build")
    desk.button("Turn it on").click()
    question.get_by_role("button", name="Cancel").click()

    send(gm, "add_walls", scene=scene, points=[300, 0, 300, 800])
    desk.button("Turn it on").click()
    hers.until(lambda: hers.records("scene")["fog"], "sight".__eq__)
    desk.use("Build", "Erase")
    desk.tap((300, 600))
    expect(question).to_be_visible()
    expect(hers.token("Bandit")).to_have_count(0)
    gm.button("Show it all").click()
    expect(hers.token("Bandit")).to_have_count(1)

    send(gm, "paint_fog", scene=scene, paint="cover", shape="all")
    expect(hers.token("Bandit")).to_have_count(0)
    gm.page.locator("#undo-button").press("Enter")
    question.get_by_role("button", name="Go ahead").click()
    expect(hers.token("Bandit")).to_have_count(1)


def test_a_scene_that_is_tapped_before_its_code_has_come_opens(gm):
    held = []
    gm.page.route("**/maps/*scene*.js", lambda route: held.append(route))
    send(gm, "add_scene", name="Lair", columns=12, rows=8)
    gm.go("Scenes")
    gm.page.get_by_role("button", name="Open Lair").click()
    gm.page.unroute("**/maps/*scene*.js")
    expect(gm.page.get_by_role("application", name="Map: Lair")).to_be_visible()


def test_a_private_scene_is_still_open_after_a_reload(gm):
    send(gm, "add_scene", name="Lair", columns=12, rows=8)
    gm.go("Scenes")
    gm.page.get_by_role("button", name="Open Lair").click()
    lair, hall = (gm.page.get_by_role("application", name=f"Map: {name}") for name in ("Lair", "Hall"))
    expect(lair).to_be_visible()
    gm.page.reload()
    expect(lair).to_be_visible()

    shown_grid(gm)
    gm.page.reload()
    expect(lair).to_be_visible()
    expect(gm.page.get_by_text("Only you see this")).to_be_visible()
    gm.button("Close this scene").click()
    expect(hall).to_be_visible()

    # A GM may be sharing this screen.
    Board(gm).use("Fog")
    gm.button("See as players").click()
    expect(gm.button("Back to my view")).to_be_visible()
    gm.page.reload()
    expect(hall).to_be_visible()
    expect(gm.button("Back to my view")).to_be_visible()


def test_cover_on_unseen_ground_shows_on_the_gms_map(gm):
    shown_grid(gm, fog="sight")
    desk = Board(gm)
    desk.use("Fog", "Cover", "Box")
    desk.drag((600, 300), (900, 600))
    desk.shows((750, 450), lambda red, green, blue: blue > green + 10)
    _, green, blue = desk.colour((350, 450))
    assert blue < green


def test_doors_start_plain_open_from_beside_a_token_and_say_when_they_are_unlocked(gm):
    [ogre] = send(gm, "add_opponents", name="Ogre")["character_ids"]
    scene = shown_grid(gm)
    send(gm, "place_tokens", scene=scene, characters=[ogre], x=450, y=450)
    desk = Board(gm)

    def doors_are(*expected):
        desk.until(lambda: tuple((door["state"], door["secret"]) for door in desk.records("doors")), expected.__eq__)

    vault, plain = ("locked", True), ("closed", False)
    desk.use("Build", "Door")
    desk.field("The door is").select_option("Locked")
    desk.field("Secret").check()
    desk.drag((500, 400), (500, 500))
    doors_are(vault)
    desk.drag((700, 400), (700, 500))
    doors_are(vault, plain)
    desk.use("Build", "Edit")
    desk.tap((500, 450))
    expect(desk.field("Secret")).to_be_checked()
    desk.use("Build", "Door")
    desk.drag((900, 400), (900, 500))
    doors_are(vault, plain, plain)

    # The token reaches to the middle of the badge, and a finger is never exact.
    desk.use("Move")
    desk.tap((498, 450))
    doors_are(("open", True), plain, plain)
    expect(gm.page.locator(".toast", has_text="You unlocked the door")).to_be_visible()
    expect(gm.page.locator("#map-selection")).to_be_hidden()
    desk.tap((498, 450))
    doors_are(("closed", True), plain, plain)
    gm.page.locator(".toast", has_text="no longer locked").get_by_role("button", name="Lock it again").click()
    doors_are(vault, plain, plain)
    desk.tap((460, 450))
    expect(gm.page.locator("#map-who")).to_have_text("Ogre")


def test_a_room_that_is_drawn_against_another_with_no_grid_shares_its_side(gm):
    scene = shown_grid(gm, grid="none")
    send(gm, "add_walls", scene=scene, points=[533, 250, 533, 750])
    desk = Board(gm)
    desk.use("Build", "Room")
    desk.drag((537, 350), (850, 550))
    desk.has(6, "walls")
    desk.use("Build", "Erase")
    desk.tap((533, 450))
    assert {x for wall in desk.has(5, "walls") for x in wall["points"][::2] if x < 600} == {533}
