"""Log entries can be events. Old ones keep their English, and those that a recap needs are tagged."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_TIME_PASSED = ("A journey of ", "A rest of ", "Time passes: ")
_RULINGS = ("Amended by the GM.", "A success at a cost, by the GM’s call.", "Overruled by the GM.")
_MARKED_DEAD = re.compile(r"(.+): Dead( \(.+\))?")
_METERS = re.compile(r"^(?:[^.,]+ -?\d+/\d+(?:, |\. |$))+")
_LONGEST = 1_000

entries = sa.table(
    "entries",
    *(sa.column(name, sa.Text()) for name in ("id", "kind", "text", "character")),
    sa.column("cards", sa.JSON()),
    sa.column("event", sa.JSON(none_as_null=True)),
)


def upgrade() -> None:
    op.add_column("entries", sa.Column("event", sa.JSON(none_as_null=True)))
    op.execute("ALTER TABLE entries RENAME COLUMN deed TO replay")
    op.execute("ALTER TABLE entries RENAME COLUMN sequel TO on_reveal")
    connection, cards = op.get_bind(), sa.cast(entries.c.cards, sa.Text())
    may_need_tags = sa.or_(
        *(entries.c.text.startswith(start) for start in ("The fight ended", *_TIME_PASSED, *_RULINGS)),
        entries.c.text == "Round 1",
        entries.c.text.contains(": Dead"),
        cards.contains('"Dies"'),
        cards.contains('"Level '),
    )
    ids = connection.scalars(sa.select(entries.c.id).where(entries.c.kind.in_(("notice", "roll")), may_need_tags)).all()
    for start in range(0, len(ids), 200):
        for row in connection.execute(entries.select().where(entries.c.id.in_(ids[start : start + 200]))).all():
            connection.execute(entries.update().filter_by(id=row.id).values(_tagged(row)))


def _tagged(row: sa.Row[Any]) -> dict[str, Any]:
    is_notice = row.kind == "notice"
    ends_fight = is_notice and row.text.startswith("The fight ended")
    for card in (card for logged in row.cards for card in (logged["card"], logged["cover"]) if card):
        _tag_card(card, is_notice, ends_fight)
    text, (first, newline, rest) = row.text, row.text.partition("\n")
    if ends_fight:
        event = _verbatim(text, "fight.ended")
    elif is_notice and text == "Round 1":
        event = _verbatim(text, "fight.began")
    elif text.startswith(_TIME_PASSED) and (is_notice or not row.character):
        event = _verbatim(text, "time")
    elif is_notice and (dead := len(text) <= _LONGEST and _MARKED_DEAD.fullmatch(text)):
        event = _verbatim(text, "character.died", name=dead[1])
    elif first in _RULINGS:
        event = {"key": "join", "params": {"separator": newline, "parts": [_verbatim(first, "ruling"), rest]}}
    else:
        return {"cards": row.cards}
    return {"cards": row.cards, "text": "", "event": event}


def _tag_card(card: dict[str, Any], is_notice: bool, ends_fight: bool) -> None:
    verdict = card["verdict"]
    if verdict == "Dies":
        card["milestone"] = "death"
    elif is_notice and card["tone"] == "critical" and verdict.startswith("Level "):
        card["milestone"] = "level"
    elif ends_fight and len(verdict) <= _LONGEST and _METERS.match(verdict):
        card["verdict"] = _verbatim(verdict, "fight.summary", state=_METERS.sub("", verdict))


def _verbatim(text: str, tag: str, **more: str) -> dict[str, Any]:
    return {"key": "verbatim", "params": {"text": text, "tag": tag, **more}}
