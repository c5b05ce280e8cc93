import pytest

from app.realtime import presence


@pytest.fixture(autouse=True)
def still_presence(monkeypatch):
    """Presence moves on real timers, which a slow machine would let into the comparison."""
    monkeypatch.setattr(presence, "ABSENCE_SECONDS", 3600)
    monkeypatch.setattr(presence, "RETURN_SECONDS", (3600, 3600))
