"""Our own sentences within a page. They are put into words last, so that readers of all languages share one layout."""

import re

from app.i18n import translated
from app.rules import _

CLASH = "⚠ ↑↓ "
"""With a writer's name, the quotation between two versions of the same lines. It is stored, so it has no words."""
TOO_INTRICATE = _("This page has too much formatting to lay out, so it is shown as it was typed.")

_NOTICE = re.compile(r'<em data-notice="(\w+)">([^<]*)</em>')


def notice(kind: str, html: str = "") -> str:
    """What people type cannot make one."""
    return f'<em data-notice="{kind}">{html}</em>'


def with_sentences(html: str) -> str:
    return _NOTICE.sub(lambda found: f"<em>{translated(_sentence(found[1], found[2]))}</em>", html)


def _sentence(kind: str, about: str) -> str:
    if kind == "clash":
        return _("Edited at the same time: above as it was saved first, below as {name} had it.", name=about)
    return _("Missing picture: {description}", description=about) if kind == "picture" else TOO_INTRICATE
