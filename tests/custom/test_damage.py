"""Damage that a roll offers: who gets the offer, and what becomes of it."""

import pytest

from app.features.rolls.model import MAX_OFFERS, DamageOffer
from app.rules import Refusal, Stale


@pytest.fixture(autouse=True)
def pack(table):
    table.add_opponents("Bear")
    table.add("Bob", "Tuck")
    for name in ("Wolf", "Bear"):
        table.do("Gwen", "set_exposure", character=name, exposure="shown")


def strike(table, *targets, by="Wolf", die=2, **more):
    """Offers `die` + 1, and returns the new offers' ids."""
    before = set(table.table.all(DamageOffer))
    table.press(by, "strike/Fists", die, targets=targets, **more)
    return [key for key in table.table.all(DamageOffer) if key not in before]


def shown(table, who):
    return [(o["points"], [target["name"] for target in o["targets"]]) for o in table.view(who)["damage_offers"]]


def undo(table, who="Gwen"):
    table.do(who, "undo", action=table.view(who)["action"])


def amend(table, **changes):
    table.do("Gwen", "amend_roll", entry=table.last_roll()["id"], **changes)


def test_the_gm_gets_each_roll_and_a_player_only_their_own_part(table):
    strike(table, "Robin", "Tuck")
    strike(table, "Robin")
    assert shown(table, "Gwen") == [(3, ["Robin", "Tuck"]), (3, ["Robin"])]
    assert [shown(table, who) for who in ("Bob", "Cy")] == [[(3, ["Tuck"])], []]


@pytest.mark.parametrize(
    ("how", "left"),
    [({}, 7), ({"half": True}, 9), ({"points": 8}, 2), ({"points": 5, "half": True}, 8), ({"points": 0}, 10)],
)
def test_dealing_takes_the_amount_off_every_target(table, how, left):
    table.do("Gwen", "deal_damage", offers=strike(table, "Robin", "Bear"), **how)
    assert [table.meters(name)["health"] for name in ("Robin", "Bear")] == [left, left]
    assert table.offers() == []


def test_nobody_is_dealt_the_same_damage_twice(table):
    offers = strike(table, "Robin", "Tuck")
    table.do("Ann", "deal_damage", offers=offers * 2)
    assert table.meters("Tuck")["health"] == 10
    table.do("Gwen", "deal_damage", offers=offers)
    with pytest.raises(Stale, match="dealt or declined already"):
        table.do("Gwen", "deal_damage", offers=offers)
    assert [table.meters(name)["health"] for name in ("Robin", "Tuck")] == [7, 7]


def test_the_gm_is_told_when_a_player_declines(table):
    table.do("Ann", "decline_damage", offers=strike(table, "Robin"))
    assert (table.offers(), table.meters("Robin")["health"]) == ([], 10)
    assert table.readers_of("Ann declined 3 damage to Robin") == ["Gwen", "Ann"]


@pytest.mark.parametrize("secret", ["hidden attacker", "gm", "blind"])
def test_a_secret_roll_offers_a_player_nothing(table, secret):
    if secret == "hidden attacker":
        table.do("Gwen", "set_exposure", character="Wolf", exposure="hidden")
    before = table.view("Ann")
    offers = strike(table, "Robin", visibility="public" if secret == "hidden attacker" else secret)
    assert (table.view("Ann"), shown(table, "Gwen")) == (before, [(3, ["Robin"])])
    for command in ("deal_damage", "decline_damage"):
        with pytest.raises(Stale, match="dealt or declined already"):
            table.do("Ann", command, offers=offers)


def test_the_oldest_offer_makes_room_but_never_for_a_secret_one(table):
    first = strike(table, "Robin")
    for _ in range(MAX_OFFERS // 2 + 1):
        strike(table, "Bear", "Tuck", visibility="gm")
    assert len(table.offers()) == MAX_OFFERS + 1
    assert first[0] in table.table.all(DamageOffer)
    amend(table, ruling="failure")
    assert len(table.offers()) == MAX_OFFERS - 1


def test_undo_takes_back_the_dealing_and_then_the_offer(table):
    table.do("Ann", "deal_damage", offers=strike(table, "Robin"))
    undo(table, "Ann")
    assert (shown(table, "Ann"), table.meters("Robin")["health"]) == ([(3, ["Robin"])], 10)
    undo(table)
    assert table.offers() == []


def test_offers_go_with_the_fight_or_the_target_and_come_back_with_undo(table):
    table.do("Gwen", "start_encounter", (1, 2), characters=["Robin", "Wolf"])
    strike(table, "Bear")
    for command, fields in (("end_encounter", {}), ("delete_character", {"character": "Bear"})):
        table.do("Gwen", command, **fields)
        assert table.offers() == []
        undo(table)
        assert shown(table, "Gwen") == [(3, ["Bear"])]


def test_an_amendment_moves_or_withdraws_an_offer(table):
    strike(table, "Robin")
    amend(table, targets=["Tuck"])
    assert shown(table, "Gwen") == [(3, ["Tuck"])]
    amend(table, ruling="failure")
    assert table.offers() == []
    undo(table)
    assert shown(table, "Gwen") == [(3, ["Tuck"])]


def test_an_amendment_neither_repeats_nor_forgets_damage_that_was_dealt(table):
    table.do("Gwen", "deal_damage", offers=strike(table, "Robin"))
    amend(table, targets=["Robin", "Tuck"])
    assert shown(table, "Gwen") == [(3, ["Tuck"])]
    with pytest.raises(Stale, match="its damage has been dealt or declined"):
        amend(table, ruling="failure")


@pytest.mark.parametrize("others", [[], ["Robin"]])
def test_a_roll_can_be_amended_after_its_target_is_deleted(table, others):
    strike(table, "Bear", *others)
    table.do("Gwen", "delete_character", character="Bear")
    amend(table, targets=others)
    assert shown(table, "Gwen") == [(3, [name]) for name in others]


def test_an_amendment_can_give_a_target_to_a_roll_that_had_none(table):
    strike(table)
    amend(table, targets=["Robin"])
    assert shown(table, "Ann") == [(3, ["Robin"])]


def test_an_offer_waits_while_its_meter_is_out_of_the_game(table):
    table.change("strike", damage="resolve")
    offers = strike(table, "Robin")
    table.change("strike", damage="health")
    table.do("Gwen", "remove_from_game", part="resolve")
    assert shown(table, "Gwen") == []
    with pytest.raises(Refusal, match="no longer has the meter"):
        table.do("Gwen", "deal_damage", offers=offers)
    undo(table)
    table.do("Gwen", "deal_damage", offers=offers)
    assert table.meters("Robin")["resolve"] == 1
