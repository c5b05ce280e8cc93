"""One player's evening in real WebKit and Firefox, with a GM who uses the API.

Each step leaves a screenshot in the test's temporary folder: `--basetemp` says where.
"""

import re
import time

import pytest
from PIL import Image

from app.features.maps.commands.scenes import BLANK_CELL
from tests.engines.drivers import PATIENCE, firefox, webkit
from tests.maps.pictures.files import saved
from tests.support.clients import answer, serving
from tests.support.uploads import upload

DESKTOP, PHONE = (1440, 900), (390, 844)
KEEP_ERRORS = """void (window.errors = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach((type) =>
  addEventListener(type, (event) => errors.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`))))"""
TOKEN = "window.Konva?.stages[0]?.findOne((node) => node.id() === arguments[0])"
ON_SCREEN = """(([stage]) => {
  const { left, top } = stage.container().getBoundingClientRect();
  const point = stage.getAbsoluteTransform().point({ x: arguments[0], y: arguments[1] });
  return [Math.round(left + point.x), Math.round(top + point.y)];
})(Konva.stages)"""
IS_RED = """(([stage]) => {
  const { x, y } = stage.getAbsoluteTransform().point({ x: arguments[0], y: arguments[1] });
  const ground = stage.children[0].getContext();
  const [red, green] = ground.getImageData(x * Konva.pixelRatio, y * Konva.pixelRatio, 1, 1).data;
  return red > 200 && green < 60;
})(Konva.stages)"""
# WebKit counts the roster's negative margin of 3 px, where nothing is drawn.
TOO_WIDE = """[...document.querySelectorAll("html, .panel, #scroll, #paused")]
  .filter((box) => box.scrollWidth > box.clientWidth + 3).map((box) => box.id || box.className || "the page")"""


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not (value := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


def go(ann, tab):
    """A larger screen has no tab for a panel that it always shows."""
    if ann.run("!document.querySelector(arguments[0]).offsetParent", f".panel.{tab}"):
        ann.click(f".tabs [data-go={tab}]")


def say(ann, text):
    go(ann, "story")
    ann.type("#message", text)
    ann.click("#chat button")


def join(ann, gm):
    ann.open(f"{gm.site.url}/join/{gm.invite}")
    ann.type("[name=name]", "Ann")
    ann.click("button", "Join")
    ann.find("#connection", "Connected")
    ann.run(KEEP_ERRORS)
    ann.click("#welcome button")
    assert ann.run("document.getElementById('fallback').getClientRects().length") == 0


def chat(ann, gm):
    say(ann, "Well met")
    eventually(lambda: "Well met" in gm.texts())
    gm.do("say", text="And you")
    ann.find("#log .entry", "And you")
    one_line = ann.run("message.offsetHeight")
    ann.type("#message", "word " * 18)
    ann.until("message.offsetHeight > arguments[0]", one_line)
    ann.click("#chat button")
    ann.until("message.offsetHeight === arguments[0]", one_line)


def roll(ann, gm):
    for item in ("d6", "d6", "d20"):
        ann.click(f"[data-add={item}]")
    ann.click("#dice .primary")
    total = ann.find("#log .entry .total").text
    assert re.fullmatch(rf"2d6 .* 1d20 .* = {total}", gm.texts()[0])


def edit_sheet(ann, gm):
    go(ann, "sheets")
    if not ann.run("maker.open"):
        ann.click("#maker > summary")
    ann.click("#maker button", "Robin Hood")
    ann.type("#sheet [data-field=name]", "Robin of Locksley")
    ann.click("#title")
    eventually(lambda: [each["name"] for each in gm.view()["characters"]] == ["Robin of Locksley"])


def drag_token(ann, gm):
    hero, scene = gm.view()["characters"][0]["id"], gm.do("add_scene", name="Glade", columns=8, rows=8)["scene_id"]
    cell = BLANK_CELL
    gm.do("place_tokens", scene=scene, characters=[hero], x=3.5 * cell, y=3.5 * cell)
    gm.do("show_scene", scene=scene)
    start = ann.until(f"{TOKEN}?.position()", hero)
    ann.find("#map li", "column 4, row 4")
    # The canvas gets its size, and so the token its place on the screen, a frame after the map shows.
    ann.until("Konva.stages[0].width() > 1")
    ann.drag(*(ann.run(ON_SCREEN, start["x"] + cell * step, start["y"] + cell * step) for step in (0, 0.5, 1)))
    ann.find("#map li", "column 5, row 5")


def see_through_fog(ann, gm):
    scene = answer(upload(gm, saved(Image.new("RGB", (800, 800), "red"))), 201)["id"]
    for left in (0, 400):
        gm.do("paint_fog", scene=scene, paint="reveal", shape="rect", points=[left, 0, left + 400, 800])
        gm.do("show_scene", scene=scene)
        ann.until(IS_RED, left + 235, 445)


def tap_x_card(ann, gm):
    ann.click("#x-card")
    ann.find("#paused")
    eventually(lambda: gm.view()["paused"])


def reconnect(ann, gm):
    gm.do("resume")
    ann.until("!document.getElementById('paused')")
    gm.site.kill()
    ann.find("#connection", "Offline")
    say(ann, "Still here")
    ann.find("#connection", "1 waiting to send")
    gm.site.start()
    ann.find("#log .entry", "Still here")
    ann.find("#connection", "Connected")
    assert gm.texts().count("Still here") == 1


@pytest.mark.parametrize(
    ("engine", "size"),
    [(webkit, DESKTOP), (webkit, PHONE), (firefox, DESKTOP)],
    ids=["webkit", "webkit-phone", "firefox"],
)
def test_an_evening(engine, size, tmp_path):
    with engine(tmp_path) as ann, serving("sqlite", tmp_path) as site:
        gm = site.found()
        ann.resize(*size)
        for number, step in enumerate(
            (join, chat, roll, edit_sheet, drag_token, see_through_fog, tap_x_card, reconnect), 1
        ):
            try:
                step(ann, gm)
            finally:
                (tmp_path / f"{number}-{step.__name__}.png").write_bytes(ann.screenshot())
            assert (ann.run("errors"), ann.run(TOO_WIDE)) == ([], []), step.__name__
