"""Revealing, judging and amending a roll that is already in the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, ValidationError

from app.engine import Command, Entry, Seat, Table, Transaction
from app.engine.log import LoggedCard, StoredCard
from app.engine.transaction import Signature
from app.features.areas.strike import Strike
from app.features.characters.model import Character
from app.features.rolls import amending
from app.features.rolls.commands.rolling import AnswerAsk, Check
from app.features.rolls.context import RulesContext, play_move
from app.features.rolls.unnamed import given_away, voice_when_revealed
from app.i18n import Event, _, dump
from app.rules import Gap, Id, Missing, Move, Refusal, Ruling, Stale, System, Tone, refusal_for

_VERDICTS: dict[Ruling, tuple[str, Tone]] = {
    "success": (_("Success (the GM’s call)"), "success"),
    "cost": (_("Success at a cost (the GM’s call)"), "success"),
    "failure": (_("Failure (the GM’s call)"), "failure"),
}
_OVERRULED = Event("ruling.overruled", "Overruled by the GM.")
_HEADLINES: dict[Ruling | None, str] = {
    None: Event("ruling.amended", "Amended by the GM.")(),
    "cost": Event("ruling.cost", "A success at a cost, by the GM’s call.")(),
    "success": _OVERRULED(),
    "failure": _OVERRULED(),
}


def stored_move(system: System, fields: Mapping[str, Any]) -> Move:
    moves: tuple[type[Move], ...] = (Check, AnswerAsk, *system.moves)
    kind = next((move for move in moves if move.type_name() == fields["type"]), None)
    if kind is None:
        raise Stale(_("That roll was made by a move that {game} no longer has.", game=system.name))
    try:
        return kind.model_validate({"id": "again", **fields})
    except ValidationError as error:
        raise refusal_for(error.errors()) from error


class _RollCommand(Command):
    held_by_pause = True

    entry: Id

    @property
    def subject(self) -> str:
        return self.entry

    def roll_entry(self, tx: Transaction) -> Entry:
        entry = tx.subject
        if entry is None or entry.kind != "roll":
            raise Missing(_("There is no such roll in the log."))
        if entry.undone:
            raise Stale(_("That roll has been undone."))
        if entry.superseded:
            raise Stale(_("That roll stands again further down the log."))
        return entry


class RevealRoll(_RollCommand):
    """Show everyone a GM-only or blind roll, as a new entry at the end of the log."""

    gm_only = _("Only the GM can reveal a roll.")
    label = _("Result of a revealed roll")
    type: Literal["reveal_roll"]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        entry = self.roll_entry(tx)
        if entry.audience == "public":
            raise Stale(_("Everyone can already see that roll."))
        tx.rewrite(entry, replace(entry, revealed=True))
        author = Signature(entry.author_id, entry.author)
        whose = {"character": entry.character, "voice": voice_when_revealed(tx.table, entry)}
        tx.log("roll", "public", author, entry.headline, cards=entry.cards, revealed=True, **whose)
        if self.confirm is False and (secret := given_away(tx.table, tx.entries[-1])):
            question = _("This roll names {name}, whom the players have not all met. Reveal it?", name=secret.name)
            raise Refusal(question, "confirm")
        _undo_together(tx, entry.id, tx.entries[-1].id)
        if entry.on_reveal and entry.on_reveal["character"] in tx.table.all(Character):
            play_move(stored_move(tx.table.system, entry.on_reveal), tx, actor)


def _undo_together(tx: Transaction, entry_id: str, copy_id: str) -> None:
    """Make each undo step that marks an entry as undone mark its copy too."""
    for step in list(tx.table.history.values()):
        if flags := [edit for edit in step.edits if edit["id"] == entry_id and edit["path"] == ["undone"]]:
            tx.put(replace(step, edits=(*step.edits, *(edit | {"id": copy_id} for edit in flags))))


class JudgeRoll(_RollCommand):
    """Say whether a failed check is a failure, a success at a cost, or a success after all."""

    gm_only = _("Only the GM can say how a roll reads.")
    label = _("Success at a cost")
    type: Literal["judge_roll"]
    reading: Ruling

    def apply(self, tx: Transaction, actor: Seat) -> None:
        entry = self.roll_entry(tx)
        if not entry.cards[0]["card"]["open"]:
            raise Stale(_("That roll has no reading left to pick."))
        replay = entry.replay
        if self.reading != "failure" and replay:
            # An outright success also takes back what the failure did, such as draining Luck.
            cancels = self.reading == "success" and any(edit["kind"] == "Character" for edit in replay.get("edits", ()))
            if cancels or stored_move(tx.table.system, replay["command"]).success_matters:
                AmendRoll(id=self.id, type="amend_roll", entry=entry.id, ruling=self.reading).apply(tx, actor)
                return
            replay = replay | {"ruling": self.reading}
        tx.rewrite(entry, replace(entry, cards=(self._judged(entry.cards[0]), *entry.cards[1:]), replay=replay))

    def _judged(self, logged: LoggedCard) -> LoggedCard:
        verdict, tone = _VERDICTS[self.reading]

        def judged(card: StoredCard) -> StoredCard:
            return {**card, "verdict": dump(verdict), "tone": tone, "open": False}

        return {**logged, "card": judged(logged["card"]), "cover": logged["cover"] and judged(logged["cover"])}


class AmendRoll(_RollCommand):
    """Play a roll again with the dice, bonuses, targets and shares that it had, apart from what is given here."""

    gm_only = _("Only the GM can amend a roll.")
    label = _("Amendment")
    type: Literal["amend_roll"]
    picks: dict[Id, Id] = {}  # noqa: RUF012 - pydantic copies it
    targets: list[Id] | None = None
    ruling: Ruling | None = Field(
        None, description="Make it succeed or fail, whatever the dice say. Null ends an earlier ruling."
    )

    def apply(self, tx: Transaction, actor: Seat) -> None:
        entry = self.roll_entry(tx)
        if (replay := entry.replay) is None:
            raise Refusal(_("Only checks and attacks can be amended."))
        _require_known(tx.table, entry, set(self.targets or ()) - set(replay["command"].get("targets") or ()))
        fields = replay["command"] | {"picks": replay["command"]["picks"] | self.picks}
        move = stored_move(tx.table.system, fields)
        if self.targets or (self.targets is not None and move.targets_optional(tx.table.system.sheet)):
            move = stored_move(tx.table.system, fields | _retargeted(fields, self.targets))
        ruling = self.ruling if "ruling" in self.model_fields_set else replay.get("ruling")

        def play(trial: Transaction, faces: Sequence[Sequence[Any]]) -> RulesContext:
            context = RulesContext(trial, actor, faces, Signature(entry.author_id, entry.author))
            context.amending, context.ruling = True, ruling
            context.gaps = {key: Gap(*gap) for key, *gap in replay.get("gaps", ())}
            context.sightings = dict(replay.get("sightings", {}))
            context.strike = Strike.recalled(trial.table, replay, self.targets)
            context.say(_HEADLINES[ruling])
            context.play(move)
            return context

        amending.amend(tx, entry, play)


def _require_known(table: Table, entry: Entry, new_targets: set[str]) -> None:
    """Refuse a secret new target, since all who could read the first roll can read the amended one."""
    readers = [seat for seat in table.seats.values() if seat.id in (entry.author_id, *entry.recipient_ids)]
    for target in (character for key, character in table.all(Character).items() if key in new_targets):
        if not target.shown and (entry.audience == "public" or not all(map(target.known_to, readers))):
            raise Refusal(
                _(
                    "Players can read this roll, and do not know of {name}. Show {name} first, "
                    "or amend the roll to a miss and deal the damage from the tracker.",
                    name=target.name,
                ),
                field="targets",
            )


def _retargeted(fields: dict[str, Any], chosen: list[str]) -> dict[str, Any]:
    """The command's new `targets` and `shares`. A target keeps its place and share; a new one takes a dropped one's."""
    old = list(dict.fromkeys(fields.get("targets") or ()))
    new = [key for key in dict.fromkeys(chosen) if key not in old]
    places = [key if key in chosen else new.pop(0) if new else None for key in old]
    targets = [*filter(None, places), *new]
    if not fields.get("shares"):
        return {"targets": targets}
    shares = [share for key, share in zip(places, fields["shares"], strict=True) if key]
    return {"targets": targets, "shares": shares if any(shares) and not new else None}
