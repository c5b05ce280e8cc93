"""Rendering templates, with the globals and filters that they use."""

from functools import cache
from typing import Any

from fastapi.responses import HTMLResponse

from app.engine import Features
from app.web.filters import FILTERS
from app.web.fingerprints import code_version, static_path
from app.web.panels import PanelRenderer
from app.web.scripts import page_modules
from app.web.templating import macro_cache, make_environment

# Enough for the moves and tracker rows of a hundred busy tables.
CACHED_CHARACTERS = 16_000_000


class Pages:
    def __init__(self, root: str, features: Features) -> None:
        self.static_path = static_path()
        self._environment = make_environment()
        self._templates = self._environment.list_templates(extensions=["html"])
        self.exported = cache(self._exported)
        self.panels = PanelRenderer(features.views.values(), self.exported)
        self._environment.globals.update(root=root, static=root + self.static_path)
        self._environment.globals.update(cached=macro_cache(CACHED_CHARACTERS), page_modules=page_modules)
        filters = [*FILTERS, *(function for feature in features for function in feature.filters)]
        self._environment.filters.update({function.__name__: function for function in filters})

    def render(self, template: str, /, **values: Any) -> str:
        return self._environment.get_template(template).render(values)

    def response(self, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        return HTMLResponse(self.render(template, **values), status)

    def warm_up(self) -> None:
        """Compiles every template. Each takes tens of milliseconds, so call this in a thread."""
        code_version()
        for name in self._templates:
            self._environment.get_template(name)

    def first(self, *templates: str) -> str:
        """The first of these templates that exists."""
        return self._environment.select_template(templates).name or ""

    def form(self, system: str, name: str) -> str | None:
        """The template of a fetched form: the game's own, or else the one in a feature's `forms` folder."""
        own = f"systems/{system}/forms/{name}.html"
        shared = (path for path in self._templates if path.partition("/")[2] == f"forms/{name}.html")
        return own if own in self._templates else next(shared, None)

    def _exported(self, template: str, name: str) -> Any:
        """A macro or a top-level variable of a template."""
        return getattr(self._environment.get_template(template).module, name)
