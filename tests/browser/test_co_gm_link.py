"""A co-GM's link that was shown once and missed can be made again."""

from playwright.sync_api import expect


def test_a_co_gms_link_is_reissued_after_an_import(server, gm, ann):
    gm.field("Manage Ann").click()
    gm.unfold("Make co-GM")
    gm.button("Appoint").click()
    expect(ann.field("Invite link")).to_have_count(1)
    export = gm.page.request.get(gm.page.url.replace("/tables/", "/api/campaigns/") + "/export").body()
    gm.page.goto(server.host_link)
    gm.field("Campaign file").set_input_files({"name": "bell.zip", "mimeType": "", "buffer": export})
    gm.is_live().button("Link for Ann").click()
    gm.button("Done").click()

    gm.go("Table")
    gm.field("Manage Ann").click()
    gm.unfold("Reissue personal link")
    gm.button("Reissue").click()
    ann.page.goto(gm.field("New personal link").input_value())
    ann.button("Continue as Ann").click()
    expect(ann.is_live().field("Invite link")).to_have_count(1)
    assert ann.page.url == gm.page.url
