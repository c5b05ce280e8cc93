"""Typing initiatives into the tracker, while its rows are sorted by them."""

from playwright.sync_api import expect


def test_typing_down_the_list_puts_each_number_on_its_row(server, person):
    gm = person("Greta")
    # As in Safari, where a row that moves loses the focus.
    gm.page.add_init_script("delete Element.prototype.moveBefore")
    gm.found(server.host_link, game="Any game")
    ann = person("Ann", phone=True).join(gm.invite)
    ann.field("Character’s name").fill("Robin")
    ann.button("Create").click()
    expect(gm.page.locator("#picks :checked")).to_have_count(1)
    gm.add_opponents("3 x Rat", 4)
    with gm.page.expect_response("**/tracker/initiative.js") as script:
        gm.button("Start the fight").click()
    gm.page.evaluate("(url) => import(url).then(() => null)", script.value.url)

    gm.field("Initiative of Rat 1").click()
    gm.page.keyboard.type("3\n12\n1")
    # Ann's number moves the rows while the GM is halfway through one.
    ann.go("Fight")
    expect(ann.page.locator("#tracker .typed")).to_have_count(1)
    expect(ann.acting).to_have_text("Rat 2")
    ann.field("Initiative of Robin").fill("2")
    ann.page.keyboard.press("Enter")
    expect(gm.field("Initiative of Robin")).to_have_value("2")
    expect(gm.field("Initiative of Rat 3")).to_be_focused()
    gm.page.keyboard.type("7\n")

    expect(ann.page.locator("#order .who bdi")).to_have_text(["Rat 3", "Rat 2", "Rat 1", "Robin"])
    expect(ann.combatant("Rat 3").locator(".initiative")).to_have_text("17")
    expect(gm.page.locator("#actor")).to_have_text("Rat 3")
    gm.button("Next turn").click()
    expect(ann.acting).to_have_text("Rat 2")
    assert gm.combatant("Rat 3").bounding_box()["y"] < gm.combatant("Robin").bounding_box()["y"]
