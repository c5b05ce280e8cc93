"""Checking that an installed game fits the pages and the API, and telling the host of those that cannot be played."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Annotated, Any, get_args

from fastapi import Body, FastAPI
from jinja2 import TemplateSyntaxError
from pydantic_core import to_json

from app.engine import Features, XCard
from app.engine.commands import one_of
from app.i18n import _, join, ngettext
from app.rules import System
from app.rules.package import GamePackage, Unfit, described
from app.web.api import game_routes
from app.web.pages import Pages
from app.web.site import socket_messages


def checked(packages: Sequence[GamePackage], features: Features) -> Iterator[GamePackage]:
    """The same packages, but those that would break a page or the API are marked as broken."""
    accepted = [package.system for package in packages if package.system and not package.folder]
    for package in packages:
        if package.system and package.folder:
            try:
                _check_types(package.system, accepted, features)
                _check_api(package.system)
                _check_templates(package, features)
                accepted.append(package.system)
            except (Exception, SystemExit) as error:
                package = package.broken_by(error)
        yield package


def notices(packages: Iterable[GamePackage], playable: Collection[str], stored: Iterable[str]) -> list[str]:
    """What the host must know of broken and missing games. `stored` has the game's id for each campaign."""
    waiting = Counter(game for game in stored if game not in playable)
    broken = [package for package in packages if package.problem]

    def notice(game: str, *sentences: str) -> str:
        campaigns = ngettext(
            "{count} campaign is kept as it is until the game is back.",
            "{count} campaigns are kept as they are until the game is back.",
            waiting[game],
        )
        return join(" ", [*sentences, campaigns] if waiting[game] else sentences)

    found = [
        notice(each.id, _("The game “{id}” from {package} is broken.", id=each.id, package=each.source), each.problem)
        for each in broken
    ]
    missing = sorted(waiting.keys() - {package.id for package in broken})
    return found + [notice(game, _("The game “{id}” is not installed.", id=game)) for game in missing]


def _check_types(system: System, others: Sequence[System], features: Features) -> None:
    models = socket_messages(features, others)
    taken = {name for model in models for name in get_args(model.model_fields["type"].annotation)}
    if clashes := taken.intersection(move.type_name() for move in system.moves):
        raise Unfit(_("The type of its move “{type}” is that of another command.", type=min(clashes)))


def _check_api(system: System) -> None:
    def command(move: Any) -> None: ...

    try:
        app = FastAPI()
        app.include_router(game_routes(system))
        # With one other command, the moves are in a union even if there is only one, as they are in the real route.
        command.__annotations__["move"] = Annotated[one_of([XCard, *system.moves]), Body()]
        app.post("/commands")(command)
        to_json(app.openapi())
    except Exception as error:
        raise Unfit(join(" ", [_("OpenAPI cannot describe its moves or its odds."), described(error)])) from error


def _check_templates(package: GamePackage, features: Features) -> None:
    pages, folder = Pages("", features, [package]), f"systems/{package.id}/"
    try:
        names = pages.compile(folder)
    except TemplateSyntaxError as error:
        where = {"name": error.name, "line": error.lineno, "error": error.message}
        raise Unfit(_("Its template {name} has a mistake at line {line}: {error}", **where)) from error
    if (sheet := folder + "sheet.html") not in names:
        raise Unfit(_("It has no templates/sheet.html."))
    try:
        for section in pages.exported(sheet, "sections").keys():  # noqa: SIM118 - a list must not pass
            pages.exported(sheet, section)
    except AttributeError as error:
        raise Unfit(_("Its sheet.html must set `sections`, and have a macro for each.")) from error
