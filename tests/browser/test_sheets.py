"""Editing a sheet while the table goes on around it."""

from playwright.sync_api import expect

from tests.browser.line import Line


def number(person, label):
    return person.page.get_by_role("spinbutton", name=label, exact=True)


def notes(person):
    return person.page.get_by_role("textbox", name="Notes")


def test_text_focus_caret_scroll_and_menus_survive_the_gms_actions(gm, ann):
    ann.create("Robin Hood", ready=True)
    gm.open("Robin Hood")
    ann.page.set_viewport_size({"width": 1440, "height": 560})
    ann.field("Change the picture").click()
    for person in (gm, ann):
        person.sheet_tab("Story")
    ann.field("Message").fill("half a thought")
    notes(ann).press_sequentially("Owes the friar")
    for _ in range(5):
        ann.page.keyboard.press("ArrowLeft")
    scroll = ann.page.locator(".sheets").evaluate("panel => panel.scrollTop")
    gm.roll("2d6 ambush")
    gm.button("Hit points down").click()
    expect(number(ann, "Hit points")).to_have_value("25")
    expect(notes(gm)).to_have_value("Owes the friar")
    ann.page.keyboard.type("fat ")
    expect(notes(gm)).to_have_value("Owes the fat friar")
    expect(number(gm, "Hit points")).to_have_value("25")
    expect(ann.field("Message")).to_have_value("half a thought")
    expect(ann.field("Portrait")).to_be_visible()
    assert ann.page.locator(".sheets").evaluate("panel => panel.scrollTop") == scroll > 0


def test_a_clash_on_one_field_is_shown_and_either_side_can_be_kept(gm, ann):
    ann.create("Wren")
    gm.open("Wren")
    for hers, gms, choice, kept in (("3", "1", "Keep mine", "3"), ("4", "2", "Keep theirs", "2")):
        number(ann, "Lore").fill(hers)
        gm.set("Lore", gms)
        expect(number(ann, "Lore")).to_have_attribute("value", gms)
        expect(number(ann, "Lore")).to_have_value(hers)
        number(ann, "Lore").press("Enter")
        expect(ann.page.locator(".toast")).to_contain_text(f"It now says “{gms}”")
        ann.button(choice).click()
        for person in (gm, ann):
            expect(number(person, "Lore")).to_have_value(kept)
        expect(ann.page.locator(".toast")).to_have_count(0)


def test_a_bad_value_is_explained_and_can_be_corrected(ann):
    ann.create("Robin Hood", ready=True)
    ann.set("Hit points", 99)
    expect(ann.page.locator(".toast")).to_contain_text("cannot go past 26")
    expect(number(ann, "Hit points")).to_have_attribute("aria-invalid", "true")
    ann.set("Hit points", 9)
    expect(ann.entries("26 → 9")).to_have_count(1)
    expect(ann.page.locator(".toast")).to_have_count(0)


def test_edits_made_offline_arrive_in_order(gm, ann):
    ann.create("Wren")
    gm.open("Wren")
    line = Line(ann)
    line.cut()
    for value in (1, 2, 3):
        ann.set("Magic", value)
    ann.sheet_tab("Gear").get_by_role("checkbox", name="Shield").check()
    line.mend()
    expect(number(gm, "Magic")).to_have_value("3")
    expect(gm.sheet_tab("Gear").get_by_role("checkbox", name="Shield")).to_be_checked()
    expect(ann.is_live().page.locator(".toast")).to_have_count(0)


def test_the_chance_follows_the_die_the_difficulty_and_the_edge(server, person):
    gm = person("Greta").found(server.host_link, game="Percentile")
    gm.create("Ghoul")
    gm.unfold("Add a skill")
    gm.button("Hide").click()
    gm.set("Hide", 62)
    expect(gm.stat("Hide")).to_contain_text("62%")
    gm.page.get_by_role("radio", name="Hard").check()
    gm.page.get_by_role("radio", name="Advantage", exact=True).check()
    expect(gm.stat("Hide")).to_contain_text("60.31%")
    gm.page.get_by_role("combobox", name="Die for checks").select_option("d20")
    expect(gm.stat("Hide")).to_contain_text("57.75%")
    gm.stat("Hide").click()
    expect(gm.entries("Hide (Hard, Advantage)").locator(".d20")).to_have_count(2)
    gm.button("Remove Hide").click()
    expect(gm.stat("Hide")).to_have_count(0)


def test_the_gm_lends_gives_and_marks_away(gm, ann, person):
    bob = person("Bob").join(gm.invite)
    ann.create("Wren")
    bob.open("Wren")
    expect(number(bob, "Lore")).to_be_disabled()
    gm.open("Wren")
    gm.sheet_tab("More").get_by_role("combobox", name="Lent to").select_option(label="Bob")
    bob.set("Lore", 2)
    expect(number(ann, "Lore")).to_have_value("2")
    gm.page.get_by_role("combobox", name="Belongs to").select_option(label="Bob")
    expect(number(ann, "Lore")).to_be_disabled()
    gm.go("Fight")
    gm.button("Start the fight").click()
    expect(ann.acting).to_have_text("Wren")
    gm.page.get_by_role("checkbox", name="Away").check()
    expect(ann.combatant("Wren")).to_contain_text("Away")
    gm.page.get_by_role("combobox", name="Belongs to").select_option(label="Nobody (non-player)")
    expect(ann.page.locator("#sheet")).to_be_empty()


def test_a_double_click_on_next_turn_ends_one_turn(gm, ann):
    gm.go("Fight")
    for name in ("First", "Second", "Third"):
        gm.create(name)
        gm.page.get_by_role("checkbox", name=name, exact=True).check()
    gm.button("Start the fight").click()
    gm.button("Next turn").dblclick(delay=80)
    gm.say("And then")
    expect(ann.entries("And then")).to_have_count(1)
    expect(ann.acting).to_have_text("Second")
