"""A panel shows on the page, and is pushed, from its declaration and its own template alone."""

from collections import Counter
from typing import get_args

import pytest
from lxml import html

from app.engine import Feature, Features, ListView, Panel, Seat, View
from app.engine.panels import Region
from app.engine.views.broadcast import Update
from app.engine.views.cache import NO_CACHE
from app.engine.views.table import table_view, view_values
from app.feature_list import FEATURES
from app.folders import STATIC, TEMPLATES
from app.realtime import Snapshot
from app.systems import SYSTEMS
from app.web.assets import styles
from app.web.html_encoder import HtmlEncoder, Reach
from app.web.pages import Pages
from tests.properties.mirrors import Page
from tests.support.sitting import Sitting

BASE = "http://table.test"
TEMPLATE = """
{% macro headcount(view, base) %}<p id="headcount">{{ view.headcount }} at {{ base }}</p>{% endmacro %}
{% macro guest(seat) %}<p id="guest-{{ seat.id }}">{{ seat.name }}</p>{% endmacro %}
"""


def snapshot(sitting, features=FEATURES):
    table, gm = sitting.table._replace(features=features), sitting.seat("Gwen")
    return Snapshot(table_view(table, gm), view_values(table, gm, NO_CACHE), {"sheet": None}, None)


def guests_in(region):
    headcount = View(
        "headcount",
        lambda table, role: {"headcount": len(table.seats)},
        reads=[Seat],
        panels=[Panel("guests.html", "headcount", region=region)],
    )
    guests = ListView(
        "guest",
        Seat,
        lambda table, seat, role: {"id": seat.id, "name": seat.name},
        panels=[Panel("guests.html", "guest", region=region)],
    )
    return Features([*FEATURES, Feature(views=[headcount, guests])])


@pytest.fixture
def sitting():
    return Sitting(SYSTEMS["fast"])


@pytest.fixture
def own_template(monkeypatch, tmp_path):
    (tmp_path / "guests.html").write_text(TEMPLATE)
    monkeypatch.setattr("app.web.templating.TEMPLATES", [TEMPLATES, tmp_path])


def test_each_declared_panel_has_one_element_on_the_gms_page(sitting):
    ids = Counter(
        html.fromstring(HtmlEncoder(Pages("", FEATURES), lambda: Reach(BASE)).table(snapshot(sitting))).xpath("//@id")
    )
    for view in FEATURES.views.values():
        for panel in view.panels:
            is_list = panel.container or isinstance(view, ListView)
            assert ids[panel.list_id if is_list else panel.macro] == 1, panel


def test_the_frame_has_every_region(sitting):
    regions = []
    view = table_view(sitting.table, sitting.seat("Gwen")) | {"shortened": []}
    Pages("", FEATURES).exported("table/table.html", "table")(view, None, regions.append, None)
    assert set(get_args(Region)) <= set(regions)


@pytest.mark.parametrize("region", ["alerts", "desk"])
def test_a_new_features_panels_are_on_the_page_and_are_pushed(own_template, sitting, region):
    features = guests_in(region)
    encoder, page = HtmlEncoder(Pages("", features), lambda: Reach(BASE)), Page()
    page.apply(encoder.snapshot(snapshot(sitting, features)))
    place = html.fromstring(page.state()[0]).find_class(region)[0]
    assert place.get_element_by_id("headcount").text == f"4 at {BASE}"

    page.apply(encoder.frame([Update("headcount", "", {"headcount": 5}, False)]).decode())
    page.apply(encoder.frame([Update("guest", "dee", {"id": "dee", "name": "<Dee>"}, True)]).decode())
    page.apply(encoder.frame([Update("guest", sitting.ids["Bob"], None, False)]).decode())
    place = html.fromstring(page.state()[0]).find_class(region)[0]
    assert place.get_element_by_id("headcount").text == f"5 at {BASE}"
    assert [item.text for item in place.get_element_by_id("guest-list")] == ["Gwen", "Ann", "Cy", "<Dee>"]


def test_a_panel_must_say_where_it_shows():
    with pytest.raises(ValueError, match="region or a container"):
        Panel("guests.html", "guest")


def test_the_table_page_gets_every_sheet_in_its_folder():
    joined = styles().body.decode()
    for sheet in STATIC.glob("css/table/*.css"):
        assert sheet.read_text("utf-8").splitlines()[0] in joined
