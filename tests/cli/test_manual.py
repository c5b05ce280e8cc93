"""The manual and the compose file keep up with the settings."""

import re
from pathlib import Path

from app.cli import serve
from app.settings import Settings

ROOT = Path(__file__).parents[2]
DEFAULTS = {f"STORYTABLE_{name.upper()}": field.default for name, field in Settings.model_fields.items()}


def settings_table():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(STORYTABLE_\w+)` \|(.*?)\|(.*?)\|", manual, re.MULTILINE)
    return {name: (option.strip(" `"), default.strip(" `")) for name, option, default in rows}


def test_the_manual_lists_every_setting_and_no_other():
    assert settings_table().keys() == DEFAULTS.keys()


def test_the_manual_gives_the_real_defaults():
    plain = {name: str(value).lower() for name, value in DEFAULTS.items() if isinstance(value, int)}
    assert {name: settings_table()[name][1].replace(",", "") for name in plain} == plain


def test_the_manual_lists_every_option():
    listed = {name: option for name, (option, _) in settings_table().items() if option}
    assert listed == {f"STORYTABLE_{option.name.upper()}": option.opts[0] for option in serve.params}


def test_compose_passes_on_every_setting():
    compose = (ROOT / "docker-compose.yml").read_text(encoding="utf-8")
    fixed_by_the_image = {"STORYTABLE_HOST", "STORYTABLE_DATA_DIR", "STORYTABLE_SHARE", "STORYTABLE_NO_BROWSER"}
    passed = set(re.findall(r"^ +(STORYTABLE_\w+):", compose, re.MULTILINE))
    assert passed == DEFAULTS.keys() - fixed_by_the_image
