"""One character as a JSON file."""

import base64
import json
from collections.abc import Mapping
from typing import Any

from app.engine import Limits
from app.features.character_files.cells import plain
from app.features.character_files.commands import Newcomer
from app.features.characters.model import Character, read_sheet
from app.rules import Refusal, System

FORMAT, VERSION = "storytable-character", 1
# Far more than any sheet holds. pydantic would make an error for each of a million bad values.
_MAX_VALUES = 5_000


def written(character: Character, system: System, portrait: bytes | None, clock: int = 0) -> str:
    """`clock` is the story time of the campaign that it leaves."""
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "system": system.id,
        "sheet_version": character.sheet.version,
        "name": character.name,
        "sheet": character.sheet.exported(clock).model_dump(mode="json"),
        "portrait": base64.b64encode(portrait).decode() if portrait else None,
    }
    return json.dumps(fields, ensure_ascii=False, indent=2) + "\n"


def read(text: str, system: System, systems: Mapping[str, System], limits: Limits) -> tuple[Newcomer, bytes | None]:
    """The character, and its portrait as yet unopened."""
    fields = _parsed(text)
    if not isinstance(fields, dict) or not _says(fields.get("format"), FORMAT):
        raise Refusal("That is not a Storytable character. Use the file from “Print, export or copy” on a sheet.")
    _require_version(fields, "version", VERSION, "That file has format")
    if not _says(game := fields.get("system"), system.id):
        theirs = systems[game].name if isinstance(game, str) and game in systems else f"another game ({game!r:.40})"
        raise Refusal(f"That character is for {theirs}, and this table plays {system.name}.")
    _require_version(fields, "sheet_version", system.sheet.version, f"That character has {system.name} sheet")
    if not isinstance(fields.get("sheet"), dict) or not isinstance(fields.get("name"), str):
        raise Refusal("That file is damaged: it needs a `name` and a `sheet`.")
    try:
        newcomer = Newcomer(limits.name(fields["name"]), read_sheet(system, fields["sheet"], limits))
    except Refusal as error:
        raise Refusal(f"That character cannot be imported. {error}") from error
    return newcomer, _portrait(fields.get("portrait"))


def _says(value: object, word: str) -> bool:
    return isinstance(value, str) and plain(value[:100]) == plain(word)


def _parsed(text: str) -> Any:
    values = 0

    def unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal values
        if (values := values + len(pairs)) > _MAX_VALUES:
            raise Refusal(f"That is not one character: it holds more than {_MAX_VALUES:,} values.")
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if fields.setdefault(key, value) != value:
                raise Refusal(f"That file gives {key!r:.40} twice, with different values. Keep one of them.")
        return fields

    if not text.strip():
        raise Refusal("That file is empty.")
    try:
        return json.loads(text, object_pairs_hook=unambiguous, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not JSON, or is damaged at {where}: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("That file is damaged: it has a number or a nesting far past any sheet’s.") from error


def _require_version(fields: dict[str, Any], key: str, known: int, what: str) -> None:
    version = fields.get(key)
    if isinstance(version, str) and version.strip().isdecimal() and len(version) < 9:
        version = int(version)
    if isinstance(version, bool) or not isinstance(version, int | float) or not 1 <= version < 10**9:
        raise Refusal(f"That file is damaged: its `{key}` should be a number such as {known}.")
    if version > known:
        raise Refusal(f"{what} version {version}, and this Storytable reads up to version {known}. Upgrade Storytable.")


def _portrait(encoded: object) -> bytes | None:
    if not encoded:
        return None
    try:
        return base64.b64decode("".join(str(encoded).split()), validate=True)
    except ValueError as error:
        raise Refusal("That file’s `portrait` is damaged. Set it to null to import the rest.") from error
