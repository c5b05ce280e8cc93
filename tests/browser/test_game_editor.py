"""A GM shapes a game of their own in the editor."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import send
from tests.custom.games import LANTERNS


class Editor:
    def __init__(self, person):
        self.person, self.page = person, person.page
        self.form, self.outline = self.page.locator("#editor-form"), self.page.locator("#editor-outline")
        self.sample, self.result = self.page.locator("#sample"), self.page.locator("#part-result")

    def box(self, label):
        return self.form.get_by_label(label, exact=True)

    def pick(self, label, option, index=0):
        self.form.get_by_role("combobox", name=label).nth(index).select_option(label=option)

    def line(self, name):
        return self.outline.locator(".opener", has=self.page.get_by_text(name, exact=True))

    def add(self, section, kind, *names):
        box = self.outline.get_by_label(f"Add to {section}", exact=True)
        box.locator("..").get_by_label("Kind").select_option(label=kind)
        box.focus()
        for name in names:
            self.page.keyboard.insert_text(name)
            self.page.keyboard.press("Enter")
        expect(self.line(names[-1])).to_be_attached()

    def open(self, name):
        self.line(name).click()
        expect(self.line(name)).to_have_attribute("aria-current", "true")

    def save(self):
        self.person.button("Save").click()
        expect(self.page.locator("#part-state")).to_have_text("Saved")


def test_a_gm_builds_a_game_and_a_player_rolls_it(server, person):
    gm = person("Greta").found(server.host_link, game="Any game")
    ann = person("Ann").join(gm.invite)
    assert "editor" not in ann.page.content()
    assert "js/game_editor" not in gm.page.evaluate("JSON.stringify(performance.getEntries())")
    gm.page.locator("#shape-the-game button").click()
    editor = Editor(gm)
    editor.add("Character", "Number", "Might", "Wits", "Nerve")

    # A mistake shows at its box before saving, and the chances once it is mended.
    editor.add("Character", "Roll button", "Act")
    editor.box("Formula").fill("2d6 + @Mihgt")
    expect(editor.box("Formula")).to_have_attribute("aria-invalid", "true")
    gm.button("Save").click()
    expect(editor.box("Formula")).to_be_focused()
    expect(editor.box("Formula")).to_have_value("2d6 + @Mihgt")
    editor.box("Formula").fill("2d6")
    gm.button("@Might").click()
    expect(editor.box("Formula")).to_have_value("2d6 + @Might")
    gm.button("10 or more, 7 to 9, 6 or less").click()
    expect(editor.result).to_contain_text("Success 16.7% Success at a cost 41.7% Failure 41.7%")
    editor.sample.get_by_label("Might").fill("1")
    expect(editor.sample.get_by_role("button", name="Roll Act")).to_contain_text("Success 27.8%")

    # What is unsaved outlasts a pause, and a change to another key of the same part, which it does not undo.
    ann.button("X-Card").click()
    gm.button("Resume").click()
    other_change = {"id": "1", "type": "edit_game", "part": "act", "values": {"name": "Dare"}}
    api = gm.page.locator("body").get_attribute("data-api")
    assert gm.page.request.post(f"{server.url}{api}/commands", data=other_change).ok
    expect(editor.box("Name")).to_have_value("Dare")
    expect(editor.box("Outcome")).to_have_count(3)
    audit(gm, "#game-editor")

    # Opening another part saves this one. A new column's cells, and the column itself, survive its renaming.
    editor.add("Character", "List", "Skills")
    gm.button("Add a column").click()
    gm.page.keyboard.insert_text("Uses")
    gm.button("Add a row").click()
    gm.page.keyboard.insert_text("Climb")
    editor.box("Uses").fill("4")
    editor.save()
    ann.create("Robin")
    ann.set("Climb: Rating", 7)
    ann.set("Might", 2)
    expect(ann.stat("Dare")).to_contain_text("Success 41.7%")
    editor.box("Column").first.fill("Rank")
    editor.form.get_by_role("button", name="Move down").first.click()
    editor.save()
    expect(ann.field("Climb: Rank")).to_have_value("7")
    expect(ann.field("Climb: Uses")).to_have_value("4")

    gm.field("Reorder").check()
    gm.button("Move Nerve up").focus()
    gm.page.keyboard.press("Enter")
    gm.page.keyboard.press("Enter")
    expect(ann.page.locator("#sheet .is-number.part")).to_have_text(["Nerve", "Might", "Wits"])
    editor.open("Skills")
    gm.button("Remove").click()
    expect(ann.field("Climb: Rank")).to_have_count(0)
    gm.unfold("Removed fields")
    gm.button("Bring back Skills").click()
    expect(ann.field("Climb: Rank")).to_have_value("7")

    # On a narrow screen the preview is a tap away, and a tap on it opens a part.
    gm.page.set_viewport_size({"width": 390, "height": 844})
    gm.button("Preview").click()
    editor.sample.get_by_role("button", name="Roll Dare").click()
    expect(editor.box("Formula")).to_be_visible()
    gm.button("Back").click()
    expect(editor.line("Dare")).to_be_focused()

    ann.stat("Dare").click()
    expect(ann.entries("Dare")).to_have_count(1)


def test_no_change_is_lost_or_does_harm_unasked(server, person):
    gm = person("Greta").found(server.host_link, game="Any game")
    send(gm, "load_game", text=LANTERNS)
    robin = send(gm, "add_character", name="Robin")["character_id"]
    send(gm, "edit_character", character=robin, field="health", value=3)
    send(gm, "show_scene", scene=send(gm, "add_scene", name="Yard", columns=4, rows=4)["scene_id"])
    expect(gm.page.locator("body")).to_have_attribute("data-tab", "map")
    gm.go("Game")
    gm.page.reload()
    expect(gm.page.locator("#map")).to_have_attribute("data-kind", "grid")
    editor, newer = Editor(gm), gm.page.locator("#part-newer")
    editor.open("Calling")
    expect(gm.page.locator("#map")).to_be_hidden()

    gm.button("Add an option").click()
    gm.page.keyboard.insert_text("Plate")
    send(gm, "edit_game", part="calling", values={"options": [{"name": "Scout"}, {"name": "Shield"}]})
    gm.button("Save").click()
    expect(newer.get_by_label("Option", exact=True).last).to_have_value("Shield")
    expect(editor.box("Option").last).to_have_value("Plate")
    gm.button("Take the newer version").click()
    expect(editor.box("Option").last).to_have_value("Shield")
    editor.box("Option").last.fill("Buckler")
    editor.save()

    # A new name elsewhere rewrites the formula that is being edited.
    editor.open("Health")
    editor.box("Maximum").fill("5")
    send(gm, "edit_game", part="might", values={"name": "Brawn"})
    gm.button("Save").click()
    expect(newer.get_by_label("Maximum")).to_have_value("8 + 2 * @Brawn")
    gm.button("Save mine over it").click()
    expect(gm.page.locator("#toasts")).to_contain_text("puts down: Robin")
    gm.button("Go ahead").click()
    expect(gm.page.locator("#part-state")).to_have_text("Saved")

    editor.open("Act")
    editor.box("At least").first.fill("5")
    expect(editor.form.locator(".item").nth(1)).to_contain_text("This can never happen")
    editor.save()
    gm.page.locator("#tab-map").click()
    expect(gm.page.locator("#map")).to_be_visible()
