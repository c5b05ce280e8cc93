"""Finding by name whatever a seat may know of."""

from collections.abc import Iterator
from typing import NamedTuple

from app.dice import STARTS_A_ROLL, is_roll
from app.engine import Limits, Seat, Table
from app.engine.search import NameSearch, search_terms
from app.features.characters.faces import shown_icon
from app.features.encounters.model import Encounter
from app.features.folders.model import FoldersAndPictures
from app.features.journal.links import PAGE, Link, LinkKind, LinkTarget, best_of
from app.features.rolls import typed
from app.features.tracker.model import SavedEncounter
from app.i18n import translated
from app.rules import Refusal

MOST_OF_A_KIND, MOST_SUGGESTED = 20, 4


class Found(NamedTuple):
    links: list[Link]
    more: bool
    """Whether some kind has more matches than these."""


def _ready_opponents(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    for name, ready in table.system.opponents.items() if seat.gm and not table.campaign.archived else ():
        label = translated(table.system.game_terms.label(name))
        yield LinkTarget(label, label, {"icon": shown_icon(ready.icon, name)})


_OPPONENTS = LinkKind("opponent", _ready_opponents, "search/opponent.html")
"""It is in no feature's extensions, since no link leads to one."""


def _saved_encounters(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    """Only while one could be started."""
    if seat.gm and not table.campaign.archived and not table.one(Encounter):
        yield from (LinkTarget(saved.id, saved.name, {}) for saved in table.all(SavedEncounter).values())


_ENCOUNTERS = LinkKind("encounter", _saved_encounters, "search/encounter.html")


def find(table: Table, seat: Seat, words: str) -> Found:
    """With no words, it suggests a few of each kind."""
    terms = search_terms(words)
    most = MOST_OF_A_KIND if terms else MOST_SUGGESTED
    links, more = list[Link](), False
    first, *others = table.features.extensions(LinkKind)
    for kind in (first, PAGE, *others, _ENCOUNTERS, _OPPONENTS):
        targets = _best(table, seat, kind, terms, most + 1)
        links += (Link(kind, target) for target in targets[:most])
        more = more or len(targets) > most
    return Found(links, more and bool(terms))


def _best(table: Table, seat: Seat, kind: LinkKind, terms: tuple[str, ...], limit: int) -> list[LinkTarget]:
    """Only GMs know of folders."""
    filing = next(
        (each for each in table.features.extensions(FoldersAndPictures) if seat.gm and each.name == kind.name), None
    )
    folders = {key: folder.name for folder in filing.folders(table) for key in folder.members} if filing else {}
    search = NameSearch(terms, limit, folders)
    targets = kind.search(table, seat, search) if kind.search else best_of(kind.targets(table, seat), search)
    return [t._replace(folder=folders.get(filing.member(t.id), "")) if filing else t for t in targets]


def can_roll(table: Table, seat: Seat, words: str, limits: Limits) -> bool:
    """Whether the words are dice that this seat could roll."""
    if table.campaign.archived or not (is_roll(words) or STARTS_A_ROLL.match(words)):
        return False
    try:
        typed.check(table, seat, words, None, limits)
    except Refusal:
        return False
    return True
