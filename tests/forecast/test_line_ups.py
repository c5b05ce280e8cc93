"""Who is in a forecast, how its fights end, and what it refuses."""

from dataclasses import replace
from typing import Literal

import pytest

from app.features.forecast.chart import MAX_BARS, chart_of
from app.features.forecast.routes import jobs
from app.features.forecast.tally import margin
from app.features.forecast.wording import rough_percent
from app.features.tracker.model import SavedEncounter
from app.rules import Id, Move, Refusal, Tactics
from app.systems import SYSTEMS
from tests.forecast.playing import edit, finished, lined_up
from tests.support.sitting import Sitting


@pytest.fixture
def t():
    t = Sitting(SYSTEMS["fast"], lambda sides: 4)
    t.add("Ann", "Robin", example="Robin Hood")
    t.add_opponents("Bandit")
    return t


def test_a_fight_in_which_nobody_can_be_hurt_is_undecided(t):
    for name in ("Robin", "Bandit"):
        edit(t, name, armour="heavy")
    view = finished(lined_up(t, "Robin", "Bandit"))
    assert (view["undecided"], view["win"], view["death"], view["rounds"], view["lengths"]) == (1, 0, 0, 100, [])


def test_an_endless_fight_is_cut_off_and_a_slow_forecast_ends_early(t, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_SECONDS", 0)
    for name in ("Robin", "Bandit"):
        edit(t, name, max_hp=1_000_000)
    view = finished(lined_up(t, "Robin", "Bandit"))
    assert view["undecided"] == 1
    assert 0 < view["runs"] < view["planned"]


def test_the_dying_of_a_party_that_wins_are_stabilised(t):
    """Robin always acts first and fells the bandit, so Tuck, who is last, never has a turn to die in."""
    t.add("Bob", "Tuck")
    edit(t, "Tuck", hp=0)
    edit(t, "Robin", aptitudes={"Combat": 20})
    edit(t, "Bandit", max_hp=1)
    view = finished(lined_up(t, "Robin", "Tuck", "Bandit"))
    assert [(each["name"], each["fall"], each["death"]) for each in view["party"]] == [("Robin", 0, 0), ("Tuck", 1, 0)]
    assert (view["win"], view["death"], view["rounds"]) == (1, 0, 1)


def test_an_allys_death_is_no_heros(t):
    t.add_opponents("Wolf", ally=True)
    view = finished(lined_up(t, "Wolf", "Bandit"))
    assert view["death"] == 0 < view["party"][0]["death"]


def test_the_hidden_fight_and_objects_do_not(t):
    t.add_opponents("Wolf", hidden=True)
    t.add_opponents("Wagon")
    asked = lined_up(t, "Robin", "Wolf", "Wagon")
    assert [entrant.name for entrant in asked.entrants] == ["Robin", "Wolf"]
    assert finished(asked)["left_out"][-1] == "Those who take no turns: Wagon."


def test_a_saved_encounter_is_forecast_as_it_would_start_again(t):
    t.do("Gwen", "save_encounter", name="Ambush", characters=["Bandit"])
    saved = next(iter(t.table.all(SavedEncounter)))
    before = lined_up(t, saved=saved)
    t.do("Gwen", "start_encounter", saved=saved)
    edit(t, "Bandit", hp=0)
    t.do("Gwen", "end_encounter", clear=True)
    assert t.roster("Gwen") == ["Robin"]
    assert lined_up(t, saved=saved).entrants == before.entrants


def test_refusals_say_what_is_missing(t):
    with pytest.raises(Refusal, match="needs an opponent who can fight"):
        lined_up(t, "Robin")
    with pytest.raises(Refusal, match="needs a hero or an ally"):
        lined_up(t, "Bandit")
    with pytest.raises(Refusal, match="at most 60 combatants"):
        lined_up(t, "Robin", *t.add_opponents("30 x Wolf"), *t.add_opponents("30 x Town guard"))


class Jab(Move):
    """A move as a new game would first write it, with no `prepare` and no steps. It hurts only in round 3."""

    type: Literal["jab"] = "jab"
    target: Id

    def play(self, moment):
        moment.offer_damage(moment.known(self.target), "hp", 100 * (moment.round == 3), "Jab")


class Jabbing(Tactics):
    def attacks(self, moment, figure, target):
        return [] if figure.npc else [Jab(id="jab", target=target.id)]


def test_tactics_need_only_name_their_attacks(t):
    view = finished(replace(lined_up(t, "Robin", "Bandit"), tactics=Jabbing()))
    assert view["lengths"] == [{"rounds": 3, "win": 1, "loss": 0}]


def test_the_margin_is_wilsons():
    assert margin(0.5, 1_000) == pytest.approx(0.0309, abs=1e-4)
    assert margin(0, 1_000) == pytest.approx(0.0038, abs=1e-4) == margin(1, 1_000)


def test_only_what_never_or_always_happened_reads_as_certain():
    assert list(map(rough_percent, (0, 0.001, 0.516, 0.996, 1))) == ["<1%", "<1%", "52%", ">99%", ">99%"]


def test_the_chart_holds_every_fight_in_a_few_bars():
    lengths = [{"rounds": n, "win": 0.02, "loss": 0.004975} for n in range(3, 43)]
    chart = chart_of([*lengths, {"rounds": 99, "win": 0.001, "loss": 0}])
    assert len(chart.bars) <= MAX_BARS
    assert sum(bar.win + bar.loss for bar in chart.bars) == pytest.approx(1)
    assert (chart.bars[0].first, chart.bars[-1].last, chart.usual) == (3, 99, (7, 39))
