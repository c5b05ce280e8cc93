"""Every route, command and signal, tried by everyone, against routes.py and commands.py."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.guards.commands import COMMANDS, OPENINGS, SIGNALS
from tests.guards.people import EVERYONE, SEATED, secret_of
from tests.guards.routes import ROUTES, address, routes_of, send
from tests.guards.story import Story
from tests.support.clients import Client, Socket, answer, refusal

# Placeholders that are no id of something at the table.
NOT_IDS = {"secret", "invite", "name", "pace", "stat"}


@pytest.fixture(scope="module")
def story(site):
    return Story(site)


def with_foreign_ids(value, story, other):
    """For each id in it, the same with that one id from another table."""
    text = json.dumps(value)
    for name in sorted(set(re.findall(r'"{(\w+)}"', text)) - NOT_IDS):
        yield name, story.filled(json.loads(text.replace(f"{{{name}}}", other[name])))


def status_of(site, request):
    if not request["route"].startswith("SOCKET"):
        return send(site, request).status_code
    try:
        with site.connect(address(request), request["headers"]) as connection:
            assert Socket(connection).first.keys() & {"view", "html"}
            return 200
    except InvalidStatus as error:
        return error.response.status_code


def test_every_route_has_a_row(site):
    assert routes_of(site.app).keys() == ROUTES.keys(), "Each route needs a row in tests/guards/routes.py."


def test_everything_that_a_socket_takes_has_a_row(site):
    schema = site.app.state.site.messages.json_schema()
    assert schema["discriminator"]["mapping"].keys() == {*COMMANDS, *SIGNALS, *OPENINGS, "ping"}, (
        "See tests/guards/commands.py."
    )


@pytest.mark.parametrize("route", ROUTES)
def test_route(site, story, elsewhere, route):
    row, other = ROUTES[route], elsewhere("percentile")
    story = story if row.game == story.system else elsewhere(row.game)
    for who in sorted(EVERYONE, key=row.allowed.__contains__):
        # These end the table, the GM's token, the portrait, a carried thing or what is playing.
        ends = re.match("DELETE|.*(recover|portrait|}/crop|}/map|x-card)$", route)
        here = Story(site) if who in row.allowed and ends else story
        request = row.request(route, here, secret_of(who, here, other))
        before, status = site.state(), status_of(site, request)
        if who not in row.allowed:
            assert (status in (401, 403, 404), site.state()) == (True, before), (who, status)
        else:
            assert status in (200, 201, 204, 303), (who, status)
            assert not row.changes or site.state() != before, who


@pytest.mark.parametrize("route", [route for route in ROUTES if re.search("{(campaign_id|token)}", route)])
def test_route_with_an_id_from_another_table(site, story, elsewhere, route):
    row, other = ROUTES[route], elsewhere("percentile")
    story = story if row.game == story.system else elsewhere(row.game)
    who = row.allowed[-1]
    request = row.request(route, story, secret_of(who, story, other))
    for name, parts in with_foreign_ids(row.unfilled(route), story, other):
        with site.unchanged():
            if route.endswith("}/preview") and name == "hero":
                assert answer(send(site, request | parts))["chance"] is None
            else:
                assert status_of(site, request | parts) in (401, 403, 404), name


@pytest.mark.parametrize("kind", COMMANDS)
def test_command(site, elsewhere, kind):
    row = COMMANDS[kind]
    story, body = row.staged(site, kind)
    # A pause would hold up the making of anything else there.
    other = Story(site) if kind == "resume" else elsewhere(story.system)
    refused = {who: secret_of(who, story, other) for who in EVERYONE if who not in row.allowed}
    sender, foreign = story[row.allowed[-1]], list(with_foreign_ids(row.fields, story, other))
    with site.unchanged():
        for who, secret in refused.items():
            client = Client(site, story.campaign_id, secret or "nothing")
            response = client.post(body)
            # To a player, what is secret or another's may not exist, and a door may be out of reach.
            expected = (403,) if who == "display" else (403, 404, 409, 422) if who in SEATED else (401,)
            assert response.status_code in expected, (who, response.text)
            if who in SEATED:
                with client.socket() as socket:
                    assert socket.ask(body)["detail"] == refusal(response, response.status_code), who
        for name, fields in foreign:
            assert sender.post(body | fields).status_code in (404, 409, 422), name
    for number, who in enumerate(reversed(row.allowed)):
        if number:
            story, body = row.staged(site, kind)
        client, before = story[who], site.state()
        answer(client.post(body))
        assert site.state() != before, who


@pytest.mark.parametrize("kind", SIGNALS)
def test_signal(site, elsewhere, kind):
    """Those with no seat get no socket, which `test_route` shows."""
    row = SIGNALS[kind]
    story, body = row.staged(site, kind)
    clients, foreign = {who: story[who] for who in SEATED}, list(with_foreign_ids(row.fields, story, elsewhere("fast")))

    def is_relayed(client, fields):
        with client.page_socket() as socket:
            socket.send(body | fields)
            assert not any("refused" in frame for frame in socket.drain())
        return any(item["kind"] == kind for frame in watcher.drain() for item in frame.get("map", ()))

    with story.gm.socket() as watcher, site.unchanged():
        watcher.send({"type": "open_map"})
        watcher.drain()
        assert tuple(who for who, client in clients.items() if is_relayed(client, {})) == row.allowed
        assert not [name for name, fields in foreign if is_relayed(story.gm, fields)]


@pytest.mark.parametrize("kind", OPENINGS)
def test_opening(site, elsewhere, kind):
    row = OPENINGS[kind]
    story, body = row.staged(site, kind)

    def is_shown(client, fields):
        with client.socket() as socket:
            socket.send(body | fields)
            return bool(re.search("Ghoul|Cellar", str(socket.drain())))

    assert tuple(who for who in SEATED if is_shown(story[who], {})) == row.allowed
    assert not [name for name, ids in with_foreign_ids(row.fields, story, elsewhere("fast")) if is_shown(story.gm, ids)]
