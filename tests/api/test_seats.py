import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import command, refusal


def join(site, invite):
    return site.http.post("/api/join", json={"invite": invite, "name": "Late"})


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("a key that no frame has")
    return closed.value.rcvd.code


def test_typing_a_name_never_takes_its_seat(gm, ann):
    assert gm.guest("Ann").seat != ann.seat
    you = gm.guest("Gwen").view()["you"]
    assert (you["name"], you["gm"]) == ("Gwen (2)", False)


def test_a_reset_invite_stops_the_old_link_and_keeps_the_seats(site, gm, ann):
    invite = gm.do("reset_invite")["invite"]
    refusal(join(site, gm.invite), 404)
    assert site.http.get(f"/join/{gm.invite}").status_code == 404
    assert join(site, invite).status_code == 201
    assert invite not in str(ann.view())


def test_joining_closes_and_opens(site, gm):
    gm.do("set_joining", open=False)
    assert "closed" in refusal(join(site, gm.invite), 403)
    assert site.http.post(f"/join/{gm.invite}", data={"name": "Late"}).status_code == 403
    gm.do("set_joining", open=True)
    assert join(site, gm.invite).status_code == 201


@pytest.mark.parametrize("kind", ["remove_seat", "reissue_link"])
def test_a_signed_out_seat_loses_its_sockets_at_once(gm, ann, bob, kind):
    with ann.socket() as socket, ann.page_socket() as page, bob.socket() as bystander:
        gm.do(kind, seat=ann.seat)
        assert close_code(socket) == close_code(page) == 4401
        assert "ack" in bystander.ask(command("say", text="Bye"))
    refusal(ann.get(), 401)
    refusal(ann.attempt("x_card"), 401)


def test_a_reissued_token_is_the_same_seat_with_the_same_character(gm, ann):
    seat, robin = ann.seat, ann.add("Robin")
    ann.token = gm.do("reissue_link", seat=seat)["token"]
    assert (ann.seat, [c["id"] for c in ann.view()["characters"] if c["yours"]]) == (seat, [robin])


def test_a_co_gms_open_socket_gains_and_loses_the_secrets(gm, ann):
    gm.add("Spy", hidden=True)
    with ann.socket() as socket:
        gm.do("set_gm", seat=ann.seat, gm=True)
        assert "Spy" in str(socket.until("view")[-1])
        assert "ack" in socket.ask(command("set_joining", open=False))
        gm.do("set_gm", seat=ann.seat, gm=False)
        gm.add("Spy the second", hidden=True)
        assert "Spy" not in str(socket.until("view") + socket.drain())
        assert socket.ask(command("set_joining", open=True))["status"] == 403


def test_tokens_are_in_neither_the_database_nor_the_output(site, visitor, gm, ann, bob):
    reissued = gm.do("reissue_link", seat=bob.seat)["token"]
    assert visitor.post(f"/seat/{reissued}", follow_redirects=True).status_code == 200
    assert visitor.get(f"/seat/{bob.token}").status_code == 404
    with ann.socket() as socket:
        socket.ask(command("say", text="Proof of the dump"))
    kept = "\n".join(site.dump(index=True)) + site.output
    assert "Proof of the dump" in kept
    assert [token for token in (gm.token, ann.token, bob.token, reissued) if token in kept] == []
    assert gm.invite not in site.output
