"""Where Safari, iOS and Firefox differ from Chromium, with their behaviour put into Chromium."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.board import send
from tests.browser.line import Line

IOS_CLICKS = """const { get } = Object.getOwnPropertyDescriptor(UIEvent.prototype, "detail");
Object.defineProperty(UIEvent.prototype, "detail", { get() { return Math.min(1, get.call(this)); } });"""
# Playwright's own calls count as gestures, so the page is told which events are.
SAFARIS_WAKE_LOCK = """Object.assign(window, { locks: 0, isActive: false, savingPower: false });
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => (isActive = true), { capture: true });
Object.defineProperty(navigator, "userActivation", { value: window });
navigator.wakeLock.request = async () => {
  if (!isActive || savingPower) throw new DOMException("Permission was denied", "NotAllowedError");
  locks += 1;
  return { release: () => locks-- };
};
localStorage.setItem("wish-awake", "true");"""
FIREFOXS_NOTIFICATIONS = """Object.assign(window, { alerts: [], showing: new Map() });
window.Notification = class {
  static permission = "granted";
  constructor(title, { tag }) {
    this.key = tag || this;
    if (!showing.has(this.key)) alerts.push(title);
    showing.set(this.key, title);
  }
  close() { showing.delete(this.key); }
};
Object.defineProperty(document, "hidden", { value: true });
localStorage.setItem("wish-notice", "true");"""
PROBE = "**/log?limit=1"


def reload_with(person, script):
    person.page.add_init_script(script)
    person.page.reload()
    return person.is_live()


class Finger:
    """Each tap says when it was made, so a busy machine cannot stretch the gap between two."""

    def __init__(self, person):
        self.tools, self.now = person.context.new_cdp_session(person.page), time.time()

    def tap(self, control, after=2.0):
        self.now += after
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.now})


@pytest.fixture
def iphone(server, person):
    """A GM in a fight, in which First is acting."""
    gm = reload_with(person("Greta", phone=True).found(server.host_link), IOS_CLICKS)
    names = ("First", "Second", "Third", "Fourth", "Fifth")
    send(gm, "start_encounter", characters=[send(gm, "add_character", name=name)["character_id"] for name in names])
    gm.go("Fight")
    expect(gm.acting).to_have_text("First")
    return gm


def after_its_commands(person):
    """A socket's commands are answered in order."""
    person.page.evaluate("message.value = 'And then'; chat.requestSubmit()")
    expect(person.entries("And then")).to_have_count(1)
    return person


def test_a_double_tap_on_an_iphone_ends_one_turn(iphone):
    finger, next_turn = Finger(iphone), iphone.button("Next turn")
    finger.tap(next_turn)
    expect(iphone.acting).to_have_text("Second")
    finger.tap(next_turn, after=0.2)
    expect(after_its_commands(iphone).acting).to_have_text("Second")


def test_a_later_tap_a_key_and_a_tap_elsewhere_each_act_on_an_iphone(iphone):
    finger, next_turn = Finger(iphone), iphone.button("Next turn")
    for name in ("Second", "Third"):
        finger.tap(next_turn, after=0.7)
        expect(iphone.acting).to_have_text(name)
    finger.tap(iphone.page.locator("#previous-turn"), after=0.2)
    expect(iphone.acting).to_have_text("Second")
    for name in ("Third", "Fourth"):
        next_turn.press("Enter")
        expect(iphone.acting).to_have_text(name)


def test_quick_taps_on_a_stepper_all_count_on_an_iphone(iphone):
    iphone.create("Robin Hood", ready=True)
    points, finger = iphone.page.get_by_role("spinbutton", name="Hit points", exact=True), Finger(iphone)
    full = int(points.input_value())
    for lost in (1, 2, 3):
        finger.tap(iphone.button("Hit points down"), after=0.2)
        expect(points).to_have_value(str(full - lost))


@pytest.mark.parametrize("gesture", ["tap", "key"])
def test_safari_gets_its_wake_lock_at_the_first_gesture(gm, gesture):
    toasts = reload_with(gm, SAFARIS_WAKE_LOCK).page.locator(".toast")
    expect(toasts).to_have_text("Tap the page to keep the screen awake.")
    gm.page.locator("#title").click() if gesture == "tap" else gm.page.keyboard.press("ArrowDown")
    gm.page.wait_for_function("() => locks === 1")
    assert toasts.count() == 0


def test_a_wake_lock_that_is_refused_in_a_gesture_is_put_down_to_saving_power(gm):
    toasts = reload_with(gm, SAFARIS_WAKE_LOCK).page.locator(".toast")
    expect(toasts).to_contain_text("Tap the page")
    gm.page.evaluate("savingPower = true")
    gm.page.locator("#title").click()
    expect(toasts).to_contain_text("saving power")


def test_each_notification_alerts_without_renotify_and_only_the_last_stays(gm, ann):
    with ann.page.expect_response("**/seats/alerts.js"):
        reload_with(ann, FIREFOXS_NOTIFICATIONS)
    ann.page.evaluate("import(new URL('seats/alerts.js', document.querySelector('[type=module]').src)).then(() => 0)")
    for _ in range(2):
        gm.button("X-Card").click()
        expect(ann.pause).to_be_visible()
        gm.button("Resume").click()
        expect(ann.pause).to_be_hidden()
    assert ann.page.evaluate("[alerts, showing.size]") == [["The table is paused"] * 2, 1]


def test_safaris_enter_that_confirms_a_word_leaves_it_to_be_rescued(gm, ann):
    ann.create("Robin Hood", ready=True)
    gm.open("Robin Hood")
    gm.field("Name").fill("ロビン")
    gm.field("Name").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    character = gm.page.locator("[data-character]").first.get_attribute("data-character")
    send(gm, "delete_character", character=character)
    expect(gm.field("What you were writing")).to_have_value("ロビン")


def count_sockets(person):
    reload_with(person, "window.sockets = 0; addEventListener('htmx:ws:before:connection', () => sockets++, true)")
    return lambda: person.page.evaluate("sockets")


@pytest.mark.parametrize("proxy", [None, 502, 503], ids=["refused", "502", "503"])
def test_no_socket_is_tried_while_http_gets_no_answer_from_the_server(gm, proxy):
    """Firefox would add to its delay for each."""
    sockets, line = count_sockets(gm), Line(gm)
    gm.page.route(PROBE, lambda route: route.fulfill(status=proxy, body="<h1>Down</h1>") if proxy else route.abort())
    line.cut()
    for _ in range(3):
        gm.page.wait_for_event("request", lambda request: "limit=1" in request.url)
    assert (sockets(), gm.page.locator("#connection").text_content()) == (1, "Offline, reconnecting…")
    line.mend()
    gm.page.unroute(PROBE)
    gm.is_live()
    assert sockets() == 2


@pytest.mark.parametrize("database", ["refuses", "hangs"])
def test_a_pause_reaches_a_page_that_reconnects_while_the_database_is_down(gm, ann, database):
    line, held = Line(ann), []
    ann.page.route(
        PROBE, lambda route: held.append(route) if database == "hangs" else route.fulfill(status=503, json={})
    )
    line.cut()
    gm.button("X-Card").click()
    line.mend()
    expect(ann.pause).to_be_visible()
    for route in held:
        route.abort()


def test_an_x_card_is_posted_again_while_no_socket_is_tried(gm, ann):
    line = Line(ann)
    ann.page.route(PROBE, lambda route: route.abort())
    line.cut()
    expect(ann.page.locator("#connection")).to_contain_text("Offline")
    ann.page.route("**/commands", lambda route: route.abort(), times=2)
    ann.button("X-Card").click()
    expect(gm.pause).to_be_visible()


def without_field_sizing(person):
    def fulfil(route):
        response = route.fetch()
        route.fulfill(response=response, body=re.sub("field-sizing", "unknown", response.text()))

    person.page.route("**/*.css", fulfil)
    return reload_with(person, "CSS.supports = (property) => property !== 'field-sizing'")


def shows_all_its_text(box):
    box.page.wait_for_function("(box) => box.scrollHeight <= box.clientHeight + 1", arg=box.element_handle())


def test_text_boxes_grow_and_shrink_without_field_sizing(gm, ann):
    message = without_field_sizing(gm).field("Message")
    one_line = message.bounding_box()["height"]
    message.fill("One\nTwo\nThree")
    shows_all_its_text(message)
    message.press("Enter")
    expect(message).to_have_css("height", f"{one_line:g}px")

    ann.create("Robin Hood", ready=True)
    gm.open("Robin Hood")
    note = gm.sheet_tab("Story").get_by_role("textbox", name="Private note")
    note.fill("A line\n" * 9)
    shows_all_its_text(note)
    gm.field("Name").focus()
    ann.set("Hit points", 7)
    expect(gm.page.get_by_role("spinbutton", name="Hit points", exact=True)).to_have_value("7")
    shows_all_its_text(note)
    gm.page.reload()
    gm.is_live().sheet_tab("Story")
    expect(note).to_have_value("A line\n" * 9)
    shows_all_its_text(note)
