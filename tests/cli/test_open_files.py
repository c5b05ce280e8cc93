"""The server raises its limit on open files, since each screen takes a socket."""

import pytest

from app.cli.process import _raise_open_file_limit

resource = pytest.importorskip("resource")
UNLIMITED = 2**63 - 1


@pytest.mark.parametrize(
    ("soft", "hard", "accepted", "expected"),
    [
        pytest.param(256, UNLIMITED, 10_240, 10_240, id="macOS"),
        pytest.param(50_000, UNLIMITED, 61_440, 50_000, id="macOS, already raised"),
        pytest.param(1_024, 524_288, 524_288, 524_288, id="Linux"),
        pytest.param(256, UNLIMITED, 256, 256, id="never raised"),
    ],
)
def test_the_limit_is_raised_as_the_system_allows_and_never_lowered(monkeypatch, soft, hard, accepted, expected):
    limits = [(soft, hard)]

    def setrlimit(kind, wanted):
        if wanted[0] > accepted:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    _raise_open_file_limit()
    assert limits[-1] == (expected, hard)
