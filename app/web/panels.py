"""Rendering the panels that views declare, both for the table page and for pushes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

from app.engine.panels import Exported, Layout, Panel
from app.engine.views.broadcast import Update
from app.engine.views.declarations import BaseView, DetailView, ListView
from app.realtime import Snapshot
from app.web.fingerprints import fingerprint


class PanelRenderer:
    """`base` is the address that links to this server start with."""

    def __init__(self, views: Iterable[BaseView], exported: Exported) -> None:
        self._views = {view.name: view for view in views}
        self._exported = exported
        self._regions: dict[str | None, list[tuple[BaseView, Panel]]] = defaultdict(list)
        placed = [(view, panel) for view in self._views.values() for panel in view.panels]
        for view, panel in sorted(placed, key=lambda pair: pair[1].order):
            self._regions[panel.region or panel.container].append((view, panel))

    def table(self, snapshot: Snapshot, base: str, held: str = "") -> Markup:
        """The whole `#table` element. A panel whose stamp has the fingerprint `held` is left as the page has it."""
        table_view = self._shortened(snapshot.view)

        def render(view: BaseView, panel: Panel) -> str:
            if isinstance(view, ListView):
                items = "".join([self._render(panel, item, base) for item in table_view[view.place]])
                return items if panel.container else f'<div id="{panel.list_id}">{items}</div>'
            if isinstance(view, DetailView):
                value = snapshot.details[view.name]
            else:
                value = table_view[view.place] if view.place else table_view
            if held and (stamp := self._layout(panel, value).stamp) and held == fingerprint(stamp):
                return f'<div id="{panel.macro}" hx-morph-skip-children></div>'
            return self._render(panel, value, base)

        def region(name: str) -> Markup:
            return Markup("".join([render(view, panel) for view, panel in self._regions.get(name, ())]))

        html: Markup = self._exported("table/table.html", "table")(table_view, snapshot.log, region)
        return html

    def fingerprint(self, snapshot: Snapshot) -> str:
        """Snapshots with the same fingerprint make the same page."""
        return fingerprint(snapshot._replace(view=self._shortened(snapshot.view)))

    def push(self, update: Update, base: str) -> str:
        """The swaps that bring each panel of the update's view up to date."""
        view, swaps = self._views[update.kind], []
        for panel in view.panels:
            if panel.container or isinstance(view, ListView):
                swaps.append(self._push_item(panel, update, base))
            elif panel.layout:
                swaps.append(self._push_sections(panel, update))
            else:
                swaps.append(swap(panel.macro, "outerMorph", self._render(panel, update.view, base)))
        return "".join(swaps)

    def _push_item(self, panel: Panel, update: Update, base: str) -> str:
        item_id = f"{panel.macro}-{update.key}"
        if update.view is None:
            return swap(item_id, "delete")
        if not (html := self._render(panel, update.view, base)):
            return ""
        if not update.new:
            return swap(item_id, "outerMorph", html)
        if update.before:
            return swap(f"{panel.macro}-{update.before}", "beforebegin", html)
        return swap(panel.list_id, "beforeend", html)

    def _push_sections(self, panel: Panel, update: Update) -> str:
        was, now = self._layout(panel, update.was), self._layout(panel, update.view)
        if update.was is None or was.frame != now.frame:
            return swap(panel.macro, "outerMorph", self._render_layout(panel, now))
        changed = [key for key, section in now.sections.items() if section != was.sections[key]]
        return "".join([swap(key, "outerMorph", self._render_section(panel, now, key)) for key in changed])

    def _render(self, panel: Panel, value: object, base: str) -> str:
        if panel.layout:
            return self._render_layout(panel, self._layout(panel, value))
        macro = self._exported(panel.template, panel.macro)
        return str.strip(macro(value, base=base) if "base" in macro.arguments else macro(value))

    def _layout(self, panel: Panel, value: object) -> Layout:
        return panel.layout(value, self._exported) if panel.layout and value else Layout(None, {})

    def _render_layout(self, panel: Panel, layout: Layout) -> str:
        sections = {key: self._render_section(panel, layout, key) for key in layout.sections}
        html: str = self._exported(panel.template, panel.macro)(layout.frame, sections)
        return html

    def _render_section(self, panel: Panel, layout: Layout, key: str) -> str:
        name, *arguments = layout.sections[key]
        html: str = self._exported(panel.template, name)(*arguments)
        return html

    def _shortened(self, table_view: Mapping[str, Any]) -> dict[str, Any]:
        """The table's view with each long list cut to its shortlist. `shortened` names the lists that lost items."""
        lists = {
            view.place: view.shortlist(table_view[view.place])
            for view in self._views.values()
            if isinstance(view, ListView) and view.shortlist
        }
        shortened = [place for place, items in lists.items() if len(items) < len(table_view[place])]
        return {**table_view, **lists, "shortened": shortened}


def swap(target_id: str, how: str, html: str = "") -> str:
    """An instruction for htmx. `how` is a value of `hx-swap`."""
    return f'<hx-partial hx-target="#{target_id}" hx-swap="{how}">{str.strip(html)}</hx-partial>'
