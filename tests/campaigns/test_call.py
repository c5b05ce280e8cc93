"""The pinned link to the group's call."""

import pytest
from pydantic import ValidationError

from app.engine.views.table import table_view
from app.rules import Forbidden

LINK = "https://call.example/room?pwd=a%20b#here"


def test_everyone_but_a_display_sees_what_the_gm_pins(fast):
    fast.do("Gwen", "add_display")
    fast.do("Gwen", "set_call_link", link=f" {LINK}\n")
    seen = {seat.display: table_view(fast.table, seat)["call_link"] for seat in fast.table.seats.values()}
    assert seen == {False: LINK, True: ""}
    with pytest.raises(Forbidden):
        fast.do("Ann", "set_call_link", link=None)
    fast.do("Gwen", "set_call_link", link=None)
    assert fast.table.campaign.call_link == ""


@pytest.mark.parametrize("typed", ["call.example/room", " call.example:8443/room?a=b ", "call.example/"])
def test_a_link_without_its_scheme_is_https(fast, typed):
    fast.do("Gwen", "set_call_link", link=typed)
    assert fast.table.campaign.call_link == f"https://{typed.strip()}"


@pytest.mark.parametrize(
    "link",
    [
        "javascript:alert(1)",
        "data:text/html,hello",
        "//call.example",
        "our usual room",
        "https://",
        "https://call.example@elsewhere.example",
        "https://call.example/\ud800",
        "https://call.example/a\0b",
        "https://call.example/" + "a" * 2000,
    ],
    ids=lambda link: ascii(link[:30]),
)
def test_only_a_plain_web_address_is_pinned(fast, link):
    with pytest.raises(ValidationError):
        fast.do("Gwen", "set_call_link", link=link)
