import pytest


class Clock:
    """Starts on the hour."""

    now = 1_800_000_000

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()
