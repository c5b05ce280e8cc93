"""The GM's second thoughts about a roll that is already in the log."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, ValidationError

from app.rules import Gap, Missing, Move, Refusal, Ruling, Stale, System, explain
from app.table import history
from app.table.action import Action, Signature
from app.table.commands.base import Command, Deed, Id, enact
from app.table.commands.rolls import AnswerAsk, Check
from app.table.edits import restore
from app.table.entry import Entry, Told
from app.table.records import Seat
from app.table.stage import Stage

_READINGS = {
    "success": ("Success", "success"),
    "cost": ("Success at a cost", "success"),
    "failure": ("Failure", "failure"),
}
_HEADLINES = {None: "Amended by the GM.", "cost": "A success at a cost, by the GM’s call."}


def stored_move(system: System, fields: dict[str, Any]) -> Move | Deed:
    moves: tuple[type[Move | Deed], ...] = (Check, AnswerAsk, *system.moves)
    kind = next(move for move in moves if move.type_name() == fields["type"])
    try:
        return kind.model_validate({"id": "again", **fields})
    except ValidationError as error:
        raise Refusal(explain(error.errors())) from error


class AboutARoll(Command):
    held_by_pause = True

    entry: Id

    @property
    def subject(self) -> str:
        return self.entry

    def the_roll(self, action: Action) -> Entry:
        entry = action.subject
        if entry is None or entry.kind != "roll":
            raise Missing("There is no such roll in the log.")
        if entry.superseded:
            raise Stale("That roll stands again further down the log.")
        return entry


class RevealRoll(AboutARoll):
    """Show everyone a GM-only or blind roll, as a new entry at the end of the log."""

    gm_only = "reveal a roll"
    label = "Result of a revealed roll"

    type: Literal["reveal_roll"]

    def apply(self, action: Action, actor: Seat) -> None:
        entry = self.the_roll(action)
        if entry.audience == "public":
            raise Stale("Everyone can already see that roll.")
        action.rewrite(entry, replace(entry, revealed=True))
        author = Signature(entry.author_id, entry.author)
        action.log("roll", "public", author, entry.text, cards=entry.cards, character=entry.character, revealed=True)
        if entry.sequel and entry.sequel["character"] in action.table.characters:
            enact(stored_move(action.table.system, entry.sequel), Stage(action, actor))


class JudgeRoll(AboutARoll):
    """Say whether a failed check is a failure, a success at a cost, or a success after all."""

    gm_only = "say how a roll reads"
    label = "Success at a cost"

    type: Literal["judge_roll"]
    reading: Ruling

    def apply(self, action: Action, actor: Seat) -> None:
        entry = self.the_roll(action)
        if not entry.cards[0]["card"]["open"]:
            raise Stale("That roll has no reading left to pick.")
        if (
            self.reading != "failure"
            and entry.deed
            and stored_move(action.table.system, entry.deed["command"]).success_matters
        ):
            AmendRoll(id=self.id, type="amend_roll", entry=entry.id, ruling=self.reading).apply(action, actor)
        else:
            action.rewrite(entry, replace(entry, cards=(self._judged(entry.cards[0]), *entry.cards[1:])))

    def _judged(self, told: Told) -> Told:
        verdict, tone = _READINGS[self.reading]
        reading = {"verdict": f"{verdict} (the GM’s call)", "tone": tone, "open": False}
        return told | {side: told[side] | reading for side in ("card", "cover") if told[side]}


class AmendRoll(AboutARoll):
    """Take back what a roll did, and play it again on the same dice with another difficulty, cover or target."""

    gm_only = "amend a roll"
    label = "Amendment"

    type: Literal["amend_roll"]
    picks: dict[Id, Id] = {}  # noqa: RUF012 - pydantic copies it
    targets: list[Id] | None = None
    ruling: Ruling | None = Field(None, description="Make it succeed or fail, whatever the dice say.")

    def apply(self, action: Action, actor: Seat) -> None:
        entry = self.the_roll(action)
        if entry.deed is None:
            raise Refusal("Only checks and attacks can be amended.")
        fields = entry.deed["command"] | {"picks": entry.deed["command"]["picks"] | self.picks}
        if self.targets:
            fields |= {"targets": self.targets} | (
                {"shares": None} if fields.get("shares") and len(self.targets) != len(fields["targets"]) else {}
            )
        move = stored_move(action.table.system, fields)
        table, edits = action.table, history.in_force(action.table, entry.deed["versions"])
        try:
            restore(action, edits)
        except Stale as error:
            raise Stale(f"That roll cannot be amended. {error} Undo the later change first.") from error
        stage = Stage(action, actor, entry.deed["faces"], Signature(entry.author_id, entry.author))
        stage.amend(table, entry.deed["versions"])
        stage.ruling = self.ruling
        stage.gaps = {key: Gap(*gap) for key, *gap in entry.deed.get("gaps", ())}
        stage.sightings = dict(entry.deed.get("sightings", {}))
        stage.say(_HEADLINES.get(self.ruling, "Overruled by the GM."))
        enact(move, stage)
        action.rewrite(entry, replace(entry, amended=True))
