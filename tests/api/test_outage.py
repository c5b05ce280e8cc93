"""What the doors say while the database fails."""

from contextlib import contextmanager

from tests.support.clients import command, refusal


@contextmanager
def database_broken(site):
    def rename(old, new):
        with site.database.begin() as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    rename("campaigns", "mislaid")
    try:
        yield
    finally:
        rename("mislaid", "campaigns")


def test_an_unknown_outcome_asks_for_the_same_id_again(public_site):
    gm, body = public_site.found(), command("say", text="Hello")
    with gm.socket() as socket:
        with database_broken(public_site):
            refusal(public_site.http.get("/healthz"), 503)
            assert "same id" in refusal(gm.post(body), 503)
            assert socket.ask(body) == {"retry": body["id"]}
        assert socket.ask(body) == {"ack": body["id"]}
    assert gm.texts() == ["Hello"]


def test_the_x_card_pauses_screens_all_the_same(public_site):
    gm, tap = public_site.found(), command("x_card")
    with gm.page_socket() as page, database_broken(public_site):
        refusal(gm.post(tap), 503)
        assert "alertdialog" in str(page.drain())
        assert gm.view()["paused"]
    assert gm.post(tap).status_code == 200
