"""The Jinja filters that the shared macros and the games' templates use."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from io import BytesIO
from itertools import chain
from typing import Any

import segno
from markupsafe import Markup

from app.engine.colours import PLAIN_COLOURS
from app.i18n import Language, _, current_language, listed, number, translated
from app.rules import percent as marked_percent


def hue(colour: int | None) -> str:
    """The CSS classes of a seat's or a hero's colour."""
    if colour is None:
        return ""
    shade, plain = divmod(colour, PLAIN_COLOURS)
    return f"hue-{plain} shade-{shade}" if shade else f"hue-{plain}"


def slug(text: str) -> str:
    """A short hash of any name, for use in an element's id."""
    return hashlib.blake2s(text.encode(), digest_size=5).hexdigest()


def as_options(options: Iterable[Any]) -> list[Any]:
    """Turns each view, such as a character's, into a pair of its id and name."""
    return [(option["id"], option["name"]) if type(option) is dict else option for option in options]


@lru_cache(maxsize=8_192)
def _percent_in(language: Language, chance: float | None) -> str:
    """A sheet shows hundreds, and Babel is slow to write each."""
    return language.words(marked_percent(chance))


def percent(chance: float | None) -> str:
    return _percent_in(current_language(), chance)


def percents(chances: Mapping[str, float | None]) -> str:
    """Separated by plain spaces. Any space inside one is a no-break space."""
    language = current_language()
    return " ".join([_percent_in(language, chance) for chance in chances.values()])


def story_time(clock: int) -> str:
    minutes, seconds = divmod(clock, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    return _("Day {day:,}, {time}", day=days + 1, time=f"{hours}:{minutes:02}:{seconds:02}")


def thousands(value: int) -> str:
    return number(value)


def qr_code(link: str) -> Markup:
    """SVG, for a page or as a file."""
    file = BytesIO()
    # A fixed mask is as valid as the best of eight, and several times quicker to make.
    code = segno.make_qr(link, mask=2)
    title = translated(_("QR code of the link"))
    code.save(file, "svg", xmldecl=False, omitsize=True, light="#fff", svgclass="qr", title=title)
    return Markup(file.getvalue().decode())


FILTERS: list[Callable[..., object]] = [
    as_options,
    chain,
    hue,
    listed,
    number,
    percent,
    percents,
    qr_code,
    slug,
    story_time,
    thousands,
    translated,
]
