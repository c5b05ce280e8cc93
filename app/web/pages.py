"""The templates, and the few helpers that they call."""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any

import segno
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from pydantic_core import to_json

from app.engine.views.viewer import View
from app.features.sheets.shortlist import shortlist
from app.folders import STATIC, TEMPLATES
from app.web.layouts import LAYOUTS, Layout, Section
from app.web.scripts import page_modules
from app.web.templating import macro_cache, make_environment

HUES = 8
_SHOWING = ("rules", "systems", "views", "web")
# Enough for the moves and tracker rows of a hundred busy tables.
CACHED_CHARACTERS = 16_000_000


class Pages:
    def __init__(self, root: str) -> None:
        self.static_path = static_path()
        self._templates = make_environment()
        self._names = self._templates.list_templates(extensions=["html"])
        self.exported = cache(self._exported)
        self._templates.globals |= {
            "root": root,
            "static": root + self.static_path,
            "page_modules": page_modules,
            "laid_out": self.laid_out,
            "cached": macro_cache(CACHED_CHARACTERS),
            "exported": self.exported,
        }
        self._templates.filters |= {
            "fingerprint": fingerprint,
            "hue": _hue,
            "named": _named,
            "usual": _usual,
            "slug": _slug,
            "percent": _percent,
            "percents": _percents,
            "qr_code": qr_code,
            "story_time": _story_time,
            "shortlist": shortlist,
            "chain": chain,
            "thousands": "{:,}".format,
        }
        self._templates.tests["free_hero"] = _is_free_hero

    def render(self, template: str, /, **values: Any) -> str:
        return self._templates.get_template(template).render(values)

    def response(self, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        return HTMLResponse(self.render(template, **values), status)

    def layout(self, part: str, view: View | None) -> Layout:
        return LAYOUTS[part][1](view, self.exported) if view else Layout(None, {})

    def laid_out(self, part: str, view: View | None) -> str:
        frame, sections = self.layout(part, view)
        rendered = {key: self.section(part, section) for key, section in sections.items()}
        html: str = self.exported(LAYOUTS[part][0], part)(frame, rendered)
        return html

    def section(self, part: str, section: Section) -> str:
        macro: Callable[..., str] = self.exported(LAYOUTS[part][0], section[0])
        return macro(*section[1:])

    def warm_up(self) -> None:
        """Compiling a template takes tens of milliseconds, which no table should wait for. Call it in a thread."""
        for name in self._names:
            self._templates.get_template(name)

    def first(self, *templates: str) -> str:
        return self._templates.select_template(templates).name or ""

    def form(self, system: str, name: str) -> str | None:
        """The template of a fetched form: the game's own, or else the one in a feature's `forms` folder."""
        own = f"systems/{system}/forms/{name}.html"
        shared = (path for path in self._names if path.partition("/")[2] == f"forms/{name}.html")
        return own if own in self._names else next(shared, None)

    def _exported(self, template: str, name: str) -> Any:
        """A macro, or a value that the template sets."""
        return getattr(self._templates.get_template(template).module, name)


@cache
def static_path() -> str:
    """It changes with any static file, so that browsers can keep them for good."""
    return "/static/" + _digest(STATIC.rglob("*"))


@cache
def _edition() -> str:
    """It changes with whatever has a say in how a character is shown."""
    code = (file for folder in _SHOWING for file in (Path(__file__).parents[1] / folder).rglob("*.py"))
    return _digest([*code, *TEMPLATES.rglob("*")])


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths) if path.is_file())).hexdigest()[:10]


def fingerprint(view: object) -> str:
    """Equal ones make equal HTML, also across a restart or an upgrade."""
    return hashlib.blake2s(to_json((_edition(), view)), digest_size=12).hexdigest()


def _is_free_hero(character: View) -> bool:
    return not (character["npc"] or character["away"] or character["owner"] or character["borrower"])


def _named(options: Iterable[Any]) -> list[Any]:
    """A character or the like as an option: its id and name."""
    return [(option["id"], option["name"]) if type(option) is dict else option for option in options]


def _usual(choices: list[View]) -> str:
    """The name of the chance that goes with the defaults."""
    return "/".join([choice["default"] for choice in choices if choice["sways"]])


@lru_cache(maxsize=4096)
def _hue(key: str | None) -> str:
    return f"hue-{zlib.crc32((key or '').encode()) % HUES}"


@lru_cache(maxsize=4096)
def _slug(text: str) -> str:
    """Any name as part of an element's id."""
    return hashlib.blake2s(text.encode(), digest_size=5).hexdigest()


@lru_cache(maxsize=4096)
def _percent(chance: float | None) -> str:
    """Exact where two decimals can be (99.75), and to one where they cannot (41.7)."""
    if chance is None:
        return "–"
    percent = chance * 100
    return f"{round(percent, 2 if abs(percent - round(percent, 2)) < 1e-9 else 1):g}%"


def _percents(chances: dict[str, float | None]) -> str:
    return _listed_percents(*chances.values())


@lru_cache(maxsize=4096)
def _listed_percents(*chances: float | None) -> str:
    return " ".join(map(_percent, chances))


def _story_time(clock: int) -> str:
    minutes, seconds = divmod(clock, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    return f"Day {days + 1:,}, {hours}:{minutes:02}:{seconds:02}"


def qr_code(link: str) -> Markup:
    """SVG, for a page or as a file."""
    file = BytesIO()
    # A fixed mask is as valid as the best of eight, and several times quicker to make.
    code = segno.make_qr(link, mask=2)
    code.save(file, "svg", xmldecl=False, omitsize=True, light="#fff", svgclass="qr", title="QR code of the link")
    return Markup(file.getvalue().decode())
