"""Whatever is sent, the answer is a clear refusal and never a failure of the server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import bearer, command, refusal
from tests.support.server import HOST_KEY

BROKEN_TEXT = ["a\0b", "a\ud800b"]
ODD_VALUES = [*BROKEN_TEXT, "x" * 30_000, 10**400, -(10**400), 1e308, float("nan"), [[]], {"\ud800": "\0"}]
NOT_COMMANDS = {
    "empty": "",
    "cut short": '{"id": "1", "type": "say"',
    "not UTF-8": b'{"id": "1", "type": "say", "text": "\xff"}',
    "a list": "[]",
    "null": "null",
    "nested": "[" * 100_000,
    "a long number": '{"id": "1", "type": "next_turn", "ending": "x", "round": ' + "9" * 5_000 + "}",
    "no id": '{"type": "say", "text": "Hi"}',
    "no type": '{"id": "1"}',
    "unknown type": '{"id": "1", "type": "undo_everything"}',
    "misspelt field": '{"id": "1", "type": "roll", "expression": "d6", "visibilty": "blind"}',
    "broken field name": '{"id": "1", "type": "say", "text": "Hi", "\\ud800": 1}',
}


def assert_refused(gm, socket, body):
    response = gm.post(body)
    assert 400 <= response.status_code < 500, ascii(body)[:200]
    refusal(response, response.status_code)
    reply = socket.ask(body)
    assert 400 <= reply.get("status", 200) < 500, ascii(body)[:200]
    assert 0 < len(reply["detail"]) < 1_000
    return reply


@pytest.mark.parametrize("name", NOT_COMMANDS)
def test_what_is_not_a_command(gm, name):
    with gm.socket() as socket:
        assert_refused(gm, socket, NOT_COMMANDS[name])
        assert socket.ask(command("say", id="next", text="Still here")) == {"ack": "next"}
    assert gm.texts() == ["Still here"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("say", {"id": "1", "type": "say", "text": "Hi", "to": "gm"}),
        ("roll", {"expression": "d6", "visibility": "gm"}),
        ("add_character", {"name": "Robin", "example": "Robin Hood", "hidden": False}),
        ("check", {"stat": "Lore", "picks": {}}),
        ("edit_character", {"field": "powers", "key": "Flight", "value": 1}),
        ("edit_character", {"field": "hp", "value": 0}),
        ("adjust_meter", {"meter": "hp", "by": -1}),
        ("rename_seat", {"name": "Gwyn"}),
    ],
)
def test_odd_values_in_each_field(gm, kind, fields):
    if kind in ("check", "edit_character", "adjust_meter"):
        fields = fields | {"character": gm.add("Guard")}
    with gm.socket() as socket:
        for field in fields:
            for value in ODD_VALUES:
                body = command(kind, **fields | {field: value})
                reply = assert_refused(gm, socket, body)
                assert field == "id" or reply["refused"] == body["id"]
    assert gm.attempt(kind, **fields).status_code == 200


@pytest.mark.parametrize("text", BROKEN_TEXT, ids=ascii)
def test_broken_text_on_a_sheet_and_in_the_lobby(site, gm, text):
    with gm.socket() as socket:
        guard = gm.add("Guard")
        for field in ("name", "notes"):
            assert_refused(gm, socket, command("edit_character", character=guard, field=field, value=text))
    headers = bearer(HOST_KEY) | {"Content-Type": "application/json"}
    for path, body in (
        ("/api/campaigns", {"name": "Camelot", "system": "fast", "gm_name": "Art"}),
        ("/api/join", {"invite": gm.invite, "name": "Ann"}),
    ):
        for field in body:
            content = json.dumps(body | {field: text})
            assert field in refusal(site.http.post(path, content=content, headers=headers), 422)


def test_a_form_with_a_bad_name_is_shown_again_with_the_reason(visitor, gm):
    for name in ("", "a\0b", "x" * 101):
        page = visitor.post(f"/join/{gm.invite}", data={"name": name})
        assert (page.status_code, 'role="alert"' in page.text) == (422, True)


def test_odd_addresses(site, gm):
    for path in (
        *(f"{start}/{end}" for start in ("/join", "/seat", "/host", "/tables") for end in ("%00", "%ed%a0%80")),
        *(f"{gm.path}/log?{query}" for query in ("limit=0", "limit=x", "before=%00", "before=nothing")),
        f"{gm.page}/log?before=%00",
        f"{gm.path}/characters/%00",
        f"/api/campaigns/{'x' * 5_000}",
        f"/api/systems/fast/odds?modifier={'9' * 5_000}",
        "/api/systems/percentile/odds?stat=-1",
        "/api/systems/percentile/odds?stat=50&die=d7",
    ):
        response = site.http.get(path, headers=bearer(gm.token))
        assert 400 <= response.status_code < 500, path
        refusal(response, response.status_code)
    assert gm.get("/log", limit=10**30).status_code == 200


@pytest.mark.parametrize("chunked", [False, True], ids=["with a length", "chunked"])
def test_an_oversized_body_is_refused_with_the_limit(gm, chunked):
    body = json.dumps(command("say", text="x" * 1_000_000)).encode()
    assert "1,000,000" in refusal(gm.post(iter([body]) if chunked else body), 413)


def test_an_oversized_frame_closes_the_socket(gm):
    with gm.socket() as socket, pytest.raises(ConnectionClosed):
        socket.ask(command("say", text="x" * 1_000_000))
    assert gm.log() == []


def test_any_other_text_is_kept_exactly(gm):
    text = "🎲 שלום \\u0000 %s ' \" \x01 \u2028 \uffff ."
    gm.do("say", id=text, text=text)
    assert gm.texts() == [text]


def test_a_command_with_a_flood_of_values_is_refused_by_its_limit(gm):
    assert "2,000 values" in refusal(gm.attempt("start_encounter", characters=[1] * 100_000), 422)


def test_only_an_upload_may_be_large(site):
    assert "1,000,000" in refusal(site.http.post("/join/portrait", content=b"x" * 1_100_000), 413)


def test_a_fight_that_everyone_has_left_still_shows(gm, ann):
    robin = ann.add("Robin")
    gm.do("start_encounter", characters=[robin])
    ann.do("delete_character", character=robin)
    with gm.page_socket() as socket:
        assert "End the fight" in socket.first["html"]
