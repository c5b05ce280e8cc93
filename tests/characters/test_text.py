"""An upload's bytes as text."""

import pytest

from app.web.characters.text import _decoded


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("场摆磕酪" * 3, "utf-8"), ("Gaë", "utf-8-sig"), ("场摆磕酪", "utf-16"), ("Gaë", "utf-32"), ("Gaë’s", "cp1252")],
)
def test_unicode_is_never_taken_for_an_older_encoding(name, encoding):
    text = f"Name\n{name}\n" + "Bandit\n" * 200
    assert _decoded(text.encode(encoding)) == text
