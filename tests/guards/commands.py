"""Who may send each command and signal, and one that is in order. story.py says what `"{hero}"` and the rest are."""

from tests.guards.people import GM, OWNER, OWNER_OR_GM, PLAYERS
from tests.guards.story import Story
from tests.support.clients import command


class Row:
    def __init__(self, allowed, /, given=None, game=None, **fields):
        self.allowed, self.given, self.game, self.fields = allowed, given, game, fields

    def staged(self, site, kind, words=""):
        """A new table, and the command for it."""
        story = Story(site, self.game or ("fast" if kind.startswith("fast_") else "percentile"), words)
        if self.given:
            story[self.given]
        return story, command(kind) | story.filled(self.fields)


HERO, FOE, SCENE = {"character": "{hero}"}, {"character": "{foe}"}, {"scene": "{scene}"}
STEP = [{"character": "{placed}", "x": 100, "y": 200}]
BOX = {"shape": "rect", "points": [0, 0, 200, 200]}
AREA = {"area": {**SCENE, "shape": "circle", "size": 10, "x": 100, "y": 100}}
EASY = {"picks": {"difficulty": "easy"}}

COMMANDS = {
    # Talk and dice.
    "say": Row(PLAYERS, text="Hello", to="{seat}"),
    "roll": Row(PLAYERS, expression="2d6 # luck"),
    "save_roll": Row(PLAYERS, name="Bow", expression="1d8+1"),
    "rename_saved_roll": Row(OWNER, saved_roll="{saved_roll}", name="Longbow"),
    "remove_saved_roll": Row(OWNER, saved_roll="{saved_roll}"),
    "delete_entry": Row(OWNER_OR_GM, entry="{message}"),
    "begin_night": Row(GM, given="message", title="The ford"),
    "check": Row(OWNER_OR_GM, **HERO, stat="Size", **EASY),
    "oppose": Row(GM, stats={"{hero}": "Size", "{foe}": "Size"}),
    "ask_for_roll": Row(GM, characters=["{hero}"], stat="Size"),
    "answer_ask": Row(OWNER_OR_GM, **HERO, ask="{ask}"),
    "cancel_ask": Row(OWNER_OR_GM, ask="{ask}"),
    "reveal_roll": Row(GM, entry="{roll}"),
    "judge_roll": Row(GM, entry="{roll}", reading="cost"),
    "amend_roll": Row(GM, entry="{roll}", **EASY),
    "undo": Row(OWNER_OR_GM, action="{edit}"),
    "redo": Row(OWNER, given="undone"),
    # Safety.
    "x_card": Row(PLAYERS),
    "pause_note": Row(PLAYERS, given="pause", text="Less gore"),
    "resume": Row(GM, pause="{pause}"),
    "add_boundary": Row(PLAYERS, kind="veil", text="Gore", now=True),
    "remove_boundary": Row(GM, given="boundary", kind="line", text="Spiders"),
    "start_check_in": Row(PLAYERS),
    "answer_check_in": Row(PLAYERS, given="check_in", colour="yellow"),
    "gather_stars": Row(GM, open=True),
    "add_star": Row(PLAYERS, given="stars", kind="star", text="The chase"),
    # Seats and the campaign.
    "rename_seat": Row(PLAYERS, name="Zed"),
    "set_language": Row(PLAYERS, language="es"),
    "remove_seat": Row(GM, seat="{seat}"),
    "set_gm": Row(GM, seat="{seat}", gm=True),
    "reissue_link": Row(GM, seat="{seat}"),
    "let_in": Row(GM, request="{seat_request}"),
    "turn_away": Row(GM, request="{seat_request}"),
    "add_display": Row(GM),
    "reset_invite": Row(GM),
    "set_joining": Row(GM, open=False),
    "set_house_rule": Row(GM, rule="opener", option="picked"),
    "set_call_link": Row(GM, link="https://call.example/ford"),
    "rename_campaign": Row(GM, name="Barnsdale"),
    "set_archived": Row(GM, archived=True),
    # Characters.
    "add_character": Row(PLAYERS, name="Wren"),
    "import_character": Row(PLAYERS, name="Wren", sheet={"notes": "Owes money", "skills": {"Stealth": 40}}),
    "take_character": Row(PLAYERS, character="{offered}"),
    "edit_character": Row(OWNER_OR_GM, **HERO, field="notes", value="Owes money"),
    "step_stat": Row(OWNER_OR_GM, **HERO, field="abilities", key="Size", by=5),
    "add_to_sheet": Row(OWNER_OR_GM, **HERO, field="skills", key="Stealth"),
    "adjust_meter": Row(OWNER_OR_GM, **HERO, meter="body", by=-1),
    "set_icon": Row(OWNER_OR_GM, **HERO, icon="bat"),
    "set_portrait": Row(OWNER_OR_GM, given="portrait", **HERO, picture=None),
    "delete_character": Row(OWNER_OR_GM, **HERO),
    "give_character": Row(GM, **HERO, seat="{seat}"),
    "lend_character": Row(GM, **HERO, seat="{seat}"),
    "offer_character": Row(GM, **FOE),
    "set_away": Row(GM, **HERO, away=True),
    "set_exposure": Row(GM, **FOE, exposure="hidden"),
    "set_side": Row(GM, **FOE, ally=True),
    "set_note": Row(GM, **HERO, value="Is a spy"),
    "add_opponents": Row(GM, name="2 x Thug"),
    "set_campaign_stat": Row(GM, name="Juggling"),
    # Fights and time.
    "save_encounter": Row(GM, name="Crypt", characters=["{foe}"]),
    "forget_encounter": Row(GM, saved="{saved}"),
    "start_encounter": Row(GM, characters=["{hero}"], saved="{saved}"),
    "roll_initiative": Row(OWNER_OR_GM, given="own_initiative", game="fast", **HERO),
    "next_turn": Row(OWNER_OR_GM, given="fight", ending="{hero}", next="{friend}"),
    "set_initiative": Row(OWNER_OR_GM, given="fight", game="custom", **HERO, initiative=12),
    "go_first": Row(OWNER_OR_GM, given="fight_by_sides", game="custom", **HERO),
    "next_round": Row(GM, given="fight_without_turns", game="custom"),
    "previous_turn": Row(GM, given="second_turn"),
    "add_combatant": Row(GM, given="fight", **FOE),
    "remove_combatant": Row(GM, given="fight", **HERO),
    "move_combatant": Row(GM, given="fight", character="{friend}", before="{hero}"),
    "set_surprised": Row(GM, given="fight", **HERO, surprised=True),
    "add_condition": Row(GM, given="fight", characters=["{hero}"], name="Blessed", until="{friend}"),
    "remove_condition": Row(GM, condition="{condition}"),
    "set_turn_timer": Row(GM, given="fight", seconds=60),
    "end_encounter": Row(GM, given="fight"),
    "pass_time": Row(GM, seconds=60),
    "travel": Row(GM, pace="{pace}", distance=3),
    "rest": Row(GM, characters=["{hero}"], hours=1),
    "close_task": Row(GM, task="{task}"),
    "add_clock": Row(GM, name="The alarm"),
    "edit_clock": Row(GM, clock="{clock}", name="The bell"),
    "tick_clock": Row(GM, clock="{clock}"),
    "remove_clock": Row(GM, clock="{clock}"),
    # Each game's own.
    "fast_attack": Row(OWNER_OR_GM, **HERO, weapon="Fists", targets=["{foe}"]),
    "fast_move": Row(OWNER_OR_GM, given="fight", **HERO),
    "fast_aid": Row(OWNER_OR_GM, **HERO, targets=["{dying}"]),
    "fast_teamwork": Row(OWNER_OR_GM, characters=["{hero}", "{friend}"], stat="Lore"),
    "fast_repair": Row(GM, character="{cart}", characters=["{hero}"], hours=1),
    "fast_grant_level": Row(GM, characters=["{hero}"]),
    "fast_drain_luck": Row(GM, given="lucky", **HERO),
    "percentile_attack": Row(OWNER_OR_GM, **HERO, weapon="Unarmed", targets=["{foe}"]),
    "percentile_act": Row(OWNER_OR_GM, given="fight", **HERO, act="move"),
    "percentile_aid": Row(OWNER_OR_GM, **HERO, targets=["{dying}"], stat="Education"),
    "percentile_call_for_save": Row(GM, given="prone", **HERO, condition="Prone", stat="Dexterity"),
    "percentile_effect": Row(OWNER_OR_GM, **HERO, stat="Power", targets=["{foe}"]),
    "percentile_start_task": Row(GM, name="Dig"),
    "percentile_work": Row(OWNER_OR_GM, **HERO, task="{task}", stat="Strength"),
    # A game that the campaign defines.
    "custom_roll": Row(OWNER_OR_GM, game="custom", **HERO, roll="flare", targets=["{foe}"], picks={"edge": "good"}),
    "deal_damage": Row(OWNER_OR_GM, game="custom", offers=["{damage}"], points=2),
    "decline_damage": Row(OWNER_OR_GM, game="custom", offers=["{damage}"]),
    "add_to_game": Row(GM, game="custom", to="traits", values={"name": "Grit", "kind": "number"}),
    "edit_game": Row(GM, game="custom", part="might", values={"name": "Brawn"}),
    "move_in_game": Row(GM, game="custom", part="coins", to="kit"),
    "remove_from_game": Row(GM, game="custom", part="oath"),
    "restore_to_game": Row(GM, given="removed_field", game="custom", part="oath"),
    "load_game": Row(GM, game="custom", text='format = "storytable-game"\nversion = 1\nname = "Bare"'),
    # The journal. Not even the GM can touch a private page.
    "add_page": Row(PLAYERS, title="Clues", text="A glove"),
    "edit_page": Row(OWNER, page="{diary}", was="Dear diary", text="Dear diary, today"),
    "rename_page": Row(OWNER, page="{diary}", title="Memoirs"),
    "clear_page_history": Row(OWNER, page="{edited_diary}"),
    "share_page": Row(OWNER, page="{diary}", seats=["{seat}"]),
    "delete_page": Row(OWNER, page="{diary}"),
    "restore_page": Row(OWNER, page="{binned}"),
    "erase_page": Row(OWNER, page="{binned}"),
    "roll_table": Row(OWNER, page="{tables}", table="{table}", modifier=1),
    "shuffle_table": Row(OWNER, page="{tables}", table="{deck}"),
    "show_page": Row(GM, page="{letter}"),
    "hide_page": Row(GM, given="handout"),
    "add_beat": Row(GM, title="The mill"),
    "edit_beat": Row(GM, beat="{beat}", **SCENE, saved="{saved}", pages=["{letter}"]),
    "move_beat": Row(GM, beat="{later_beat}", before="{beat}"),
    "remove_beat": Row(GM, beat="{beat}"),
    "start_beat": Row(GM, beat="{beat}"),
    # Folders.
    "add_folder": Row(GM, kind="scene", name="Act 1"),
    "rename_folder": Row(GM, folder="{folder}", name="Act 2"),
    "remove_folder": Row(GM, folder="{folder}"),
    "move_to_folder": Row(GM, kind="character", members=["{hero}"], folder="{folder}"),
    "use_as_picture": Row(GM, kind="sound", row="{sound}", picture="{library_picture}"),
    # Sounds.
    "edit_sound": Row(GM, sound="{sound}", name="Drizzle", level=40),
    "delete_sound": Row(GM, sound="{sound}"),
    "set_scene_sound": Row(GM, **SCENE, sound="{sound}"),
    "play_sound": Row(GM, sound="{sound}"),
    "play_scene_sounds": Row(GM, scene="{scene_with_sound}"),
    "stop_sound": Row(GM, sound="{playing_sound}"),
    # The picture library, props and pins.
    "rename_picture": Row(GM, picture="{library_picture}", name="Mat"),
    "remove_picture": Row(GM, picture="{library_picture}"),
    "use_as_portrait": Row(GM, **HERO, picture="{library_picture}"),
    "add_picture_token": Row(GM, **SCENE, picture="{library_picture}", name="Imp"),
    "place_opponents": Row(GM, **SCENE, name="Imp", x=50, y=50),
    "add_prop": Row(GM, **SCENE, picture="{library_picture}", x=50, y=50),
    "edit_prop": Row(GM, **SCENE, prop="{prop}", turn=90, width=150),
    "copy_prop": Row(GM, **SCENE, prop="{prop}"),
    "remove_prop": Row(GM, **SCENE, prop="{prop}"),
    "add_pin": Row(GM, **SCENE, page="{letter}", x=50, y=50),
    "edit_pin": Row(GM, **SCENE, pin="{pin}", x=90),
    "remove_pin": Row(GM, **SCENE, pin="{pin}"),
    # Loot.
    "add_things": Row(OWNER_OR_GM, place="{hero}", text="3 torches"),
    "move_things": Row(OWNER_OR_GM, place="{hero}", thing="{thing}", count=1, to="party"),
    "split_things": Row(OWNER_OR_GM, place="{hero}", thing="{thing}", among=["{hero}", "{friend}"]),
    "use_thing": Row(OWNER_OR_GM, place="{hero}", thing="{thing}"),
    "edit_thing": Row(OWNER_OR_GM, place="{hero}", thing="{thing}", name="Dirk", note="Bent"),
    "equip_thing": Row(OWNER_OR_GM, **HERO, thing="{thing}", in_use=False),
    "add_container": Row(GM, name="Barrel", text="5 gp"),
    "edit_container": Row(GM, container="{container}", name="Crate", prop="{prop}"),
    "open_container": Row(GM, container="{container}", seats=["{seat}"]),
    "close_container": Row(GM, container="{open_container}"),
    "remove_container": Row(GM, container="{container}"),
    "loot_characters": Row(GM, given="thing", characters=["{hero}"]),
    # Maps.
    "add_scene": Row(GM, name="Glade"),
    "edit_scene": Row(GM, **SCENE, name="Clearing"),
    "show_scene": Row(GM, scene="{draft}"),
    "send_players": Row(GM, seats=["{seat}"], scene="{draft}"),
    "delete_scene": Row(GM, **SCENE),
    "place_tokens": Row(OWNER_OR_GM, **SCENE, characters=["{hero}"]),
    "move_tokens": Row(OWNER_OR_GM, **SCENE, moves=STEP),
    "edit_tokens": Row(GM, **SCENE, characters=["{placed}"], size=2),
    "set_dark_sight": Row(GM, characters=["{hero}"], cells=6),
    "duplicate_scene": Row(GM, **SCENE),
    "remove_tokens": Row(GM, **SCENE, characters=["{placed}"]),
    "add_walls": Row(GM, **SCENE, points=[0, 0, 100, 0]),
    "move_walls": Row(GM, **SCENE, walls={"{door}": [160, 50, 160, 150]}),
    "add_door": Row(GM, **SCENE, points=[0, 0, 100, 0]),
    "set_door": Row(OWNER_OR_GM, **SCENE, door="{door}", state="open"),
    "turn_windows_into_doors": Row(GM, scene="{windowed_scene}"),
    "add_light": Row(GM, **SCENE, x=50, y=50, radius=100),
    "edit_light": Row(GM, **SCENE, light="{light}", radius=200),
    "draw": Row(PLAYERS, **SCENE, shape="label", points=[50, 50], text="Here"),
    "erase": Row(OWNER_OR_GM, **SCENE, ids=["{drawing}"]),
    "add_area": Row(PLAYERS, **AREA),
    "edit_area": Row(OWNER_OR_GM, **SCENE, **AREA, area_id="{area}"),
    "remove_area": Row(OWNER_OR_GM, **SCENE, area_id="{area}"),
    "paint_fog": Row(GM, **SCENE, **BOX, paint="reveal"),
    "paint_hindering": Row(GM, **SCENE, **BOX),
    "forget_explored": Row(GM, given="explored", **SCENE),
}

SIGNALS = {
    "beacon": Row(PLAYERS, **SCENE, x=50, y=50),
    "ruler": Row(PLAYERS, **SCENE, points=[0, 0, 200, 200]),
    "aiming": Row(PLAYERS, **SCENE, stretch=[50, 50]),
    "drag": Row(OWNER_OR_GM, **SCENE, moves=STEP),
}

# These ask for something to be pushed. The row says who gets it.
OPENINGS = {
    "open_sheet": Row(GM, **FOE),
    "open_map": Row(GM, scene="{draft}"),
}
