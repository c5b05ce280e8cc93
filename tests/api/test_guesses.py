"""The limit on guessing invites, personal links and the host key. Each test comes from an address of its own."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.support.clients import bearer
from tests.support.server import HOST_KEY

LIMIT = 10
_numbers = count(1)
DOORS = {
    "invite page": lambda http, guess, sender: http.get(f"/join/{guess}", headers=sender),
    "invite form": lambda http, guess, sender: http.post(f"/join/{guess}", data={"name": "Ann"}, headers=sender),
    "invite API": lambda http, guess, sender: http.post(
        "/api/join", json={"invite": guess, "name": "A"}, headers=sender
    ),
    "key link": lambda http, guess, sender: http.get(f"/host/{guess}", headers=sender),
    "key token": lambda http, guess, sender: http.get("/metrics", headers=sender | bearer(guess)),
    "key cookie": lambda http, guess, sender: http.get("/", headers=sender | {"Cookie": f"storytable_host={guess}"}),
    "token link": lambda http, guess, sender: http.get(f"/seat/{guess}", headers=sender),
}


def elsewhere():
    return {"X-Forwarded-For": f"192.0.2.{next(_numbers)}"}


@pytest.mark.parametrize("door", DOORS)
def test_past_the_limit_even_the_right_guess_waits_but_only_from_that_address(public_site, door):
    gm, sender = public_site.found(), elsewhere()
    right = {"invite": gm.invite, "key": HOST_KEY, "token": gm.token}[door.split()[0]]
    statuses = [DOORS[door](public_site.http, f"wrong{number}", sender).status_code for number in range(LIMIT + 1)]
    assert [status == 429 for status in statuses] == [False] * LIMIT + [True]
    assert f"at most {LIMIT} wrong" in DOORS[door](public_site.http, right, sender).text
    assert DOORS[door](public_site.http, right, elsewhere()).status_code < 400
    assert public_site.http.get(gm.path, headers=sender | bearer(gm.token)).status_code == 200


def test_an_old_link_opened_again_and_again_is_one_guess(public_site):
    sender = elsewhere()
    assert {DOORS["invite page"](public_site.http, "old", sender).status_code for _ in range(LIMIT * 2)} == {404}
    assert DOORS["invite page"](public_site.http, public_site.found().invite, sender).status_code == 200


def test_guesses_sent_at_once_and_from_all_over_one_network_gain_nothing(public_site):
    network = next(_numbers)

    def guess(number):
        sender = {"X-Forwarded-For": f"2001:db8:0:{network}::{number}"}
        return DOORS["invite API"](public_site.http, f"wrong{number}", sender).status_code

    with ThreadPoolExecutor(15) as threads:
        assert sorted(threads.map(guess, range(30))) == [404] * LIMIT + [429] * (30 - LIMIT)
