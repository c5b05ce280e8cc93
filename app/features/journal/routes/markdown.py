"""Laying out a page, with a limit on the time that it may take."""

import time
from functools import lru_cache

from app.features.journal import notices
from app.features.journal.markdown import Slot, page_html

# The longest page of prose needs a fraction of this. Past it, a page is shown as it was typed.
MAX_CPU_SECONDS = 2


def render(
    text: str,
    pictures: tuple[str, ...] = (),
    folder: str = "",
    titles: frozenset[str] = frozenset(),
    rolls: bool = True,
    slots: tuple[Slot, ...] = (),
) -> str:
    """The page as HTML, for the current language. It can take seconds, so call it off the event loop."""
    return notices.with_sentences(_laid_out(text, pictures, folder, titles, rolls, slots))


@lru_cache(maxsize=32)
def _laid_out(
    text: str, pictures: tuple[str, ...], folder: str, titles: frozenset[str], rolls: bool, slots: tuple[Slot, ...]
) -> str:
    deadline = time.thread_time() + MAX_CPU_SECONDS
    return page_html(text, pictures, folder, titles, rolls, lambda: time.thread_time() > deadline, slots)
