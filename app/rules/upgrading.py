"""Bringing the fields of a stored sheet up to its game's present version."""

from copy import deepcopy
from typing import Any

from app.i18n import _
from app.rules.refusal import Refusal
from app.rules.system import System


def upgraded(system: System, fields: Any, version: int) -> Any:
    """The fields of a sheet that was stored at `version`, ready to be validated. It leaves `fields` as they are."""
    known = system.sheet.version
    if version == known:
        return fields
    names = {"game": system.name, "version": version, "known": known}
    if version > known:
        raise Refusal(
            _("A sheet of {game} has version {version}, and this server reads up to version {known}.", **names)
        )
    try:
        fields = deepcopy(fields)
        for older in range(max(version, 1), known):
            fields = system.sheet.upgrade(fields, older)
    except Exception as error:
        raise Refusal(_("{game} failed to upgrade a sheet from version {version} to {known}.", **names)) from error
    return fields
