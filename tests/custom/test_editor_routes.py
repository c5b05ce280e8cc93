"""Game files through the API, and what the editor fetches."""

import re
import typing
from html import unescape

import pytest
from pydantic import BaseModel

from app.features.game_editor import outcomes
from app.systems.custom import definition, game_file
from tests.custom.games import LANTERNS
from tests.support.clients import answer, bearer, refusal, serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving("sqlite", tmp_path_factory.mktemp("editor")) as site:
        yield site


@pytest.fixture(scope="module")
def lanterns(site):
    """For tests that change nothing."""
    gm = site.found("custom")
    gm.do("load_game", text=LANTERNS)
    return gm


def imported(gm, data, **form):
    return gm.site.http.post(f"{gm.path}/game", files={"file": data}, data=form, headers=bearer(gm.token))


def page(client, path="", **query):
    return client.site.http.get(client.page + path, params=query, headers=bearer(client.token))


def tried(gm, **draft):
    return answer(gm.site.http.post(f"{gm.page}/game/preview", json=draft, headers=bearer(gm.token)))


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_an_exported_game_imports_however_it_was_saved(site, lanterns, encoding, newline):
    export, gm = lanterns.get("/game"), site.found("custom")
    assert 'filename="Lanterns.toml"' in export.headers["content-disposition"]
    assert answer(imported(gm, export.text.replace("\n", newline).encode(encoding)))["name"] == "Lanterns"
    assert gm.get("/game").text == export.text
    assert gm.view()["action_label"] == "New game (Lanterns)"
    gm.do("undo", action=gm.view()["action"])
    assert gm.view()["own_game"]["untouched"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LANTERNS.replace('name = "Lanterns"', "name = Lanterns").encode(), "line 4"),
        (LANTERNS.replace("7 + @Wits", "7 + @Wots").encode(), "State › Guard"),
        (LANTERNS.replace("Lanterns", "Lantérns").encode("cp1252"), "UTF-8"),
        (b"PK\3\4", "plain text"),
        (b"", "not a game file"),
        (b"#" * 200_001, "200,000"),
    ],
    ids=["syntax", "unknown name", "encoding", "archive", "empty", "long"],
)
def test_a_refused_file_is_told_where_it_is_wrong(lanterns, data, cause):
    assert cause in refusal(imported(lanterns, data), 422)


def test_only_the_gm_of_any_game_has_an_editor(site, lanterns):
    assert "game-editor" in page(lanterns).text
    fixed = site.found("fast")
    for client in (lanterns.guest("Ann"), fixed):
        assert "game-editor" not in page(client).text
        assert client.view()["own_game"] is None
    assert "fixed rules" in refusal(fixed.get("/game"), 422)


def test_a_draft_shows_its_chances_and_stores_nothing(lanterns):
    before = lanterns.get("/game").text
    typed = [{"field": "wits", "value": "2"}, {"field": "gone", "value": "1"}, {"field": "health", "value": "3"}]
    shown = tried(lanterns, part="flare", values={"formula": "1d4 + @Wits >= 6", "name": "Blaze"}, typed=typed)
    assert words(shown["result"]) == "Blaze: Success 25% Failure 75%"
    assert "Blaze" in shown["sheet"]
    assert 'value="3" aria-label="Health"' in shown["sheet"]
    assert lanterns.get("/game").text == before


def test_the_sample_opponent_has_the_short_sheet(lanterns):
    assert ["Oath" in tried(lanterns, opponent=opponent)["sheet"] for opponent in (False, True)] == [True, False]


@pytest.mark.parametrize(
    ("part", "values", "key", "cause"),
    [
        ("act", {"outcomes": [{"name": "Good", "at_least": "@Nothing"}]}, "outcomes.0.at_least", "Nothing"),
        ("act", {"outcomes": [{"at_least": "3"}]}, "outcomes.0.name", "name"),
        ("guard", {"formula": "@Guard"}, "formula", "loop"),
        ("weapons", {"rows": [{"name": "Axe", "values": {"weight": "x"}}]}, "rows.0.values.weight", "whole number"),
        ("game", {"name": None}, "name", "name"),
        ("turns", {"formula": "1d"}, "formula", ""),
        ("weapons", {"columns": []}, "", "Kit › "),
        ("gone", {"name": "Back"}, "", "no such part"),
    ],
)
def test_a_drafts_mistake_names_its_box_or_else_its_place(lanterns, part, values, key, cause):
    problem = tried(lanterns, part=part, values=values)["problem"]
    assert (problem["key"], cause in problem["detail"]) == (key, True), problem


def test_the_names_follow_the_draft_even_while_it_has_a_mistake(lanterns):
    names = tried(lanterns, part="flare", values={"each": "weapons", "formula": "@"})["names"]
    assert names[:3] == [["Harm", "@Harm"], ["Weight", "@Weight"], ["Modifier", "@Modifier"]]
    assert ["Health max", "@{Health max}"] in names
    assert not {"Guard", "Modifier", "Home"} & dict(tried(lanterns, part="guard")["names"]).keys()


def keys_of(model):
    """Its own, and those of the items in its lists."""
    for key, field in model.model_fields.items():
        yield key
        for item in typing.get_args(field.annotation):
            if isinstance(item, type) and issubclass(item, BaseModel):
                yield from keys_of(item)


def test_every_key_of_a_game_file_has_a_box(lanterns):
    game = game_file.read(LANTERNS)
    parts = {part.id: part for part in (*game.sections, *game.asks, *(field for _section, field in game.placed()))}
    assert {type(part) for part in parts.values()} >= set(typing.get_args(definition.ValueField))
    in_the_outline = {"id", "kind", "fields", "turns", "distances", "asks", "sections", "removed"}
    for part_id, part in (parts | {"turns": game.turns, "distances": game.distances, "game": game}).items():
        html = page(lanterns, "/game/form", part=part_id).text
        boxes = set(re.findall(r'(?:name|data-list)="(\w+)"', html)) | ({"values"} if "data-cells" in html else set())
        keys = type(part).model_fields if part is game else keys_of(type(part))
        assert set(keys) - in_the_outline <= boxes, part_id


@pytest.mark.parametrize(
    ("conditions", "label"),
    [
        ({}, "Anything else"),
        ({"alike": 2}, "Doubles"),
        ({"face": 6, "times": 2}, "Two sixes"),
        ({"face": 12}, "Dice that show …"),
        ({"at_most": "3"}, "A total of … or less"),
        ({"face": 20, "among": "all"}, "Several conditions at once"),
    ],
)
def test_an_outcome_is_shown_in_the_simplest_words_that_say_all_of_it(conditions, label):
    assert outcomes.wording_of(definition.Outcome(name="Hit", **conditions)).label == label
