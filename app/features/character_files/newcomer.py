"""A character who is not at the table yet."""

from typing import Any, NamedTuple

from pydantic import ValidationError

from app.engine import Limits
from app.rules import Sheet, System, refusal_for


class Newcomer(NamedTuple):
    name: str
    sheet: Sheet
    copies: int = 1
    hidden: bool = False
    ally: bool = False
    portrait: str | None = None


def read_sheet(system: System, fields: dict[str, Any], limits: Limits) -> Sheet:
    """Held to all that a sheet filled in on the page is."""
    try:
        sheet = system.sheet.model_validate(fields)
    except ValidationError as error:
        raise refusal_for(error.errors(), system.sheet) from error
    for name in sheet.story:
        limits.note(getattr(sheet, name))
    return sheet
