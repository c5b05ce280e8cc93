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
    assert "not a picture" in refusal(upload(gm, page, b"<svg/>"), 422)


def test_search_finds_only_what_the_seat_may_read_with_titles_first(gm, ann):
    ann.do("add_page", title="The FERRY", text="Straße")
    ann.do("add_page", title="Diary", text="I fear the ferry")
    gm.do("add_page", title="Ferry plot")

    def found(client, q):
        return [page["title"] for page in answer(client.get("/pages", q=q))["pages"]]

    assert found(ann, "ferry") == ["The FERRY", "Diary"]
    assert found(ann, "strasse ferry") == ["The FERRY"]
    assert (found(ann, '"the ferry"')[:1], found(ann, '"ferry diary"')) == (["The FERRY"], [])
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


def test_search_ignores_accents_and_counts_every_word(ann):
    counting = "one two three four five six seven eight nine ten"
    ann.do("add_page", title="Éowyn", text=f"Bjørn’s sister counts {counting}")

    def found(q):
        return len(answer(ann.get("/pages", q=q))["pages"])

    assert [found(q) for q in ("eowyn", "ÉOWYN", "bjorn's", counting, f"{counting} eleven")] == [1, 1, 1, 1, 0]


def test_a_title_that_looks_like_a_roll_is_a_link_for_those_who_have_that_page(gm, ann):
    page = gm.do("add_page", title="Index", text="[[D20 rules]] or [[d20 Stealth]]")["page_id"]
    gm.do("share_page", page=page, public=True)
    hers = answer(ann.get(f"/pages/{page}"))["html"]
    gm.do("add_page", title="d20 Rules")
    his = answer(gm.get(f"/pages/{page}"))["html"]
    assert 'data-title="D20 rules"' in his
    assert 'data-roll="d20 Stealth"' in his
    assert answer(ann.get(f"/pages/{page}"))["html"] == hers


def test_a_link_leads_to_the_page_whose_title_is_most_like_it(ann):
    for title in ("Rose  Inn", "Rosé Inn", "Rose Inn cellar"):
        ann.do("add_page", title=title)
    ann.do("delete_page", page=ann.do("add_page", title="Rose Inn")["page_id"])

    def found(title):
        return [page["title"] for page in answer(ann.get("/pages", title=title))["pages"]]

    assert found("rose inn") == ["Rose Inn", "Rosé Inn"]
    assert found("Rosé   Inn") == ["Rosé Inn", "Rose Inn"]


def picture_status(client, page, source):
    return client.get(f"/pages/{page}/pictures/{source.removeprefix('picture:')}").status_code


def test_a_writer_who_loses_a_page_can_keep_the_pictures_that_she_had_and_no_others(gm, ann):
    bob = gm.guest("Bob")
    page, seen, _ = illustrated(gm)
    gm.do("share_page", page=page, seats=[ann.seat], joint=True)
    unsaved = answer(upload(ann, page), 201)
    keys = answer(ann.get(f"/pages/{page}"))["picture_keys"] | unsaved["picture_keys"]
    gm.do("share_page", page=page)
    later = answer(upload(gm, page), 201)
    gm.do("edit_page", page=page, was="", text=f"![Later]({later['source']})")

    sources = (seen, unsaved["source"], later["source"])
    text = " ".join(f"![]({source})" for source in sources)
    for client, statuses in ((ann, [200, 200, 404]), (bob, [404, 404, 404])):
        copy = client.do("add_page", title="Copy", text=text, picture_keys=keys | later["picture_keys"])["page_id"]
        assert [picture_status(client, copy, source) for source in sources] == statuses


def test_sharing_a_page_gives_new_writers_no_cut_picture_and_takes_none_from_the_old(gm, ann):
    page = gm.do("add_page", title="Letter")["page_id"]
    cut = answer(upload(gm, page), 201)
    gm.do("share_page", page=page, public=True, joint=True)
    text = f"![]({cut['source']})"
    ann.do("edit_page", page=page, was="", text=text)
    assert picture_status(ann, page, cut["source"]) == 404
    gm.do("edit_page", page=page, was=text, text=f"{text} Look", picture_keys=cut["picture_keys"])
    assert picture_status(ann, page, cut["source"]) == 200


def test_an_archived_page_has_no_rolls_and_takes_no_picture(gm):
    page = gm.do("add_page", title="Trap", text="2d6 and [[d20 Dodge]], see [[Keys]]")["page_id"]
    gm.do("set_archived", archived=True)
    html = answer(gm.get(f"/pages/{page}"))["html"]
    assert html.startswith("<p>2d6 and d20 Dodge, see <button")
    assert "archived" in refusal(upload(gm, page), 409)
