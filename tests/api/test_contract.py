"""The public names of the JSON API."""

import pytest

from tests.support.clients import answer, bearer, refusal
from tests.support.server import HOST_KEY

FOUNDING = {"name": "Sherwood", "system": "fast", "gm_name": "Gwen"}


def test_health(site):
    assert site.http.get("/healthz").status_code == 200


@pytest.mark.parametrize("system", ["fast", "percentile"])
def test_a_new_campaign(site, system):
    view = site.found(system).view()
    expected = {"name": "Sherwood", "system": system, "paused": False, "characters": [], "encounter": None}
    assert {name: view[name] for name in expected} == expected


def test_founding_takes_the_host_key_even_from_loopback(site, gm):
    for headers in ({}, bearer("guess"), bearer(gm.token)):
        assert "host key" in refusal(site.http.post("/api/campaigns", json=FOUNDING, headers=headers), 401)


def test_an_unknown_game_is_refused_with_the_known_ones(site):
    response = site.http.post("/api/campaigns", json=FOUNDING | {"system": "go"}, headers=bearer(HOST_KEY))
    assert "percentile" in refusal(response, 422)


def test_a_token_is_one_seat_at_one_table(site, gm):
    for headers in ({}, bearer(site.found().token), bearer(HOST_KEY), bearer(gm.invite)):
        for path in (gm.path, f"{gm.path}/log", "/api/campaigns/nowhere"):
            refusal(site.http.get(path, headers=headers), 401)
        tap = {"id": "tap", "type": "x_card"}
        refusal(site.http.post(f"{gm.path}/commands", json=tap, headers=headers), 401)
    assert not gm.view()["paused"]


def test_ids_from_another_table_mean_nothing(site, gm):
    other = site.found()
    other.do("roll", expression="d6", visibility="gm")
    entry = other.log()[0]["id"]
    refusal(gm.attempt("reveal_roll", entry=entry), 404)
    refusal(gm.get("/log", before=entry), 404)
    refusal(gm.get(f"/characters/{other.add('Orc')}"), 404)
    refusal(gm.attempt("reissue_link", seat=other.guest("Ann").seat), 404)


def test_chat_and_rolls_reach_the_log_newest_first(gm, ann):
    ann.do("say", text="Well met")
    total = ann.do("roll", expression="2d6+100 sneak past")["total"]
    roll, chat = gm.log()[:2]
    assert (chat["kind"], chat["text"], roll["kind"], roll["total"]) == ("chat", "Well met", "roll", total)
    assert "sneak past" in roll["text"]
    assert 102 <= total <= 112


def test_players_get_only_the_characters_and_sheets_that_are_theirs_to_see(gm, ann):
    robin, guard, spy = ann.add("Robin"), gm.add("Guard"), gm.add("Spy", hidden=True)
    refusal(ann.attempt("add_character", name="Spy", hidden=True), 403)
    assert [c["id"] for c in gm.view()["characters"]] == [robin, guard, spy]
    assert [(c["id"], c["name"]) for c in ann.view()["characters"]] == [(robin, "Robin")]
    assert answer(ann.get(f"/characters/{robin}"))["readings"]["chances"]["Luck"]["normal"] == 15 / 36
    assert refusal(ann.get(f"/characters/{guard}"), 404) == refusal(ann.get("/characters/nobody"), 404)


@pytest.mark.parametrize("system", ["fast", "percentile"])
def test_an_encounter(site, system):
    gm = site.found(system)
    ann = gm.guest("Ann")
    robin, guard, late, spy = ann.add("Robin"), gm.add("Guard"), gm.add("Late"), gm.add("Spy", hidden=True)
    gm.do("start_encounter", characters=[robin, guard, spy])
    gm.do("add_combatant", character=late)
    fight = ann.view()["encounter"]
    rolled = {place["name"]: place["initiative"] is not None for place in fight["order"]}
    assert rolled == {"Robin": system == "fast", "Guard": False, "Late": False}
    assert spy not in str(ann.view())
    for place in fight["order"]:
        assert ann.view()["encounter"]["active"] == place["id"]
        gm.do("next_turn", ending=place["id"], round=1)
        refusal(gm.attempt("next_turn", ending=place["id"], round=1), 409)
    gm.do("remove_combatant", character=late)
    fight = ann.view()["encounter"]
    assert (fight["round"], {place["id"] for place in fight["order"]}) == (2, {robin, guard})


@pytest.mark.parametrize(
    ("query", "success"),
    [
        ("fast/odds?modifier=0", 15 / 36),
        ("fast/odds?modifier=-99", 0),
        ("fast/odds?modifier=6", 1),
        ("percentile/odds?stat=60", 0.6),
        ("percentile/odds?stat=75&die=d20&difficulty=hard&edge=advantage", 0.75),
        ("percentile/odds?stat=50&die=d100&difficulty=extreme&edge=disadvantage", 0.0025),
    ],
)
def test_odds(site, query, success):
    assert answer(site.http.get(f"/api/systems/{query}")) == {"success": pytest.approx(success)}


def test_examples(site):
    fast = answer(site.http.get("/api/systems/fast/examples"))
    assert fast[0] == {"name": "Robin Hood", "level": 9, "max_hp": 26}
    percentile = answer(site.http.get("/api/systems/percentile/examples"))
    assert {tuple(example) for example in percentile} == {("name", "level")}
    refusal(site.http.get("/api/systems/go/examples"), 404)
