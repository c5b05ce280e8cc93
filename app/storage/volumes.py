"""The log's index: for each reader, volumes of one line an entry.

A search asks the database only for volumes whose vocabulary has its words, and reads the lines of those. The text was
folded before it came here, so both databases do nothing but compare bytes.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from app.engine import Change, Entry
from app.features.story.readers import IndexLine
from app.storage.schema.log import log_marks, log_volumes, nights

FULL = 100_000
"""Characters. Larger volumes repeat fewer words, and smaller ones are quicker to read and to rewrite."""
_VOLUME = log_volumes.c


def written(position: int, line: IndexLine) -> str:
    return f"{position}\t{line.words}\t{line.dice}"


def _position(line: str) -> int:
    return int(line[: line.index("\t")])


def _dice(lines: Iterable[str]) -> Counter[str]:
    return Counter(" ".join([line[line.rindex("\t") :] for line in lines]).split())


def bound(campaign_id: str, reader: str, lines: Sequence[str]) -> dict[str, Any]:
    """A volume's row."""
    words = " ".join([line.split("\t")[1] for line in lines]).split()
    return {
        "campaign_id": campaign_id,
        "reader": reader,
        "first": _position(lines[0]),
        "last": _position(lines[-1]),
        "dice": _dice(lines),
        "vocabulary": " ".join(dict.fromkeys(words)),
        "lines": "\n".join(lines),
    }


def unfinished(connection: Connection, campaign_id: str, reader: str) -> list[str]:
    """The lines of the reader's last volume, if it has room for more."""
    query = select(_VOLUME.lines).filter_by(campaign_id=campaign_id, reader=reader)
    lines: str = connection.scalar(query.order_by(_VOLUME.first.desc()).limit(1)) or ""
    return lines.split("\n") if 0 < len(lines) < FULL else []


def shelve(connection: Connection, volume: dict[str, Any]) -> None:
    key = {name: volume[name] for name in ("campaign_id", "reader", "first")}
    connection.execute(log_volumes.delete().filter_by(**key))
    connection.execute(log_volumes.insert(), volume)


def matches(
    connection: Connection, campaign_id: str, readers: Iterable[str], needles: Sequence[str], after: int, up_to: int
) -> Iterator[int]:
    """The positions of the lines that have every needle, newest first."""
    each = (_matches(connection, campaign_id, reader, needles, after, up_to) for reader in readers)
    return (position for position, _ in groupby(heapq.merge(*each, reverse=True)))


def _matches(
    connection: Connection, campaign_id: str, reader: str, needles: Sequence[str], after: int, up_to: int
) -> Iterator[int]:
    find = func.instr if connection.dialect.name == "sqlite" else func.strpos
    words = sorted({word for needle in needles for word in needle.split()}, key=len, reverse=True)
    query = select(_VOLUME.first, _VOLUME.lines).filter_by(campaign_id=campaign_id, reader=reader)
    query = query.where(_VOLUME.last > after, *(find(_VOLUME.vocabulary, word) > 0 for word in words))
    query = query.where(_VOLUME.first <= bindparam("up_to")).order_by(_VOLUME.first.desc()).limit(1)
    while up_to > after and (volume := connection.execute(query, {"up_to": up_to}).first()):
        lines = volume.lines.split("\n")
        for needle in needles:
            lines = [line for line in lines if needle in line]
        for position, text, _ in (line.split("\t") for line in reversed(lines)):
            if after < int(position) <= up_to and all(needle in text for needle in needles):
                yield int(position)
        up_to = volume.first - 1


def dice(connection: Connection, campaign_id: str, readers: Sequence[str], after: int, up_to: int) -> Counter[str]:
    theirs = (_VOLUME.campaign_id == campaign_id, _VOLUME.reader.in_(readers))
    within = (_VOLUME.first > after) & (_VOLUME.last <= up_to)
    tally = Counter[str]()
    for counted in connection.scalars(select(_VOLUME.dice).where(*theirs, within)):
        tally.update(counted)
    astride = select(_VOLUME.lines).where(*theirs, ~within, _VOLUME.last > after, _VOLUME.first <= up_to)
    for lines in connection.scalars(astride):
        tally.update(_dice(line for line in lines.split("\n") if after < _position(line) <= up_to))
    return tally


def follow(connection: Connection, campaign_id: str, changes: Iterable[Change]) -> None:
    """For the transaction that rewrites old entries: what they said leaves the index with it."""
    for before, after in changes:
        if isinstance(before, Entry) and isinstance(after, Entry):
            _forget(connection, campaign_id, before.position, alone=after.is_erased and before.kind != "night")


def _forget(connection: Connection, campaign_id: str, position: int, alone: bool) -> None:
    """One line goes, or else all from it on, to be indexed again."""
    mark = log_marks.update().filter_by(campaign_id=campaign_id)
    indexed = connection.scalar(mark.values(revision=log_marks.c.revision + 1).returning(log_marks.c.position))
    if indexed is None or indexed < position:
        return
    reaching = (_VOLUME.campaign_id == campaign_id, _VOLUME.last >= position)
    holding = select(_VOLUME.reader, _VOLUME.first, _VOLUME.lines).where(*reaching, _VOLUME.first <= position)
    for reader, first, text in connection.execute(holding).all():
        lines = text.split("\n")
        kept = [line for line in lines if (_position(line) != position if alone else _position(line) < position)]
        if len(kept) < len(lines):
            connection.execute(log_volumes.delete().filter_by(campaign_id=campaign_id, reader=reader, first=first))
            if kept:
                connection.execute(log_volumes.insert(), bound(campaign_id, reader, kept))
    if not alone:
        connection.execute(log_volumes.delete().where(*reaching))
        connection.execute(nights.delete().filter_by(campaign_id=campaign_id).where(nights.c.position >= position))
        connection.execute(mark.values(position=position - 1))
