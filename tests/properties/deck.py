"""The order in which commands are tried."""

from app.systems import SYSTEMS
from tests.properties import (
    area_moves,
    campaign_moves,
    character_moves,
    clock_moves,
    custom_moves,
    folder_moves,
    journal_moves,
    loot_moves,
    map_moves,
    prop_moves,
    saved_roll_moves,
    sound_moves,
    story_moves,
    table_moves,
)
from tests.support.sitting import COMMAND_TYPES as TYPES

OPENING = [
    "add_character",
    "add_character",
    "add_opponents",
    "give_character",
    "give_character",
    "start_encounter",
    "reinforce",
    *map_moves.OPENING,
]
BUSY = ["add_character", "edit_character", "reinforce", "check", "attack", "undo", *["next_turn"] * 3, *map_moves.BUSY]
BUSY += area_moves.BUSY
BUSY += prop_moves.BUSY
ONLY_IN = {"close_task": "percentile", "roll_initiative": "fast"}
"""Commands of the table that only one game has a use for."""
ONLY_IN |= dict.fromkeys((*custom_moves.GAME_CHANGES, "deal_damage", "decline_damage"), "custom")
ONLY_IN |= dict.fromkeys(custom_moves.TURN_COMMANDS, "custom")
# What goes just before a command that a random table is seldom ready for. Each names a method of `Moves`.
LEAD_UP = {
    "reinforce": ["start_encounter"],
    "next_turn": ["start_encounter"],
    "add_combatant": ["start_encounter"],
    "remove_combatant": ["start_encounter"],
    "resume": ["x_card", "check", "pause_note", "say"],
    "remove_boundary": ["add_boundary"],
    "answer_check_in": ["start_check_in"],
    "add_star": ["gather_stars"],
    "delete_entry": ["check"],
    "redo": ["adjust_meter", "undo"],
    "previous_turn": ["start_encounter", "next_turn"],
    "roll_initiative": ["end_encounter", "let_players_roll", "give_character", "start_encounter"],
    "set_surprised": ["end_encounter", "start_encounter"],
    "remove_condition": ["start_encounter", "add_condition"],
    "move_combatant": ["end_encounter", "start_encounter", "add_combatant", "roll_for_the_rest"],
    "answer_ask": ["ask_for_roll"],
    "cancel_ask": ["ask_for_roll"],
    "reveal_roll": ["check"],
    "judge_roll": ["check"],
    "amend_roll": ["attack"],
    "forget_encounter": ["save_encounter"],
    "close_task": ["percentile_start_task"],
    "percentile_work": ["percentile_start_task"],
    "percentile_call_for_save": ["knock_prone"],
    "percentile_aid": ["strike_down"],
    "fast_aid": ["strike_down"],
    "fast_repair": ["end_encounter", "make_an_object", "dent_an_object"],
    **area_moves.LEAD_UP,
    **campaign_moves.LEAD_UP,
    **character_moves.LEAD_UP,
    **clock_moves.LEAD_UP,
    **custom_moves.LEAD_UP,
    **folder_moves.LEAD_UP,
    **saved_roll_moves.LEAD_UP,
    **journal_moves.LEAD_UP,
    **loot_moves.LEAD_UP,
    **map_moves.LEAD_UP,
    **prop_moves.LEAD_UP,
    **sound_moves.LEAD_UP,
    **story_moves.LEAD_UP,
    **table_moves.LEAD_UP,
}


def types_of(system):
    others = tuple(f"{other}_" for other in SYSTEMS if other != system)
    kinds = {kind for kind in TYPES if not kind.startswith(others) and ONLY_IN.get(kind, system) == system}
    return kinds - types_of("fast") - types_of("percentile") | {*custom_moves.SHARED} if system == "custom" else kinds


def dealt(random, kinds):
    # A tap comes only before `resume`, so that the table is not paused for most of the evening.
    kinds = sorted(kind for kind in kinds if kind not in ("x_card", "pause_note"))
    return [step for kind in random.sample(kinds, len(kinds)) for step in (*LEAD_UP.get(kind, ()), kind)]


def deck(random, system, without=()):
    """Every type of command that the game takes, and those that keep a table busy several times."""
    opening, busy = (custom_moves.OPENING, custom_moves.BUSY) if system == "custom" else (OPENING, BUSY)
    return opening + dealt(random, [*types_of(system).difference(without), *busy * 2])
