"""Who may read, write, share, delete and show a page."""

import pytest

from app.features.journal.commands import pages as journal
from app.features.journal.model import Handout, Page
from app.features.journal.views import page_view
from app.rules import Forbidden, Missing, Refusal, Stale
from app.systems import SYSTEMS
from tests.support.sitting import Sitting

EVERYONE = ["Gwen", "Ann", "Bob", "Cy"]


def write(game, who, text="The key is under the mat", seats=(), **sharing):
    page = game.do(who, "add_page", title="Notes", text=text)["page_id"]
    game.do(who, "share_page", page=page, seats=[game.ids[name] for name in seats], **sharing)
    return page


def reads(game, who, page):
    try:
        return page_view(game.table, game.seat(who), page)
    except Missing:
        return None


def readers(game, page):
    return [seat.name for seat in game.table.seats.values() if reads(game, seat.name, page)]


@pytest.mark.parametrize(
    ("sharing", "names"),
    [({}, ["Ann"]), ({"gms": True}, ["Gwen", "Ann"]), ({"seats": ["Cy"]}, ["Ann", "Cy"]), ({"public": True}, EVERYONE)],
)
def test_a_page_is_read_by_those_it_is_shared_with_and_only_they_hear_of_changes(game, sharing, names):
    game.add_display()
    page = write(game, "Ann", **sharing)
    assert readers(game, page) == names
    before = {name: game.view(name) for name in [*EVERYONE, "Display"]}
    game.do("Ann", "edit_page", page=page, was="", text="Or in the well")
    assert [name for name, view in before.items() if game.view(name) != view] == names
    assert "well" not in str(game.view("Ann"))


FIELDS = {"edit_page": {"was": "", "text": "More"}, "rename_page": {"title": "Lore"}, "share_page": {}}


@pytest.mark.parametrize(
    ("kind", "sharing", "allowed"),
    [
        *((kind, {"public": True}, ["Ann"]) for kind in (*FIELDS, "restore_page")),
        *((kind, {"public": True, "joint": True}, EVERYONE) for kind in ("edit_page", "rename_page")),
        ("share_page", {"public": True, "joint": True}, ["Ann"]),
        ("delete_page", {"public": True, "joint": True}, ["Gwen", "Ann"]),
        ("show_page", {"public": True}, ["Gwen"]),
    ],
)
def test_who_may_send(kind, sharing, allowed):
    for who in EVERYONE:
        game = Sitting(SYSTEMS["fast"])
        fields = FIELDS.get(kind, {}) | {"page": write(game, "Ann", **sharing)}
        if who in allowed:
            game.do(who, kind, **fields)
        else:
            with pytest.raises(Forbidden):
                game.do(who, kind, **fields)


@pytest.mark.parametrize("kind", [*FIELDS, "delete_page", "restore_page", "erase_page", "show_page"])
def test_a_refusal_does_not_tell_the_gm_that_a_private_page_exists(game, kind):
    refusals = []
    for page in (write(game, "Ann", joint=True), "nothing"):
        with pytest.raises(Missing) as refusal:
            game.do("Gwen", kind, page=page, **FIELDS.get(kind, {}))
        refusals.append(str(refusal.value))
    assert refusals[0] == refusals[1]


def test_gms_write_in_each_others_shared_pages_but_not_their_private_ones(game):
    game.do("Gwen", "set_gm", seat="Ann", gm=True)
    shared, private = write(game, "Gwen", gms=True), write(game, "Gwen")
    assert reads(game, "Ann", shared)["can_edit"]
    assert readers(game, private) == ["Gwen"]
    game.do("Gwen", "set_gm", seat="Ann", gm=False)
    assert readers(game, shared) == ["Gwen"]


def test_a_stale_edit_is_merged_and_a_clash_is_told(game):
    page = write(game, "Ann", "red door\nrope", public=True, joint=True)
    assert not game.do("Ann", "edit_page", page=page, was="red", text="blue", tail=" door\nrope")["merged"]
    answer = game.do("Bob", "edit_page", page=page, head="red door\n", was="rope", text="chain")
    assert (answer["merged"], answer["clashes"], reads(game, "Cy", page)["text"]) == (True, 0, "blue door\nchain")
    assert game.do("Cy", "edit_page", page=page, was="red door\nrope", text="oak door\nrope")["clashes"] == 1
    assert all(words in reads(game, "Cy", page)["text"] for words in ("blue door", "chain", "oak door", "> ⚠ ↑↓ Cy"))


def test_a_deleted_page_waits_in_its_owners_bin(game):
    page = write(game, "Ann", public=True)
    with pytest.raises(Stale, match="Delete it first"):
        game.do("Ann", "erase_page", page=page)
    game.do("Gwen", "delete_page", page=page)
    assert readers(game, page) == ["Ann"]
    game.do("Ann", "restore_page", page=page)
    assert readers(game, page) == EVERYONE
    game.do("Ann", "delete_page", page=page)
    game.do("Ann", "erase_page", page=page)
    assert not game.table.all(Page)


def test_pages_are_outside_undo_and_the_log_and_go_on_in_a_pause(game):
    log = game.log("Gwen")
    game.tap()
    page = write(game, "Ann", public=True)
    for kind in (*FIELDS, "delete_page", "restore_page", "delete_page", "erase_page"):
        game.do("Ann", kind, page=page, **FIELDS.get(kind, {}))
    assert (game.table.history, game.log("Gwen")) == ({}, log)


def test_a_removed_seats_private_pages_go_and_its_shared_ones_are_handed_on(game):
    write(game, "Ann")
    public, among_players = write(game, "Ann", public=True), write(game, "Ann", seats=["Cy", "Bob"])
    bobs = write(game, "Bob", seats=["Ann"])
    game.do("Gwen", "remove_seat", seat="Ann")
    owners = {page.id: game.table.seats[page.owner_id].name for page in game.table.all(Page).values()}
    assert owners == {public: "Gwen", among_players: "Bob", bobs: "Bob"}
    assert readers(game, among_players) == ["Bob", "Cy"]
    assert reads(game, "Bob", bobs)["sharing"]["seats"] == []


def test_a_handout_is_everyones_while_it_is_shown(game):
    game.add_display()
    page = write(game, "Gwen", seats=["Bob"])
    game.do("Gwen", "show_page", page=page)
    first = game.view("Display")["handout"]
    assert (first["page"], readers(game, page)) == (page, [*EVERYONE, "Display"])
    assert reads(game, "Ann", page)["sharing"] is None
    game.do("Gwen", "show_page", page=page)
    assert game.view("Display")["handout"]["id"] != first["id"]
    with pytest.raises(Forbidden):
        game.do("Ann", "hide_page")
    game.tap()
    game.do("Gwen", "hide_page")
    assert (game.view("Ann")["handout"], readers(game, page)) == (None, ["Gwen", "Bob"])
    with pytest.raises(Stale, match="paused"):
        game.do("Gwen", "show_page", page=page)


def test_players_can_be_left_the_handout_to_read_but_not_to_edit(game):
    page, other = write(game, "Gwen", seats=["Bob"], joint=True), write(game, "Gwen")
    game.do("Gwen", "show_page", page=page)
    with pytest.raises(Stale):
        game.do("Gwen", "hide_page", keep=other)
    game.do("Gwen", "hide_page", keep=page)
    assert (game.table.one(Handout), readers(game, page)) == (None, EVERYONE)
    assert not reads(game, "Ann", page)["can_edit"]


def test_what_a_player_confided_cannot_be_shown(game):
    with pytest.raises(Forbidden):
        game.do("Gwen", "show_page", page=write(game, "Ann", gms=True))


@pytest.mark.parametrize("kind", ["delete_page", "share_page"])
def test_a_player_who_takes_a_page_back_takes_it_off_the_screens(game, kind):
    page = write(game, "Ann", public=True)
    game.do("Gwen", "show_page", page=page)
    game.do("Ann", kind, page=page)
    assert readers(game, page) == ["Ann"]


def test_limits_are_named_and_count_only_ones_own_pages(monkeypatch):
    monkeypatch.setattr(journal, "MAX_PLAYER_PAGES", 1)
    game = Sitting(SYSTEMS["fast"], max_page_length=30)
    page = write(game, "Ann")
    write(game, "Bob")
    with pytest.raises(Refusal, match="keep 1 pages"):
        write(game, "Ann")
    with pytest.raises(Refusal, match="at most 30 characters"):
        write(game, "Cy", "x" * 31)
    with pytest.raises(Refusal, match="at most 30 characters"):
        game.do("Ann", "edit_page", page=page, was="", text="only too long once merged")


@pytest.mark.parametrize("sharing", [{}, {"gms": True}, {"seats": ["Bob"]}])
def test_a_shown_page_comes_down_when_it_stops_being_public(game, sharing):
    page = write(game, "Gwen", public=True)
    game.do("Gwen", "show_page", page=page)
    game.do("Gwen", "share_page", page=page, public=True, joint=True)
    assert game.view("Ann")["handout"]
    game.do("Gwen", "share_page", page=page, **sharing | {"seats": [game.ids[n] for n in sharing.get("seats", ())]})
    assert (game.view("Ann")["handout"], reads(game, "Ann", page)) == (None, None)


def test_those_who_write_in_a_page_are_told_while_it_is_shown(game):
    page = write(game, "Gwen", seats=["Bob"], joint=True)
    for kind, fields, shown in (("show_page", {"page": page}, True), ("hide_page", {}, False)):
        stamp = game.view("Bob")["journal"]["stamp"]
        game.do("Gwen", kind, **fields)
        assert game.view("Bob")["journal"]["stamp"] != stamp
        assert reads(game, "Bob", page)["shown"] is shown


def test_an_archived_campaign_offers_no_change_to_a_page_but_its_handout_can_come_down(game):
    page = write(game, "Gwen")
    game.do("Gwen", "show_page", page=page)
    game.do("Gwen", "set_archived", archived=True)
    assert [name for name, value in reads(game, "Gwen", page).items() if name.startswith("can_") and value] == []
    handout = game.view("Gwen")["handout"]
    assert (handout["can_keep"], handout["can_hide"]) == (False, True)
    with pytest.raises(Stale, match="archived"):
        game.do("Gwen", "hide_page", keep=page)
    game.do("Gwen", "hide_page")
    assert game.view("Ann")["handout"] is None


def test_an_edit_that_may_be_a_repeat_adds_only_what_is_not_there(game):
    page = write(game, "Ann", "Loot", public=True, joint=True)
    game.do("Ann", "edit_page", page=page, was="Loot", text="Loot\n- rope")
    game.do("Bob", "edit_page", page=page, was="Loot\n- rope", text="Loot\n- rope\n- lamp")
    for text in ("Loot\n- rope", "Loot\n- gold"):
        game.do("Ann", "edit_page", page=page, was="Loot", text=text, repeat=True)
    assert reads(game, "Ann", page)["text"] == "Loot\n- rope\n- lamp\n- gold"
