"""Declared views: what is sent for them, and what happens when a declaration is wrong."""

import pytest

from app.engine import Change, Feature, Features, Listed, ListView, Table, View, record
from app.engine.views.broadcast import Broadcast
from app.engine.views.cache import ViewCache
from app.engine.views.declarations import UndeclaredRead
from app.engine.views.table import table_view
from app.feature_list import FEATURES
from app.systems import SYSTEMS
from tests.support.sitting import Sitting


@record(table="rumours", limit=10)
class Rumour(Listed):
    secret: bool = False
    stale: bool = False


RUMOURS = ListView(
    "rumour",
    Rumour,
    lambda table, rumour, role: {"id": rumour.id, "stale": rumour.stale} if role.gm or not rumour.secret else None,
    sort_key=lambda rumour: rumour.stale,
)


def count(table, role):
    return {"rumour_count": len(table.all(Rumour))}


def table_with(views, *rumours):
    """A table with one more feature, its GM and a player."""
    sitting = Sitting(SYSTEMS["fast"])
    features = Features([*FEATURES, Feature(records=[Rumour], views=views)])
    records = [sitting.table.campaign, *sitting.table.seats.values(), *rumours]
    return Table.from_records(sitting.table.system, features, records), sitting.seat("Gwen"), sitting.seat("Ann")


def putting(table, rumour):
    return Broadcast(table, table.with_record(rumour), [Change(table.find(Rumour, rumour.id), rumour)])


def sent(broadcast, seat):
    return [(update.key, update.view is not None, update.before) for update in broadcast.updates(seat, {})]


def test_a_list_has_only_what_the_viewer_may_see():
    table, gm, ann = table_with([RUMOURS], Rumour("a", 1), Rumour("b", 2, secret=True))
    assert [rumour["id"] for rumour in table_view(table, gm)["rumours"]] == ["a", "b"]
    assert [rumour["id"] for rumour in table_view(table, ann)["rumours"]] == ["a"]
    broadcast = putting(table, Rumour("c", 3, secret=True))
    assert (sent(broadcast, gm), sent(broadcast, ann)) == ([("c", True, None)], [])


def test_an_item_is_never_placed_before_one_that_the_viewer_cannot_see():
    table, _, ann = table_with([RUMOURS], Rumour("a", 1, secret=True), Rumour("b", 2, secret=True), Rumour("c", 3))
    assert sent(putting(table, Rumour("a", 1)), ann) == [("a", True, "c")]


def test_an_item_that_moves_leaves_and_enters_again():
    table, _, ann = table_with([RUMOURS], Rumour("a", 1), Rumour("b", 2))
    assert sent(putting(table, Rumour("a", 1, stale=True)), ann) == [("a", False, None), ("a", True, None)]


def test_viewers_who_see_the_same_share_one_update():
    table, gm, ann = table_with([View("rumour_count", count, reads=[Rumour])])
    broadcast = putting(table, Rumour("a", 1))
    [for_gm], [for_ann] = broadcast.updates(gm, {}), broadcast.updates(ann, {})
    assert for_gm is for_ann
    assert for_gm.view == {"rumour_count": 1}


def test_a_view_that_reads_what_it_does_not_declare_fails_on_the_first_page():
    table, gm, _ = table_with([View("rumour_count", count)])
    with pytest.raises(UndeclaredRead, match="Rumour"):
        table_view(table, gm)


@pytest.mark.parametrize(("reads", "seen"), [([], [None, 0]), (["pause"], ["tap", 0]), (["here"], [None, 1])])
def test_the_pause_and_presence_must_be_declared_too(reads, seen):
    table, gm, _ = table_with([View("seen", lambda table, role: {"seen": [table.pause, len(table.here)]}, reads=reads)])
    assert table_view(table._replace(pause="tap", here=frozenset([gm.id])), gm)["seen"] == seen


def test_two_views_cannot_have_one_name():
    with pytest.raises(ValueError, match="clock"):
        table_with([View("clock", count, reads=[Rumour])])


def test_the_cache_knows_the_last_two_calls_with_the_same_objects_and_is_bounded():
    calls = []

    def total(numbers):
        calls.append(numbers)
        return sum(numbers)

    cache, one, two, three = ViewCache(limit=2), [1], [2], [3]
    assert [cache.call("a", total, each) for each in (one, two, one, two, three, one)] == [1, 2, 1, 2, 3, 1]
    assert calls == [[1], [2], [3], [1]]
    for key in ("b", "c", "a"):
        cache.call(key, total, one)
    assert len(calls) == 7


def test_a_hidden_item_is_a_place_only_for_its_owner():
    def show(table, rumour, role):
        return {"id": rumour.id} if role.owns or not rumour.secret else None

    view = ListView("rumour", Rumour, show, owners=lambda rumour: [ann.id if rumour.id == "c" else None])
    table, _, ann = table_with([view], *(Rumour(key, n, secret=True) for n, key in enumerate("abc")))
    bob = next(seat for seat in table.seats.values() if seat.name == "Bob")
    broadcast = putting(table, Rumour("a", 0))
    assert (sent(broadcast, bob), sent(broadcast, ann)) == ([("a", True, None)], [("a", True, "c")])


def test_two_views_cannot_give_one_key_different_values():
    table, gm, _ = table_with([View("weather", lambda table, role: {"name": "Drizzle"})])
    with pytest.raises(ValueError, match="weather has the key name"):
        table_view(table, gm)
