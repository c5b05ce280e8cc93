"""The same evening twice, with only who tapped and who wrote changed. Nobody else can tell the two apart."""

import re
import sys
from contextlib import ExitStack
from itertools import count

import pytest

from tests.support.clients import Site
from tests.support.databases import KINDS, empty_database


class ScriptedSite(Site):
    program = (sys.executable, "-m", "tests.safety.scripted_server")


def evening(kind, folder, tapper, writer):
    """What each seat was sent but its own answers, the GM's export, all of the database, and the server's output."""
    folder.mkdir()
    public = {"public_url": "http://table.test"}
    with (
        empty_database(kind, folder) as url,
        ScriptedSite(folder, database_url=url, **public) as site,
        ExitStack() as stack,
    ):
        gm = site.found()
        seats = {"Gwen": gm} | {name: gm.guest(name) for name in ("Ann", "Bob", "Cy")}
        doors = {
            (name, door): stack.enter_context(getattr(seat, door)())
            for name, seat in seats.items()
            for door in ("socket", "page_socket")
        }
        heard, numbers = {key: [door.first] for key, door in doors.items()}, count()

        def do(name, kind, /, anonymous=False, **fields):
            # An anonymous command's id is its sender's own making, so it differs with the sender.
            command_id = f"{name if anonymous else ''}{next(numbers)}"
            doors[name, "page_socket"].send({"id": command_id, "type": kind, **fields})
            *frames, reply = doors[name, "page_socket"].until("ack", "refused", "retry")
            assert "ack" in reply, reply
            heard[name, "page_socket"] += frames

        do("Ann", "add_character", name="Robin", example="Robin Hood")
        do("Gwen", "say", text="Something crawls out of the well")
        do(tapper, "x_card", anonymous=True)
        do(writer, "pause_note", anonymous=True, text="No spiders, please")
        do(tapper, "pause_note", anonymous=True, wish="rewind")
        do(tapper, "say", anonymous=True, text="/x")
        do(writer, "add_boundary", anonymous=True, kind="line", text="Spiders", now=True)
        do(tapper, "add_boundary", anonymous=True, kind="veil", text="Drowning")
        do("Gwen", "resume")
        do("Bob", "roll", expression="2d6")
        do(tapper, "start_check_in", anonymous=True)
        do(writer, "answer_check_in", anonymous=True, colour="yellow")
        do("Gwen", "gather_stars", open=True)
        do(writer, "add_star", anonymous=True, kind="star", text="The well")
        do("Gwen", "gather_stars", open=False)
        seats[tapper].do("x_card")

        for key, door in doors.items():
            heard[key] += door.drain()
        fresh = {name: (seat.view(), seat.log()) for name, seat in seats.items()}
        fresh["export"] = gm.get("/export").raise_for_status().content
        return heard, fresh, site.dump(), re.sub(r":\d+", "", site.output)


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_sent_stored_or_logged_depends_on_who_tapped_or_wrote(kind, tmp_path):
    first = evening(kind, tmp_path / "first", tapper="Ann", writer="Bob")
    second = evening(kind, tmp_path / "second", tapper="Gwen", writer="Cy")
    heard, fresh, dump, _ = first
    assert "No spiders" in str(heard["Cy", "page_socket"])
    assert fresh["Gwen"][0]["paused"]
    assert "Drowning" in str(dump)
    for one, other in zip(first, second, strict=True):
        assert one == other
