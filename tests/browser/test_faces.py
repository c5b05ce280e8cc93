"""Picking a face, and seeing it and its name on the map."""

import re
from itertools import combinations

from playwright.sync_api import expect

from app.engine.colours import COLOURS
from app.web.filters import hue
from tests.browser.audit import audit
from tests.browser.board import Board, send
from tests.campaigns.furnishing import picture

NAMES = """() => (Konva.stages[0].findOne(".names").getAttr("placed") ?? [])
  .map(({ label, x, y, width, height }) => ({ text: label.lines.join(" "), x, y, width, height }))"""
SWATCHES = """(hues) => {
  const surfaces = ["paper", "card", "well", "glow"];
  const swatches = document.createElement("div");
  for (const hue of hues) {
    swatches.insertAdjacentHTML("beforeend", `<b class="face ${hue}">Ab</b>`);
  }
  document.body.append(swatches);
  const rgb = (element, name) => {
    element.style.color = `var(--${name})`;
    return getComputedStyle(element).color.match(/[\\d.]+/g).map(Number);
  };
  const read = {
    surfaces: surfaces.map((name) => rgb(swatches, name)),
    discs: [...swatches.children].map((each) => rgb(each, "deep")),
    texts: [...swatches.children].map((each) => rgb(each, "colour")),
  };
  swatches.remove();
  return read;
}"""


def contrast(*colours):
    def luminance(colour):
        linear = [part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def overlap(one, other):
    axes = (("x", "width"), ("y", "height"))
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in axes)


def colours_differ_and_can_be_read(page):
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        read = page.evaluate(SWATCHES, [hue(colour) for colour in range(COLOURS)])
        assert len(set(map(tuple, read["texts"]))) == len(set(map(tuple, read["discs"]))) == COLOURS
        pairs = [(text, surface) for text in read["texts"] for surface in read["surfaces"]]
        pairs += [(disc, (255, 255, 255)) for disc in read["discs"]]
        assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def picks_an_icon_by_keyboard(ann):
    ann.field("Change the picture").click()
    ann.unfold("Pick an icon")
    search = ann.field("Search the icons")
    expect(search).to_be_visible()
    expect(search).not_to_be_focused()
    search.fill("no such thing")
    expect(ann.page.get_by_text("No icon has that name.")).to_be_visible()
    search.press("Enter")
    search.fill("wolf")
    expect(ann.page.locator(".icon-choices button:visible")).to_have_count(2)
    audit(ann, ".icon-picker")
    for key in ("Tab", "Tab", "ArrowDown", "Enter"):
        ann.page.keyboard.press(key)
    expect(search).to_have_count(0)


def types_while_the_icons_are_on_their_way(gm):
    held = []
    gm.page.route("**/icons", lambda route: held.append(route))
    gm.open("Wren Ashdown")
    acting = gm.acting.text_content()
    gm.field("Change the picture").click()
    gm.page.get_by_text("Pick an icon").click()
    request = Board(gm).until(lambda: gm.page.evaluate("0") or held, bool)[0]
    gm.page.keyboard.type("sna")
    request.continue_()
    expect(gm.field("Search the icons")).to_be_focused()
    gm.page.keyboard.type("ke")
    expect(gm.field("Search the icons")).to_have_value("snake")
    expect(gm.acting).to_have_text(acting)
    gm.page.locator("#maker > summary").click()
    expect(gm.field("Character’s name")).to_be_focused()


def test_a_hero_gets_a_face_and_a_crowd_keeps_its_names(server, person):
    gm = person("Greta").found(server.host_link)
    ann = person("Ann", phone=True).join(gm.invite)
    colours_differ_and_can_be_read(ann.page)
    ann.create("Wren Ashdown")
    picks_an_icon_by_keyboard(ann)
    wren = gm.page.evaluate("async () => (await (await fetch(document.body.dataset.api)).json()).characters[0].id")
    bandits = send(gm, "add_opponents", name="2 x Bandit")["character_ids"]
    scene = send(gm, "add_scene", name="Ford", columns=40, rows=30)["scene_id"]
    for at, key in enumerate([bandits[0], wren, bandits[1]]):
        send(gm, "place_tokens", scene=scene, characters=[key], x=735 + 70 * at, y=735)
    send(gm, "show_scene", scene=scene)
    send(gm, "start_encounter", characters=[wren, *bandits])

    face = gm.combatant("Wren Ashdown").locator(".face")
    expect(face.locator("> img")).to_have_attribute("src", re.compile("/wolf-head.svg"))
    expect(gm.combatant("Bandit 2").locator(".face")).to_have_attribute("data-number", "2")
    file = {"name": "wren.png", "mimeType": "image/png", "buffer": picture(40, 40)}
    ann.go("Sheets")
    ann.page.locator("input[data-portrait]").set_input_files(file)
    expect(face.locator("face-portrait img")).to_have_attribute("part", "picture loaded")

    board = Board(gm)
    names = board.until(lambda: gm.page.evaluate(NAMES), lambda names: len(names) == 3)
    assert {name["text"].removesuffix(" Ashdown") for name in names} == {"Wren", "Bandit 1", "Bandit 2"}
    assert not any(overlap(*pair) for pair in combinations(names, 2))
    gm.page.mouse.move(*board.on_screen((805, 735)))
    board.until(lambda: gm.page.evaluate(NAMES)[-1]["text"], lambda text: text == "Wren Ashdown")
    types_while_the_icons_are_on_their_way(gm)
