"""Choosing how a roster is read."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import send
from tests.character_files.workbooks import xlsx


def test_the_gm_picks_an_encoding_by_its_preview_and_a_workbooks_sheet_by_name(gm):
    def choose(content):
        file = {"name": "roster", "mimeType": "text/plain", "buffer": content}
        gm.page.get_by_label("Roster of non-player").set_input_files(file)

    gm.go("Sheets")
    gm.unfold("Import a character")
    choose("Name,Combat\nВолк,2,вожак".encode("cp1251"))
    expect(gm.page.get_by_text("not saved as UTF-8")).to_be_visible()
    audit(gm)
    gm.page.get_by_role("radio", name="Âîëê").first.check()
    expect(gm.page.get_by_role("row", name="2 Âîëê")).to_be_visible()
    gm.page.get_by_role("radio", name="Волк").check()
    expect(gm.page.get_by_text("C2 “вожак”")).to_be_visible()
    gm.button("Import 1 character").click()
    expect(gm.page.locator("#roster li")).to_contain_text(["Волк"])
    expect(gm.page.get_by_role("radio", name="Волк")).to_have_count(0)

    choose(xlsx(Wolves=[["Name"], ["Wolf"]], Ogres=[["Name", "Count"], ["Ogre", 2]]))
    expect(gm.page.get_by_role("row", name="2 Wolf")).to_be_visible()
    gm.page.get_by_role("radio", name="Ogres").check()
    gm.button("Import 2 characters").click()
    expect(gm.page.locator("#roster li", has_text="Ogre")).to_have_count(2)


def test_a_preview_follows_the_game_and_a_stale_one_imports_nothing(server, person):
    gm = person("Greta").found(server.host_link, game="Any game")
    send(gm, "load_game", starting_point="d100")
    gm.go("Sheets")
    gm.unfold("Import a character")
    file = {"name": "roster", "mimeType": "text/plain", "buffer": b"Name,Health,Body\nOgre,30,70"}
    gm.page.get_by_label("Roster of non-player").set_input_files(file)
    form = gm.page.locator("[data-roster]")
    expect(form.locator("td .hint")).to_have_text("Health 30 · Body 70")

    # As if the change had not reached this page yet.
    form.locator("[name=edition]").evaluate("(input) => { input.value = 'earlier'; }")
    gm.button("Import 1 character").click()
    expect(form).to_contain_text("The game has changed")
    expect(gm.page.locator("#roster li")).to_have_count(0)

    send(gm, "load_game", starting_point="d20")
    expect(form).to_contain_text("are left out: Body")
    gm.button("Import 1 character").click()
    expect(gm.page.locator("#roster li")).to_contain_text(["Ogre"])
