"""For test_permissions.py: a table at which each command is in order."""

from app.features.encounters.model import Encounter
from app.features.rolls.model import DamageOffer, RollRequest, Task
from app.features.tracker.model import SavedEncounter
from app.systems import SYSTEMS
from tests.custom.games import CustomTable
from tests.support.plays import hurt
from tests.support.sitting import Sitting

DEFINED = ("custom_roll", "deal_damage", "decline_damage")
IN_PEACE = ("start_encounter", "travel", "rest", "fast_repair", "percentile_work", "roll_initiative", *DEFINED)
TURN_ORDERS = {"set_initiative": "typed", "go_first": "sides", "next_round": "none"}


def table_for(kind):
    """It is the turn of Sparrow, who is Bob's. Players have not met Ghoul, and Shade is hidden."""
    fast = kind.startswith("fast_") or kind == "roll_initiative"
    custom = kind in DEFINED or kind in TURN_ORDERS
    game = CustomTable() if custom else Sitting(SYSTEMS["fast" if fast else "percentile"])
    game.add("Bob", "Sparrow", **{"Luck": 1} if fast else {})
    game.add("Ann", "Oda")
    game.add("Cy", "Tuck")
    game.add("Gwen", "Ghoul")
    game.add("Gwen", "Shade", hidden=True)
    if kind in TURN_ORDERS:
        game.change("turns", order=TURN_ORDERS[kind])
        game.do("Gwen", "start_encounter", characters=["Oda", "Sparrow", "Shade"])
    elif kind not in IN_PEACE:
        game.do("Gwen", "start_encounter", characters=["Sparrow", "Oda", "Shade"], dice=[6, 6, 1, 1] * fast)
    return game


def prepare(game, kind):
    """Returns the fields that could not be known before."""
    match kind:
        case "reveal_roll" | "judge_roll" | "amend_roll":
            game.do("Bob", "check", character="Sparrow", stat="Size", visibility="gm", dice=[60])
            return {"entry": game.last_roll()["id"]}
        case "oppose":
            return {"stats": {game.ids[name]: "Size" for name in ("Sparrow", "Oda")}}
        case "answer_ask" | "cancel_ask":
            game.do("Gwen", "ask_for_roll", characters=["Sparrow"], stat="Size")
            return {"ask": next(iter(game.table.all(RollRequest)))}
        case "deal_damage" | "decline_damage":
            game.do("Ann", "custom_roll", character="Oda", roll="flare", targets=["Sparrow"], dice=[3])
            return {"offers": list(game.table.all(DamageOffer))}
        case "forget_encounter":
            game.do("Gwen", "save_encounter", name="Crypt", characters=["Ghoul"])
            return {"saved": next(iter(game.table.all(SavedEncounter)))}
        case "remove_condition":
            game.do("Gwen", "add_condition", characters=["Sparrow"], name="Blessed")
            return {"condition": next(iter(game.table.one(Encounter).marks))}
        case "close_task" | "percentile_work":
            game.do("Gwen", "percentile_start_task", name="Dig")
            return {"task": next(iter(game.table.all(Task)))}
        case "travel":
            return {"pace": game.table.system.paces("feet")[0].name}
        case "undo":
            game.do("Bob", "edit_character", character="Sparrow", field="level", value=3)
            return {"action": game.view("Bob")["action"]}
        case "roll_initiative":
            game.do("Gwen", "set_house_rule", rule="initiative", option="players")
            game.do("Gwen", "start_encounter", characters=["Sparrow", "Oda"])
        case "resume":
            game.tap()
        case "previous_turn":
            game.end_turn()
        case "fast_aid" | "percentile_aid":
            hurt(game, "Oda", 10)
        case "fast_repair":
            game.do("Gwen", "edit_character", character="Ghoul", field="kind", value="object")
            hurt(game, "Ghoul", 1)
        case "percentile_call_for_save":
            game.do("Gwen", "edit_character", character="Sparrow", field="conditions", key="Prone", value=True)
    return None
