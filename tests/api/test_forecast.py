"""The forecast of a fight, as a program asks for it."""

from tests.support.clients import answer, bearer, refusal


def forecast(seat, **question):
    return seat.site.http.post(f"{seat.path}/forecast", json=question, headers=bearer(seat.token))


def test_a_gm_gets_a_forecast_that_leaves_no_trace(site, gm, ann):
    hero = ann.add("Robin", example="Robin Hood")
    characters = [hero, *gm.do("add_opponents", name="3 x Bandit")["character_ids"]]
    before = site.dump(), gm.view(), ann.view()
    figures = answer(forecast(gm, characters=characters))
    assert (figures["runs"], figures["done"]) == (1_000, True)
    assert 0 < figures["death"] < figures["win"] < 1 < figures["rounds"]
    assert [member["id"] for member in figures["party"]] == [hero]
    assert refusal(forecast(ann, characters=characters), 403) == "Only the GM can ask for a forecast."
    assert (site.dump(), gm.view(), ann.view()) == before

    assert refusal(forecast(gm, running=True), 409) == "There is no fight going on."
    assert refusal(forecast(gm, characters=[hero, "nobody"]), 404) == "There is no such character at this table."
    assert "or else of the running fight" in refusal(forecast(gm), 422)
    gm.do("start_encounter", characters=characters)
    gm.do("adjust_meter", character=hero, meter="hp", by=-24)
    assert answer(forecast(gm, running=True))["win"] < figures["win"] / 2


def test_a_game_with_no_tactics_says_so(site):
    gm = site.found("custom")
    assert "no tactics" in refusal(forecast(gm, characters=[gm.add("Wolf")]), 422)
