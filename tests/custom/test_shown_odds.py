"""The chances that are shown equal those found by pressing the button once for every way that its dice can fall.

PROPERTY_RUNS multiplies the number of seeds.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from app.engine import Transaction
from app.engine.run import run
from app.engine.views.log import log_page
from app.rules import Refusal, percent
from app.systems.custom import buttons
from app.systems.custom.values import Values
from tests.custom.games import CustomTable
from tests.custom.random_games import FIELD_KINDS, RandomParts, random_sheet_edit
from tests.support.enumeration import every_throw
from tests.support.sitting import COMMAND

SEEDS = range(4 * int(os.environ.get("PROPERTY_RUNS", "1")))
MOST_DICE = 5


def random_table(chance):
    table = CustomTable(text=None)
    table.add("Ann", "Robin")

    def add(to, values):
        with suppress(Refusal):
            table.do("Gwen", "add_to_game", to=to, values=values)

    for kind in FIELD_KINDS:
        add("character", RandomParts(chance, table.game).field(kind) | {"sheets": "all"})
    for _ in range(2):
        add("asks", RandomParts(chance, table.game).ask())
    for _ in range(10):
        add("character", RandomParts(chance, table.game).field("roll") | {"sheets": "all"})
    for _ in range(20):
        with suppress(Refusal):
            edit = random_sheet_edit(chance, table.character("Robin").sheet)
            table.do("Ann", "edit_character", character="Robin", **edit)
    return table


def pressed(table, button, picks, dice):
    """The transaction, which is not adopted. The GM overrules a cost that cannot be paid."""
    fields = {"character": table.ids["Robin"], "roll": button.roll.id, "item": button.item, "picks": picks}
    tx = Transaction(table.table, replace(table.world, dice=dice))
    run(COMMAND.validate_python({"id": "1", "type": "custom_roll", "overrule": True, **fields}), tx, table.seat("Gwen"))
    return tx


def enumerated(table, button, picks):
    """The chance of each card as the log has it, by verdict, tone and total. None stands for a refusal."""

    def play(dice):
        try:
            entries = pressed(table, button, picks, dice).entries
        except Refusal:
            return None
        cards = log_page(entries, table.seat("Gwen"), 1)["entries"][0]["cards"]
        card = next(card for card in cards if card["pieces"])
        return card["verdict"], card["tone"], card["total"]

    found = Counter()
    for card, chance in every_throw(play, MOST_DICE):
        found[card] += chance
    return found


def by_verdict(cards):
    found = Counter()
    for (verdict, _tone, _total), chance in cards.items():
        found[verdict] += chance
    return {verdict: chance for verdict, chance in found.items() if verdict}


def of_success(cards):
    return float(sum(chance for (_verdict, tone, _total), chance in cards.items() if tone in ("success", "critical")))


def assert_the_sheet_shows(table, button, cards):
    holders = (holder for field in table.fields("Robin", "Ann").values() for holder in (field, *field.get("rows", ())))
    (shown,) = (each for holder in holders for each in holder["buttons"] if each["key"] == button.key)
    totals = [total for _verdict, _tone, total in cards]
    assert shown["problem"] == ""
    # The card of a test has no total where its sum is a fraction.
    if None not in totals:
        assert (shown["low"], shown["high"]) == (min(totals), max(totals))
        assert shown["mean"] == float(sum(total * chance for (*_, total), chance in cards.items()))
    assert (shown["success"] or 0) == of_success(cards)
    outcomes = {name: chance for name, _tone, chance in shown["outcomes"] if chance}
    assert outcomes == {verdict: float(chance) for verdict, chance in by_verdict(cards).items()}


def assert_in_words(lines, cards):
    expected = {f"{verdict} {percent(float(chance))}" for verdict, chance in by_verdict(cards).items()}
    if lines[0].endswith("%"):
        assert {line for line in lines if not line.endswith(f" {percent(0)}")} == expected
    else:
        totals = [total for _verdict, _tone, total in cards]
        assert not expected
        assert lines[0].startswith(f"{min(totals)} to {max(totals)}, average ")


def assert_a_request_shows(table, label, picks, cards):
    table.do("Gwen", "ask_for_roll", characters=["Robin"], stat=label, picks=picks)
    (ask,) = table.view("Ann")["asks"]
    table.do("Gwen", "cancel_ask", ask=ask["id"])
    assert (ask["chance"] or 0) == of_success(cards)
    assert_in_words(ask["outcomes"], cards)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_sheet_the_preview_and_a_request_show_the_chances_that_the_dice_have(seed):
    chance, compared = random.Random(seed), 0
    table = random_table(chance)
    labelled = list(buttons.by_label(Values(table.character("Robin").sheet)).items())
    for label, button in chance.sample(labelled, min(len(labelled), 8)):
        choices = table.table.system.referee.ask_choices
        answers = {
            c.id: chance.choice([*c.options] or [n for n in ("-1", "0", "1", "2") if c.allows(n)]) for c in choices
        }
        for picks in ({}, answers)[: 1 + bool(table.table.system.sheet.rules.asked_by[button.roll.id])]:
            cards = enumerated(table, button, picks)
            if None in cards or sum(cards.values()) < 1:
                continue
            try:
                if not picks:
                    assert_the_sheet_shows(table, button, cards)
                assert_in_words(pressed(table, button, picks, lambda sides: sides).preview_reasons(), cards)
                assert_a_request_shows(table, label, picks, cards)
            except AssertionError as error:
                error.add_note(f"With {buttons.plan(Values(table.character('Robin').sheet), button, picks)}")
                raise
            compared += 1
    assert compared
