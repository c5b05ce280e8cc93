"""The GM's second thoughts about a roll that is already in the log."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, ValidationError

from app.rules import Gap, Missing, Move, Refusal, Ruling, Stale, System, refusal_for
from app.table import history, replay
from app.table.action import Action, Signature
from app.table.commands.base import Command, Deed, Id, enact
from app.table.commands.rolls import AnswerAsk, Check
from app.table.entry import Entry, Told
from app.table.records import Seat
from app.table.stage import Stage
from app.table.state import Table

_READINGS = {
    "success": ("Success", "success"),
    "cost": ("Success at a cost", "success"),
    "failure": ("Failure", "failure"),
}
HEADLINES: dict[Ruling | None, str] = {
    None: "Amended by the GM.",
    "cost": "A success at a cost, by the GM’s call.",
    "success": "Overruled by the GM.",
    "failure": "Overruled by the GM.",
}


def stored_move(system: System, fields: dict[str, Any]) -> Move | Deed:
    moves: tuple[type[Move | Deed], ...] = (Check, AnswerAsk, *system.moves)
    kind = next(move for move in moves if move.type_name() == fields["type"])
    try:
        return kind.model_validate({"id": "again", **fields})
    except ValidationError as error:
        raise refusal_for(error.errors()) from error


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
        if entry.undone:
            raise Stale("That roll has been undone.")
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
        history.share_fate(action, entry.id, action.entries[-1].id)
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
        deed = entry.deed
        if self.reading != "failure" and deed:
            # An outright success also takes back what the failure did, such as draining Luck.
            cancels = self.reading == "success" and any(edit["kind"] == "Character" for edit in deed.get("edits", ()))
            if cancels or stored_move(action.table.system, deed["command"]).success_matters:
                AmendRoll(id=self.id, type="amend_roll", entry=entry.id, ruling=self.reading).apply(action, actor)
                return
            deed = deed | {"ruling": self.reading}
        action.rewrite(entry, replace(entry, cards=(self._judged(entry.cards[0]), *entry.cards[1:]), deed=deed))

    def _judged(self, told: Told) -> Told:
        verdict, tone = _READINGS[self.reading]
        reading = {"verdict": f"{verdict} (the GM’s call)", "tone": tone, "open": False}
        return told | {side: told[side] | reading for side in ("card", "cover") if told[side]}


class AmendRoll(AboutARoll):
    """Play a roll again with the dice, bonuses, targets and shares that it had, apart from what is given here."""

    gm_only = "amend a roll"
    label = "Amendment"

    type: Literal["amend_roll"]
    picks: dict[Id, Id] = {}  # noqa: RUF012 - pydantic copies it
    targets: list[Id] | None = None
    ruling: Ruling | None = Field(
        None, description="Make it succeed or fail, whatever the dice say. Null ends an earlier ruling."
    )

    def apply(self, action: Action, actor: Seat) -> None:
        entry = self.the_roll(action)
        if (deed := entry.deed) is None:
            raise Refusal("Only checks and attacks can be amended.")
        _require_known(action.table, entry, set(self.targets or ()) - set(deed["command"].get("targets") or ()))
        fields = deed["command"] | {"picks": deed["command"]["picks"] | self.picks}
        move = stored_move(action.table.system, fields | (_retargeted(fields, self.targets) if self.targets else {}))
        ruling = self.ruling if "ruling" in self.model_fields_set else deed.get("ruling")

        def play(trial: Action, faces: Sequence[Sequence[Any]]) -> Stage:
            stage = Stage(trial, actor, faces, Signature(entry.author_id, entry.author))
            stage.amending, stage.ruling = True, ruling
            stage.gaps = {key: Gap(*gap) for key, *gap in deed.get("gaps", ())}
            stage.sightings = dict(deed.get("sightings", {}))
            stage.say(HEADLINES[ruling])
            enact(move, stage)
            return stage

        replay.amend(action, entry, play)


def _require_known(table: Table, entry: Entry, new_targets: set[str]) -> None:
    """The amended roll stays its author's, so it would name the targets to whoever read the first."""
    author = table.seats.get(entry.author_id or "")
    for target in (character for key, character in table.characters.items() if key in new_targets):
        if not target.shown and (entry.audience == "public" or (author and not target.known_to(author))):
            raise Refusal(
                f"Players can read this roll, and do not know of {target.name}. Show {target.name} first, "
                "or amend the roll to a miss and deal the damage from the tracker.",
                field="targets",
            )


def _retargeted(fields: dict[str, Any], ticked: list[str]) -> dict[str, Any]:
    """A target keeps its place and its share. A new one takes those of one that was dropped."""
    old = list(dict.fromkeys(fields.get("targets") or ()))
    new = [key for key in dict.fromkeys(ticked) if key not in old]
    places = [key if key in ticked else new.pop(0) if new else None for key in old]
    targets = [*filter(None, places), *new]
    if not fields.get("shares"):
        return {"targets": targets}
    shares = [share for key, share in zip(places, fields["shares"], strict=True) if key]
    return {"targets": targets, "shares": shares if any(shares) and not new else None}
