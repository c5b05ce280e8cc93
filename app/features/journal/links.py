"""What `[[a name]]` can lead to, and the search can find. A feature lists its kinds in `Feature.extensions`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from app.engine import Seat, Table, slow_work
from app.engine.search import NameSearch, folded
from app.features.journal.model import Page
from app.features.journal.views import linkable_pages

# Looking through more than these leaves the event loop.
QUICK_NAMES, QUICK_CHARACTERS = 300, 50_000
_HEADING = re.compile(r"\n(?:#{1,6}[ \t]|\*\*(?=[^\n*]{1,200}\*\*:?[ \t]*(?:\n|\Z)))([^\n]{1,200})")
_DIE = r"\d{0,2}[^\W\d_](?:\d{1,4}|%)"
_DIE_BESIDE_A_NAME = re.compile(rf"^{_DIE}:? | [(\[]{_DIE}[)\]]$| {_DIE}$")


class LinkTarget(NamedTuple):
    id: str
    name: str
    details: Mapping[str, object]
    """What the kind's template needs besides, as JSON."""
    folder: str = ""
    """Its folder's name, which the search fills in for a GM."""


class LinkKind(NamedTuple):
    name: str
    """Its `kind` in the API."""
    targets: Callable[[Table, Seat], Iterable[LinkTarget]]
    """All that the seat may know of by name. A link to anything else reads as one that leads nowhere."""
    template: str
    """Its macro `link(target)` says what the target is, and has buttons for what the reader can do with it. Its
    macro `result(target, table)` is the target's row in the search."""
    search: Callable[[Table, Seat, NameSearch], Iterable[LinkTarget]] | None = None
    """Takes the place of `best_of` all the targets, if they are too many to list or their rows need more details."""


def best_of(targets: Iterable[LinkTarget], search: NameSearch) -> list[LinkTarget]:
    return search.best((target.name, target.id, target) for target in targets)


class Link(NamedTuple):
    kind: LinkKind
    target: LinkTarget


def heading_name(heading: str) -> str:
    """A heading without its Markdown."""
    return " ".join(re.sub(r"\[\[|\]\]|[*`]", "", heading).strip(" \t#_:").split())


def is_called(heading: str, name: str) -> bool:
    """Whether a folded name means a heading. `[[Treasure]]` also means "Treasure (d6)" and "d6 Treasure"."""
    plain = folded(heading)
    return bool(name) and name in (plain, _DIE_BESIDE_A_NAME.sub("", plain))


def titled(table: Table, seat: Seat, title: str) -> list[Page]:
    """The pages that `[[title]]` can mean. Those with the same accents come first, and then the newest."""
    pages, plain, accented = linkable_pages(table, seat), folded(title), " ".join(title.casefold().split())
    if len(pages) > QUICK_NAMES:
        slow_work()
    found = [page for page in reversed(pages) if folded(page.title) == plain]
    return sorted(found, key=lambda page: page.title.casefold() != accented)


def headed(table: Table, seat: Seat, name: str) -> list[tuple[Page, str]]:
    """The pages with a heading that `[[name]]` or `[[title#name]]` can mean, newest first, and that heading."""
    title, _, part = name.rpartition("#")
    pages, plain = titled(table, seat, title) if title.strip() else linkable_pages(table, seat)[::-1], folded(part)
    if sum(len(page.text) for page in pages) > QUICK_CHARACTERS:
        slow_work()
    found = []
    for page in pages:
        headings = map(heading_name, _HEADING.findall(f"\n{page.text}"))
        if heading := next((each for each in headings if is_called(each, plain)), None):
            found.append((page, heading))
    return found


def other_links(table: Table, seat: Seat, name: str) -> list[Link]:
    """What `[[name]]` can mean among the features' kinds."""
    every = (Link(kind, target) for kind in table.features.extensions(LinkKind) for target in kind.targets(table, seat))
    first, plain = list(islice(every, QUICK_NAMES)), folded(name)
    if len(first) == QUICK_NAMES:
        slow_work()
    return [link for link in chain(first, every) if folded(link.target.name) == plain]


def _found_pages(table: Table, seat: Seat, search: NameSearch) -> Iterator[LinkTarget]:
    for page in search.best((page.title, page.id, page) for page in reversed(linkable_pages(table, seat))):
        yield LinkTarget(page.id, page.title, {"picture": page.first_picture()})


PAGE = LinkKind("page", lambda table, seat: (), "journal/links/page.html", _found_pages)
"""It is in no feature's extensions, since `resolve` finds pages itself."""


def resolve(table: Table, seat: Seat, name: str) -> list[Link]:
    """All that `[[name]]` can mean to this seat: pages first, and headings only if there is nothing else."""
    pages = [Link(PAGE, LinkTarget(page.id, page.title, {"heading": None})) for page in titled(table, seat, name)]
    return [*pages, *other_links(table, seat, name)] or [
        Link(PAGE, LinkTarget(page.id, page.title, {"heading": heading})) for page, heading in headed(table, seat, name)
    ]
