"""Who may export, import, archive, list and delete, on a real server under /vtt."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Client, answer, bearer, refusal
from tests.support.server import HOST_KEY


def send(site, data, token=HOST_KEY):
    return site.http.post("/api/campaigns/import", files={"file": ("bell.zip", data)}, headers=bearer(token))


def delete(site, gm, token, name="Sherwood"):
    return site.http.delete(gm.path, params={"name": name}, headers=bearer(token))


def test_only_a_gm_exports_and_only_the_host_imports(site, furnished, sample):
    gm, ann, _ = furnished
    assert "Only the GM" in refusal(ann.get("/export"), 403)
    refusal(site.http.get(f"{gm.path}/export"), 401)
    refusal(site.http.get(f"{gm.page}/manage", headers=bearer(ann.token)), 403)
    assert "host key" in refusal(send(site, sample, gm.token), 401)
    refusal(site.http.get(f"/api/imports/{'a' * 16}"), 401)
    assert "which is a zip" in refusal(send(site, b"name,level"), 422)


def test_the_files_name_is_safe_whatever_the_campaign_is_called(site):
    response = site.found(name='../Æsir "x"; 🎲').get("/export")
    assert response.headers["content-type"] == "application/zip"
    assert response.headers["content-disposition"] == (
        "attachment; filename=\"campaign.storytable.zip\"; filename*=UTF-8''%C3%86sir-x.storytable.zip"
    )


def test_a_returning_player_gets_their_seat_back_by_a_link(site, furnished, sample):
    old_gm, old_ann, _ = furnished
    gm = Client(site, **answer(send(site, sample), 201))
    assert gm.invite != old_gm.invite
    refusal(Client(site, gm.campaign_id, old_ann.token).get(), 401)
    awaited = {seat["name"]: seat["id"] for seat in gm.view()["seats"] if seat["awaited"]}
    assert list(awaited) == ["Ann", "Bob"]
    refusal(Client(site, gm.campaign_id, f"awaited-{awaited['Ann']}").get(), 401)
    assert gm.texts() == old_gm.texts()

    ann = Client(site, gm.campaign_id, gm.do("reissue_link", seat=awaited["Ann"])["token"])
    assert [seat["name"] for seat in gm.view()["seats"] if seat["awaited"]] == ["Bob"]
    assert "Ann to the GM" in ann.texts()
    hero, *others = ann.view()["characters"]
    assert hero["yours"]
    assert [other["name"] for other in others] == ["Bandit"]
    was = old_ann.view()["characters"][0]
    portrait = old_ann.get(f"/characters/{was['id']}/portrait/{was['portrait']}").content
    assert ann.get(f"/characters/{hero['id']}/portrait/{hero['portrait']}").content == portrait
    tiles = [
        seat.get(f"/scenes/{seat.view()['showing']['id']}/tiles/0/0/0").raise_for_status().content
        for seat in (ann, old_ann)
    ]
    assert tiles[0] == tiles[1]
    ann.do("answer_ask", ask=ann.view()["asks"][0]["id"], character=hero["id"])
    gm.do("next_turn", ending=gm.view()["encounter"]["active"])
    assert old_gm.get("/export").content == sample


def test_an_archived_campaign_is_read_only_but_for_the_x_card(site):
    gm = site.found()
    ann = gm.guest("Ann")
    for kind, fields in (("set_archived", {"archived": True}), ("rename_campaign", {"name": "Mine"})):
        refusal(ann.attempt(kind, **fields), 403)
    ann.do("x_card")
    gm.do("rename_campaign", name="  Greenwood ")
    gm.do("set_archived", archived=True)
    gm.do("resume")
    assert (ann.view()["name"], ann.view()["archived"]) == ("Greenwood", True)
    for seat in (ann, gm):
        assert "archived" in refusal(seat.attempt("say", text="Hello"), 409)
    assert "archived" in refusal(site.http.post("/api/join", json={"invite": gm.invite, "name": "Bob"}), 403)
    assert gm.get("/export").status_code == 200
    for tap in ({"kind": "x_card"}, {"kind": "say", "text": "/x"}):
        ann.do(tap.pop("kind"), **tap)
        assert gm.view()["paused"]
        gm.do("resume")
    gm.do("set_archived", archived=False)
    ann.do("say", text="Back again")


def test_the_founder_or_the_host_deletes_by_name_and_screens_are_closed(site):
    gm, other = site.found(), site.found()
    ann = gm.guest("Ann")
    gm.do("set_gm", seat=ann.seat, gm=True)
    assert "founded" in refusal(delete(site, gm, ann.token), 403)
    refusal(delete(site, gm, other.token), 401)
    assert "give its name" in refusal(delete(site, gm, gm.token, name=""), 422)
    with ann.socket() as socket:
        assert delete(site, gm, gm.token, " sherwood").status_code == 204
        with pytest.raises(ConnectionClosed):
            socket.until("never")
    refusal(gm.get(), 401)
    refusal(site.http.post("/api/join", json={"invite": gm.invite, "name": "Bob"}), 404)
    refusal(delete(site, gm, HOST_KEY), 404)
    assert delete(site, other, HOST_KEY).status_code == 204


def test_the_host_sees_every_campaign_with_its_size(site, furnished):
    gm = furnished[0]
    for path in ("/api/campaigns", "/campaigns"):
        refusal(site.http.get(path, headers=bearer(gm.token)), 401)
    wordy = site.found(name="<i>Wordy")
    wordy.do("add_page", title="Lore", text="x" * 200_000)
    first, *rest = answer(site.http.get("/api/campaigns", headers=bearer(HOST_KEY)))["campaigns"]
    assert (first["id"], first["bytes"], first["picture_bytes"]) == (wordy.campaign_id, 300_000, 0)
    bell = next(held for held in rest if held["id"] == gm.campaign_id)
    assert (bell["seats"], bell["picture_bytes"], bool(bell["last_played"])) == (3, 100_000, True)
    page = site.http.get("/campaigns", headers=bearer(HOST_KEY)).text
    assert "&lt;i&gt;Wordy" in page
    assert "0.3 MB" in page
