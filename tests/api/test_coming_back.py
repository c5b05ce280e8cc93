"""Getting a seat back from a browser that has no token for it."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.api.test_lobby import find, whoami
from tests.support.clients import Client, bearer, refusal, serving
from tests.support.server import HOST_KEY


@pytest.fixture
def new_browser(site):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(site.browser())


def claim(visitor, gm, name="Ann", passphrase="", **headers):
    form = {"name": name, "passphrase": passphrase}
    return visitor.post(f"/join/{gm.invite}/return", data=form, headers=headers, follow_redirects=True)


def ask(visitor, gm, name="Ann"):
    """The request as the GM sees it."""
    (code,) = find(claim(visitor, gm, name), "//*[@id='code']/text()")
    return next(request for request in gm.view()["seat_requests"] if request["code"] == code)


def set_passphrase(seat, passphrase):
    return seat.site.http.post(f"{seat.path}/passphrase", json={"passphrase": passphrase}, headers=bearer(seat.token))


def is_seated(visitor, gm):
    return visitor.get(gm.path).status_code == 200


@pytest.mark.parametrize("typed", ["Ann", " ann ", "ＡＮＮ"])
def test_a_taken_name_asks_first(visitor, gm, ann, typed):
    asked = visitor.post(f"/join/{gm.invite}", data={"name": typed})
    assert find(asked, "//main//button/text()") == ["That's me", "Join as someone new"]
    assert (len(gm.view()["seats"]), gm.view()["seat_requests"]) == (2, [])
    visitor.post(f"/join/{gm.invite}", data={"name": "Ann", "new": "yes"})
    assert whoami(visitor, gm) == "Ann (2)"


def test_let_in_gives_the_seat_with_its_secrets_and_signs_nobody_out(visitor, gm, ann, bob):
    ann.add("Wren")
    bob.do("say", text="The key is under the mat", to=ann.seat)
    request = ask(visitor, gm)
    assert (is_seated(visitor, gm), bob.view()["seat_requests"], ann.view()["seat_requests"]) == (False, [], [])
    with ann.socket() as old_device:
        gm.do("let_in", request=request["id"])
        assert "Gwen let Ann back into their seat." in str(old_device.drain())
    table = visitor.get(f"/join/{gm.invite}/waiting", follow_redirects=True)
    assert (table.url.path, whoami(visitor, gm), "under the mat" in table.text) == (gm.page, "Ann", True)
    assert [c["name"] for c in visitor.get(gm.path).json()["characters"] if c["yours"]] == ["Wren"]
    assert find(visitor.get("/"), "//ul//a/@href") == [gm.page]
    refusal(gm.attempt("let_in", request=request["id"]), 404)


def test_only_the_browser_with_that_code_gets_in(new_browser, gm, ann):
    stranger, real = new_browser(), new_browser()
    ask(stranger, gm)
    gm.do("let_in", request=ask(real, gm)["id"])
    assert (is_seated(stranger, gm), is_seated(real, gm), gm.view()["seat_requests"]) == (False, True, [])


def test_a_seat_keeps_only_its_newest_requests_and_a_browser_only_one(new_browser, gm, ann):
    requests = [ask(new_browser(), gm) for _ in range(5)]
    assert gm.view()["seat_requests"] == requests[2:]
    twice = new_browser()
    ask(twice, gm)
    last = ask(twice, gm)
    assert gm.view()["seat_requests"] == [*requests[3:], last]


def test_a_flood_from_one_address_leaves_the_request_of_another(new_browser, gm, ann):
    real = ask(new_browser(), gm)
    for _ in range(5):
        claim(new_browser(), gm, **{"X-Forwarded-For": "203.0.113.9"})
    assert (gm.view()["seat_requests"][0], len(gm.view()["seat_requests"])) == (real, 3)


def test_joining_as_someone_else_withdraws_the_request(visitor, gm, ann):
    ask(visitor, gm)
    visitor.post(f"/join/{gm.invite}", data={"name": "Zed"})
    assert (whoami(visitor, gm), gm.view()["seat_requests"]) == ("Zed", [])


def test_a_stranger_learns_nothing_of_the_seat(new_browser, gm, ann, bob):
    set_passphrase(ann, "correct horse")

    def seen(name):
        visitor = new_browser()
        pages = [visitor.post(f"/join/{gm.invite}", data={"name": name}), claim(visitor, gm, name, "a wrong one")]
        gm.do("turn_away", request=ask(visitor, gm, name)["id"])
        pages.append(visitor.get(f"/join/{gm.invite}/waiting"))
        return [(page.status_code, page.text.replace(name, "")) for page in pages]

    with ann.socket():
        assert seen("Ann") == seen("Bob")
    assert [status for status, _ in seen("Bob")] == [200, 403, 404]


def test_a_co_gm_cannot_open_the_founders_seat(visitor, gm, ann):
    gm.do("set_gm", seat=ann.seat, gm=True)
    request = ask(visitor, gm, "Gwen")
    assert ann.view()["seat_requests"] == []
    refusal(ann.attempt("let_in", request=request["id"]), 404)
    gm.do("let_in", request=request["id"])
    assert whoami(visitor, gm) == "Gwen"


def test_a_display_cannot_be_claimed(visitor, gm):
    gm.do("add_display")
    assert (claim(visitor, gm, "Display").status_code, gm.view()["seat_requests"]) == (404, [])


def test_a_table_that_is_closed_to_new_players_takes_its_own_back(visitor, gm, ann):
    gm.do("set_joining", open=False)
    assert find(visitor.get(f"/join/{gm.invite}"), "//input/@name") == ["name"]
    assert find(visitor.post(f"/join/{gm.invite}", data={"name": "Ann"}), "//main//button/text()") == ["That's me"]
    assert visitor.post(f"/join/{gm.invite}", data={"name": "Ann", "new": "yes"}).status_code == 403
    gm.do("let_in", request=ask(visitor, gm)["id"])
    assert whoami(visitor, gm) == "Ann"


def test_resetting_the_invite_drops_its_requests(visitor, gm, ann):
    ask(visitor, gm)
    gm.do("reset_invite")
    assert (gm.view()["seat_requests"], claim(visitor, gm).status_code) == ([], 404)


@pytest.mark.parametrize("ending", ["reissue_link", "remove_seat"])
def test_every_way_into_a_seat_ends_together(site, new_browser, gm, ann, ending):
    set_passphrase(ann, "correct horse")
    claim(device := new_browser(), gm, passphrase="correct horse")
    ask(new_browser(), gm)
    token = device.cookies[f"storytable_seat_{gm.campaign_id}"]
    with Client(site, gm.campaign_id, token).socket() as socket:
        gm.do(ending, seat=ann.seat)
        with pytest.raises(ConnectionClosed, match="4401"):
            list(socket.connection)
    assert (is_seated(device, gm), gm.view()["seat_requests"]) == (False, [])
    assert claim(new_browser(), gm, passphrase="correct horse").status_code in (403, 404)


def test_a_passphrase_needs_no_gm_and_is_never_stored_or_shown(site, new_browser, gm, ann):
    assert set_passphrase(ann, "caf\u00e9  au lait").status_code == 204
    assert claim(visitor := new_browser(), gm, passphrase="cafe\u0301 au lait ").url.path == gm.page
    assert (whoami(visitor, gm), ann.texts()[0]) == ("Ann", "Ann came back with their passphrase.")
    assert "argon2" not in str([ann.view(), gm.view()])
    assert ("au lait" in str(site.dump()), "$argon2id$" in str(site.dump())) == (False, True)
    set_passphrase(ann, None)
    assert claim(new_browser(), gm, passphrase="café au lait").status_code == 403


@pytest.mark.parametrize("passphrase", ["", "short", " " * 20, "x" * 201])
def test_a_passphrase_has_bounds(ann, passphrase):
    assert "8 to 200 characters" in refusal(set_passphrase(ann, passphrase), 422)


@pytest.mark.parametrize("archived", [False, True])
def test_the_host_opens_a_table_without_signing_its_gm_out(visitor, gm, ann, archived):
    gm.do("set_archived", archived=archived)
    opening = f"{gm.page}/seats/{gm.seat}/open"
    assert opening in find(visitor.get(f"/host/{HOST_KEY}", follow_redirects=True), "//form/@action")
    assert visitor.post(f"{gm.page}/seats/{ann.seat}/open").status_code == 404
    visitor.post(opening)
    assert (whoami(visitor, gm), gm.texts()[0]) == ("Gwen", "The host opened Gwen’s seat in another browser.")
    assert opening not in find(visitor.get("/"), "//form/@action")


def test_requests_and_guesses_are_limited_by_address_and_guesses_by_seat_too(tmp_path):
    with serving("sqlite", tmp_path, commands_per_second=20, guesses_per_minute=2) as site:
        gm = site.found()
        for name in ("Ann", "Bob", "Cy"):
            gm.guest(name)

        def tries(*attempts):
            statuses = []
            for address, name, passphrase in attempts:
                with site.browser() as visitor:
                    headers = {"X-Forwarded-For": f"203.0.113.{address}"}
                    statuses.append(claim(visitor, gm, name, passphrase, **headers).status_code)
            return statuses

        assert tries(*[(1, "Ann", "")] * 3, (2, "Ann", "")) == [200, 200, 429, 200]
        assert tries((1, "Ann", "one"), (1, "Bob", "one"), (1, "Cy", "one")) == [403, 403, 429]
        assert tries((2, "Ann", "two"), (3, "Ann", "three"), (4, "Bob", "four")) == [403, 429, 403]
        assert [set_passphrase(gm, "correct horse").status_code for _ in range(3)] == [204, 204, 429]
