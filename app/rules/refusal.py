"""The exceptions that refuse a command, in words that a player can act on. `status` is each kind's HTTP status."""

from typing import Literal

Remedy = Literal["overrule", "confirm", "skip"]


class Refusal(Exception):
    status = 422

    def __init__(self, detail: str, remedy: Remedy | None = None, field: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        """The message, still marked for translation. `str(refusal)` is plain English."""
        self.remedy = remedy
        """A field that, set to true, lets the same command through."""
        self.field = field
        """The field of the command that is wrong, so that a page can show the refusal beside it."""

    def as_json(self) -> dict[str, str]:
        parts = {"detail": self.detail, "remedy": self.remedy, "field": self.field}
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
