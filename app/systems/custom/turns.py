"""The turn orders that a definition can pick from."""

from collections.abc import Mapping
from dataclasses import replace

from app.dice import Dice, DiceError, Face, roll_notation, sum_of
from app.rules import Card, Figure, Place, TurnOrder, _, card_of, sums
from app.systems.custom.definition import MAX_NUMBER, Turns
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.values import Values

Character = Figure[CustomSheet]


class Typed(TurnOrder[CustomSheet]):
    """Those with no initiative yet come after the rest, in the GM's order."""

    keeps_initiative, name = True, "typed"

    def __init__(self, turns: Turns) -> None:
        self._sign = 1 if turns.lowest_first else -1

    def place(self, figure: Character, dice: Dice) -> tuple[Place, Card | None]:
        return self.place_at(figure.id, None), None

    def place_at(self, character_id: str, initiative: int | None) -> Place:
        return Place(character_id, (1,) if initiative is None else (0, self._sign * initiative), initiative)


class Rolled(Typed):
    def __init__(self, turns: Turns) -> None:
        super().__init__(turns)
        self.keeps_initiative, self._players_roll = not turns.each_round, turns.players_roll
        # Even with no dice shown, a total gives a sheet's value away once it is compared with what the dice can roll.
        self.secret_for_npcs = "@" in turns.formula
        # Kept numbers are only sorted again when the direction changes.
        when = "once" if self.keeps_initiative else "lowest first" if turns.lowest_first else "highest first"
        self.name = f"rolled {when}{', secret' * self.secret_for_npcs}"

    def place(self, figure: Character, dice: Dice) -> tuple[Place, Card | None]:
        values = Values(figure.sheet)
        try:
            rolled = roll_notation(values.notation(values.rules.bound("turns", "formula")), dice)
        except DiceError as error:
            # One sheet that cannot be rolled for must not stop the fight.
            return self.place_at(figure.id, None), Card(figure.name, verdict=error.detail)
        initiative = min(max(sum_of(rolled), -MAX_NUMBER), MAX_NUMBER)
        return self.place_at(figure.id, initiative), replace(card_of(rolled), title=figure.name)

    def players_roll(self, house_rules: Mapping[str, str]) -> bool:
        return self._players_roll


class BySides(TurnOrder[CustomSheet]):
    """Within a side, whoever has just acted picks who is next. Rolled, each side has 1d6, and heroes win ties."""

    picks_next = picks_within_rank = True

    def __init__(self, turns: Turns) -> None:
        self._first, self.name = turns.first, f"sides, {turns.first} first"

    def roller(self, figure: Character) -> str:
        return "opponents" if figure.npc and not figure.ally else "heroes"

    def place(self, figure: Character, dice: Dice) -> tuple[Place, Card | None]:
        side = self.roller(figure)
        if self._first != "rolled":
            return Place(figure.id, (int(side != self._first),)), None
        pieces, total = sums("1d6", [Face(dice(6), 6)])
        card = Card(_("The heroes") if side == "heroes" else _("The opponents"), pieces, total)
        return Place(figure.id, (-total, int(side != "heroes")), total), card


class Picked(TurnOrder[CustomSheet]):
    picks_next, name = True, "picked"

    def place(self, figure: Character, dice: Dice) -> tuple[Place, Card | None]:
        return Place(figure.id), None

    def picks_opener(self, house_rules: Mapping[str, str]) -> bool:
        return True


class NoTurns(TurnOrder[CustomSheet]):
    has_turns, name = False, "none"

    def place(self, figure: Character, dice: Dice) -> tuple[Place, Card | None]:
        return Place(figure.id), None


def turn_order(turns: Turns) -> TurnOrder[CustomSheet]:
    match turns.order:
        case "typed":
            return Typed(turns)
        case "rolled":
            return Rolled(turns)
        case "sides":
            return BySides(turns)
        case "picked":
            return Picked()
        case "none":
            return NoTurns()
