"""A defined game is played on the page: its sheet, its roll forms, a fight's damage and its tokens."""

from playwright.sync_api import expect

from tests.browser.board import send
from tests.custom.games import LANTERNS


def fills_in_her_sheet(ann):
    ann.create("Robin")
    ann.set("Might", 2)
    expect(ann.stat("Might")).to_contain_text("Clean 41.7% Messy 41.7% Trouble 16.7%")
    expect(ann.field("Maximum Health")).to_have_attribute("placeholder", "12")
    ann.page.set_viewport_size({"width": 320, "height": 844})
    widths = [ann.page.locator(f"[data-part={part}]").bounding_box()["width"] for part in ("weapons", "calling")]
    assert widths[0] == widths[1]
    ann.page.set_viewport_size({"width": 390, "height": 844})
    strain = ann.page.get_by_role("form", name="Strain")
    strain.get_by_role("button", name="2").click()
    expect(strain.get_by_role("button", pressed=True)).to_have_count(2)

    ann.field("Add to Weapons").fill("Sling")
    ann.page.keyboard.press("Enter")
    ann.field("Sling: Harm").fill("3")
    ann.page.keyboard.press("Enter")
    expect(ann.stat("Sling")).to_contain_text("Always 5")
    ann.page.locator("[data-part=weapons]").get_by_text("Rename or remove").click()
    ann.field("Name of Sling").fill("Bow / <b>")
    ann.page.keyboard.press("Enter")
    expect(ann.field("Name of Bow / <b>")).to_be_visible()
    ann.button("Remove Fists").click()
    expect(ann.field("Name of Fists")).to_have_count(0)


def rolls_with_and_without_the_form(ann, gm):
    ann.stat("Might").click()
    expect(gm.entries("Might: Act")).to_be_visible()
    ann.field("Options for Wits: Act").click()
    form = ann.page.locator(".one-roll")
    form.get_by_label("Modifier").fill("-2")
    form.get_by_label("Edge").select_option(label="Good")
    expect(form.get_by_role("status")).to_have_text("Clean 7.4% · Messy 44.9% · Trouble 47.7%")
    form.get_by_label("Who sees it").select_option(label="Blind")
    form.get_by_role("button", name="Roll").click()
    expect(gm.entries("Wits: Act")).to_contain_text("Blind")
    expect(form).to_have_count(0)
    ann.field("Options for Wits: Act").click()
    form.get_by_label("Who sees it").select_option(label="GM only")
    ann.stat("Wits").click()
    expect(gm.entries("Wits: Act").filter(has_text="GM only")).to_have_count(1)


def strikes_two_wolves(ann, gm):
    gm.add_opponents("2 x Wolf", ticked=3)
    gm.button("Start the fight").click()
    expect(gm.acting).to_have_text("Robin")
    ann.go("Fight")
    ann.field("What to roll").select_option(label="Bow / <b>: Strike")
    for name in ("Wolf 1", "Wolf 2"):
        ann.field(f"Tick {name}").check()
    ann.page.locator("#tracker").get_by_role("button", name="Roll").click()

    offers = gm.page.locator("#offers")
    offers.get_by_label("Wolf 2").uncheck()
    gm.button("Half").click()
    expect(gm.combatant("Wolf 1")).to_contain_text("8/10")
    expect(offers).to_contain_text("Damage to Wolf 2’s Health")
    gm.field("Points of damage").fill("10")
    gm.page.keyboard.press("Enter")
    expect(ann.combatant("Wolf 2")).to_contain_text("Down")
    expect(offers).to_be_hidden()


def test_a_hero_fills_in_her_sheet_rolls_and_fights(server, person):
    gm = person("Greta").found(server.host_link, game="Any game")
    send(gm, "load_game", text=LANTERNS.replace("1d6 + @Wits", "1d2 + 10 * @Might"))
    ann = person("Ann", phone=True).join(gm.invite)
    fills_in_her_sheet(ann)
    rolls_with_and_without_the_form(ann, gm)
    strikes_two_wolves(ann, gm)
