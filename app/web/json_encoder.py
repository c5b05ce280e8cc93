"""Views as JSON frames."""

from collections.abc import Sequence

from app.engine.views.broadcast import Update
from app.realtime import Snapshot
from app.web.responses import json_for_reader


def encode(value: object) -> str:
    return json_for_reader(value).decode()


class JsonEncoder:
    def snapshot(self, snapshot: Snapshot) -> str:
        return encode({"view": snapshot.view, **snapshot.details, "log": snapshot.log})

    def frame(self, updates: Sequence[Update]) -> bytes:
        lists: dict[bytes, list[bytes]] = {}
        for update in updates:
            lists.setdefault(_list_of(update), []).append(update.rendering(self, _render))
        return b"{%b}" % b",".join([b'"%b":[%b]' % (name, b",".join(items)) for name, items in lists.items()])


def _list_of(update: Update) -> bytes:
    return b"entries" if update.kind == "entry" and update.new else b"changes"


def _render(update: Update) -> bytes:
    if _list_of(update) == b"entries":
        return json_for_reader(update.view)
    return json_for_reader(
        {"kind": update.kind, "id": update.key or None, "value": update.view, "before": update.before}
    )


JSON_ENCODER = JsonEncoder()
