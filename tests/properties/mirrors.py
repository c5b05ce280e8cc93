"""What a page and a program make of the frames that they are sent."""

import json
import re
from copy import deepcopy
from functools import lru_cache

from lxml import html

_PARTIAL = re.compile(r'<hx-partial hx-target="#([\w-]+)" hx-swap="(\w+)">(.*?)</hx-partial>', re.DOTALL)


class Page:
    """Does what htmx does with each kind of swap."""

    def __init__(self):
        self._root = html.fragment_fromstring('<div><div id="table"></div></div>')

    def apply(self, frame):
        assert not _PARTIAL.sub("", frame)
        swaps = [(self._root.get_element_by_id(swap[0], None), *swap) for swap in _PARTIAL.findall(frame)]
        for target, target_id, how, markup in swaps:
            if target is None:
                # An old entry that is not loaded, or an item of a list that this viewer lacks.
                # A display's page, which has no composer, leaves out whole panels.
                display = not self._root.find_class("composer")
                assert how == "delete" or target_id.startswith("entry-") or display, (target_id, how)
            elif how == "delete":
                target.drop_tree()
            elif how == "outerMorph":
                # In place, since a morphed element is still a target for the swaps that follow.
                fresh = html.fragment_fromstring(markup)
                target.clear(keep_tail=True)
                target.attrib.update(fresh.attrib)
                target.text = fresh.text
                target.extend(fresh)
            elif how != "none":
                {"beforeend": target.append, "beforebegin": target.addprevious}[how](html.fragment_fromstring(markup))

    def state(self):
        page = deepcopy(self._root)
        log = page.get_element_by_id("log")
        entries = [_markup(entry) for entry in log.iter("article")]
        log.clear()
        return _markup(page), entries[::-1]


def _markup(element):
    return _normalised(html.tostring(element, encoding="unicode"))


@lru_cache(maxsize=512)
def _normalised(text):
    text = text.replace('=""', "")
    for bracket in "<>":
        text = bracket.join(map(str.strip, text.split(bracket)))
    # Whether a menu is open is the browser's business.
    return re.sub(r"(<details[^>]*) open", r"\1", text)


class Program:
    """Follows docs/api.md."""

    def apply(self, frame):
        frame = json.loads(frame)
        if "view" in frame:
            self._view, self._sheet, self._log = frame["view"], frame["sheet"], frame["log"]["entries"]
        for change in frame.get("changes", []):
            self._change(**change)
        self._log[:0] = reversed(frame.get("entries", []))

    def _change(self, kind, id, value, before):
        if kind == "sheet":
            self._sheet = value
        elif kind == "entry":
            self._log = [kept for entry in self._log if (kept := value if entry["id"] == id else entry)]
        elif id is not None:
            _put(self._view[f"{kind}s"], id, value, before)
        elif kind == "encounter":
            self._view[kind] = value
        else:
            self._view |= value

    def state(self):
        return (self._view, self._sheet), self._log


def _put(items, key, value, before):
    ids = [item["id"] for item in items]
    if key in ids:
        items[ids.index(key) : ids.index(key) + 1] = [value] if value else []
    else:
        items.insert(ids.index(before) if before else len(items), value)


class Canvas:
    """Follows docs/api/maps.md."""

    def __init__(self):
        self.items = {}

    def apply(self, frame):
        for item in json.loads(frame)["map"]:
            key = item["kind"], item["id"]
            if item["kind"] == "reset":
                self.items.clear()
            elif item["value"] is None:
                del self.items[key]
            else:
                value = item["value"]
                if item["kind"] in ("sight", "ground"):
                    value = {"rings": _patched(self.items.get(key, {"rings": []})["rings"], value["rings"])}
                assert self.items.get(key) != value, "An idle frame betrays a secret change"
                self.items[key] = value


def _patched(old, rings):
    """A pair that starts below zero stands for that many corners of the old rings."""
    numbers = [number for ring in old for number in ring]
    pairs = (zip(ring[::2], ring[1::2], strict=True) for ring in rings)
    return [[n for x, y in ring for n in (numbers[2 * y : 2 * (y - x)] if x < 0 else (x, y))] for ring in pairs]


def is_map(frame):
    return frame.startswith('{"map":')


MIRRORS = {"html": Page, "json": Program}
