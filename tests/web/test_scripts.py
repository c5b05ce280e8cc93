"""Which scripts a page loads."""

import re

from app.folders import STATIC, TEMPLATES
from app.web import assets


def test_a_new_features_script_is_loaded_without_being_listed(tmp_path, monkeypatch):
    for path in ("core/page.js", "core/lazy/folds.js", "weather/index.js", "weather/storms.js"):
        (tmp_path / "js" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "js" / path).touch()
    monkeypatch.setattr(assets, "STATIC", tmp_path)
    uncached = assets.page_modules.__wrapped__
    assert uncached("table") == ("core/page.js", "weather/index.js")
    assert uncached("display") == ("core/page.js",)


def test_every_module_that_is_named_for_loading_exists():
    """The type checker follows imports, but not these names."""
    markup = "".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.html"))
    names = re.findall(r'data-needs="([\w/-]+)"', markup) + re.findall(r'/js/([\w/-]+)\.js"', markup)
    names += re.findall(r'\bload\("([\w/-]+)"\)', (STATIC / "js/core/page.js").read_text("utf-8"))
    assert len(names) > 10
    assert [name for name in names if not (STATIC / "js" / f"{name}.js").is_file()] == []
