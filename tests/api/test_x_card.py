import re
from contextlib import ExitStack
from functools import partial

from lxml import html

from tests.support.clients import answer, bearer, command, refusal


def test_one_tap_pauses_every_screen_and_those_that_connect_later(site, gm, ann, bob):
    with bob.socket() as socket, gm.page_socket() as page:
        ann.do("x_card")
        assert "'paused': True" in str(socket.drain())
        assert "alertdialog" in str(page.drain())
    late = gm.guest("Late")
    with late.socket() as socket, late.page_socket() as page:
        assert socket.first["view"]["paused"]
        assert "alertdialog" in page.first["html"]
    fresh = html.fromstring(site.http.get(late.page, headers=bearer(late.token)).text)
    assert len(fresh.xpath("//*[@role='alertdialog']")) == 1


def test_only_the_gm_resumes(gm, ann):
    ann.do("x_card")
    refusal(ann.attempt("resume"), 403)
    gm.do("resume")
    assert not ann.view()["paused"]


def test_a_resent_tap_does_not_pause_a_table_that_has_resumed(gm, ann):
    tap = command("x_card")
    answer(ann.post(tap))
    gm.do("resume")
    with ann.socket() as socket:
        assert socket.ask(tap) == {"ack": tap["id"]}
    assert not gm.view()["paused"]


def test_a_resume_from_a_stale_screen_does_not_lift_a_newer_tap(gm, ann, bob):
    ann.do("x_card")
    seen = gm.view()["pause"]
    bob.do("x_card")
    refusal(gm.attempt("resume", pause=seen), 409)
    gm.do("resume", pause=gm.view()["pause"])
    assert not gm.view()["paused"]


def test_a_repeated_resume_does_not_lift_a_newer_tap(gm, ann):
    ann.do("x_card")
    gm.do("resume", id="once")
    ann.do("x_card")
    gm.do("resume", id="once")
    assert gm.view()["paused"]


def test_a_stray_field_does_not_get_a_tap_refused(gm, ann):
    ann.do("x_card", stray=True)
    assert gm.view()["paused"]


def test_no_frame_row_or_output_depends_on_who_tapped(site, gm, ann, bob):
    def traces_of(tap):
        rows, output = site.dump(), site.output
        tap()
        frames = [door.drain() for door in doors]
        assert [len(pushed) for pushed in frames] == [1] * len(doors)
        (row,) = site.dump() - rows
        without_revision = re.sub(r"'revision': \d+", "", row)
        traces = f"{frames} {without_revision} {site.output.removeprefix(output)}"
        pause = gm.view()["pause"]
        gm.do("resume")
        for door in doors:
            door.drain()
        return traces.replace(pause, "PAUSE")

    gm.do("set_gm", seat=bob.seat, gm=True)
    log = gm.log()
    with ExitStack() as stack:
        doors = [stack.enter_context(door()) for c in (ann, bob) for door in (c.socket, c.page_socket)]
        with ann.socket() as anns, bob.page_socket() as bobs:
            taps = [partial(client.do, "x_card") for client in (gm, ann, bob)]
            taps += [partial(socket.ask, command("x_card")) for socket in (anns, bobs)]
            assert len({traces_of(tap) for tap in taps}) == 1
    assert gm.log() == log
