"""What follows from a record's declaration."""

from typing import Annotated

import pytest
from pydantic import Field

from app.engine import Feature, Features, Int64, Listed, Record, Ref, Seat, Table, Transaction, record
from app.engine.references import references
from app.feature_list import FEATURES
from app.rules import Missing, Refusal
from app.systems import SYSTEMS
from tests.support.sitting import Sitting
from tests.support.world import scripted_world


@record(table="weathers")
class Weather(Record):
    text: str


@record(table="omens", limit=2, exported=False, missing="There is no such omen.")
class Omen(Listed):
    plain: int = 0
    optional: int | None = None
    positive: Annotated[int, Field(ge=0)] = 0
    large: Int64 = 0
    witnesses: list[Annotated[str, Ref(Seat)]] | None = None


def transaction(*records):
    table = Sitting(SYSTEMS["fast"]).table
    features = Features([*FEATURES, Feature(records=[Weather, Omen])])
    return Transaction(Table.from_records(table.system, features, [table.campaign, *records]), scripted_world(None))


def test_a_campaigns_only_record_of_a_kind_is_replaced_whatever_its_id():
    tx = transaction(Weather("first", "Rain"))
    tx.put(Weather("second", "Fog"))
    assert tx.outcome().changes == ((Weather("first", "Rain"), Weather("first", "Fog")),)


def test_the_limit_holds_for_a_record_that_is_not_exported():
    with pytest.raises(Refusal, match="at most 2"):
        transaction(Omen("a", 1), Omen("b", 2)).put(Omen("c", 3))


@pytest.mark.parametrize(
    "values", [{"plain": 2**31}, {"optional": 2**31}, {"positive": 2**31}, {"positive": -1}, {"large": 2**60}]
)
def test_an_integer_must_fit_its_column_and_its_own_bounds(values):
    tx = transaction()
    tx.put(Omen("a", 1, plain=2**31 - 1, large=2**40))
    assert len(tx.outcome().changes) == 1
    tx.put(Omen("a", 1, **values))
    with pytest.raises(Refusal, match=next(iter(values))):
        tx.outcome()


def test_get_refuses_in_the_records_own_words():
    with pytest.raises(Missing, match="no such omen"):
        transaction().table.get(Omen, "a")


def test_references_are_found_in_a_list():
    assert references(Omen("a", 1, witnesses=["ann"])) == [(Ref(Seat), "ann")]
