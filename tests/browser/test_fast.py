"""Fast RPG through the page alone. The dice are real, so each step holds for any roll."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def ann(gm, person):
    return person("Ann", phone=True).join(gm.invite)


def button(place, start):
    """Many buttons end in their chance."""
    return place.get_by_role("button", name=re.compile(f"^{start}"))


def unfold(place, summary):
    fold = place.locator("summary:visible", has_text=summary).locator("..")
    if fold.get_attribute("open") is None:
        fold.locator("> summary").click()
    return fold


def desk(person, summary):
    person.go("Desk")
    return unfold(person.page.locator(".desk"), summary)


def pick(place, label, option):
    place.get_by_role("combobox", name=label).select_option(option)


def add_from_list(person, summary, name):
    fold = unfold(person.sheet_tab("Gear"), summary)
    fold.get_by_role("button", name=name, exact=True).click()
    expect(person.page.locator("#sheet .weapon", has_text=name)).to_be_visible()
    fold.locator("> summary").click()


def add_opponent(gm, name):
    gm.go("Fight")
    button(unfold(gm.page, "Ready opponents"), name).click()
    gm.field("Opponents to add").press("Enter")
    expect(gm.page.locator("#roster")).to_contain_text(name)


def end_turn(gm, ann):
    """On the screen of whoever plays the acting character."""
    turn, mine = gm.page.locator("#turn").get_attribute("data-turn"), gm.acting.text_content() != "Bandit"
    expect(ann.page.locator("#turn")).to_have_attribute("data-turn", turn)
    (ann.button("End my turn") if mine else gm.button("Next turn")).click()
    for each in (gm, ann):
        expect(each.page.locator("#turn")).not_to_have_attribute("data-turn", turn)


def next_turn_of(name, gm, ann):
    end_turn(gm, ann)
    while gm.acting.text_content() != name:
        end_turn(gm, ann)


def test_a_hero_is_built_ambushed_and_fights_through_to_recovery(gm, ann):
    ann.create("Robin Hood", ready=True)
    ann.create("Wren")
    builder, tracker = ann.page.locator(".builder"), ann.page.locator("#tracker")
    for left, aptitude in zip(range(5, 0, -1), ("Combat", "Combat", "Combat", "Medical", "Strength"), strict=True):
        expect(builder).to_contain_text(re.compile(f"{left} points? to place"))
        ann.button(f"Raise {aptitude}").click()
    expect(builder).to_contain_text("All 5 points are placed · 16 hit points")
    expect(builder).to_contain_text("Carries 40 lb, lifts 150 lb")
    add_from_list(ann, "Add a weapon", "Polearm")

    add_opponent(gm, "Bandit")
    for box in ("Bandit", "Wren is surprised", "Robin Hood is surprised"):
        gm.page.locator("#picks").get_by_role("checkbox", name=box, exact=True).check()
    gm.button("Start the fight").click()
    ann.go("Fight")
    expect(ann.acting).to_have_text("Bandit")
    gm.field("Tick Wren").check()
    button(gm.page.locator("#tracker"), "Attack 58.3%").click()
    ambush = ann.entries("Sword at Wren")
    expect(ambush.locator(".lead .verdict")).to_have_text(re.compile("Hit|Miss"))
    expect(ambush.locator(".die")).to_have_count(0)
    wound = re.search(r"16 → (\d+)", ambush.text_content())
    expect(ann.combatant("Wren")).to_contain_text(f"{wound[1] if wound else 16}/16")

    next_turn_of("Wren", gm, ann)
    gm.field("Tick Robin Hood").check()
    gm.field("Amount").fill("27")
    gm.button("Damage").click()
    expect(ann.combatant("Robin Hood")).to_contain_text("Dying")
    ann.field("Tick Robin Hood").check()
    unfold(tracker, "Move, or give aid")
    tracker.get_by_label("Hindering ground").check()
    ann.button("Move 30 feet").click()
    expect(gm.entries("Wren moves up to 15 feet")).to_have_count(1)
    button(tracker, "Medical aid 58.3%").click()
    # Whatever the dice said, the GM has the last word.
    amend = unfold(gm.entries("Medical aid for Robin Hood"), "Amend")
    pick(amend, "Outcome", "success")
    button(amend, "Play it again").click()
    expect(ann.combatant("Robin Hood")).to_contain_text("Stable")

    swings = 0
    while not ann.entries("Polearm at Bandit").filter(has_text="Dying").count():
        next_turn_of("Wren", gm, ann)
        ann.field("Tick Bandit").check()
        button(tracker, "Attack 83.3%").click()
        swings += 1
        expect(ann.entries("Polearm at Bandit")).to_have_count(swings)
    expect(ann.combatant("Bandit").locator(".vitals")).to_have_text("Down")
    next_turn_of("Bandit", gm, ann)
    expect(gm.page.locator("#tracker")).to_contain_text("a 1 is death")
    end_turn(gm, ann)
    expect(ann.entries("Bandit’s death roll")).to_contain_text(re.compile("Holds on|Dies"))

    unfold(gm.page, "End the fight").get_by_label("Delete the fallen opponents").check()
    gm.button("End it").click()
    expect(tracker).to_contain_text("No fight")
    rest = desk(gm, "Rest")
    rest.get_by_label("Hours").fill("14")
    button(rest, "Rest").click()
    expect(ann.entries("A rest of 14 hours")).to_contain_text("14 × (1 + 1 [Medical])")
    expect(ann.page.locator("#clock")).to_contain_text("Day 1, 14:")
    for name, hit_points in (("Wren", "16"), ("Robin Hood", "26")):
        ann.open(name)
        expect(ann.page.get_by_role("spinbutton", name="Hit points", exact=True)).to_have_value(hit_points)


def test_every_other_form_does_what_it_says(gm, ann):
    ann.create("Sherlock Holmes", ready=True)
    ann.create("Robin Hood", ready=True)
    sheet = ann.page.locator("#sheet")

    team = desk(ann, "Teamwork")
    pick(team, "On what", "Cunning")
    button(team, "Roll together 92.3%").click()
    expect(gm.entries("Teamwork: Cunning").locator(".die")).to_have_count(6)

    opposed = desk(gm, "Opposed roll")
    pick(opposed, "Sherlock Holmes", "Awareness")
    pick(opposed, "Robin Hood", "Cunning")
    button(opposed, "Roll against").click()
    expect(ann.entries("Robin Hood: Cunning")).to_contain_text("wins")

    ask = desk(gm, "Ask for a roll")
    pick(ask, "On what", "Lore")
    pick(ask, "Kind of roll", "save")
    button(ask, "Ask").click()
    expect(ann.page.locator("#asks .ask")).to_have_count(2)
    ann.page.reload()
    button(ann.is_live().page.locator("#asks .ask", has_text="Robin Hood"), "With Luck 58.3%").click()
    expect(gm.entries("Lore save")).to_contain_text("+ 1 [Luck]")
    button(gm.page.locator("#asks .ask", has_text="Sherlock"), "Roll for them 91.7%").click()
    expect(ann.page.locator("#asks .ask")).to_have_count(0)
    gm.button("Ten minutes").click()

    stats = desk(gm, "own aptitudes")
    stats.get_by_label("Its name").fill("Sailing")
    button(stats, "Add to the campaign").click()
    button(desk(gm, "Grant a level"), "Grant the level").click()
    ann.open("Robin Hood")
    expect(sheet).to_contain_text("1 point to place")
    expect(sheet.get_by_text("There are points to place")).to_be_visible()
    ann.sheet_tab("Stats")
    ann.button("Raise Sailing").click()
    expect(sheet).to_contain_text("All 10 points are placed · 28 hit points")

    gm.open("Robin Hood")
    gm.sheet_tab("Stats")
    gm.button("Drain Luck").click()
    expect(sheet).to_contain_text("Luck is +0 until")
    gm.sheet_tab("Play")
    gm.button("Give it back").click()
    expect(sheet).not_to_contain_text("Luck is +0 until")

    # With +6 even two 1s hit.
    ann.set("Combat", 6)
    add_from_list(ann, "Add a weapon", "Dagger")
    pick(unfold(sheet.locator(".weapon"), "Dagger"), "Weight", "medium")
    add_opponent(gm, "Wagon")
    gm.open("Wagon")
    pick(gm.sheet_tab("More"), "Players know of it", "shown")
    expect(ann.page.locator("#roster")).to_contain_text("Wagon")
    moves = unfold(ann.sheet_tab("Play"), "Attack and other moves")
    moves.get_by_role("checkbox", name="Wagon").check()
    unfold(moves, "Attack options")
    pick(moves, "Second weapon", "Dagger")
    moves.get_by_label("Distance in feet").fill("7")
    expect(moves).to_contain_text("beyond melee range (6 feet)")
    moves.get_by_label("Distance in feet").fill("6")
    button(moves, "Attack 100%").click()
    expect(gm.entries("Sword and Dagger at Wagon").locator(".die")).to_have_count(4)

    repair = desk(gm, "Repair an object")
    repair.get_by_label("Hours").fill("12")
    button(repair, "Repair").click()
    expect(gm.entries("12 hours of repair work")).to_contain_text("→ 20")

    travel = desk(gm, "Travel calculator")
    pick(travel, "Speed", "FTL 2 (jump 2, warp 6)")
    travel.get_by_label("Distance").fill("3")
    expect(travel.locator("output")).to_contain_text("3 days")
    button(travel, "Make the journey").click()
    expect(ann.page.locator("#clock")).to_have_text("Day 4, 12:10:00")

    gm.go("Table")
    pick(unfold(gm.page, "House rules"), "Distances", "metres")
    expect(sheet).to_contain_text("Melee, 2 metres")
    rules = desk(ann, "The rules of Fast RPG")
    rules.get_by_label("Search the rules").fill("long shooting")
    expect(rules.locator(".topic:visible")).to_contain_text("600 metres")
    pick(unfold(gm.page, "House rules"), "Distances", "feet")
    expect(rules.locator(".topic:visible")).to_contain_text("1,000 feet")

    ann.go("Sheets")
    Image.new("RGB", (60, 90), "green").save(picture := BytesIO(), "PNG")
    sheet.get_by_label("Portrait").set_input_files(
        {"name": "robin.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(sheet.get_by_alt_text("Portrait of Robin Hood")).to_have_js_property("complete", True)
    assert sheet.get_by_alt_text("Portrait of Robin Hood").evaluate("image => image.naturalWidth") > 0
