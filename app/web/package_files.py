"""The templates and style sheets of installed games."""

import logging
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, FileSystemLoader, PrefixLoader, Template
from jinja2.runtime import Context
from markupsafe import Markup

from app.i18n import _

# The templates that the table's page includes.
_INCLUDED = ("actions.html", "desk.html", "head.html")
_FAILED = _("The game could not show this part. The server’s log says why.")

logger = logging.getLogger("storytable")


class PackageLoader(BaseLoader):
    """Finds `systems/<id>/<name>` in the `templates` of that game's folder, so a game can have no other names."""

    def __init__(self, folders: Mapping[str, Path]) -> None:
        games = PrefixLoader({game: FileSystemLoader(folder / "templates") for game, folder in folders.items()})
        # Its own `load` would drop the prefix from a template's name.
        self._sources = PrefixLoader({"systems": games})

    def get_source(self, environment: Environment, template: str) -> tuple[str, str | None, Callable[[], bool] | None]:
        return self._sources.get_source(environment, template)

    def list_templates(self) -> list[str]:
        return self._sources.list_templates()

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        template = super().load(environment, name, globals)
        if name.split("/", 2)[2] in _INCLUDED:
            render = template.root_render_func
            whole = contained(lambda context: "".join(render(context)), name)

            def render_whole(context: Context) -> Iterator[str]:
                yield whole(context)

            template.root_render_func = render_whole
        return template


def contained(render: Callable[..., str], template: str) -> Callable[..., str]:
    """Shows a notice in place of a part that raises. Without the page around it, nobody could undo or pause."""

    def attempt(*arguments: object) -> str:
        try:
            return render(*arguments)
        except Exception:
            logger.exception("The template %s failed.", template)
            return Markup('<p class="problem">{}</p>').format(_FAILED)

    return attempt


def style_sheets(folders: Mapping[str, Path]) -> dict[str, bytes]:
    """By game, for those that have one."""
    return {game: file.read_bytes() for game, folder in folders.items() if (file := folder / "style.css").is_file()}
