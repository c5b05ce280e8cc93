"""Views as JSON frames."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from app.live import Present
from app.views import Update


def encode(value: Any) -> str:
    return to_json(value).decode()


class JsonDoor:
    def present(self, present: Present) -> str:
        return encode(present._asdict())

    def frame(self, updates: Sequence[Update]) -> str:
        lists: dict[str, list[str]] = {}
        for update in updates:
            lists.setdefault(_list_of(update), []).append(update.rendering(self, _render))
        return "{" + ",".join([f'"{name}":[{",".join(items)}]' for name, items in lists.items()]) + "}"


def _list_of(update: Update) -> str:
    return "entries" if update.kind == "entry" and update.new else "changes"


def _render(update: Update) -> str:
    if _list_of(update) == "entries":
        return encode(update.view)
    return encode({"kind": update.kind, "id": update.key or None, "value": update.view, "before": update.before})


JSON_DOOR = JsonDoor()
