"""Changing the game in mid-campaign never loses what is on a sheet, and no game that is accepted breaks a table.

PROPERTY_RUNS multiplies the number of seeds.
"""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from app.engine import GameDefinition
from app.engine.views.cache import NO_CACHE
from app.engine.views.log import log_page
from app.engine.views.table import table_view, view_values
from app.features.characters.model import Character
from app.features.game_editor.commands import check_import
from app.features.tracker.model import SavedEncounter
from app.realtime import Snapshot
from app.rules import Refusal
from app.systems.custom import game_file, readings
from app.systems.custom.values import Values
from tests.custom.games import CustomTable
from tests.custom.random_games import random_sheet_edit
from tests.properties.evening import ENCODERS
from tests.properties.moves import Moves

SEEDS = range(int(os.environ.get("PROPERTY_RUNS", "1")))
CHANGES = (
    *("add_to_game", "add_to_game", "add_to_game", "edit_game", "edit_game", "rename_in_game", "rename_in_game"),
    *("move_in_game", "remove_from_game", "remove_from_game", "restore_to_game"),
)
PLAY = (
    *("custom_roll", "custom_roll", "custom_roll", "check", "roll", "ask_for_roll", "answer_ask", "adjust_meter"),
    *("rest", "start_encounter", "next_turn", "next_turn", "end_fight", "add_combatant", "undo", "redo"),
)
CAST = ("Robin", "Marian", "Wolf")


class Campaign(CustomTable):
    def __init__(self, seed, extreme=False):
        self.chance = chance = random.Random(seed)
        self.extreme, self.accepted = extreme, Counter()
        super().__init__(dice=lambda sides: chance.randint(1, sides))
        self.add("Ann", "Robin")
        self.add("Bob", "Marian")
        self.add_opponents("Wolf")
        self.fill_in(40)
        self.do("Gwen", "save_encounter", name="Den", characters=["Wolf"])

    def attempt(self, fields):
        """Whether the GM's command changed the table."""
        before = self.table
        with suppress(Refusal):
            self.do("Gwen", fields["type"], **{key: value for key, value in fields.items() if key != "type"})
        self.accepted[fields["type"]] += (changed := self.table.records != before.records)
        return changed

    def random(self, kind):
        return Moves(self.chance, self.table).make(kind)

    def random_change(self):
        loads = self.chance.random() < 0.08
        return self.random(self.chance.choice(("load_game", "load_another_game") if loads else CHANGES))

    def fill_in(self, count):
        for name in self.chance.choices(CAST, k=count):
            edit = random_sheet_edit(
                self.chance, self.character(name).sheet, self.extreme and self.chance.random() < 0.4
            )
            self.attempt(
                self.chance.choice(
                    [{"type": "edit_character", "character": name, **edit}] * 5 + [self.random("add_to_sheet")]
                )
            )

    def sheets(self):
        saved = [opponent for each in self.table.all(SavedEncounter).values() for opponent in each.opponents]
        return [character.sheet for character in self.table.all(Character).values()], saved

    def stored(self):
        sheets, saved = self.sheets()
        return [sheet.model_dump() for sheet in sheets], repr(saved)

    def shown(self):
        return {name: self.fields(name) for name in CAST}

    def in_order(self):
        return [self.sheet("Gwen", name)["readings"] for name in CAST]

    def numbers(self):
        """Every value and chance, without the words that a change of name may change."""

        def chances(holder):
            kept = ("roll", "item", "outcomes", "success", "low", "high", "mean")
            return [[button[key] for key in kept] for button in holder["buttons"]]

        def of_field(field):
            numbers = [value for value in field.values() if isinstance(value, int)]
            rows = [
                (row["name"], [c for c in row["cells"] if isinstance(c, int)], chances(row))
                for row in field.get("rows", ())
            ]
            return numbers, field["kind"] in ("text", "choice") and field["value"], chances(field), rows

        return {(name, key): of_field(field) for name, fields in self.shown().items() for key, field in fields.items()}


def changes(seed, count):
    """Yields the campaign and each change that it may take next."""
    campaign = Campaign(seed)
    for _ in range(count):
        campaign.fill_in(2)
        yield campaign, campaign.random_change()
    assert all(campaign.accepted[kind] for kind in ("add_to_game", "edit_game", "remove_from_game"))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_change_touches_a_stored_sheet_and_undo_shows_what_was_shown(seed):
    for campaign, change in changes(seed, 50):
        stored, before = campaign.stored(), campaign.in_order()
        if not campaign.attempt(change):
            continue
        after = campaign.in_order()
        for step, expected in (("undo", before), ("redo", after)):
            assert campaign.stored() == stored, change
            campaign.do("Gwen", step)
            assert campaign.in_order() == expected, change
            assert {type(sheet) for sheet in campaign.sheets()[0]} == {campaign.table.system.sheet}, change
        assert game_file.read(campaign.table.one(GameDefinition).text) == campaign.game, change
        assert game_file.read(game_file.shared(campaign.game)) == campaign.game.model_copy(update={"removed": ()})


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_name_or_a_new_part_changes_no_value_and_no_chance(seed):
    renamed = 0
    for campaign, change in changes(f"names {seed}", 30):
        before = campaign.numbers()
        if campaign.attempt(change) and change["type"] == "add_to_game" and "each" not in change["values"]:
            assert {key: now for key, now in campaign.numbers().items() if key in before} == before, change
        before = campaign.numbers()
        if campaign.attempt(renaming := campaign.random("rename_in_game")):
            renamed += 1
            assert campaign.numbers() == before, renaming
    assert renamed > 10


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_removed_and_restored_shows_what_it_showed(seed):
    restored = 0
    for campaign, change in changes(f"removals {seed}", 30):
        campaign.attempt(change)
        before, gone = campaign.in_order(), {each.field.id for each in campaign.game.removed}
        removal = campaign.random("remove_from_game")
        if removal["part"] in campaign.table.system.sheet.rules.places and campaign.attempt(removal):
            assert {each.field.id for each in campaign.game.removed} == gone | {removal["part"]}
            campaign.do("Gwen", "restore_to_game", part=removal["part"])
            restored += 1
            assert campaign.in_order() == before, removal
    assert restored > 5


def show(campaign):
    table, gm = campaign.table, campaign.seat("Gwen")
    sheet = campaign.sheet("Gwen", campaign.chance.choice(CAST))
    log = log_page(list(campaign.entries.values())[:-9:-1], gm, 50)
    snapshot = Snapshot(table_view(table, gm), view_values(table, gm, NO_CACHE), {"sheet": sheet}, log)
    for encoder in ENCODERS.values():
        encoder.snapshot(snapshot)
    campaign.view("Ann")
    for character in table.all(Character).values():
        character.sheet.actions({})
        table.system.referee.stride_of(character.figure(), "metres")


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_the_game_and_the_sheets_hold_play_goes_on_or_is_refused(seed):
    campaign = Campaign(f"extremes {seed}", extreme=True)
    for _ in range(40):
        if campaign.attempt(campaign.random_change()):
            check_import(campaign.table, campaign.world.limits)
        campaign.fill_in(4)
        for kind in campaign.chance.choices(PLAY, k=6):
            campaign.attempt(campaign.random(kind))
        for character in campaign.table.all(Character).values():
            assert type(character.sheet) is campaign.table.system.sheet
            character.sheet.checked()
            assert character.sheet.readings({})["sections"] == readings.sections(Values(character.sheet))
        show(campaign)
    assert all(campaign.accepted[kind] for kind in ("custom_roll", "edit_game", "start_encounter", "undo"))
