"""Areas of effect and several targets on a map, with a mouse, fingers and the keyboard."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send


def at(column, row):
    return column * 100 + 50, row * 100 + 50


def ambush(gm, player, example, opponents):
    """The hero is at (1, 4), and three opponents stand together. Gives the ids of the scene, the hero and them."""
    hero = send(player, "add_character", name="Oda", example=example)["character_id"]
    scene = send(gm, "add_scene", name="Yard", columns=12, rows=9)["scene_id"]
    foes = send(gm, "add_opponents", name=f"3 x {opponents}")["character_ids"]
    for character, (x, y) in zip([hero, *foes], (at(1, 4), at(6, 4), at(7, 5), at(10, 1)), strict=True):
        send(gm, "place_tokens", scene=scene, characters=[character], x=x, y=y)
    send(gm, "show_scene", scene=scene)
    return scene, hero, foes


def ticked(person):
    return person.page.locator("#tracker .combatant:has([data-tick]:checked) .who bdi")


def test_a_player_picks_a_grenade_places_it_and_throws(server, person):
    gm = person("Greta").found(server.host_link, game="Percentile")
    ann = person("Ann", phone=True, reduced_motion="reduce").join(gm.invite)
    ann.button("Got it").click()
    scene, hero, foes = ambush(gm, ann, "Sparrow", "Thug")
    send(ann, "add_to_sheet", character=hero, field="weapons", key="Thrown grenade")
    (lurker,) = send(gm, "add_opponents", name="Lurker", hidden=True)["character_ids"]
    send(gm, "place_tokens", scene=scene, characters=[lurker], x=750, y=350)
    send(gm, "start_encounter", characters=[hero, *foes])
    desk, phone = Board(gm), Board(ann)

    # Taps add up, and a second tap or the card lets a target go.
    phone.tap(at(6, 4), at(7, 5), at(10, 1))
    expect(ticked(ann)).to_have_text(["Thug 1", "Thug 2", "Thug 3"])
    phone.button("Stop targeting Thug 1").click()
    phone.tap(at(7, 5))
    expect(ticked(ann)).to_have_text(["Thug 3"])

    # The grenade's circle starts on the target, and goes where she taps.
    ann.go("Fight")
    ann.page.locator("#tracker").get_by_label("Weapon").select_option("Thrown grenade")
    card = phone.map.get_by_role("group", name="The aimed area")
    expect(card).to_contain_text("Inside: Thug 3")
    phone.tap(at(6, 4))
    expect(card).to_contain_text("Inside: Thug 1, Thug 2")
    expect(ticked(ann)).to_have_text(["Thug 1", "Thug 2"])
    desk.says("Ann: circle, radius 16 feet")
    expect(card.get_by_label("Weapon")).to_have_value("Thrown grenade")
    expect(card.get_by_role("button", name="Attack 50%")).to_be_visible()
    audit(ann, "#map")
    card.get_by_role("button", name="Attack 50%").click()
    expect(gm.entries("Thrown grenade (circle, radius 16 feet) at Thug 1, Thug 2")).to_have_count(1)
    expect(phone.button("Move")).to_have_attribute("aria-pressed", "true")
    expect(ticked(ann)).to_have_count(0)
    expect(gm.page.locator("#actor")).to_contain_text("Action used")
    desk.until(desk.words, lambda words: "circle" not in words)

    entry = gm.entries("Thrown grenade").get_attribute("id").removeprefix("entry-")
    send(gm, "amend_roll", entry=entry, ruling="success")
    expect(gm.entries("Overruled")).to_contain_text("Lurker")
    expect(ann.entries("Overruled")).to_contain_text("Thug 2")
    assert "Lurker" not in ann.page.content()


def test_the_gm_drags_out_a_cone_leaves_it_and_attacks_from_it_again(gm, ann):
    scene, _hero, foes = ambush(gm, ann, "Robin Hood", "Bandit")
    send(gm, "add_walls", scene=scene, points=[400, 470, 400, 900])
    send(gm, "edit_scene", scene=scene, fog="sight")
    desk, hers = Board(gm), Board(ann)
    card = desk.map.get_by_role("group", name="The aimed area")
    desk.use("Area", "Cone")
    desk.drag(at(6, 4), at(3, 4), at(0, 4))
    expect(card).to_contain_text("cone, 30 feet")
    expect(card).to_contain_text("Inside: Oda")
    expect(desk.map.get_by_role("spinbutton", name="Length")).to_have_value("30")
    expect(card.get_by_label("Attacker")).to_have_value(foes[0])
    assert "cone" not in hers.words()
    for shape in ("Line", "Cone"):
        desk.use("Area", shape)
        expect(card).to_contain_text(f"{shape.lower()}, 30 feet")
        expect(card).to_contain_text("Inside: Oda")
    desk.button("Leave hidden").click()
    expect(card).to_be_hidden()
    desk.says("Hidden: cone, 30 feet")
    assert hers.records("areas") == []

    # It is picked again, shown, and attacked from, with no fight.
    desk.tap(at(4, 4))
    desk.button("Show").click()
    hers.has(1, "areas")
    card.get_by_label("Attacker").select_option(label="Bandit 2")
    expect(card.locator("form")).to_have_attribute("data-with", f'{{"character":"{foes[1]}"}}')
    card.get_by_role("button", name="Attack").click()
    expect(ann.entries("(cone, 30 feet) at Oda")).to_have_count(1)
    expect(card).to_be_hidden()

    # A drag moves it, and the keyboard picks and removes it.
    desk.use("Area")
    desk.drag(at(4, 4), at(5, 4), at(8, 4))
    desk.until(lambda: desk.records("areas")[0]["aim"]["x"], lambda x: x == 1050)
    desk.use("Move")
    for key in ("9", "Enter"):
        gm.page.keyboard.press(key)
    expect(desk.button("Take the area off the map")).to_be_visible()
    gm.page.keyboard.press("Delete")
    hers.has(0, "areas")


def test_a_gm_fights_those_who_are_near_and_taps_several_foes_but_drags_only_one(server, person):
    gm = person("Greta").found(server.host_link, game="Percentile")
    ann = person("Ann").join(gm.invite)
    scene, _hero, foes = ambush(gm, ann, "Sparrow", "Thug")
    scout = send(ann, "add_character", name="Scout")["character_id"]
    send(gm, "place_tokens", scene=scene, characters=[scout], x=1150, y=850)
    send(gm, "add_walls", scene=scene, points=[1000, 500, 1000, 900])
    desk = Board(gm)
    desk.draws(scout, at(11, 8))
    desk.tap(at(6, 4))
    desk.button("Fight the party").click()
    expect(gm.page.locator("#tracker .combatant .who bdi")).to_have_text(["Oda", "Thug 1"])
    send(gm, "add_combatant", character=foes[1])
    expect(gm.combatant("Thug 2")).to_be_visible()
    desk.tap(at(7, 5), at(6, 4))
    expect(ticked(gm)).to_have_text(["Thug 1", "Thug 2"])
    desk.drag(at(6, 4), at(6, 3), at(6, 2))
    expect(desk.token("Thug 1")).to_contain_text("column 7, row 3,")
    expect(desk.token("Thug 2")).to_contain_text("column 8, row 6,")
