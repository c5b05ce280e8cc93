"""Dropping a picture on the map, arranging props, pins, the picture library, and cropping a portrait."""

from base64 import b64encode

from PIL import Image
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send
from tests.maps.pictures.files import saved, uvtt

GIVE = """(target, [how, name, data, [clientX, clientY]]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
  const options = { bubbles: true, clientX, clientY, dataTransfer: transfer, clipboardData: transfer };
  target.dispatchEvent(how === "drop" ? new DragEvent(how, options) : new ClipboardEvent(how, options));
}"""


def rug():
    """Red on the left and blue on the right, with a transparent hole in the red."""
    picture = Image.new("RGBA", (400, 200), "blue")
    picture.paste("red", (0, 0, 200, 200))
    picture.paste((0, 0, 0, 0), (20, 20, 80, 80))
    return saved(picture)


def red(r, g, b):
    return r > 200 and max(g, b) < 70


def blue(r, g, b):
    return b > 200 and max(r, g) < 70


def paper(r, g, b):
    return min(r, g, b) > 170


def dark(r, g, b):
    return max(r, g, b) < 40


def show_a_grid(gm):
    scene = send(gm, "add_scene", name="Hall", columns=10, rows=8)["scene_id"]
    send(gm, "show_scene", scene=scene)
    return scene


def give(board, how, name, data, point=(0, 0)):
    expect(board.button("Move")).to_be_visible()
    board.page.locator("#map-surface").evaluate(GIVE, [how, name, b64encode(data).decode(), board.on_screen(point)])


def prop_has(board, **fields):
    def holds(props):
        return props and all(abs(props[-1][name] - value) < 4 for name, value in fields.items())

    return board.until(lambda: board.records("props"), holds)[-1]


def test_a_dropped_picture_becomes_a_prop_that_is_arranged_and_that_fog_keeps_secret(gm, ann):
    scene = show_a_grid(gm)
    desk, anns = Board(gm), Board(ann)
    give(desk, "drop", "Mimic_rug.png", rug(), (350, 250))
    expect(desk.map).to_contain_text("What should “Mimic_rug.png” become?")
    audit(gm, "#map")
    desk.button("Prop").click()
    anns.shows((330, 270), red)
    assert blue(*anns.colour((420, 270)))
    assert paper(*anns.colour((275, 225)))
    assert "Mimic" not in str(anns.records("props"))

    desk.drag((350, 250), (400, 300), (450, 350))
    prop_has(desk, x=450, y=350)
    desk.drag((556, 406), (600, 430), (756, 506))
    prop_has(desk, x=550, y=400, width=400)
    desk.drag((550, 300 - 28 / desk.zoom), (700, 400), (550, 700))
    prop_has(desk, turn=180)
    anns.shows((420, 350), blue)
    desk.page.keyboard.press("ArrowLeft")
    desk.page.keyboard.press("ArrowLeft")
    desk.page.keyboard.press("Enter")
    prop_has(desk, x=450)
    gm.page.locator("#undo-button").click()
    prop_has(desk, x=550)

    send(gm, "paint_fog", scene=scene, paint="reveal", shape="rect", points=[0, 0, 500, 800], confirm=True)
    anns.until(lambda: anns.records("props"), lambda props: "parts" in props[0])
    ann.page.reload()
    anns = Board(ann.is_live())
    anns.shows((420, 350), blue)
    desk.field("Hidden").check()
    anns.shows((420, 350), paper)
    desk.field("Locked").check()
    expect(desk.button("Remove it from the map")).to_be_disabled()
    audit(gm, "#map")


def test_a_pasted_picture_becomes_tokens_a_portrait_or_a_scene(gm):
    show_a_grid(gm)
    desk = Board(gm)
    give(desk, "paste", "image.png", rug())
    desk.field("Name of the token or prop").fill("2 x Imp")
    desk.button("Token only").click()
    first, second = sorted(desk.has(2, "tokens"), key=lambda token: token["name"])
    assert (first["name"], second["name"]) == ("Imp 1", "Imp 2")
    assert first["portrait"] == second["portrait"] is not None

    give(desk, "drop", "Green.png", saved(Image.new("RGB", (50, 50), "lime")), (first["x"], first["y"]))
    desk.button("Portrait of Imp 1").click()
    desk.shows((first["x"] + 10, first["y"]), lambda r, g, b: g > 200 > r)

    give(desk, "paste", "Cellar.png", rug())
    desk.button("New scene").click()
    expect(gm.field("Map: Cellar")).to_be_visible()
    give(desk, "drop", "Crypt.dd2vtt", uvtt())
    expect(gm.field("Map: Crypt")).to_be_visible()


def test_on_a_phone_a_gm_picks_a_picture_uses_it_again_and_pins_a_page(server, person):
    gm = person("Greta", phone=True).found(server.host_link)
    ann = person("Ann").join(gm.invite)
    show_a_grid(gm)
    phone, anns = Board(gm), Board(ann)
    phone.use("Props")
    with gm.page.expect_file_chooser() as chooser:
        phone.button("Add a picture").click()
    chooser.value.set_files({"name": "Rug.png", "mimeType": "image/png", "buffer": rug()})
    phone.button("Prop").click()
    prop = prop_has(phone, width=200)
    phone.drag((prop["x"], prop["y"]), (400, 500), (300, 600))
    prop_has(anns, x=300, y=600)
    audit(gm, "#map")

    phone.button("Pick nothing").click()
    phone.button("Library").click()
    gm.page.get_by_role("radio", name="Rug").check()
    gm.unfold("More")
    gm.field("The picture’s name").fill("Carpet")
    gm.button("Rename it").click()
    expect(gm.page.get_by_role("radio", name="Carpet")).to_be_checked()
    audit(gm, ".panel.scenes")
    gm.button("As a token").click()
    expect(anns.token("Carpet")).to_have_count(1)

    page = send(gm, "add_page", title="The well", text="It is deep.")["page_id"]
    phone.use("Props")
    phone.button("Pin a page").click()
    expect(phone.field("Page to pin")).to_be_visible()
    phone.tap((800, 600))
    expect(phone.button("Open the page The well")).to_be_visible()
    assert anns.records("pins") == []
    send(gm, "share_page", page=page, public=True)
    anns.button("Open the page The well").click()
    expect(ann.page.locator("#open-page")).to_contain_text("It is deep.")
    audit(ann, "#map")
    send(gm, "delete_page", page=page)
    expect(anns.button("Open the page The well")).to_have_count(0)


def test_a_portrait_is_cropped_by_pointer_and_again_by_keyboard(ann):
    ann.create("Wren")
    ann.field("Change the picture").click()
    ann.field("Portrait").set_input_files({"name": "Wren.png", "mimeType": "image/png", "buffer": rug()})
    frame = ann.page.locator(".crop-frame")
    colour = """(image) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(image, 0, 300, 384, 50, 0, 0, 1, 1);
      return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
    }"""

    def saved_colour():
        portrait = ann.page.locator("#sheet img.portrait")
        was = portrait.get_attribute("src")
        ann.button("Save the crop").click()
        expect(portrait).not_to_have_attribute("src", was)
        portrait.evaluate("image => image.decode()")
        return portrait.evaluate(colour)

    ann.unfold("Crop the portrait")
    expect(frame).to_have_attribute("style", "left: 25%; top: 0%; width: 50%;")
    audit(ann, ".cropping")
    frame.hover()
    ann.page.mouse.down()
    ann.page.mouse.move(1439, frame.bounding_box()["y"] + 50)
    ann.page.mouse.up()
    assert blue(*saved_colour())

    ann.unfold("Crop the portrait")
    expect(frame).to_have_attribute("style", "left: 50%; top: 0%; width: 50%;")
    for key in ["-", *["ArrowLeft"] * 20]:
        frame.press(key)
    assert red(*saved_colour())
