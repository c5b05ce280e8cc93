"""The dice tray, rolling again from the log, and saved rolls."""

from playwright.sync_api import expect


def choose(person, entry, action):
    entry.get_by_role("button", name="Roll again or save").click()
    person.button(action).click()


def test_a_roll_is_made_again_saved_renamed_and_removed(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    ann.create("Robin Hood", ready=True)
    ann.sheet_tab("Stats")
    ann.stat("Lore").click()
    ann.roll("2W6+@Lore>=8 riddle", "GM only")
    expect(ann.entries("riddle")).to_contain_text("needs 8 or more")
    ann.page.locator("#dice-visibility").select_option("public", force=True)
    choose(ann, ann.entries("riddle"), "Roll again")
    expect(gm.entries("riddle").filter(has_text="GM only")).to_have_count(2)

    checks = ann.page.locator("#log .roll:not(.secret)")
    choose(ann, checks, "Save button")
    ann.page.reload()
    ann.is_live().go("Story")
    ann.button("Lore").click()
    expect(checks).to_have_count(2)
    expect(gm.page.locator("#saved_rolls button")).to_have_count(0)

    ann.page.locator("#saved_rolls summary").click()
    ann.field("Rename Lore").fill("Old tales")
    ann.page.keyboard.press("Enter")
    expect(ann.button("Old tales")).to_be_visible()
    ann.button("Remove Old tales").click()
    ann.button("Remove it").click()
    expect(ann.page.locator("#saved_rolls")).to_be_hidden()


def test_taps_on_the_tray_count_while_its_script_is_on_the_way(gm):
    held = []
    gm.page.route("**/rolls/tray.js", lambda route: held.append(route))
    gm.field("Dice to roll").fill("1d6")
    with gm.page.expect_request("**/rolls/tray.js"):
        gm.button("d6").click()
    gm.button("+1").click()
    gm.button("Roll").click()
    held[0].continue_()
    expect(gm.entries("2d6")).to_contain_text("+ 1")
    expect(gm.page.locator("#log .roll")).to_have_count(1)
