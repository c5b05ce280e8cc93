"""Play without a mouse, without sight of the screen, and without motion."""

import re

from playwright.sync_api import expect

# Everything that is put into a region that a screen reader reads out.
LISTENING = """() => {
    window.heard = [];
    const live = "[aria-live], [role=log], [role=alert], [role=status], output";
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes) {
            const region = target.closest(live);
            if (!region || region.ariaLive === "off") continue;
            for (const node of addedNodes) if (!node.ariaHidden) heard.push(node.textContent.trim());
        }
    }).observe(document.body, { childList: true, subtree: true });
    document.addEventListener("focusin", ({ target }) => target.role === "alertdialog" && heard.push("The pause"));
}"""
WATCHING = "() => { window.moved = []; addEventListener('animationstart', (e) => moved.push(e.animationName)) }"


def tab_to(person, control, key="Tab"):
    for _ in range(40):
        if control.evaluate("control => control === document.activeElement"):
            expect(control).to_be_in_viewport()
            return person.page.keyboard
        person.page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {control}")


def test_a_whole_fight_is_played_by_keyboard_alone(gm, ann):
    ann.create("Robin Hood", ready=True)
    for each in (gm, ann):
        each.page.evaluate("addEventListener('pointerdown', () => console.error('The mouse was used'))")
    gm.page.keyboard.press("o")
    gm.page.keyboard.type("Black knight\n")
    expect(gm.page.locator("#picks :checked")).to_have_count(2)
    tab_to(gm, gm.button("Start the fight"), "Shift+Tab").press("Enter")
    expect(ann.page.locator("#order li")).to_have_count(2)
    for _ in range(2):
        acting = gm.acting.text_content()
        person, target = (gm, "Robin Hood") if acting == "Black knight" else (ann, "Black knight")
        expect(person.acting).to_have_text(acting)
        person.page.keyboard.press("j")
        expect(person.field(f"Tick {target}")).to_be_focused()
        person.page.keyboard.press("Space")
        tab_to(person, person.page.locator("#tracker .attack .primary"), "Shift+Tab").press("Enter")
        expect(ann.entries(f"at {target}")).to_have_count(1)
        turn = gm.page.locator("#turn").get_attribute("data-turn")
        tab_to(person, person.page.locator("#next-turn"), "Shift+Tab").press("Enter")
        for each in (gm, ann):
            expect(each.page.locator("#turn")).not_to_have_attribute("data-turn", turn)
        assert person.page.evaluate("document.activeElement.closest('.fight') !== null")
    tab_to(gm, gm.page.locator("#end-fight > summary")).press("Enter")
    tab_to(gm, gm.button("End it")).press("Enter")
    expect(ann.entries("The fight ended in round 2")).to_have_count(1)


def test_rolls_turns_and_pauses_are_announced_once_whichever_panel_is_in_view(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    ann.create("Robin Hood", ready=True)
    gm.add_opponents("Bandit", 2)
    for each in (gm, ann):
        each.page.evaluate(LISTENING)
    gm.roll("2d6+100 the bell")
    total = gm.entries("the bell").locator(".total").text_content()
    gm.button("Start the fight").click()
    first = gm.acting.text_content()
    gm.button("Next turn").click()
    expect(ann.acting).not_to_have_text(first)
    ann.button("X-Card").click()
    gm.button("Resume").click()
    gm.say("That is all")
    for each, heros_turn in ((gm, "Robin Hood’s turn|Your turn: Robin Hood"), (ann, "Your turn: Robin Hood")):
        expect(each.entries("That is all")).to_have_count(1)
        heard = each.page.evaluate("heard")
        for words in (f"the bell.*{total}", "Bandit’s turn|Your turn: Bandit", heros_turn, "pause", "goes on"):
            assert len([line for line in heard if re.search(words, line)]) == 1, (words, heard)


def test_dice_tumble_unless_less_motion_is_asked_for(gm, person):
    ann = person("Ann", reduced_motion="reduce").join(gm.invite)
    for each in (gm, ann):
        each.page.evaluate(WATCHING)
    ann.roll("2d6")
    gm.page.wait_for_function("() => moved.includes('tumble')")
    expect(ann.entries("2d6").locator(".total")).to_be_visible()
    expect(ann.page.locator(".fresh")).to_have_count(0)
    assert ann.page.evaluate("moved") == []
