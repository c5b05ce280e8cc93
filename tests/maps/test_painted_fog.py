"""The GM sees the paint that overrides line of sight."""

BOX = {"shape": "rect", "points": [1000, 0, 1200, 300]}


def test_cover_on_unseen_ground_is_sent_to_the_gm_alone(crypt):
    crypt.gm("paint_fog", paint="cover", **BOX)
    [paint] = (item["value"] for item in crypt.sent("Gwen") if item["kind"] == "paint")
    [ring] = paint["covered"]
    assert (set(ring[::2]), set(ring[1::2]), paint["revealed"]) == ({1000, 1200}, {0, 300}, [])
    assert crypt.sent("Ann") == []
    assert crypt.items("Ann", "paint") == crypt.items("Gwen", "paint", as_player=True) == {}


def test_the_paint_is_sent_only_while_it_overrides_sight(crypt):
    crypt.gm("paint_fog", paint="reveal", **BOX)
    assert crypt.items("Gwen", "paint")[None]["revealed"]
    crypt.gm("edit_scene", fog="brush")
    assert {"kind": "paint", "id": None, "value": None} in crypt.sent("Gwen")
    crypt.do("Gwen", "undo")
    crypt.gm("paint_fog", paint="clear", shape="all")
    assert crypt.items("Gwen", "paint") == {}
