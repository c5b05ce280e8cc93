import pytest

from tests.support.clients import answer, bearer


def pages(client, limit):
    found = [answer(client.get("/log", limit=limit))]
    while found[-1]["next"]:
        found.append(answer(client.get("/log", limit=limit, before=found[-1]["next"])))
    return [page["entries"] for page in found]


@pytest.mark.parametrize("limit", [1, 4])
def test_pages_are_full_and_hold_only_what_the_seat_may_read(gm, ann, bob, limit):
    for number in range(3):
        ann.do("say", text=f"open {number}")
        ann.do("say", text="/w gm secret for the GM")
        ann.do("roll", expression="d6 # secret roll", visibility="gm")
        ann.do("roll", expression="d6 # blind roll", visibility="blind")
        ann.do("say", text="/w Bob aside")
    for client, count, unseen in (
        (bob, 8, ["secret", "blind"]),
        (gm, 14, ["aside"]),
        (ann, 17, ["blind roll:"]),
    ):
        found = pages(client, limit)
        entries = [entry for page in found for entry in page]
        assert entries == client.log()
        assert len(entries) == count
        assert all(len(page) == limit for page in found[:-1])
        assert found[-1]
        assert not [word for word in unseen if word in str(entries)]


def test_new_entries_do_not_shift_older_pages(gm):
    for text in "abc":
        gm.do("say", text=text)
    first = answer(gm.get("/log", limit=1))
    gm.do("say", text="d")
    assert [entry["text"] for entry in answer(gm.get("/log", before=first["next"]))["entries"]] == ["b", "a"]


def test_the_pages_older_entries_keep_secrets_too(site, gm, ann):
    for text in ("/w gm psst", "aloud", "newest"):
        gm.do("say", text=text)
    older = site.http.get(f"{ann.page}/log?before={ann.log()[0]['id']}", headers=bearer(ann.token)).text
    assert "aloud" in older
    assert "psst" not in older


def test_a_blind_roll_reaches_its_roller_only_when_revealed(gm, ann):
    assert ann.do("roll", expression="7777 * 1000003", visibility="blind") == {}
    assert "7777023331" not in str(ann.log())
    gm.do("reveal_roll", entry=gm.log()[0]["id"])
    assert ann.log()[0]["total"] == 7777023331
    assert [entry["can_reveal"] for entry in gm.log()[:2]] == [False, False]
