"""A package that is broken is named with its fault, and one that fails in play harms nothing else."""

import pytest
from jinja2 import TemplateNotFound

from app import server
from app.feature_list import FEATURES
from app.i18n import Event
from app.settings import Settings
from app.storage import Unusable
from app.systems import SYSTEMS
from app.web.packages import checked, notices
from app.web.pages import Pages
from tests.support.clients import answer
from tests.third_game.packages import variant
from tests.third_game.seats import found


def move(body, game="tea"):
    return f"class Odd(Pour):\n    {body}\nTEA = replace(TEA, id={game!r}, moves=(Pour, Odd)[{game != 'tea'}:])"


FAULTS = {
    "No module named 'teapot'” at line": {"code": "import teapot"},
    "SystemExit: 3": {"code": "raise SystemExit(3)"},
    "SyntaxError": {"code": "def ("},
    "has no attribute 'COFFEE'": {"entry": "tea = storytable_tea:COFFEE"},
    "storytable_tea:Guest, is not a System": {"entry": "tea = storytable_tea:Guest"},
    "has the id “chai”": {"code": "TEA = replace(TEA, id='chai')"},
    "small letter": {"entry": "Tea/Party = storytable_tea:TEA"},
    "has a game with the same id": {"entry": "fast = storytable_tea:TEA"},
    "`turns` is not an instance": {"code": "TEA = replace(TEA, turns=HostFirst)"},
    "`sheet` needs a subclass": {"code": "TEA = replace(TEA, sheet=Sheet)"},
    "`version` of 1 or more": {"code": "Guest.version = '2'"},
    "`hat` needs a default": {"code": "class Hatter(Guest):\n    hat: int\nTEA = replace(TEA, sheet=Hatter)"},
    "event “coffee.poured”": {"code": "Event('coffee.poured', 'Coffee.')"},
    "Two events have the key seat.joined": {"code": "Event('seat.joined', 'Hello.')"},
    "Odd needs one literal `type`": {"code": move("type: Literal['stir']")},
    "Two of its moves": {"code": move("pass")},
    "“say” is that of another command": {
        "code": "del Event.by_key['tea.poured']\n" + move("type: Literal['say']", "s"),
        "entry": "s = storytable_tea:TEA",
    },
    "OpenAPI cannot describe": {
        "code": "from collections.abc import Callable\n" + move("type: Literal['tea_odd']; how: Callable[[], int]")
    },
    "no templates/sheet.html": {"templates": {"sheet.html": None}},
    "systems/tea/sheet.html has a mistake at line 2": {"templates": {"sheet.html": "\n{% if %}"}},
    "systems/tea/forms/x.html has a mistake": {"templates": {"forms/x.html": "{{ 1|stirred }}"}},
    "a macro for each": {"templates": {"sheet.html": "{% set sections = {'party': []} %}"}},
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_package_is_named_with_its_fault(fault, finding, tmp_path):
    with finding(variant(tmp_path, **FAULTS[fault])) as packages:
        *built_in, broken = checked(packages, FEATURES)
        assert "coffee.poured" not in Event.by_key
    assert {package.id: package.system for package in built_in} == SYSTEMS
    assert broken.system is None
    (notice,) = notices([*built_in, broken], SYSTEMS, ["fast"])
    assert "from storytable-tea 1.0 is broken." in notice
    assert fault in notice


def test_neither_of_two_packages_gets_an_id_that_both_claim(finding, tmp_path):
    with finding(variant(tmp_path / "a"), variant(tmp_path / "b", name="other-tea")) as packages:
        assert sorted(package.problem for package in packages if package.id == "tea") == [
            "other-tea 1.0 has a game with the same id.",
            "storytable-tea 1.0 has a game with the same id.",
        ]


def test_a_package_has_only_the_templates_under_its_own_id(finding, tmp_path):
    planted = dict.fromkeys(["problem.html", "systems/fast/sheet.html", "../fast/sheet.html"], "Planted")
    with finding(variant(tmp_path, templates=planted)) as packages:
        pages = Pages("", FEATURES, packages)
    assert pages.render("systems/tea/problem.html") == "Planted"
    assert "Planted" not in pages.render("problem.html", detail="") + pages.render("systems/fast/sheet.html")
    with pytest.raises(TemplateNotFound):
        pages.render("systems/tea/../fast/sheet.html")


def test_an_environment_from_before_the_entry_points_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr("app.server.PACKAGES", ())
    with pytest.raises(Unusable, match="uv sync"):
        server.prepare(Settings(data_dir=tmp_path, database_url=None))


async def test_a_rule_or_template_that_raises_in_play_costs_only_that_command_or_part(serving, tmp_path, caplog):
    templates = {
        "actions.html": "<b>Half {{ a.teapot.lid }}",
        "sheet.html": "{% set sections = {'cup': []} %}{% macro cup(c) %}{{ 1 / 0 }}{% endmacro %}",
    }
    code = "play = Pour.play\nPour.play = lambda self, moment: [play(self, moment), 1 / 0]"
    async with serving(variant(tmp_path / "site", code, templates=templates)) as http:
        gm, ann = await found(http)
        alice = await ann.add("Alice")
        await gm.do("start_encounter", characters=[alice])
        assert (await ann.attempt("tea_pour", character=alice, targets=[alice])).status_code == 500
        assert (await ann.json())["characters"][0]["tags"] == []
        page = await ann.page()
        for part in (f"rules-cup-{alice}", "tracker"):
            assert "The game could not show this part." in page.get_element_by_id(part).text_content()
        assert "Half" not in page.text_content()
        assert "systems/tea/actions.html failed" in caplog.text
        answer(await gm.attempt("undo"))
