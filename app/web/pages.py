"""Rendering templates, and the hashes that tell whether what a browser already has is still current."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from fastapi.responses import HTMLResponse
from jinja2 import Environment
from jinja2.runtime import Macro
from pydantic_core import to_json

from app.engine import Features
from app.folders import STATIC, TEMPLATES
from app.i18n import ENGLISH, LANGUAGES, Language, current_language
from app.rules.package import GamePackage
from app.web.assets import page_modules
from app.web.filters import FILTERS
from app.web.package_files import contained, style_sheets
from app.web.templating import CompiledTemplates, macro_cache, make_environment

# Enough for the moves and tracker rows of a hundred busy tables.
CACHED_CHARACTERS = 16_000_000


class StyleSheet(NamedTuple):
    path: str
    """It changes with the content, so that browsers can keep it for good."""
    css: bytes


class Pages:
    def __init__(self, root: str, features: Features, packages: Sequence[GamePackage] = ()) -> None:
        self.static_path, self.packages = static_path(), packages
        folders = {package.id: package.folder for package in packages if package.folder}
        self._game_folders = tuple(folders.values())
        self._package_sheets = {f"systems/{game}/sheet.html" for game in folders}
        self.game_styles = {
            game: StyleSheet(f"{self.static_path}/games/{game}-{_hash(css)}.css", css)
            for game, css in style_sheets(folders).items()
        }
        self.cached = macro_cache(CACHED_CHARACTERS)
        self.views = features.views
        panels = ((view, panel) for view in self.views.values() for panel in view.panels)
        self.panels = sorted(panels, key=lambda pair: pair[1].order)
        filters = [self.fingerprint, *FILTERS, *(function for feature in features for function in feature.filters)]
        compiled = CompiledTemplates()

        @cache
        def environment_for(language: Language) -> Environment:
            environment = make_environment(folders, language, compiled)
            environment.globals.update(root=root, static=root + self.static_path, game_styles=self.game_styles)
            environment.globals.update(cached=self.cached, exported=self.exported, page_modules=page_modules)
            environment.globals.update(languages=LANGUAGES.values())
            environment.filters.update({function.__name__: function for function in filters})
            return environment

        self._environment_for, self._exported_in = environment_for, cache(self._look_up)
        self._templates = environment_for(ENGLISH).list_templates(extensions=["html"])

    @property
    def _environment(self) -> Environment:
        return self._environment_for(current_language())

    def exported(self, template: str, name: str) -> Any:
        """A macro or a top-level variable of a template, in the current language."""
        return self._exported_in(current_language(), template, name)

    def render(self, template: str, /, **values: Any) -> str:
        return self._environment.get_template(template).render(values)

    def response(self, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        return HTMLResponse(self.render(template, **values), status, {"content-language": current_language().tag})

    def warm_up(self) -> None:
        """Compiles every template. Each takes tens of milliseconds, so call this in a thread."""
        _code_version(self._game_folders)
        self.compile("")

    def compile(self, prefix: str) -> list[str]:
        """Compiles the templates whose names start so, and returns those names."""
        names = [name for name in self._templates if name.startswith(prefix)]
        for name in names:
            self._environment.get_template(name)
        return names

    def fingerprint(self, view: object) -> str:
        """Views with equal fingerprints render to equal HTML, also across a restart or an upgrade."""
        rendered_from = _code_version(self._game_folders), current_language().tag, view
        return hashlib.blake2s(to_json(rendered_from), digest_size=12).hexdigest()

    def first(self, *templates: str) -> str:
        """The first of these templates that exists."""
        return self._environment.select_template(templates).name or ""

    def form(self, system: str, name: str) -> str | None:
        """The template of a fetched form: the game's own, or else the one in a feature's `forms` folder."""
        own = f"systems/{system}/forms/{name}.html"
        shared = (path for path in self._templates if path.partition("/")[2] == f"forms/{name}.html")
        return own if own in self._templates else next(shared, None)

    def _look_up(self, language: Language, template: str, name: str) -> Any:
        found = getattr(self._environment_for(language).get_template(template).module, name)
        return contained(found, template) if template in self._package_sheets and isinstance(found, Macro) else found


@cache
def static_path() -> str:
    """Where static files are served. It changes with any of them, so that browsers can keep them for good."""
    return "/static/" + _hash_files(STATIC.rglob("*"))


@cache
def _code_version(game_folders: tuple[Path, ...]) -> str:
    """A hash of the Python, the catalogues and the templates, ours and the installed games'."""
    games = (path for folder in game_folders for kind in ("*.py", "*.html", "*.po") for path in folder.rglob(kind))
    ours = (path for pattern in ("*.py", "*.po") for path in Path(__file__).parents[1].rglob(pattern))
    return _hash_files([*ours, *TEMPLATES.rglob("*"), *games])


def _hash_files(paths: Iterable[Path]) -> str:
    return _hash(b"".join(path.read_bytes() for path in sorted(paths) if path.is_file()))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]
