"""Folders and pictures, through their commands."""

import pytest

from app.engine import Transaction
from app.features.folders import model
from app.features.folders.model import Picture, kind_named
from app.features.folders.views import choices_view, folders_view
from app.features.loot import all_items
from app.features.loot.belongings import THINGS
from app.features.loot.icons import icon_for
from app.features.picture_library.icons import ICONS
from app.features.picture_library.model import LibraryPicture
from app.features.sheets.views import in_folder
from app.folders import STATIC
from app.rules import Missing, Refusal
from app.slow import NeedsThread, run_if_quick
from app.systems import SYSTEMS
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    return Sitting(SYSTEMS["fast"])


def new_folder(game, kind, name, *things):
    folder = game.do("Gwen", "add_folder", kind=kind, name=name)["folder_id"]
    if things:
        game.do("Gwen", "move_to_folder", kind=kind, members=list(things), folder=folder)
    return folder


def filed(game, kind_name, who="Gwen"):
    kind = kind_named(game.table, kind_name)
    names = kind.names_for(game.table, game.seat(who))
    return {f["name"]: [names[key] for key in f["members"]] for f in folders_view(game.table, kind, names)}


def item(game, name):
    return next(row for row in all_items.all_items(game.table, game.seat("Gwen"), name)["items"])


def test_a_thing_is_in_one_folder_and_outlasts_it_and_every_step_is_undone(game):
    game.add("Gwen", "Ogre")
    states = [filed(game, "character")]
    tenth, second = new_folder(game, "character", "Act 10"), new_folder(game, "character", "Act 2")
    assert list(filed(game, "character")) == ["Act 2", "Act 10"]
    moving = {"kind": "character", "members": [game.ids["Ogre"]]}
    steps = [("move_to_folder", moving | {"folder": folder}) for folder in (tenth, None, tenth, second)]
    steps += [("rename_folder", {"folder": second, "name": "Cave"}), ("delete_character", {"character": "Ogre"})]
    for kind, fields in steps:
        states.append(filed(game, "character"))
        game.do("Gwen", kind, **fields)
    assert states[-1] == {"Act 10": [], "Cave": ["Ogre"]}
    assert [folder["count"] for folder in game.view("Gwen")["character_folders"]] == [0, 0]
    for _step in steps:
        game.do("Gwen", "undo")
        assert filed(game, "character") == states.pop()
    game.do("Gwen", "redo")
    assert game.view("Gwen")["characters"][0]["folder"] == tenth
    game.do("Gwen", "remove_folder", folder=tenth)
    assert (game.roster("Gwen"), filed(game, "character")) == (["Ogre"], {"Act 2": []})


def test_copies_land_beside_their_original(game):
    game.add_opponents("2 x Bandit")
    new_folder(game, "character", "Road", game.ids["Bandit 1"])
    game.add_opponents("2 x Bandit")
    game.add_opponents("Wolf")
    assert filed(game, "character") == {"Road": ["Bandit 1", "Bandit 3", "Bandit 4"]}
    scene = game.do("Gwen", "add_scene", name="Ford")["scene_id"]
    new_folder(game, "scene", "Road", scene)
    game.do("Gwen", "duplicate_scene", scene=scene)
    assert filed(game, "scene") == {"Road": ["Ford", "Ford (copy)"]}


def test_a_player_learns_nothing_of_the_folder_that_their_hero_is_in(game):
    game.add("Ann", "Robin")
    before = game.view("Ann"), game.sheet("Ann", "Robin"), game.log("Ann")
    folder = new_folder(game, "character", "The traitor", game.ids["Robin"])
    assert (game.view("Ann"), game.sheet("Ann", "Robin"), game.log("Ann")) == before
    assert [c["folder"] for c in in_folder(game.table, game.seat("Gwen"), folder)] == [folder]


def test_a_gm_finds_in_a_folder_only_the_pages_that_they_may_read(game):
    diary, plot = (game.do(who, "add_page", title=who)["page_id"] for who in ("Ann", "Gwen"))
    folder = new_folder(game, "page", "Plots", plot)
    with pytest.raises(Missing):
        game.do("Gwen", "move_to_folder", kind="page", members=[diary], folder=folder)
    game.do("Gwen", "set_gm", seat="Bob", gm=True)
    assert filed(game, "page", "Bob") == {"Plots": []}
    assert choices_view(game.table, game.seat("Bob"), *model.find_folder(game.table, folder), "") == ([], 0)


def test_what_is_refused(game, monkeypatch):
    game.add_opponents("3 x Rat")
    folder, rats = new_folder(game, "character", "Cellar"), [game.ids[f"Rat {n}"] for n in (1, 2, 3)]
    with pytest.raises(Refusal, match="called “cellar” already"):
        new_folder(game, "character", "cellar")
    with pytest.raises(Missing, match="no such folder"):
        game.do("Gwen", "move_to_folder", kind="character", members=rats, folder=new_folder(game, "scene", "Cellar"))
    monkeypatch.setattr("app.features.folders.commands.MAX_MEMBERS", 2)
    with pytest.raises(Refusal, match="at most 2 things"):
        game.do("Gwen", "move_to_folder", kind="character", members=rats, folder=folder)
    for number in range(model.MAX_FOLDERS):
        new_folder(game, "sound", str(number))
    with pytest.raises(Refusal, match="at most 100 folders"):
        new_folder(game, "sound", "One more")


def test_a_folder_forgets_the_oldest_of_its_deleted(game, monkeypatch):
    monkeypatch.setattr(model, "_MAX_DELETED", 1)
    rats = [game.ids[name] for name in game.add_opponents("4 x Rat")]
    folder = new_folder(game, "character", "Cellar", *rats[:3])
    for rat in rats[1:3]:
        game.do("Gwen", "delete_character", character=rat)
    game.do("Gwen", "move_to_folder", kind="character", members=rats[3:], folder=folder)
    assert list(model.find_folder(game.table, folder)[1].members) == [rats[0], *rats[2:]]


def test_an_item_keeps_its_folder_and_picture_as_it_moves_and_its_name_does_not_give_the_picture(game):
    game.add("Ann", "Robin")
    game.table = game.table.with_record(LibraryPicture("art", 1, "Art", "whole", "square", 8, 8, "0123456789"))
    chest = game.do("Gwen", "add_container", name="Chest", text="Crown")["container_id"]
    crown, picture = item(game, "crown"), kind_named(game.table, "item").picture
    new_folder(game, "item", "Regalia", crown["id"])
    game.do("Gwen", "use_as_picture", kind="item", row=crown["id"], picture="art")
    game.do("Ann", "add_things", place=game.ids["Robin"], text="Crown")
    carried = f"{game.ids['Robin']}-{crown['thing']['id']}"
    assert picture(game.table, game.seat("Ann"), carried) is None
    with pytest.raises(Missing):
        picture(game.table, game.seat("Ann"), crown["id"])
    game.do("Gwen", "move_things", place=chest, to="Robin")
    assert picture(game.table, game.seat("Ann"), carried) == "square"
    game.do("Gwen", "edit_thing", place=game.ids["Robin"], thing=crown["thing"]["id"], name="Tiara")
    assert (filed(game, "item"), item(game, "tiara")["thing"]["picture"]) == ({"Regalia": ["Tiara"]}, "01234567")
    assert "square" not in str(THINGS.read(game.table, game.character("Robin")))


def test_a_character_file_cannot_name_a_picture(game):
    game.add("Ann", "Robin")
    tx = Transaction(game.table, game.world)
    THINGS.attach(tx, game.character("Robin"), [{"name": "Crown", "picture": Picture("secret", "v")}])
    game.table = tx.table
    assert item(game, "crown")["thing"]["picture"] is None


def test_a_long_list_of_items_has_one_of_each_first(game, monkeypatch):
    monkeypatch.setattr(all_items, "MOST_LISTED", 2)
    for text in ("Apple", "Apple", "Zither, 5 gp"):
        game.do("Gwen", "add_container", name="Box", text=text)
    listed = all_items.all_items(game.table, game.seat("Gwen"), "")
    assert ([row["thing"]["name"] for row in listed["items"]], listed["more"]) == (["Apple", "Zither"], 1)


@pytest.mark.parametrize(
    ("name", "icon"), [("pitch torches", "flame"), ("Sword oil", "flask"), ("Ring of keys", "gem"), ("縄", "package")]
)
def test_an_item_with_no_picture_gets_a_fitting_icon(name, icon):
    assert icon_for(name, False, False) == icon


def test_every_icon_on_offer_is_a_file():
    names = {name for icons in ICONS.values() for name in icons}
    assert names <= {path.stem for path in STATIC.glob("vendor/game-icons-*/*.svg")}


def test_a_move_is_made_off_the_event_loop(game):
    with pytest.raises(NeedsThread):
        run_if_quick(lambda: game.do("Gwen", "move_to_folder", kind="item", members=["any"], folder=None))
