"""A fight: who is in it, the order of turns, and what each has used of theirs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from app.engine import Key, Record, Ref, Seat, Table, Transaction, UndoStep, record
from app.features.characters.model import Character, CharacterId, WeakCharacterId
from app.rules import Place, Stale, StatName, _

MAX_COMBATANTS, MAX_CONDITIONS = 200, 500
TURN_FIELDS = ("order", "turn", "unrolled", "spent")

Initiative = Annotated[int, Field(ge=-1_000_000, le=1_000_000, title=_("Initiative"))]
_Count = Annotated[int, Field(ge=0, le=2**30)]
_Combatants = Annotated[tuple[WeakCharacterId, ...], Field(max_length=MAX_COMBATANTS, fail_fast=True)]
# A character who has acted keeps its place in the round, even if it is deleted.
_Place = Annotated[Place, Ref(Character, if_deleted="keep", attribute="character")]


@dataclass(frozen=True, slots=True)
class Spent:
    """What a combatant has used of this round's turn."""

    action: bool = False
    half_moves: _Count = 0
    walked: float = 0.0
    """How many of those halves are gone on the map. The rest are paid for, and can still be dragged."""
    rolled: bool = False
    """Whether it has rolled in public, in a game that counts no actions. Nobody can then take the turn from it."""


@dataclass(frozen=True, slots=True)
class Condition:
    """A free-form condition. It ends at an `edge` of the `anchor`'s turn in `round`, or else with that round."""

    position: int
    character: WeakCharacterId
    label: StatName
    round: _Count | None = None
    anchor: WeakCharacterId | None = None
    edge: Literal["start", "end"] = "start"


@record(table="encounters")
class Encounter(Record):
    """`members` are in the GM's order. `order[:turn]` have acted this round, and `order[turn]` is acting."""

    # Otherwise a refused undo would tell a player that someone hidden has joined.
    merged_by_undo = ("members",)

    members: Annotated[tuple[CharacterId, ...], Field(max_length=MAX_COMBATANTS, fail_fast=True)]
    round: Annotated[int, Field(ge=1, le=2**30)] = 1
    order: Annotated[tuple[_Place, ...], Field(fail_fast=True)] = ()
    turn: _Count = 0
    unrolled: _Combatants = ()
    """The combatants whose initiative the round is waiting for."""
    surprised: _Combatants = ()
    spent: Mapping[WeakCharacterId, Spent] = field(default_factory=dict)
    """For each combatant whose turn has begun this round."""
    marks: Annotated[Mapping[Key, Condition], Field(max_length=MAX_CONDITIONS)] = field(default_factory=dict)
    spent_ahead: Mapping[_Count, Mapping[WeakCharacterId, Spent]] = field(default_factory=dict)
    """By round, what was spent in turns that were begun and put off, as by Previous turn. They resume from there."""
    initiatives: Mapping[WeakCharacterId, Initiative] = field(default_factory=dict)
    """Those that last for the whole fight, where the game keeps them."""
    ordered_by: Annotated[str, Field(max_length=100)] = ""
    """The `name` of the turn order that ranked the places."""

    @property
    def active(self) -> str | None:
        return self.order[self.turn].character if self.turn < len(self.order) and not self.unrolled else None

    @property
    def waiting(self) -> list[str]:
        return [place.character for place in self.order[self.turn + 1 :]]

    def undone_whole(self, after: Self) -> tuple[str, ...]:
        """Every round passes through the same values, so a step always names its round, and stores a new one whole.

        An old order is put back only at the turn that it had, and with the name of what ranked it.
        """
        ranked = ("ordered_by",) if self.ordered_by else ()
        if self.round != after.round:
            return ("round", *TURN_FIELDS, *ranked)
        return ("round",) if self.order == after.order else ("round", "turn", *ranked)

    def exported_for(self, gm: Seat) -> Self:
        """Conditions are numbered afresh, since gaps between their positions would count secret actions."""
        ordered = enumerate(sorted(self.marks.values(), key=lambda condition: condition.position), 1)
        return replace(self, marks={f"mark{n}": replace(condition, position=n) for n, condition in ordered})


def running(table: Table) -> Encounter:
    if (encounter := table.one(Encounter)) is None:
        raise Stale(_("There is no fight going on."))
    return encounter


def last_turn_step(table: Table) -> UndoStep | None:
    """The undo step that ended the turn before this one."""
    encounter, step = table.one(Encounter), table.history.last_turn
    return step if encounter and step and any(edit["id"] == encounter.id for edit in step.edits) else None


def leave(tx: Transaction, character: Character) -> None:
    if encounter := tx.table.one(Encounter):
        members = tuple(member for member in encounter.members if member != character.id)
        conditions = {key: each for key, each in encounter.marks.items() if each.character != character.id}
        tx.put(replace(encounter, members=members, marks=conditions))


def forget(tx: Transaction, character: Character) -> None:
    """Take out a character that is being deleted. One that only leaves keeps its initiative, in case it comes back."""
    leave(tx, character)
    if (encounter := tx.table.one(Encounter)) and character.id in encounter.initiatives:
        tx.put(replace(encounter, initiatives={k: n for k, n in encounter.initiatives.items() if k != character.id}))


def may_undo(table: Table, step: UndoStep, seat: Seat) -> bool:
    """A player cannot undo the making of a character that has joined a fight since."""
    encounter = table.one(Encounter)
    if encounter is None or step.character not in encounter.members:
        return True
    return all(edit["path"] for edit in step.edits if edit["id"] == step.character)
