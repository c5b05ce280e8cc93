"""Saying no, in words that a player can act on. `status` is the number that the API gives each kind."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

Remedy = Literal["overrule", "confirm", "skip"]


class Refusal(Exception):
    status = 422

    def __init__(self, detail: str, remedy: Remedy | None = None, field: str | None = None) -> None:
        super().__init__(detail)
        self.remedy = remedy
        """A field that, set to true, lets the same command through."""
        self.field = field
        """The field of the command that is wrong, so that a page can show the refusal beside it."""

    def as_json(self) -> dict[str, str]:
        parts = {"detail": str(self), "remedy": self.remedy, "field": self.field}
        return {name: value for name, value in parts.items() if value}


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    """Also the answer for a secret, so that a refusal cannot confirm that one exists."""

    status = 404


class Stale(Refusal):
    """The table is no longer as the command expected it."""

    status = 409


class TooFast(Refusal):
    status = 429


def explain(errors: Iterable[Mapping[str, Any]]) -> str:
    """The first of pydantic's errors as one line that names the field."""
    error = next(iter(errors))
    names = [part for part in error["loc"] if isinstance(part, str) and part not in ("body", "[key]")]
    message: str = error["msg"].removeprefix("Value error, ")
    line = f"{names[-1][:40]}: {message}" if names else message
    # Some errors quote the input, which may be huge or hold half a surrogate pair.
    return line[:600].encode(errors="replace").decode()
