"""Setting waypoints and seeing the way, by finger, mouse and keyboard."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send
from tests.browser.test_map import ann, blank_grid, place, stands

__all__ = ["ann"]

_WAYS = "Konva.stages[0].find('Line').filter((line) => line.dash()?.[0] === 8).map((line) => line.points())"


def shows_way(board, *corners):
    points = [number for corner in corners for number in corner]
    board.until(lambda: board.page.evaluate(_WAYS), lambda ways: points in ways)


def test_a_move_finds_its_way_and_takes_waypoints_from_a_finger_a_mouse_or_keys(gm, ann):
    scene, at = blank_grid(gm)
    send(gm, "add_walls", scene=scene, points=[500, 0, 500, 300])
    place(gm, scene, ann.hero, at(5, 2))
    send(gm, "edit_scene", scene=scene, fog="sight")
    send(gm, "paint_fog", scene=scene, paint="reveal", shape="all")
    desk, phone = Board(gm), Board(ann)
    stands(phone, "Robin Hood", 5, 2)
    phone.button("Fit the map").click()

    # One tap goes round the wall, and shows how.
    phone.tap(at(5, 2))
    expect(phone.button("Add a waypoint")).to_be_hidden()
    phone.button("Move to the next tap").click()
    phone.tap(at(6, 2))
    shows_way(phone, at(5, 2), at(5, 4), at(6, 4), at(6, 2))
    stands(desk, "Robin Hood", 6, 2)

    phone.button("Move to the next tap").click()
    phone.button("Add a waypoint").click()
    phone.tap(at(9, 2))
    phone.says("15 feet")
    audit(ann)
    phone.tap(at(9, 4))
    shows_way(phone, at(6, 2), at(9, 2), at(9, 4))
    stands(desk, "Robin Hood", 9, 4)

    # Letting go of the footprints gives up the waypoints.
    phone.button("Move to the next tap").click()
    phone.button("Add a waypoint").click()
    phone.tap(at(7, 1))
    phone.says("feet")
    phone.button("Move to the next tap").click()
    phone.draws(ann.hero, at(9, 4))

    desk.press(at(9, 4), at(9, 6))
    gm.page.keyboard.press("w")
    desk.press_on(at(6, 6))
    shows_way(desk, at(9, 4), at(9, 6), at(6, 6))
    desk.says("25 feet")
    desk.lift()
    stands(phone, "Robin Hood", 6, 6)

    desk.draws(ann.hero, at(6, 6))
    for key in ("w", "ArrowLeft", "ArrowLeft", "w", "ArrowUp"):
        gm.page.keyboard.press(key)
    shows_way(desk, at(6, 6), at(4, 6), at(4, 5))
    expect(desk.map.locator("[aria-live]")).to_contain_text("15 feet")
    gm.page.keyboard.press("Enter")
    stands(phone, "Robin Hood", 4, 5)
