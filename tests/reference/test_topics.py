import re
from dataclasses import replace
from itertools import count

import pytest
from lxml import html

from app.engine import Limits, World, seating
from app.feature_list import FEATURES
from app.features.desk.views import reference_view
from app.systems import SYSTEMS
from app.systems.fast.reference import topics as fast
from app.systems.percentile.reference import topics as percentile
from app.web.pages import Pages


def rows(topics, title):
    return next(topic.rows for topic in topics if topic.title == title)


@pytest.mark.parametrize("game", [fast, percentile])
@pytest.mark.parametrize(("units", "foreign"), [("feet", "metres|km|cm|kg"), ("metres", "feet|miles|ft|lb")])
def test_topics_are_whole_and_keep_to_one_unit(game, units, foreign):
    topics = game(units)
    assert len({topic.title for topic in topics}) == len(topics)
    for topic in topics:
        assert topic.paragraphs or topic.rows
        assert bool(topic.columns) == bool(topic.rows)
        assert all(len(row) == len(topic.columns) and all(row) for row in topic.rows)
        assert not re.search(rf"\b({foreign})\b", repr(topic))


def test_fast_tables():
    topics = fast("feet")
    assert rows(topics, "Difficulty") == (("Easy", "+2"), ("Normal", "+0"), ("Hard", "-2"), ("Extreme", "-4"))
    assert [int(row[1]) for row in rows(topics, "Chances")] == [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]
    assert [row[1] for row in rows(topics, "Armour")] == ["2", "4", "6", "1 more"]
    assert [row[1] for row in rows(topics, "Ranges")][-2:] == ["1,000 feet", "15 miles"]
    assert [row[0] for row in rows(topics, "Level bands")][-3:] == ["17 to 149", "150 to 500", "501 or more"]
    assert rows(topics, "Example characters")[1][:3] == ("Sherlock Holmes", "14", "34 (30 by the formula)")


def test_percentile_tables():
    topics = percentile("metres")
    difficulties = [row[1:] for row in rows(topics, "Difficulty")]
    assert difficulties == [("+25", "5"), ("+0", "10"), ("-25", "15"), ("-75", "25")]
    assert rows(topics, "Ratings")[3][:2] == ("35 to 59", "Fair")
    assert rows(topics, "Ratings")[-1][0] == "400 or more"
    assert [row[1] for row in rows(topics, "Armour")] == ["5", "10", "15", "30"]
    assert rows(topics, "Damage")[0] == ("Light", "1d5", "1d10 - 5")
    assert ("Gauss rifle", "Heavy", "1d10 + 5", "1,200 metres", "1,500 metres") in rows(topics, "Weapons")


def page(game, units):
    ids = map(str, count())
    world = World(int, ids.__next__, ids.__next__, int, Limits())
    table = seating.create_campaign("Table", SYSTEMS[game], FEATURES, "Gail", world).table
    table = table.with_record(replace(table.campaign, house_rules={"units": units}))
    return html.fromstring(Pages("", FEATURES).render("desk/reference.html", **reference_view(table)))


@pytest.mark.parametrize(("game", "move"), [("fast", "10 metres"), ("percentile", "15 metres")])
def test_the_page_has_the_rules_and_the_tables_in_the_campaigns_units(game, move):
    shown = page(game, "metres")
    assert {"How to play", "The X-Card", "Dying", "Armour"} <= set(shown.xpath("//summary/text()"))
    assert f"move up to {move} and" in shown.text_content()
    assert not re.search(r"\b(feet|miles)\b|%%", shown.text_content())


def test_every_condition_has_a_topic():
    titles = set(page("percentile", "feet").xpath("//summary/text()"))
    assert {"Ablaze", "Blinded", "Deafened", "Immobilized", "Prone", "Stunned"} <= titles
