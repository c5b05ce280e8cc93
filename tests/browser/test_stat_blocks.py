"""An opponent's stat block, and a hero's sheet on a phone."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.line import Line


def tab(person, name):
    return person.page.locator("#sheet").get_by_role("radio", name=name, exact=True)


def attack(person, name):
    return person.page.get_by_role("button", name=f"Strike with {name}")


def gives_a_power_an_attack(ann, gm):
    line = Line(ann)
    ann.create("Morgan le Fey", ready=True)
    for part in (ann.field("Hit points").first, attack(ann, "Fists"), ann.stat("Privilege"), ann.stat("Enchantment")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(ann.stat("Tech")).to_be_hidden()
    shown = [(row.bounding_box(), row.locator("b").inner_text()) for row in ann.page.locator(".notable:visible").all()]
    chances = [float(text.strip("%")) for box, text in sorted(shown, key=lambda row: (row[0]["y"], row[0]["x"]))]
    assert len(set(chances)) > 1
    assert chances == sorted(chances, reverse=True)
    tab(ann, "Play").press("ArrowRight")
    expect(ann.stat("Tech")).to_be_visible()
    ann.button("Give Enchantment an attack").tap()
    expect(ann.button("Give Enchantment an attack")).to_have_count(0)
    expect(ann.page.locator("#toasts")).to_contain_text("Enchantment now has an attack")

    line.cut()
    gm.open("Morgan le Fey")
    gm.set("Magic", 0)
    expect(gm.field("Magic")).to_have_attribute("value", "0")
    expect(gm.field("Magic")).to_be_focused()
    line.mend()
    expect(ann.field("Magic")).to_have_value("0")
    expect(tab(ann, "Stats")).to_be_checked()


def runs_a_bandit_from_its_card(gm):
    gm.add_opponents("Bandit", 2)
    gm.open("Bandit")
    expect(gm.page.locator(".identity")).to_contain_text("Not met yet")
    gm.sheet_tab("Story").get_by_role("textbox", name="Private note").fill("Throws sand for 1d4+1 rounds.")
    gm.sheet_tab("Stat block").get_by_role("button", name="1d4+1").click()
    expect(gm.entries("1d4")).to_contain_text("GM only")
    assert gm.page.locator(".sheet").bounding_box()["height"] <= 420
    attack(gm, "Bow").click()
    gm.button("Roll damage").click()
    expect(gm.entries("Bow")).to_contain_text("GM only")
    gm.go("Fight")
    gm.button("Start the fight").click()


def test_a_power_attacks_in_two_taps_and_an_opponent_in_one(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    gives_a_power_an_attack(ann, gm)
    runs_a_bandit_from_its_card(gm)
    if gm.acting.text_content() != "Morgan le Fey":
        gm.button("Next turn").click()
    expect(gm.acting).to_have_text("Morgan le Fey")

    sheet = ann.sheet_tab("Play")
    ann.field("Change the picture").tap()
    expect(ann.field("Portrait")).to_be_visible()
    tab(ann, "Extreme").check()
    sheet.get_by_label("Who sees the roll").select_option("gm")
    attack(ann, "Enchantment").tap()
    expect(sheet.get_by_role("button", name="Bandit")).to_be_visible()
    audit(ann, "#sheet")
    sheet.get_by_role("button", name="Bandit").tap()
    expect(ann.button("Cancel")).to_be_focused()
    expect(gm.entries("Enchantment at Bandit")).to_have_count(0)
    ann.button("Attack in public").tap()
    expect(gm.entries("Enchantment at Bandit")).to_contain_text("Extreme")
    expect(tab(ann, "Normal")).to_be_checked()

    # Whatever the dice did to the first bandit, this one can attack.
    gm.create("Ogre")
    expect(gm.sheet_tab("Stat block").locator(".to-stats")).to_be_visible()
    gm.go("Fight")
    gm.field("Tick Morgan le Fey").check()
    expect(gm.page.locator("#sheet-targets")).to_contain_text("Target: Morgan le Fey.")
    attack(gm, "Fists").click()
    expect(gm.entries("Fists at Morgan le Fey")).to_have_count(1)
