"""A repeat of a command id gets the first answer and changes nothing."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import answer, command, refusal


def rolls(client):
    return [entry["total"] for entry in client.log() if entry["kind"] == "roll"]


def test_repeats_at_the_same_moment(ann):
    with ThreadPoolExecutor(8) as threads:
        responses = list(threads.map(ann.post, [command("roll", expression="d1000000")] * 8))
    (total,) = rolls(ann)
    assert [answer(response) for response in responses] == [{"total": total}] * 8


def test_repeats_through_the_other_doors_push_nothing(ann):
    body = command("add_character", name="Robin")
    ack = {"ack": body["id"], **answer(ann.post(body))}
    with ann.socket() as socket, ann.page_socket() as page:
        assert socket.ask(body) == page.ask(body) == ack
        assert "Robin" not in str(socket.drain())
    assert len(ann.view()["characters"]) == 1


def test_a_repeat_is_acknowledged_even_if_it_would_now_be_refused(gm, ann):
    roll, deletion = (
        command("roll", expression="d1000000"),
        command("delete_character", character=ann.add("X")),
    )
    answers = [answer(ann.post(body)) for body in (roll, deletion)]
    gm.do("x_card")
    assert [answer(ann.post(body)) for body in (roll, deletion)] == answers


def test_the_id_decides_and_not_the_body(ann):
    first = ann.do("roll", id="same", expression="1")
    assert ann.do("roll", id="same", expression="2") == first
    assert rolls(ann) == [1]


def test_each_seat_has_its_own_ids(gm, ann):
    gm.do("roll", id="1", expression="1")
    assert ann.do("roll", id="1", expression="2") == {"total": 2}


def test_a_refusal_does_not_use_up_the_id(ann):
    refusal(ann.attempt("roll", id="1", expression="2d"), 422)
    assert ann.do("roll", id="1", expression="2") == {"total": 2}


def test_a_repeated_reissue_keeps_the_first_token_working(site, gm, ann):
    body = command("reissue_link", seat=ann.seat)
    ann.token = answer(gm.post(body))["token"]
    assert answer(gm.post(body)) == {}
    assert ann.view()["you"]["name"] == "Ann"


def test_a_killed_server_comes_back_with_the_table_and_its_receipts(site, gm, ann):
    gm.do("start_encounter", characters=[ann.add("Robin"), gm.add("Guard")])
    body = command("roll", expression="d1000000")
    first = answer(ann.post(body))
    ann.do("x_card")
    view, log = gm.view(), gm.log()
    site.kill()
    site.start()
    assert answer(ann.post(body)) == first
    for seat in view["seats"]:
        seat["here"] = seat["you"]
    assert (gm.view(), gm.log()) == (view, log)
