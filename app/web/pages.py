"""The templates, and the few helpers that they call."""

import hashlib
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import segno
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.folders import STATIC, TEMPLATES
from app.views import View
from app.web.layouts import LAYOUTS
from app.web.shortlist import shortlist

HUES = 8


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Views are dicts. Jinja would try each key as an attribute first, and pay for an exception."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


class Pages:
    def __init__(self, root: str) -> None:
        self.static_path = static_path()
        self._templates = _Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {"root": root, "static": root + self.static_path, "laid_out": self.laid_out}
        self._templates.filters |= {
            "hue": _hue,
            "slug": _slug,
            "percent": _percent,
            "percents": _percents,
            "qr_code": _qr_code,
            "story_time": _story_time,
            "shortlist": shortlist,
            "chain": chain,
        }
        self._templates.tests["free_hero"] = _is_free_hero
        self.macro = cache(self._macro)

    def render(self, template: str, /, **values: Any) -> str:
        return self._templates.get_template(template).render(values)

    def response(self, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        return HTMLResponse(self.render(template, **values), status)

    def laid_out(self, part: str, view: View | None) -> str:
        template, lay_out = LAYOUTS[part]
        frame, sections = lay_out(view)
        return self.macro(template, part)(
            frame, {key: self.macro(template, name)(piece) for key, (name, piece) in sections.items()}
        )

    def first(self, *templates: str) -> str:
        return self._templates.select_template(templates).name or ""

    def _macro(self, template: str, name: str) -> Callable[..., str]:
        macro: Callable[..., str] = getattr(self._templates.get_template(template).module, name)
        return macro


@cache
def static_path() -> str:
    """It changes with any static file, so that browsers can keep them for good."""
    files = sorted(file for file in STATIC.rglob("*") if file.is_file())
    return "/static/" + hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]


def _is_free_hero(character: View) -> bool:
    return not any(character[held] for held in ("npc", "away", "owner", "borrower"))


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
    return " ".join(map(_percent, chances.values()))


def _story_time(clock: int) -> str:
    minutes, seconds = divmod(clock, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    return f"Day {days + 1:,}, {hours}:{minutes:02}:{seconds:02}"


@lru_cache(maxsize=256)
def _qr_code(link: str) -> Markup:
    # A fixed mask is as valid as the best of eight, and several times quicker to make.
    code = segno.make_qr(link, mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))
