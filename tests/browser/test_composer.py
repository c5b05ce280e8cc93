"""The message box and the dice box: who hears what, whatever the keyboard."""

from playwright.sync_api import expect


def test_who_sees_and_hears_is_kept_through_a_reload(gm, ann):
    ann.create("Robin Hood", ready=True)
    choices = {"#dice-visibility": "blind", "#check-visibility": "gm", "#listeners": "gm"}
    for select, value in choices.items():
        ann.page.locator(select).select_option(value, force=True)
    ann.page.reload()
    for select, value in choices.items():
        expect(ann.is_live().page.locator(select)).to_have_value(value)


def test_a_half_typed_whisper_outlasts_its_listener_and_is_not_said_aloud(gm, ann, person):
    person("Bob").join(gm.invite)
    ann.field("Who hears it").select_option(label="Whisper to Bob")
    ann.field("Message").fill("The key is mine")
    gm.page.locator("#seats .seat", has_text="Bob").locator("[data-command=remove_seat]").dispatch_event("click")
    expect(ann.page.locator("#listeners")).not_to_contain_text("Bob")
    ann.page.reload()
    ann.is_live().button("Send").click()
    expect(ann.page.get_by_text("has left, so this was not sent")).to_be_visible()
    expect(ann.field("Message")).to_have_value("The key is mine")


def test_a_full_width_x_with_a_long_note_leaves_no_mark_on_its_tapper(gm, ann, person):
    bob, note = person("Bob").join(gm.invite), " ".join(["spiders"] * 70)
    sent = []
    ann.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    ann.page.reload()
    ann.is_live().say(f"／ｘ {note}")
    for each in (ann, bob):
        expect(each.pause.locator(".notes")).to_have_text(note)
        expect(each.page.locator(".toast")).to_have_count(0)
    assert ann.pause.inner_html() == bob.pause.inner_html()
    assert ('"x_card"' in str(sent), '"say"' in str(sent)) == (True, False)


def test_keys_that_write_a_letter_or_confirm_a_word_do_nothing_else(gm):
    box = gm.field("Message")
    box.fill("こんにちは")
    press = "(box, key) => box.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true, cancelable: true, ...key }))"
    safari_confirms, polish_mac = {"key": "Enter", "keyCode": 229}, {"key": "ź", "code": "KeyX", "altKey": True}
    assert [box.evaluate(press, key) for key in (safari_confirms, polish_mac)] == [True, True]
    expect(box).to_have_value("こんにちは")
    box.evaluate(press, polish_mac | {"key": "≈"})
    expect(gm.pause).to_be_visible()
