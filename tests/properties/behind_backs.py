"""Things that happen behind a player's back. Each returns seats and their commands, sent until one is refused."""

from dataclasses import replace

from app.features.areas.model import AreaOfEffect
from app.features.characters.model import Character
from app.features.clocks.model import ProgressClock
from app.features.encounters.model import Encounter
from app.features.folders.model import FoldersAndPictures
from app.features.journal.model import OutlineScene, Page
from app.features.loot.model import Container
from app.features.maps.model import Drawing, Scene
from app.features.picture_library.model import LibraryPicture
from app.features.pins.model import Pin
from app.features.props.model import Prop
from app.features.rolls.model import DamageOffer, RollRequest
from app.features.saved_rolls.model import SavedRoll
from app.features.sounds.model import Sound
from app.features.tracker.model import SavedEncounter
from app.rules import Refusal
from tests.custom.random_games import random_sheet_edit
from tests.properties import (
    area_moves,
    clock_moves,
    folder_moves,
    journal_moves,
    loot_moves,
    map_moves,
    prop_moves,
    saved_roll_moves,
    seat_moves,
    sound_moves,
    table_moves,
)
from tests.properties.moves import Moves

SECRET = "h"
"""The ids of all that is made in secret start with this."""
ABOUT_A_HIDDEN_ONE = (
    *("edit_character", "add_to_sheet", "adjust_meter", "check", "ask_for_roll", "oppose", "set_side", "set_away"),
    *("set_portrait", "set_icon", "set_surprised", "remove_combatant", "delete_character"),
)


def is_secret(key):
    return key.startswith(SECRET)


def only(table, secret):
    """The part of a table that was made in secret, or the rest, for `Moves` to pick from."""

    def part(records):
        return {key: record for key, record in records.items() if is_secret(key) == secret}

    if fight := table.one(Encounter):
        members = tuple(part(dict.fromkeys(fight.members)))
        table = table.with_record(replace(fight, members=members, marks=part(fight.marks)))
    for kind in (Character, RollRequest, SavedEncounter, Page, OutlineScene, Scene, Drawing, ProgressClock):
        table = table.with_all(kind, part(table.all(kind)))
    for kind in (AreaOfEffect, LibraryPicture, Prop, Pin, SavedRoll, Sound, Container, DamageOffer):
        table = table.with_all(kind, part(table.all(kind)))
    for kind in (each.record for each in table.features.extensions(FoldersAndPictures)):
        table = table.with_all(kind, part(table.all(kind)))
    return table


def _among_the_hidden(chance, table, seats, *kinds):
    return [(seats[0], Moves(chance, only(table, secret=True)).make(kind)) for kind in kinds]


def _opponents(table):
    """Those whose numbers are the GM's alone."""
    return [c for c in table.all(Character).values() if c.npc and not (c.borrower_id or c.ally or c.numbers_shown)]


def lurkers_arrive(chance, table, seats):
    return [(seats[0], {"type": "add_opponents", "name": "2 x Lurker", "hidden": True, "join": True})]


def lurkers_are_handled(chance, table, seats):
    return _among_the_hidden(chance, table, seats, *chance.sample(ABOUT_A_HIDDEN_ONE, 3))


def lurkers_fight_each_other(chance, table, seats):
    return _among_the_hidden(chance, table, seats, *[f"{table.system.id}_attack"] * 2)


def a_lurker_joins_and_is_marked(chance, table, seats):
    lurkers = only(table, secret=True)
    joining = Moves(chance, lurkers).make("add_combatant")
    marking = {"type": "add_condition", "characters": [joining["character"]], "name": "Sly", "rounds": 1}
    fighting = table.one(Encounter) and joining["character"] in table.one(Encounter).members
    return [(seats[0], command) for command in ([marking] if fighting else [joining, marking])]


def a_lurker_is_deleted_and_that_is_undone(chance, table, seats):
    return _among_the_hidden(chance, table, seats, "delete_character", "undo", "redo", "undo")


def the_gm_prepares(chance, table, seats):
    return [(seats[0], Moves(chance, table).make(kind)) for kind in ("set_note", "save_encounter")]


def an_opponent_gets_gear(chance, table, seats):
    key = chance.choice([c.id for c in _opponents(table)] or ["nobody"])
    return [(seats[0], {"type": "edit_character", "character": key, "field": "gear", "value": str(chance.random())})]


def a_shown_opponents_numbers_change(chance, table, seats):
    """And change back, since later blows would rightly tell."""
    shown = [c for c in _opponents(table) if c.shown]
    if not shown:
        return []
    opponent = chance.choice(shown)
    maximum = {"field": "max_hp"} if table.system.id == "fast" else {"field": "maximums", "key": "body"}
    # A wounded one's maximum decides the word for its health.
    number = maximum if opponent.sheet.health() == "Unhurt" else {"field": "level"}
    edit = {"type": "edit_character", "character": opponent.id, "value": 777} | number
    return [(seats[0], edit), (seats[0], {"type": "undo"})]


def others_whisper_and_roll(chance, table, seats):
    gm, _, bob = seats
    return [
        (gm, {"type": "say", "text": "Trust nobody", "to": bob.id}),
        (bob, {"type": "say", "text": "I steal it", "to": "gm"}),
        (gm, {"type": "say", "text": f'／w "{bob.name}", gm You both hear it'}),
        (chance.choice([gm, bob]), {"type": "roll", "expression": "3d6", "visibility": chance.choice(["gm", "blind"])}),
    ]


def a_lurker_whispers(chance, table, seats):
    gm, _, bob = seats
    lurker = chance.choice([*only(table, secret=True).all(Character), "nobody"])
    return [(gm, {"type": "say", "text": "/me takes [[2d6]] coins", "character": lurker, "to": [bob.id, "gm"]})]


def a_shown_opponents_sheet_changes(chance, table, seats):
    """In any field of a defined game, so long as the word for its health stays, and then back."""
    shown = [c for c in _opponents(table) if c.shown]
    if not shown:
        return []
    opponent = chance.choice(shown)
    edit = {"type": "edit_character", "character": opponent.id} | random_sheet_edit(chance, opponent.sheet)
    try:
        after = opponent.sheet.edited(edit["field"], edit.get("key"), edit["value"], edit.get("part"))
    except Refusal:
        return []
    unseen = after != opponent.sheet and after.health() == opponent.sheet.health()
    return [(seats[0], edit), (seats[0], {"type": "undo"})] * unseen


def an_opponent_gets_notes(chance, table, seats):
    return [(seat, command | {"field": "notes"}) for seat, command in an_opponent_gets_gear(chance, table, seats)]


def a_lurker_strikes_blind_at_a_hero(chance, table, seats):
    """The damage that it offers is for the GM alone."""
    [(gm, roll)] = _among_the_hidden(chance, table, seats, "custom_roll")
    heroes = [c.id for c in table.all(Character).values() if not c.npc]
    return [(gm, roll | {"targets": heroes[:1], "visibility": chance.choice(["gm", "blind"]), "overrule": True})]


def lurkers_roll(chance, table, seats):
    return _among_the_hidden(chance, table, seats, "custom_roll", "edit_character", "custom_roll")


def a_lurker_is_given_an_initiative(chance, table, seats):
    return _among_the_hidden(chance, table, seats, "add_combatant", "set_initiative")


CUSTOM_SECRETS = (
    lurkers_arrive,
    a_lurker_is_given_an_initiative,
    a_lurker_joins_and_is_marked,
    lurkers_roll,
    lurkers_are_handled,
    a_lurker_strikes_blind_at_a_hero,
    a_lurker_is_deleted_and_that_is_undone,
    an_opponent_gets_notes,
    a_shown_opponents_sheet_changes,
)
SECRETS = (
    lurkers_arrive,
    a_lurker_joins_and_is_marked,
    lurkers_fight_each_other,
    lurkers_are_handled,
    a_lurker_is_deleted_and_that_is_undone,
    the_gm_prepares,
    an_opponent_gets_gear,
    a_shown_opponents_numbers_change,
    others_whisper_and_roll,
    a_lurker_whispers,
    seat_moves.a_stranger_is_turned_away,
    clock_moves.the_gm_keeps_secret_clocks,
    folder_moves.the_gm_files_things,
    saved_roll_moves.others_save_rolls,
    area_moves.the_gm_lays_a_trap,
    prop_moves.the_gm_furnishes_in_secret,
    table_moves.others_draw_in_secret,
    sound_moves.the_gm_prepares_sounds,
    loot_moves.the_gm_hides_treasure,
    *journal_moves.SECRETS,
    *map_moves.SECRETS,
)
