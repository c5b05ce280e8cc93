"""The same evening twice, with only who tapped and who wrote changed. Nobody else can tell the two apart.

Each seat reads another language, and on the first evening all that is anonymous comes from the only Spanish speaker.
"""

import re
import sys
from contextlib import ExitStack
from itertools import count

import pytest
from lxml import html

from app.i18n import LANGUAGES, _
from tests.support.clients import Site, bearer, serving
from tests.support.databases import KINDS, empty_database
from tests.support.server import HOST_KEY

BROWSERS = {"Gwen": "en", "Ann": "de", "Bob": "es", "Cy": "en"}
PICKED = {"Bob": "es", "Cy": "fr"}
COUNTED = re.compile(r"^storytable_(tables_loaded|seats_here|actions_\w+_total|commits_total)\S* (.*)", re.MULTILINE)


class ScriptedSite(Site):
    program = (sys.executable, "-m", "tests.safety.scripted_server")


def until_the_check_in_closes(door):
    frames = door.until("entries")
    while "came back yellow" not in str(frames[-1]):
        frames += door.until("entries")
    return frames


def evening(kind, folder, tapper, writer):
    """What each seat was sent but its own answers, the GM's export, the database, the metrics and the output."""
    folder.mkdir()
    public = {"public_url": "http://table.test"}
    with (
        empty_database(kind, folder) as url,
        ScriptedSite(folder, database_url=url, **public) as site,
        ExitStack() as stack,
    ):
        gm = site.found()
        seats = {"Gwen": gm} | {name: gm.guest(name) for name in ("Ann", "Bob", "Cy")}
        for name, seat in seats.items():
            seat.headers = {"Accept-Language": BROWSERS[name]}
            seat.do("set_language", id=f"language-{name}", language=PICKED.get(name))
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
        (folder / "data").mkdir(exist_ok=True)
        (folder / "data" / "later").touch()
        heard["Gwen", "socket"] += until_the_check_in_closes(doors["Gwen", "socket"])
        do("Gwen", "gather_stars", open=True)
        do(writer, "add_star", anonymous=True, kind="star", text="The well")
        do(writer, "add_star", anonymous=True, kind="wish", text="Árboles")
        do("Gwen", "gather_stars", open=False)
        seats[tapper].do("x_card")

        for key, door in doors.items():
            heard[key] += door.drain()
        fresh = {name: (seat.view(), seat.log()) for name, seat in seats.items()}
        fresh["export"] = gm.get("/export").raise_for_status().content
        fresh["metrics"] = COUNTED.findall(site.http.get("/metrics", headers=bearer(HOST_KEY)).text)
        return heard, fresh, site.dump(), re.sub(r":\d+", "", site.output)


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_sent_stored_or_logged_depends_on_who_tapped_or_wrote(kind, tmp_path):
    first = evening(kind, tmp_path / "first", tapper="Bob", writer="Bob")
    second = evening(kind, tmp_path / "second", tapper="Gwen", writer="Cy")
    heard, fresh, dump, _output = first
    assert "No spiders" in str(heard["Cy", "page_socket"])
    assert fresh["Gwen"][0]["paused"]
    assert "Drowning" in str(dump)
    assert len(fresh["metrics"]) == 5
    wish, result = _("Rewind"), _("The check-in came back yellow. Someone would like the story to ease off.")
    for name, tag in (BROWSERS | PICKED).items():
        page, words = "".join(frame["html"] for frame in heard[name, "page_socket"]), LANGUAGES[tag].words
        assert (words(wish) == wish) == (tag == "en")
        assert f'<li dir="auto">{words(wish)}</li>' in page
        assert f'<p dir="auto">{words(result)}</p>' in page
    for one, other in zip(first, second, strict=True):
        assert one == other


def test_no_page_sends_words_of_its_own_language_with_something_anonymous(tmp_path):
    """Its buttons and lists send the same values in every language, and its boxes start empty."""
    with serving("sqlite", tmp_path) as site:
        gm = site.found()
        gm.do("gather_stars", open=True)
        gm.do("start_check_in")
        gm.do("x_card")
        sent = []
        for tag in LANGUAGES:
            page = html.fromstring(site.http.get(gm.page, headers=bearer(gm.token) | {"Accept-Language": tag}).text)
            tools = '//*[@id="pause" or @id="toolkit" or @id="questions"]'
            sent.append(page.xpath(f"{tools}//@*[name()='data-command' or name()='data-with' or name()='value']"))
            assert not page.xpath(f"{tools}//option[not(@value)]")
    assert {"pause_note", "add_boundary", "answer_check_in", "add_star"} <= set(sent[0])
    assert all(each == sent[0] for each in sent)
