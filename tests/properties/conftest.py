import pytest

from app.realtime import presence, room


@pytest.fixture(autouse=True)
def still_timers(monkeypatch):
    """Presence and the wait for the log go by real timers, which a slow machine would let into the comparison."""
    monkeypatch.setattr(presence, "ABSENCE_SECONDS", 3600)
    monkeypatch.setattr(presence, "RETURN_SECONDS", (3600, 3600))
    monkeypatch.setattr(room, "MAX_WAIT_SECONDS", 3600)
