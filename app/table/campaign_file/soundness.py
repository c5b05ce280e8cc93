"""What the commands keep true of a table, checked of one that has arrived. Each refusal says what is not."""

from functools import reduce

from app.rules import Refusal, chosen
from app.table import order
from app.table.character_files.newcomer import read_sheet
from app.table.commands.characters import with_stat
from app.table.limits import Limits
from app.table.maps.soundness import require_sound
from app.table.records import Encounter
from app.table.state import Table


def check(table: Table, limits: Limits) -> None:
    system = table.system
    _require(table.seats and next(iter(table.seats.values())).gm, "its first seat is not a GM’s")
    chosen(system.house_rules, table.campaign.house_rules)
    reduce(with_stat, (name for name, granted in table.campaign.stats.items() if granted), system.sheet())
    for character in table.characters.values():
        for field in character.sheet.story:
            limits.note(getattr(character.sheet, field))
    for opponent in (each for saved in table.lineups.values() for each in saved.opponents.values()):
        read_sheet(system, dict(opponent.sheet), limits)
    for ask in table.asks.values():
        chosen(system.referee.ask_choices, ask.picks)
    if table.encounter:
        _check_fight(table, table.encounter)
    require_sound(table)


def _check_fight(table: Table, fight: Encounter) -> None:
    placed = [place.character for place in fight.order]
    ready = {character.id for character in order.ready(table, fight)}
    _require(len({*placed, *fight.unrolled}) == len(placed) + len(fight.unrolled), "someone has two turns in a round")
    _require({*placed[fight.turn :], *fight.unrolled} <= ready, "the fight is waiting for someone who cannot act")
    _require(fight.active is None or fight.active in fight.spent, "the fight’s present turn has not begun")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)
