"""Talking in character from the message box."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.campaigns.furnishing import picture


def speak_as(person, name):
    person.go("Story")
    person.page.locator("#speakers > summary").click()
    person.page.locator("#speakers").get_by_role("button", name=name).click()
    expect(person.page.locator("#speaking")).to_contain_text(name)


def test_a_phone_speaks_and_rolls_as_its_hero_until_the_hero_is_gone(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    ann.create("Robin Hood", ready=True)
    file = {"name": "robin.png", "mimeType": "image/png", "buffer": picture(40, 40)}
    ann.page.locator("[data-portrait]").set_input_files(file)
    expect(ann.page.locator("img.portrait")).to_be_visible()
    speak_as(ann, "Robin Hood")
    ann.page.reload()
    expect(ann.is_live().page.locator("#speaking")).to_contain_text("Robin Hood")
    ann.roll("d6 # luck")
    expect(gm.entries("luck")).to_contain_text("as Robin Hood")

    ann.field("Message").fill("I drop *all* [[2d1+@Awar")
    ann.page.get_by_role("option", name="Awareness").tap()
    ann.page.keyboard.type("]] coins in [[Inn]]")
    ann.button("Send").tap()
    ann.entries("coins").locator(".inline-roll").tap()
    expect(ann.entries("coins").locator(".die:visible")).to_have_count(2)
    ann.entries("coins").get_by_role("button", name="Roll again or save").tap()
    ann.button("Roll again").tap()
    expect(gm.page.locator("#log .roll", has_text="Awareness")).to_have_count(1)
    expect(ann.entries("coins").get_by_role("button", name="Delete")).to_have_count(0)
    ann.field("Message").fill("/")
    expect(ann.page.get_by_role("option", name="I drop")).to_be_attached()
    audit(ann, ".panel.story")

    ann.field("Message").fill("Farewell")
    gm.open("Robin Hood")
    gm.page.locator("[data-command=delete_character]").dispatch_event("click")
    expect(ann.page.locator("#roster li")).to_have_count(0)
    ann.button("Send").tap()
    expect(ann.page.get_by_text("no longer speak as Robin Hood")).to_be_visible()
    expect(ann.field("Message")).to_have_value("Farewell")
    gm.page.reload()
    expect(gm.entries("coins").locator("img.photo")).to_have_js_property("naturalWidth", 384)


def test_the_gm_is_the_innkeeper_and_a_stranger_by_keyboard(gm, ann):
    gm.create("Assassin")
    for typed, line, name in (("Old Tom", "Ale?", "Old Tom"), ("assa", "Do not turn round", "Someone")):
        gm.page.locator("#speakers > summary").press("Enter")
        search = gm.field("Find a character, or type any name")
        search.fill(typed)
        search.press("Enter")
        expect(gm.field("Message")).to_be_focused()
        gm.say(line)
        expect(ann.entries(line).locator(".author")).to_have_text(name)
    assert "Assassin" not in ann.page.content()
    gm.page.locator("#speakers > summary").click()
    expect(gm.page.locator("#speakers").get_by_role("button", name="Old Tom")).to_be_visible()
    audit(gm, ".panel.story")
    gm.button("Introduce").click()
    expect(gm.button("Introduce")).to_be_hidden()
    gm.say("It is I. See [[The Ferry]]")
    expect(ann.entries("It is I").locator(".author")).to_have_text("Assassin")
    ann.button("The Ferry").click()
    expect(ann.page.locator(".toast")).to_contain_text("The Ferry")

    gm.say("/me /x")
    gm.button("Resume").click()
    expect(gm.pause).to_be_hidden()
    gm.field("Message").press("ArrowUp")
    expect(gm.field("Message")).to_have_value("It is I. See [[The Ferry]]")
    gm.field("Message").press("ArrowUp")
    expect(gm.field("Message")).to_have_value("Do not turn round")
    gm.field("Message").press("ArrowUp")
    expect(gm.page.locator("#speaking")).to_contain_text("Old Tom")
    gm.say("/as old tom Good evening")
    expect(ann.entries("Good evening").locator(".author")).to_have_text("Old Tom")


def test_whispers_are_completed_or_ticked(gm, ann, person):
    bob = person("Bob Lee").join(gm.invite)
    box = ann.field("Message")
    box.fill("/w bo")
    expect(ann.page.get_by_role("option", name="Bob Lee", exact=True)).to_be_visible()
    box.dispatch_event("keydown", {"key": "ArrowDown", "isComposing": True})
    expect(box).not_to_have_attribute("aria-activedescendant", "suggestion-0")
    box.press("ArrowDown")
    box.press("Enter")
    expect(box).to_have_value('/w "Bob Lee" ')
    box.press_sequentially("psst\n")
    expect(bob.entries("psst")).to_have_count(1)

    ann.field("Who hears it").select_option(label="Whisper to several")
    ann.say("mutiny")
    expect(ann.page.locator(".toast")).to_contain_text("Pick who hears it")
    for name in ("Bob Lee", "Greta"):
        ann.page.locator("#several").get_by_label(name).check()
    ann.page.reload()
    expect(ann.is_live().page.locator("#several :checked")).to_have_count(2)
    ann.button("Send").click()
    expect(bob.entries("mutiny")).to_contain_text("whispers to Greta, Bob Lee")
    expect(gm.entries("psst")).to_have_count(0)

    ann.field("Who hears it").select_option(label="Everyone")
    box.press("ArrowUp")
    expect(ann.page.locator("#several :checked:visible")).to_have_count(2)
    box.press("ArrowDown")
    expect(ann.field("Who hears it")).to_have_value("")
    ann.field("Who hears it").select_option(label="Whisper to Bob Lee")
    ann.say("the key")
    expect(bob.entries("the key")).to_have_count(1)
    expect(ann.entries("the key")).to_have_count(1)
    ann.field("Who hears it").select_option(label="Everyone")
    box.press("ArrowUp")
    box.press("Enter")
    expect(bob.entries("the key").filter(has_text="whispers to Bob Lee")).to_have_count(2)

    ann.say("/w gm, Bob lies")
    expect(ann.button("Go ahead")).to_be_visible()
    box.press("Backspace")
    expect(ann.button("Go ahead")).to_have_count(0)
