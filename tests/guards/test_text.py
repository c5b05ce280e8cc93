"""Markup, right-to-left text and emoji stay text or are refused. NUL and half a surrogate pair are never stored."""

import csv
import json
import random
import re
from functools import cache
from io import StringIO

import pytest
from fastapi.dependencies.utils import get_flat_params

from app.feature_list import FEATURES
from app.features.maps.signals import SIGNALS as SIGNAL_MODELS
from app.features.maps.views.feed import OpenMap
from app.features.sheets.views import OpenSheet
from app.folders import TEMPLATES
from app.systems import SYSTEMS
from tests.campaigns.files import files_of, lines_of, with_lines, zipped
from tests.campaigns.furnishing import furnish
from tests.guards.awkward import BROKEN, MARK, MARKUP, check, check_html, each_string, placings
from tests.guards.commands import COMMANDS, OPENINGS, SIGNALS
from tests.guards.effort import FULL, SEED
from tests.guards.people import secret_of
from tests.guards.routes import ROUTES, routes_of, send
from tests.guards.story import Story
from tests.maps.pictures.files import points, uvtt
from tests.support.clients import Client, answer, bearer
from tests.support.games import FIXED_GAMES, GAMES
from tests.support.server import HOST_KEY
from tests.support.uploads import upload

MODELS = {
    model.model_json_schema()["properties"]["type"]["const"]: model for model in FEATURES.commands(SYSTEMS.values())
}
HTTP = [route for route in ROUTES if not route.startswith("SOCKET")]
READS_HEADERS = ("GET /", "GET /seat/{token}", "GET /tables/{campaign_id}", "GET /tables/{campaign_id}/link")


@pytest.fixture
def alike(site, postgres_site):
    def alike(trial, on_both=True):
        outcomes = list(trial(site))
        if on_both or FULL:
            assert outcomes == list(trial(postgres_site))
        return outcomes

    return alike


def page(client, path="", **query):
    return check(client.site.http.get(client.page + path, params=query, headers=bearer(client.token)))


def check_pushed(socket):
    frames = [socket.first, *socket.drain()]
    for frame in frames:
        check_html(frame.get("html", ""))
    return str(frames)


def test_the_checks_notice_markup():
    for html in (f"<p>{MARKUP}", f'<p title="{MARKUP.replace("<", "")}">', f"<p title='{MARKUP.replace('<', '')}'>"):
        with pytest.raises(AssertionError):
            check_html(html)
    found = dict(placings(MODELS["move_tokens"].model_json_schema(), {}, "x"))
    assert found.keys() == {".id", ".scene", ".moves[].character"}


@pytest.mark.parametrize("kind", COMMANDS)
def test_each_field_of_a_command(alike, kind):
    row, schema = COMMANDS[kind], MODELS[kind].model_json_schema()
    if kind not in ("say", "x_card"):
        # It is one field of their base class.
        del schema["properties"]["id"]

    def trial(site):
        story = None
        for number, (where, _) in enumerate(placings(schema, row.fields, "")):
            if story is None:
                story, body = row.staged(site, kind)
                sender = story[row.allowed[-1]]
            *broken, odd = (list(placings(schema, body, text))[number][1] for text in (*BROKEN, MARKUP))
            assert [sender.post(placed).status_code for placed in broken] == [422, 422], where
            status = check(sender.post(odd)).status_code
            yield where, status
            if status == 200:
                page(sender, sheet=odd.get("character") or "")
                yield [text.count(MARK) for text in sender.texts()]
                story = None

    # Other ids are looked up in memory, so a command with no other text never takes any to the database.
    texts = json.dumps(schema).count('"type": "string"') - len(re.findall(r'"(enum|const)"|x00', json.dumps(schema)))
    alike(trial, on_both=texts > 0 or kind == "x_card" or "entry" in row.fields)


@pytest.mark.parametrize("model", [*SIGNAL_MODELS, OpenMap, OpenSheet])
def test_each_field_of_what_else_a_socket_takes(site, model):
    schema = model.model_json_schema()
    kind = schema["properties"]["type"]["const"]
    story, body = (SIGNALS | OPENINGS)[kind].staged(site, kind)
    with story.gm.page_socket() as socket, site.unchanged():
        for text in (*BROKEN, MARKUP):
            for _, placed in placings(schema, body, text):
                socket.send(placed)
        check_pushed(socket)


@pytest.mark.parametrize("game", FIXED_GAMES)
def test_each_field_of_a_sheet(alike, game):
    """By a command and from a file."""

    def trial(site):
        gm = site.found(game)
        hero = gm.add("Robin", example=gm.view()["examples"][0])
        file = answer(gm.get(f"/characters/{hero}/export"))
        for text in (*BROKEN, MARKUP):
            sheets = placings(SYSTEMS[game].sheet.model_json_schema(), file["sheet"], text)
            for where, odd in [("name", {"name": text}), *((at, {"sheet": sheet}) for at, sheet in sheets)]:
                sent = gm.attempt("import_character", **{"name": "Robin", "sheet": {}} | odd)
                read = check(upload(gm, json.dumps(file | odd).encode(), to="/characters/import"))
                assert sent.is_success == read.is_success, where
                assert sent.status_code == 422 or (text == MARKUP and sent.is_success), where
                yield where, sent.status_code
                if sent.is_success:
                    key = sent.json()["character_id"]
                    assert MARK in page(gm, sheet=key).text
                    page(gm, "/print", character=key), page(gm, "/forms/act", character=key)

    assert sum(status == 200 for _, status in alike(trial)) > 3


@pytest.fixture(scope="module")
def story_at():
    return cache(Story)


@pytest.mark.parametrize("route", HTTP)
def test_each_part_of_a_request(alike, site, story_at, route):
    row, dependant = ROUTES[route], getattr(routes_of(site.app)[route], "dependant", None)
    declared = [field.alias for field in get_flat_params(dependant)] if dependant else []
    forms = [field.alias for field in dependant.body_params] if dependant and row.parts["form"] else []

    def changed(request, text, campaign):
        for part, more in (("path", ()), ("query", declared), ("form", forms), ("body", ())):
            for name in dict.fromkeys([*request[part], *more]):
                if part == "path" or name not in request["path"]:
                    yield (part, name), request | {part: request[part] | {name: text}}
        if request["file"]:
            yield "file name", request | {"file": request["file"] | {"name": f"{text}.png"}}
        if FULL or route in READS_HEADERS:
            # A header cannot hold NUL, but a cookie's escapes can.
            shown = text.replace("\0", "\\000")
            cookies = f'storytable_host="{shown}"; storytable_seat_{campaign}="{shown}"; storytable_seat_x="{shown}"'
            yield "cookies", request | {"headers": {"Cookie": cookies, "Accept": "text/html"}}
            yield "token", request | {"headers": bearer(shown)}
            yield "host", request | {"headers": request["headers"] | {"X-Forwarded-Host": shown}}

    def trial(site):
        story = story_at(site, row.game) if route.startswith("GET") else Story(site, row.game)
        request = row.request(route, story, secret_of(row.allowed[-1], story, None))
        for text in (*BROKEN, MARKUP):
            for where, odd in changed(request, text, story.campaign_id):
                yield where, check(send(site, odd)).status_code

    alike(trial)


@pytest.mark.parametrize("game", GAMES)
def test_every_page_and_push_of_a_table_full_of_markup(site, game):
    story = Story(site, game, " " + MARKUP)
    things = ["ask", "saved", "boundary", "condition", "letter", "beat", "drawing", "offered", "binned", "roll"]
    with story.gm.page_socket() as gms, story.owner.page_socket() as players:
        for socket in (gms, players):
            socket.send({"type": "open_sheet", "character": story.hero})
        story.gm.do("set_campaign_stat", name=MARKUP, granted=True)
        story.gm.do("begin_night", title=MARKUP)
        story.gm.do("set_note", character=story.hero, value=MARKUP)
        story.gm.do("set_call_link", link=f"https://call.example/{MARKUP.replace(' ', '')}".replace("\u202e", ""))
        for thing in things + ["task"] * (game == "percentile"):
            story[thing]
        if game == "custom":
            story.owner.do("edit_character", character=story.hero, field="home", value=MARKUP)
            story.owner.do("add_to_sheet", character=story.hero, field="skills", key=MARKUP)
            story.owner.do("custom_roll", character=story.hero, roll="flare", targets=[story.foe])
            story.owner.do("custom_roll", character=story.hero, roll="act", item="wits", picks={"edge": "good"})
            story["removed_field"]
        marked = set()
        # A defined game has no paces of travel.
        left_out = ("systems", "journey") if game == "custom" else ("systems", "/game")
        for route in (route for route in HTTP if route.startswith("GET") and not re.search("|".join(left_out), route)):
            for who in {ROUTES[route].allowed[-1], *{"owner"} & {*ROUTES[route].allowed}}:
                response = check(send(site, ROUTES[route].request(route, story, secret_of(who, story, None))))
                assert response.status_code < 400, route
                marked |= {route} if MARK.encode() in response.content else set()
        forms = {file.stem for folder in ("*", f"systems/{game}") for file in TEMPLATES.glob(f"{folder}/forms/*")}
        for form in forms:
            for about in ("", MARKUP, story.task if game == "percentile" else "aptitudes"):
                for client in (story.gm, story.owner, story.display):
                    page(client, f"/forms/{form}", character=story.hero, about=about)
                page(story.gm, f"/forms/{form}", about=about)
        for shown in ("search", "recap", "dice"):
            page(story.gm, f"/story/{shown}", q="x-x")
        story.gm.do("say", text=f"/x {MARKUP}")
        assert MARK in page(story.owner).text
        assert all(MARK[:4] in check_pushed(socket) for socket in (gms, players))
    assert len(marked) > 25


@pytest.mark.parametrize("game", FIXED_GAMES)
def test_each_cell_of_a_roster(alike, game):
    def trial(site):
        gm = site.found(game)
        gm.do("set_campaign_stat", name="=1+1")
        rows = list(csv.reader(StringIO(gm.get("/roster/template.csv").content.decode("utf-8-sig"))))
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]
        for text in (*BROKEN, MARKUP):
            for heading, cell in [*((heading, text) for heading in rows[0]), (text, "1")]:
                csv.writer(file := StringIO()).writerows(
                    zip(*({rows[0][0]: "Thug"} | {heading: cell}).items(), strict=True)
                )
                data = file.getvalue().encode(errors="surrogatepass")
                if text == MARKUP:
                    check(upload(gm, data, to="/roster/preview?html=true"))
                yield heading, check(upload(gm, data, to="/roster")).status_code
        assert MARK in page(gm).text

    alike(trial)


def test_the_text_of_a_universal_vtt_map(alike):
    def trial(site):
        text = "".join([*BROKEN, MARKUP])
        light = {"position": points(1, 1)[0], "range": 2, "color": text}
        made = answer(check(upload(site.found(), uvtt(image=text, lights=[light], **{text: text}))), 201)
        yield made["warnings"], made["lights"]

    assert "x-x" not in str(alike(trial))


def test_each_string_of_a_campaign(site, postgres_site):
    """The files name every field, so those of one line of each stand for the model."""
    files = files_of(furnish(site)[0].get("/export").content)
    trials = [
        (text, with_lines(files, name, [*lines[:-1], odd]))
        for name in (name.removesuffix(".jsonl") for name in files if name.endswith(".jsonl") and files[name])
        for lines in [lines_of(files, name)]
        for text in (*BROKEN, MARKUP)
        for odd in each_string(lines[-1], text)
    ]
    let_in = 0
    renamed = with_lines(files, "campaigns", [lines_of(files, "campaigns")[0] | {"name": MARKUP}])
    for text, odd in [(MARKUP, renamed), *(trials if FULL else random.Random(SEED).sample(trials, 15))]:
        data = {"file": ("a.zip", zipped(odd, 0))}
        one, other = (
            check(each.http.post("/api/campaigns/import", files=data, headers=bearer(HOST_KEY)))
            for each in (site, postgres_site)
        )
        assert one.status_code == other.status_code
        if one.is_success:
            let_in += 1
            gm = Client(site, **one.json())
            page(gm)
            kept = b"".join(data for name, data in files_of(gm.get("/export").content).items() if ".json" in name)
            assert b"a\\u0000b" not in kept, text
    assert let_in
