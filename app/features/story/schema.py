"""The log's index in the database: folded text to search, dice to count, and game nights.

An action adds nothing to these tables. They catch up with the log when someone opens the story so far.

The words are indexed again for each other language, from the first search in it. That covers every seat's entries, so
it does not show who searched.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from sqlalchemy import BigInteger, Boolean, Column, Connection, Integer, Text, func, select

from app.engine import Entry, Seat
from app.features.story.nights import Period, extended
from app.features.story.search import IndexRow, Search, index_rows, scope_in, scopes_of
from app.i18n import ENGLISH, LANGUAGES, Language
from app.storage import log
from app.storage.schema import campaigns, derived_table

# Every table's commits wait while this many entries are indexed.
BATCH_SIZE = 100
# In positions. A search reads this much of the newest part of the log first, and then four times more at each step.
FIRST_WINDOW = 2_000

# With another version of its catalogue, a language's rows are written over from the start.
index_progress = derived_table(
    "index_progress",
    Column("language", Text, primary_key=True),
    Column("catalogue_version", Text, nullable=False),
    Column("position", BigInteger, nullable=False),
)

# This must keep SQLite's rowid. A table without one is quicker to scan, but leaves copies of deleted rows in the file.
log_index = derived_table(
    "log_index",
    Column("scope", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("author_id", Text),
    Column("dice", Text),
    Column("words", Text, nullable=False),
)

# A row for each `Period`.
nights = derived_table(
    "nights",
    Column("position", BigInteger, primary_key=True),
    Column("ordinal", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("until", BigInteger, nullable=False),
    Column("title", Text, nullable=False),
    Column("played", Boolean, nullable=False),
)


def indexed_up_to(connection: Connection, campaign_id: str, language: Language) -> int:
    query = select(index_progress.c.position).filter_by(campaign_id=campaign_id, language=language.tag)
    return connection.scalar(query.filter_by(catalogue_version=language.catalogue().version)) or 0


def index_more(connection: Connection, campaign_id: str, language: Language, up_to: int) -> bool:
    """Index the next batch of entries. Returns whether any may be left."""
    # Every commit takes this lock too, so no process can erase an entry between its being read and its being indexed.
    lock = select(campaigns.c.id).filter_by(id=campaign_id, whole=True).with_for_update(key_share=True)
    if connection.scalar(lock) is None or (start := indexed_up_to(connection, campaign_id, language)) >= up_to:
        return False
    batch = log.read(connection, log.between(campaign_id, start, up_to).order_by(log.OLDEST_FIRST).limit(BATCH_SIZE))
    rows = [row for entry in batch for row in index_rows(entry, language)]
    if language is not ENGLISH:
        _delete(connection, campaign_id, {row.scope for row in rows}, batch)
    elif changed := extended(periods(connection, campaign_id, 1), batch):
        connection.execute(nights.delete().filter_by(campaign_id=campaign_id, position=changed[0].position))
        connection.execute(nights.insert(), [period._asdict() | {"campaign_id": campaign_id} for period in changed])
    _insert(connection, campaign_id, rows)
    _set_progress(connection, campaign_id, language, batch[-1].position if len(batch) == BATCH_SIZE else up_to)
    return len(batch) == BATCH_SIZE


def reindex(connection: Connection, campaign_id: str, before: Entry, after: Entry) -> None:
    """Update the index in the transaction that rewrites an entry, so that erased text leaves both at once."""
    query = select(index_progress.c.language, index_progress.c.position).filter_by(campaign_id=campaign_id)
    progress = dict(connection.execute(query).all())
    # A language that is being written over still has older rows beyond its position.
    tags = [tag for tag, position in progress.items() if before.position <= position or tag != ENGLISH.tag]
    if not tags:
        return
    if before.kind == "night":
        # The nights from here on may divide differently now, so the rest of the log is indexed again.
        for table in (log_index, nights):
            connection.execute(
                table.delete().filter_by(campaign_id=campaign_id).where(table.c.position >= after.position)
            )
        past_it = index_progress.update().filter_by(campaign_id=campaign_id)
        past_it = past_it.where(index_progress.c.position >= before.position)
        connection.execute(past_it.values(position=before.position - 1))
        return
    _delete(connection, campaign_id, [scope_in(tag, row.scope) for row in index_rows(before) for tag in tags], [before])
    languages = [LANGUAGES[tag] for tag in tags if tag in LANGUAGES and before.position <= progress[tag]]
    _insert(connection, campaign_id, [row for language in languages for row in index_rows(after, language)])


def find(
    connection: Connection, campaign_id: str, viewer: Seat, search: Search, after: int, up_to: int, count: int
) -> list[Entry]:
    """The newest entries that have a matching row in one of the viewer's scopes."""
    row = log_index.c
    place_of = func.instr if connection.dialect.name == "sqlite" else func.strpos
    filters = {name: value for name, value in (("author_id", search.who), ("kind", search.kind)) if value}
    # `+ 0` has the database read each window forwards and sort the matches. Reading backwards takes a third longer.
    position = (row.position + 0).label("found")
    query = select(position).distinct().select_from(log_index).filter_by(campaign_id=campaign_id, **filters)
    query = query.where(row.scope.in_(scopes_of(viewer, search.language)))
    query = query.where(*(place_of(row.words, term) > 0 for term in search.terms))
    found: list[int] = []
    size = FIRST_WINDOW
    while up_to > after and len(found) < count:
        window = query.where(row.position > max(after, up_to - size), row.position <= up_to)
        found += connection.scalars(window.order_by(position.desc()).limit(count - len(found)))
        up_to, size = up_to - size, size * 4
    return log.at(connection, campaign_id, found)


def count_dice(connection: Connection, campaign_id: str, viewer: Seat, after: int, up_to: int) -> Counter[str]:
    """How often each of the `throws` came up in the rolls that the viewer can see."""
    row = log_index.c
    query = select(row.dice, func.count()).filter_by(campaign_id=campaign_id).group_by(row.dice)
    query = query.where(row.scope.in_(scopes_of(viewer)), row.position > after, row.position <= up_to)
    tally = Counter[str]()
    for dice, count in connection.execute(query.where(row.dice.is_not(None))).all():
        for throw in dice.split():
            tally[throw] += count
    return tally


def periods(connection: Connection, campaign_id: str, count: int | None = None) -> list[Period]:
    """The latest `count` periods, or all of them, oldest first."""
    query = select(*(nights.c[name] for name in Period._fields)).filter_by(campaign_id=campaign_id)
    rows = connection.execute(query.order_by(nights.c.position.desc()).limit(count)).all()
    return [Period._make(row) for row in reversed(rows)]


def _insert(connection: Connection, campaign_id: str, rows: Sequence[IndexRow]) -> None:
    if rows:
        # Sorted, so that the rows of one scope lie together.
        connection.execute(log_index.insert(), [row._asdict() | {"campaign_id": campaign_id} for row in sorted(rows)])


def _delete(connection: Connection, campaign_id: str, scopes: Iterable[str], entries: Sequence[Entry]) -> None:
    """`entries` follow each other in the log."""
    if entries:
        span = log_index.c.position.between(entries[0].position, entries[-1].position)
        connection.execute(
            log_index.delete().filter_by(campaign_id=campaign_id).where(log_index.c.scope.in_(scopes), span)
        )


def _set_progress(connection: Connection, campaign_id: str, language: Language, position: int) -> None:
    key = {"campaign_id": campaign_id, "language": language.tag}
    connection.execute(index_progress.delete().filter_by(**key))
    connection.execute(
        index_progress.insert().values(**key, catalogue_version=language.catalogue().version, position=position)
    )
