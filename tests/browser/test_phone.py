"""What a phone adds: an on-screen keyboard, a home screen, a screen that sleeps, and a call beside the game."""

from playwright.sync_api import expect

# Safari's keyboard leaves the page as tall as it was, and slides the part in sight down it.
SAFARIS_KEYBOARD = """() => {
    Object.defineProperties(visualViewport, { height: { value: 400 }, offsetTop: { value: 300 } });
    visualViewport.dispatchEvent(new Event("resize"));
}"""
WAKE_LOCK = "window.locks = 0; navigator.wakeLock.request = async () => (locks++, { release: () => locks-- })"


def test_the_keyboard_hides_neither_the_message_nor_the_x_card(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    ann.go("Story")
    ann.field("Message").tap()
    ann.page.set_viewport_size({"width": 390, "height": 400})
    expect(ann.page.locator(".tabs")).to_be_hidden()
    for control in (ann.field("Message"), ann.button("X-Card"), ann.entries("Ann joined")):
        expect(control).to_be_in_viewport(ratio=1)
    ann.page.set_viewport_size({"width": 390, "height": 844})
    expect(ann.page.locator(".tabs")).to_be_visible()

    ann.page.evaluate(SAFARIS_KEYBOARD)
    for control in (ann.field("Message"), ann.button("X-Card")):
        box = control.bounding_box()
        assert 300 <= box["y"] <= 700 - box["height"]


def test_the_home_screens_icon_opens_the_same_seat_and_the_screen_stays_awake(gm, ann, person):
    tools = ann.context.new_cdp_session(ann.page)
    found = tools.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["name"]) == ([], "The Drowned Bell")
    icon = person("Ann’s icon", phone=True)
    assert icon.page.request.get(found["url"]).status == 401
    assert all(icon.page.request.get(picture["url"]).ok for picture in found["manifest"]["icons"])
    icon.context.add_init_script(WAKE_LOCK)
    icon.page.goto(found["manifest"]["startUrl"])
    icon.button("Continue as Ann").tap()

    icon.is_live().go("Table")
    icon.page.locator("#own-alerts").scroll_into_view_if_needed()
    expect(icon.page.locator("#obstacles")).to_contain_text("no notifications")
    icon.field("Keep the screen awake").check()
    icon.page.goto(found["manifest"]["startUrl"])
    icon.is_live().page.wait_for_function("() => locks === 1")
    icon.field("Keep the screen awake").uncheck()
    icon.page.wait_for_function("() => locks === 0")


def test_the_gm_pins_the_call_and_a_bad_link_is_refused_beside_its_field(gm, ann):
    gm.unfold("Pin the link to your call")
    gm.field("Link to the call").fill("ftp://call.example/bell")
    gm.button("Pin").click()
    refusal = gm.page.locator(".toast", has_text="https")
    assert abs(refusal.bounding_box()["y"] - gm.field("Link to the call").bounding_box()["y"]) < 100
    gm.field("Link to the call").fill("https://call.example/bell")
    expect(refusal).to_have_count(0)
    gm.button("Pin").click()
    expect(ann.page.get_by_role("link", name="Join the call")).to_have_attribute("href", "https://call.example/bell")
    gm.button("Unpin").click()
    expect(ann.page.get_by_role("link", name="Join the call")).to_have_count(0)
