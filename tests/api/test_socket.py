import socket as sockets

import pytest
from lxml import html
from websockets.exceptions import InvalidStatus

from tests.support.clients import bearer, command


def changes(frames, kind):
    return [change for frame in frames for change in frame.get("changes", []) if change["kind"] == kind]


def test_the_first_frame_is_the_present(gm, ann):
    robin = ann.add("Robin")
    gm.do("adjust_meter", character=robin, meter="hp", by=-1)
    with ann.socket() as socket:
        assert socket.first["view"] == ann.view()
        assert socket.first["log"] == {"entries": ann.log(), "next": None}


def test_an_ack_carries_the_answer_and_follows_what_it_changed(ann):
    with ann.socket() as socket:
        socket.send(command("roll", id="one", expression="7"))
        *_, pushed, ack = socket.until("ack")
    assert ack == {"ack": "one", "total": 7}
    assert pushed == {"entries": ann.log()[:1]}


def test_a_refusal_is_the_same_through_both_doors(ann):
    body = command("reset_invite")
    with ann.socket() as socket:
        assert socket.ask(body) == {"refused": body["id"], "status": 403, **ann.post(body).json()}


def test_changes_are_pushed_only_to_those_who_may_see_them(gm, ann, bob):
    with gm.socket() as gms, bob.socket() as bobs:
        robin = ann.add("Robin")
        gm.add("Spy", hidden=True)
        ann.do("say", text="/w gm psst")
        ann.do("delete_character", character=robin)
        heard = bobs.drain()
        assert [c["value"] and c["value"]["name"] for c in changes(heard, "character")] == ["Robin", None]
        told = gms.drain()
        for secret in ("Spy", "psst"):
            assert secret in str(told)
            assert secret not in str(heard)


def test_an_open_sheet_is_followed_and_a_secret_one_is_not(gm, ann):
    robin, guard = ann.add("Robin"), gm.add("Guard")
    with ann.socket() as socket:
        for character in (robin, guard):
            socket.send({"type": "open_sheet", "character": character})
            opened = socket.drain()
            gm.do("edit_character", character=character, field="level", value=6)
            sheets = [change["value"] for change in changes(opened + socket.drain(), "sheet")]
            assert [s and s["sheet"]["level"] for s in sheets] == ([5, 6] if character == robin else [None])


def test_commands_sent_without_waiting_keep_their_order(ann):
    numbers = [str(number) for number in range(40)]
    with ann.socket() as socket:
        for number in numbers:
            socket.send(command("say", id=number, text=number))
        assert [socket.reply() for _ in numbers] == [{"ack": number} for number in numbers]
    assert ann.texts()[:40] == numbers[::-1]


def test_a_socket_needs_a_seat_at_that_table(site, gm):
    for headers in ({}, bearer(site.found().token)):
        for path in (f"{gm.path}/events", f"{gm.page}/socket", "/api/campaigns/%00/events"):
            with pytest.raises(InvalidStatus, match=r"40[13]"), site.connect(path, headers):
                pass


def test_a_socket_that_is_not_read_holds_nobody_up_and_gets_a_fresh_view(site, ann, bob):
    robin, edits = ann.add("Robin"), 70
    line = sockets.socket()
    line.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 65_536)
    line.connect(("127.0.0.1", site.port))
    with bob.socket(sock=line, max_queue=1, max_size=None) as slow:
        slow.send({"type": "open_sheet", "character": robin})
        slow.drain()
        # 17 MB in all, which is more than the operating system will buffer.
        for field in ("description", "gear", "notes"):
            ann.do("edit_character", character=robin, field=field, value="🎲" * 20_000)
        for level in range(edits):
            ann.do("edit_character", character=robin, field="level", value=level)
        frames = slow.drain()
    assert any("view" in frame for frame in frames)
    assert len(frames) < edits


def test_a_page_gets_the_present_again_only_if_it_has_changed_since_it_was_served(site, gm, ann):
    page = html.fromstring(site.http.get(ann.page, headers=bearer(ann.token)).text)
    address = page.get_element_by_id("socket").get("hx-ws:connect").replace("encoding=gzip&", "")
    gm.add("Spy", hidden=True)
    with site.connect(address, bearer(ann.token)) as socket:
        assert "X-Card" not in socket.recv(20)
        gm.do("set_gm", seat=ann.seat, gm=True)
        assert "X-Card" in socket.recv(20)
    with site.connect(address, bearer(ann.token)) as socket:
        assert "Spy" in socket.recv(20)


def test_a_page_that_holds_its_sheet_is_sent_it_again_only_if_it_has_changed(site, gm, ann):
    def opening(held=""):
        with site.connect(f"{ann.page}/socket?sheet={robin}&held={held}", bearer(ann.token)) as socket:
            return html.fromstring(socket.recv(20)).get_element_by_id("sheet").xpath(".//@data-held")

    robin = ann.add("Robin")
    (stamp,) = opening()
    gm.do("set_note", character=robin, value="A secret")
    assert opening(stamp) == []
    for change in (
        {"type": "adjust_meter", "character": robin, "meter": "hp", "by": -1},
        {"type": "set_house_rule", "rule": "units", "option": "metres"},
        {"type": "set_gm", "seat": ann.seat, "gm": True},
    ):
        gm.do(change.pop("type"), **change)
        (stamp,) = opening(stamp)
