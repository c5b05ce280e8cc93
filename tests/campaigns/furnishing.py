"""A small campaign with one of everything, made through the API."""

from io import BytesIO

from PIL import Image

from tests.custom.games import LANTERNS
from tests.sounds.recordings import recorded
from tests.support import uploads
from tests.support.clients import answer

SECRETS = ("Ann to Bob alone", "Ann’s diary", "Held back", "A star not yet read out", "Said and deleted")
"""What the GM cannot read."""


def picture(width, height):
    image = Image.new("RGB", (width, height), "teal")
    image.paste("gold", (0, 0, width // 2, height // 2))
    image.save(data := BytesIO(), "PNG")
    return data.getvalue()


def upload(seat, path, data):
    return answer(uploads.upload(seat, data, "picture.png", path), 201)


def furnish(site, system="fast", name="The Drowned Bell"):
    """The GM and two players."""
    gm = site.found(system, name)
    ann, bob = gm.guest("Ann"), gm.guest("Bob")
    if system == "custom":
        gm.do("load_game", text=LANTERNS)
    hero, foe = _play(gm, ann, bob)
    if system == "custom":
        _fill_in(gm, ann, hero, foe)
    _prepare(gm, ann, hero, foe)
    _split(gm, bob, hero)
    return gm, ann, bob


def _play(gm, ann, bob):
    hero = ann.add("Éowyn 🎲", example=next(iter(gm.view()["examples"]), None))
    foe, lurker = gm.add("Bandit"), gm.add("Lurker", hidden=True)
    gm.do("set_icon", character=foe, icon="hood")
    upload(ann, f"/characters/{hero}/portrait", picture(40, 40))
    ann.do("say", text='Hello, <b>"table"</b> \\u0000')
    ann.do("say", text="/me drops [[2d6]] *gold* coins", character=hero)
    gm.do("say", text="Who goes there?", character=lurker)
    ann.do("say", text="Ann to the GM", to="gm")
    ann.do("say", text=SECRETS[0], to=bob.seat)
    gm.do("say", text="The GM to Bob", to=bob.seat)
    bob.do("say", text=SECRETS[4])
    bob.do("delete_entry", entry=bob.log()[0]["id"])
    bob.do("roll", expression="4d6kh3 + 2 in the dark", visibility="blind")
    bob.do("add_boundary", kind="line", text="Spiders", now=True)
    bob.do("add_boundary", kind="veil", text=SECRETS[2])
    gm.do("gather_stars", open=True)
    ann.do("add_star", kind="star", text=SECRETS[3])
    gm.do("add_display")
    gm.do("set_note", character=foe, value="He knows the way")
    gm.do("save_encounter", name="Ambush", characters=[foe, lurker])
    gm.do("start_encounter", characters=[hero, foe, lurker])
    gm.do("add_condition", characters=[foe], name="Dazed", rounds=2)
    stat = answer(gm.get("/desk"))["stats"][0]
    gm.do("check", character=foe, stat=stat, overrule=True)
    gm.do("ask_for_roll", characters=[hero], stat=stat)
    return hero, foe


def _fill_in(gm, ann, hero, foe):
    """A value in each of the stores of a defined game's sheet, a removed field, and damage on offer."""
    typed = {
        "might": 2,
        "guard": 12,
        "strain": 1,
        "calling": "warden",
        "luck_die": "1d4 + @Wits",
        "oath": "Never again",
    }
    for field, value in typed.items():
        ann.do("edit_character", character=hero, field=field, value=value)
    ann.do("edit_character", character=hero, field="skills", key="Climb", value=None)
    ann.do("edit_character", character=hero, field="weapons", key="Fists", part="harm", value="1d3 + @Might")
    gm.do("remove_from_game", part="oath")
    ann.do("custom_roll", character=hero, roll="flare", targets=[foe])
    gm.do("ask_for_roll", characters=[hero], stat="Wits", picks={"modifier": "2", "edge": "good"})


def _prepare(gm, ann, hero, foe):
    diary = ann.do("add_page", title=SECRETS[1], text=SECRETS[1])["page_id"]
    _illustrate(ann, diary, SECRETS[1], picture(33, 33))
    letter = gm.do("add_page", title="A letter", text="Come at dusk.")["page_id"]
    _illustrate(gm, letter, "Come at dusk.", picture(60, 30))
    gm.do("show_page", page=letter)
    omens = gm.do("add_page", title="Omens", text="- A crow and [[A letter]]\n- An owl and [[A letter]]")["page_id"]
    deck = gm.get(f"/pages/{omens}/tables").json()["tables"][0]["id"]
    for visibility in ("public", "gm"):
        gm.do("roll_table", page=omens, table=deck, no_repeats=True, visibility=visibility)
    scene = upload(gm, "/scenes", picture(700, 400))["id"]
    gm.do("edit_scene", scene=scene, fog="sight")
    gm.do("add_walls", scene=scene, points=[400, 0, 400, 150])
    gm.do("add_door", scene=scene, points=[400, 150, 400, 250])
    gm.do("add_light", scene=scene, x=600, y=100, radius=100)
    gm.do("place_tokens", scene=scene, characters=[hero, foe], x=150, y=150)
    gm.do("paint_fog", scene=scene, paint="reveal", shape="rect", points=[600, 0, 700, 100])
    gm.do("show_scene", scene=scene)
    ann.do("draw", scene=scene, shape="line", points=[100, 100, 200, 120])
    ann.do("add_area", area={"scene": scene, "shape": "cone", "size": 15, "x": 150, "y": 150, "angle": 30})
    rug = upload(gm, "/pictures", picture(50, 30))["picture_id"]
    prop = gm.do("add_prop", scene=scene, picture=rug, x=400, y=80)["prop_id"]
    chest = gm.do("add_container", name="Iron chest", text="1,250 gp\nPotion x2 (2d4+2)", prop=prop)["container_id"]
    gm.do("open_container", container=chest, seats=[ann.seat])
    gm.do("add_things", place=hero, text="Elven bow, 3 torches")
    gm.do("add_things", place="party", text="12 sp")
    gm.do("add_pin", scene=scene, page=letter, x=200, y=300)
    beat = gm.do("add_beat", title="The ford")["beat_id"]
    gm.do("edit_beat", beat=beat, scene=scene, pages=[letter])
    gm.do("save_roll", name="Morale", expression="2d6+1>=8", visibility="gm")
    gm.do("roll", expression="2x 2d6+1>=8")
    gm.do("tick_clock", clock=gm.do("add_clock", name="The bell tolls", secret=True)["clock_id"])
    gm.do("set_scene_sound", scene=scene, sound=(sound := upload(gm, "/sounds", recorded("tone.mp3"))["id"]))
    potion = f"{chest}-{answer(gm.get(f'/loot/{chest}'))['things'][-1]['id']}"
    for kind, thing in {"character": foe, "scene": scene, "page": letter, "item": potion, "sound": sound}.items():
        folder = gm.do("add_folder", kind=kind, name="Act 1")["folder_id"]
        gm.do("move_to_folder", kind=kind, members=[thing], folder=folder)
        if kind in ("item", "sound"):
            gm.do("use_as_picture", kind=kind, row=thing, picture=rug)
    gm.do("set_call_link", link="https://call.example/bell")


def _split(gm, bob, hero):
    cave, bat = gm.do("add_scene", name="Cave", columns=4, rows=4)["scene_id"], gm.add("Bat")
    gm.do("place_tokens", scene=cave, characters=[bat])
    gm.do("send_players", seats=[bob.seat], scene=cave)
    gm.do("check", character=bat, stat=answer(gm.get("/desk"))["stats"][0], overrule=True)
    gm.do("set_dark_sight", characters=[hero], cells=6)


def _illustrate(seat, page, text, data):
    source = upload(seat, f"/pages/{page}/pictures", data)["source"]
    seat.do("edit_page", page=page, was=text, text=f"{text}\n\n![A sketch]({source})")
