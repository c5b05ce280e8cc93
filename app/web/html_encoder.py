"""Rendering the panels that views declare: all of them for the table page, and those that changed for its socket."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from app.engine.panels import Layout, Panel, Section
from app.engine.views.broadcast import Update
from app.engine.views.declarations import BaseView, DetailView, ListView, Value
from app.realtime import Snapshot
from app.web.pages import Pages
from app.web.sharing import SharingView
from app.web.templating import Macro


class Reach(NamedTuple):
    """How others reach this server."""

    base: str
    """The address that links start with."""
    sharing: SharingView | None = None


class HtmlEncoder:
    def __init__(self, pages: Pages, reach: Callable[[], Reach]) -> None:
        """`reach` is asked again for each snapshot, since a tunnel's address can change while a page is open."""
        self.pages, self._current_reach = pages, reach
        self._base, self._sharing = reach()
        self.page_fingerprint = ""
        """Of the snapshot that the page was served with. If it matches, the first frame sends nothing."""
        self.panel_fingerprint = ""
        """Of the `cache_key` of the page's open sheet. If it matches, the first frame skips that panel."""

    def snapshot(self, snapshot: Snapshot) -> str:
        self._base, self._sharing = self._current_reach()
        is_current = self.page_fingerprint and self.page_fingerprint == self.fingerprint(snapshot)
        frame = _swap("table", "none") if is_current else _swap("table", "outerMorph", self.table(snapshot))
        self.page_fingerprint = self.panel_fingerprint = ""
        return frame

    def frame(self, updates: Sequence[Update]) -> bytes:
        return b"".join([update.rendering(self._base, self._push) for update in updates])

    def fingerprint(self, snapshot: Snapshot) -> str:
        """Snapshots with the same fingerprint make the same page."""
        return self.pages.fingerprint((self._shortened(snapshot.view), snapshot.details, snapshot.log, self._sharing))

    def table(self, snapshot: Snapshot) -> Markup:
        """The whole `#table` element."""
        table_view = self._shortened(snapshot.view)

        def render(view: BaseView, panel: Panel) -> str:
            if isinstance(view, ListView):
                items = "".join([self._render(panel, item) for item in table_view[view.json_key]])
                return items if panel.container else f'<div id="{panel.list_id}">{items}</div>'
            value = (snapshot.details if isinstance(view, DetailView) else snapshot.values)[view.name]
            key = self.panel_fingerprint and self._layout(panel, value).cache_key
            if key and self.panel_fingerprint == self.pages.fingerprint(key):
                return f'<div id="{panel.macro}" hx-morph-skip-children></div>'
            return self._render(panel, value)

        def region(name: str) -> Markup:
            placed = ((view, panel) for view, panel in self.pages.panels if name in (panel.region, panel.container))
            return Markup("".join([render(view, panel) for view, panel in placed]))

        return Markup(self.pages.exported("table/table.html", "table")(table_view, snapshot.log, region, self._sharing))

    def _push(self, update: Update) -> bytes:
        view = self.pages.views[update.kind]
        html = ""
        for panel in view.panels:
            is_item = panel.container or isinstance(view, ListView)
            html += self._swap_item(panel, update) if is_item else self._swap_panel(panel, update)
        return html.encode()

    def _swap_item(self, panel: Panel, update: Update) -> str:
        item_id = f"{panel.macro}-{update.key}"
        if update.view is None:
            return _swap(item_id, "delete")
        if panel.ignores and update.was and _differ_only_in(panel.ignores, update.was, update.view):
            # The page's fetched folds must still hear that the item has changed.
            return _swap(item_id, "none")
        if not (html := self._render(panel, update.view)):
            return ""
        if not update.new:
            return _swap(item_id, "outerMorph", html)
        if update.before:
            return _swap(f"{panel.macro}-{update.before}", "beforebegin", html)
        return _swap(panel.list_id, "beforeend", html)

    def _swap_panel(self, panel: Panel, update: Update) -> str:
        """If the panel has sections, and they are arranged as before, only those that changed are swapped."""
        if panel.layout and update.was:
            was, now = self._layout(panel, update.was), self._layout(panel, update.view)
            if was.frame == now.frame:
                swaps = [_swap(key, "outerMorph", self._section(panel, now, *each)) for key, each in _changed(was, now)]
                return "".join(swaps)
        return _swap(panel.macro, "outerMorph", self._render(panel, update.view))

    def _render(self, panel: Panel, value: object) -> str:
        macro = self.pages.exported(panel.template, panel.macro)
        if panel.layout:
            layout = self._layout(panel, value)
            sections = {key: self._section(panel, layout, *section) for key, section in layout.sections.items()}
            return str(macro(layout.frame, sections))
        return str.strip(macro(value, base=self._base) if "base" in macro.arguments else macro(value))

    def _section(self, panel: Panel, layout: Layout, name: str, *arguments: object) -> str:
        macro: Macro = self.pages.exported(panel.template, name)
        return self.pages.cached(macro, *arguments) if name in layout.cached else macro(*arguments)

    def _layout(self, panel: Panel, value: object) -> Layout:
        return panel.layout(value, self.pages.exported) if panel.layout and value else Layout(None, {})

    def _shortened(self, table_view: Mapping[str, Any]) -> dict[str, Any]:
        """The table's view with each long list cut to its shortlist. `shortened` names the lists that lost items."""
        views = (view for view in self.pages.views.values() if isinstance(view, ListView))
        lists = {view.json_key: view.shortlist(table_view[view.json_key]) for view in views if view.shortlist}
        shortened = [place for place, items in lists.items() if len(items) < len(table_view[place])]
        return {**table_view, **lists, "shortened": shortened}


def _differ_only_in(keys: tuple[str, ...], was: Value, now: Value) -> bool:
    blank = dict.fromkeys(keys)
    return {**was, **blank} == {**now, **blank}


def _changed(was: Layout, now: Layout) -> Iterator[tuple[str, Section]]:
    for key, section in now.sections.items():
        if section != (old := was.sections[key]):
            yield from (now.smaller(old, section) or {key: section}).items()


def module_frame(name: str) -> bytes:
    """Makes a page load a script. The element stays, outside `#table`, for a script that has been loaded already."""
    return _swap("announcer", "beforeend", f'<i hidden data-needs="{name}"></i>').encode()


def _swap(target_id: str, how: str, html: str = "") -> str:
    """An instruction for htmx. `how` is a value of `hx-swap`."""
    return f'<hx-partial hx-target="#{target_id}" hx-swap="{how}">{str.strip(html)}</hx-partial>'
