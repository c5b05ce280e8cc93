"""Pages and their pictures over HTTP."""

from io import BytesIO

from PIL import Image

from tests.support import uploads
from tests.support.clients import answer, bearer, refusal


def upload(client, page, data=None):
    if data is None:
        Image.new("RGB", (3000, 30), "teal").save(picture := BytesIO(), "PNG")
        data = picture.getvalue()
    return uploads.upload(client, data, "seal.png", f"/pages/{page}/pictures")


def illustrated(client):
    page = client.do("add_page", title="Letter")["page_id"]
    source = answer(upload(client, page), 201)["source"]
    client.do("edit_page", page=page, was="", text=f"![Seal]({source})")
    return page, source, f"/pages/{page}/pictures/{source.removeprefix('picture:')}"


def test_a_picture_is_served_only_to_those_who_may_read_its_page(site, gm, ann):
    page, source, picture = illustrated(gm)
    display = f"/display/{gm.do('add_display')['token']}"

    def statuses():
        asked = (gm.get(picture), ann.get(picture), site.http.get(display + picture))
        return [response.status_code for response in asked]

    assert statuses() == [200, 404, 404]
    assert Image.open(BytesIO(gm.get(picture).content)).width == 2048
    gm.do("show_page", page=page)
    assert statuses() == [200, 200, 200]
    assert f'src="{display}{picture}"' in site.http.get(f"{display}/handout").text
    gm.do("hide_page", keep=page)
    assert statuses() == [200, 200, 404]
    assert f'src="{ann.path}{picture}"' in answer(ann.get(f"/pages/{page}"))["html"]
    gm.do("edit_page", page=page, was=f"![Seal]({source})", text="")
    assert statuses() == [404, 404, 404]
    gm.do("edit_page", page=page, was="", text=f"![Pasted back]({source})")
    assert statuses() == [200, 200, 404]


def test_pasted_text_brings_a_picture_only_from_a_page_that_one_may_read(gm, ann):
    page, source, picture = illustrated(gm)
    for client, status in ((gm, 200), (ann, 404)):
        copy = client.do("add_page", title="Copy", text=f"![Seal]({source})")["page_id"]
        assert client.get(picture.replace(page, copy)).status_code == status


def test_an_upload_is_for_writers_and_must_be_a_picture(gm, ann):
    page = gm.do("add_page", title="Letter")["page_id"]
    refusal(upload(ann, page), 404)
    gm.do("share_page", page=page, public=True)
    refusal(upload(ann, page), 403)
    assert "not a PNG" in refusal(upload(gm, page, b"<svg/>"), 422)


def test_search_finds_only_what_the_seat_may_read_with_titles_first(gm, ann):
    ann.do("add_page", title="The FERRY", text="Straße")
    ann.do("add_page", title="Diary", text="I fear the ferry")
    gm.do("add_page", title="Ferry plot")

    def found(client, q):
        return [page["title"] for page in answer(client.get("/pages", q=q))["pages"]]

    assert found(ann, "ferry") == ["The FERRY", "Diary"]
    assert found(ann, "strasse ferry") == ["The FERRY"]
    assert found(gm, "") == ["Ferry plot"]
    assert found(gm, "%\0") == []


def test_fragments_keep_the_same_secrets(site, gm, ann):
    page, beat = ann.do("add_page", title="Diary")["page_id"], gm.do("add_beat", title="Ambush")["beat_id"]
    for path, reader, stranger in (
        (f"/journal/pages/{page}", ann, gm),
        (f"/journal/pages/{page}/sharing", ann, gm),
        (f"/outline/{beat}", gm, ann),
    ):
        assert site.http.get(reader.page + path, headers=bearer(reader.token)).status_code == 200
        assert site.http.get(reader.page + path, headers=bearer(stranger.token)).status_code in (403, 404)
