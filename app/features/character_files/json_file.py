"""One character as a JSON file."""

import base64
import json
from collections.abc import Mapping
from typing import Any

from app.engine import Limits
from app.features.character_files.cells import plain
from app.features.character_files.commands import Newcomer
from app.features.characters.faces import NO_ICON
from app.features.characters.icons import ICONS
from app.features.characters.model import Character, read_sheet
from app.rules import Refusal, System, _, join

FORMAT, VERSION = "storytable-character", 1
_OWN_KEYS = ("format", "version", "system", "sheet_version", "name", "sheet", "icon", "portrait")
# Far more than any sheet holds. pydantic would make an error for each of a million bad values.
_MAX_VALUES = 10_000


def written(character: Character, system: System, portrait: bytes | None, clock: int = 0, **attachments: object) -> str:
    """The file's text. `clock` is the story time of the character's campaign."""
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "system": system.id,
        "sheet_version": character.sheet.version,
        "name": character.name,
        "sheet": character.sheet.exported(clock).model_dump(mode="json"),
        **attachments,
        "icon": character.icon,
        "portrait": base64.b64encode(portrait).decode() if portrait else None,
    }
    return json.dumps(fields, ensure_ascii=False, indent=2) + "\n"


def read(text: str, system: System, systems: Mapping[str, System], limits: Limits) -> tuple[Newcomer, bytes | None]:
    """The character, and the bytes of its portrait, which are still unchecked."""
    fields = _parsed(text)
    if not isinstance(fields, dict) or not _says(fields.get("format"), FORMAT):
        raise Refusal(_("That is not a Storytable character. Use the file from “Print, export or copy” on a sheet."))
    if (version := _version(fields, "version", VERSION)) > VERSION:
        raise _too_new(
            _(
                "That file has format version {version}, and this Storytable reads up to version {known}.",
                version=version,
                known=VERSION,
            )
        )
    if not _says(game := fields.get("system"), system.id):
        if isinstance(game, str) and game in systems:
            raise Refusal(
                _(
                    "That character is for {theirs}, and this table plays {game}.",
                    theirs=systems[game].name,
                    game=system.name,
                )
            )
        raise Refusal(
            _(
                "That character is for another game ({id}), and this table plays {game}.",
                id=f"{game!r:.40}",
                game=system.name,
            )
        )
    if (version := _version(fields, "sheet_version", known := system.sheet.version)) > known:
        raise Refusal(
            _(
                "That character has {game} sheet version {version}, and this Storytable reads up to version {known}. "
                "Upgrade Storytable, or the game’s package.",
                game=system.name,
                version=version,
                known=known,
            )
        )
    if not isinstance(fields.get("sheet"), dict) or not isinstance(fields.get("name"), str):
        raise Refusal(_("That file is damaged: it needs a `name` and a `sheet`."))
    try:
        name, sheet = limits.name(fields["name"]), read_sheet(system, fields["sheet"], limits, int(version))
    except Refusal as error:
        raise Refusal(join(" ", [_("That character cannot be imported."), error.detail])) from error
    others = {key: value for key, value in fields.items() if key not in _OWN_KEYS}
    # A later version may have icons that this one lacks.
    icon = next((key for key in (NO_ICON, *ICONS) if key == fields.get("icon")), None)
    return Newcomer(name, sheet, attachments=others, icon=icon), _portrait(fields.get("portrait"))


def _says(value: object, word: str) -> bool:
    return isinstance(value, str) and plain(value[:100]) == plain(word)


def _parsed(text: str) -> Any:
    values = 0

    def unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal values
        if (values := values + len(pairs)) > _MAX_VALUES:
            raise Refusal(_("That is not one character: it holds more than {limit:,} values.", limit=_MAX_VALUES))
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if fields.setdefault(key, value) != value:
                raise Refusal(
                    _("That file gives {key} twice, with different values. Keep one of them.", key=f"{key!r:.40}")
                )
        return fields

    if not text.strip():
        raise Refusal(_("That file is empty."))
    try:
        return json.loads(text, object_pairs_hook=unambiguous, strict=False)
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno, "cause": error.msg}
        raise Refusal(
            _("That file is not JSON, or is damaged at line {line}, column {column}: {cause}.", **where)
        ) from error
    except (ValueError, RecursionError) as error:
        raise Refusal(_("That file is damaged: it has a number or a nesting far past any sheet’s.")) from error


def _version(fields: dict[str, Any], key: str, known: int) -> float:
    version = fields.get(key)
    if isinstance(version, str) and version.strip().isdecimal() and len(version) < 9:
        version = int(version)
    if isinstance(version, bool) or not isinstance(version, int | float) or not 1 <= version < 10**9:
        raise Refusal(_("That file is damaged: its `{key}` should be a number such as {known}.", key=key, known=known))
    return version


def _too_new(why: str) -> Refusal:
    return Refusal(join(" ", [why, _("Upgrade Storytable.")]))


def _portrait(encoded: object) -> bytes | None:
    if not encoded:
        return None
    try:
        return base64.b64decode("".join(str(encoded).split()), validate=True)
    except ValueError as error:
        raise Refusal(_("That file’s `portrait` is damaged. Set it to null to import the rest.")) from error
