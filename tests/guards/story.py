"""A table at which each thing is made, through the API, when a request first names it."""

from functools import cached_property

from app.features.encounters.model import Encounter
from app.features.maps.model import Scene
from app.features.maps.visibility import Vision
from app.features.props.model import Prop
from app.features.props.visibility import seen_of
from app.features.rolls.model import DamageOffer, RollRequest, Task
from app.features.tracker.model import SavedEncounter
from tests.campaigns.furnishing import picture, upload
from tests.custom.games import lanterns_with
from tests.sounds.recordings import recorded
from tests.support.clients import Client, answer

PICTURE = picture(300, 200)


class Story:
    """Every name and text at it ends in `words`. In a row, `"{hero}"` stands for the attribute `hero`."""

    def __init__(self, site, system="percentile", words=""):
        self.site, self.system, self.words = site, system, words
        self.gm = site.found(system, self.named("Sherwood"))
        self.campaign_id, self.invite = self.gm.campaign_id, self.gm.invite
        if system == "custom":
            self.gm.do("load_game", text=lanterns_with(words))

    def __getitem__(self, name):
        return getattr(self, name)

    def named(self, name):
        return name + self.words

    def filled(self, value):
        if isinstance(value, dict):
            return {self.filled(key): self.filled(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.filled(item) for item in value]
        return value.format_map(self) if isinstance(value, str) else value

    # People.

    @cached_property
    def owner(self):
        return self.gm.guest(self.named("Bob"))

    @cached_property
    def player(self):
        return self.gm.guest(self.named("Ann"))

    @cached_property
    def removed(self):
        leaver = self.gm.guest(self.named("Rex"))
        self.gm.do("remove_seat", seat=leaver.seat)
        return leaver

    @cached_property
    def display(self):
        return Client(self.site, self.campaign_id, self.gm.do("add_display")["token"])

    @cached_property
    def seat(self):
        return self.gm.guest(self.named("Cy")).seat

    @cached_property
    def gm_seat(self):
        return self.gm.seat

    @cached_property
    def seat_request(self):
        asked = self.gm.guest(self.named("Di")).view()["you"]["name"]
        self.site.http.post(f"/join/{self.invite}/return", data={"name": asked})
        return self.gm.view()["seat_requests"][-1]["id"]

    # Characters and play.

    @cached_property
    def hero(self):
        return self.owner.add(self.named("Sparrow"))

    @cached_property
    def foe(self):
        foe = self.gm.add(self.named("Ghoul"))
        self.gm.do("set_exposure", character=foe, exposure="shown")
        return foe

    @cached_property
    def friend(self):
        return self._hero_of_the_gms("Oda", "give_character", seat=self.seat)

    @cached_property
    def offered(self):
        return self._hero_of_the_gms("Tuck", "offer_character")

    @cached_property
    def dying(self):
        return self._hurt(self._hero_of_the_gms("Will", "give_character", seat=self.seat), 10)

    @cached_property
    def cart(self):
        cart = self.gm.add(self.named("Cart"))
        self.gm.do("edit_character", character=cart, field="kind", value="object")
        return self._hurt(cart, 1)

    @cached_property
    def portrait(self):
        return upload(self.owner, f"/characters/{self.hero}/portrait", PICTURE)["portrait"]

    @cached_property
    def speaker_portrait(self):
        self.portrait, self.owner.do("say", text=self.named("Well met"), character=self.hero)
        return self.owner.log()[0]["portrait"]

    @cached_property
    def fight(self):
        """It is the hero's turn."""
        self.gm.do("start_encounter", characters=[self.hero] + [self.friend] * (self.system == "percentile"))

    @cached_property
    def fight_by_sides(self):
        self.gm.do("edit_game", part="turns", values={"order": "sides"})
        self.gm.do("start_encounter", characters=[self.friend, self.hero])

    @cached_property
    def fight_without_turns(self):
        self.gm.do("edit_game", part="turns", values={"order": "none"})
        return self.fight

    @cached_property
    def second_turn(self):
        self.fight, self.gm.do("next_turn", ending=self.hero)

    @cached_property
    def own_initiative(self):
        self.gm.do("set_house_rule", rule="initiative", option="players")
        return self.fight

    @cached_property
    def lucky(self):
        self.gm.do("edit_character", character=self.hero, field="aptitudes", key="Luck", value=1)

    @cached_property
    def prone(self):
        self.gm.do("edit_character", character=self.hero, field="conditions", key="Prone", value=True)

    @cached_property
    def condition(self):
        self.fight, self.gm.do("add_condition", characters=[self.hero], name=self.named("Blessed"))
        return next(iter(self._table.one(Encounter).marks))

    @cached_property
    def stat(self):
        return {"fast": "Lore", "percentile": "Size", "custom": self.named("Wits")}[self.system]

    @cached_property
    def roll(self):
        self.owner.do("check", character=self.hero, stat=self.stat, visibility="gm", why=self.named("Why"))
        return self.owner.log()[0]["id"]

    @cached_property
    def saved_roll(self):
        return self.owner.do("save_roll", name=self.named("Bow"), expression="1d8")["saved_roll_id"]

    @cached_property
    def message(self):
        self.owner.do("say", text=self.named("Hello"))
        return self.owner.log()[0]["id"]

    @cached_property
    def ask(self):
        self.gm.do("ask_for_roll", characters=[self.hero], stat=self.stat, reason=self.named("Reason"))
        return next(iter(self._table.all(RollRequest)))

    @cached_property
    def task(self):
        self.gm.do("percentile_start_task", name=self.named("Dig"))
        return next(iter(self._table.all(Task)))

    @cached_property
    def saved(self):
        self.gm.do("save_encounter", name=self.named("Crypt"), characters=[self.foe])
        return next(iter(self._table.all(SavedEncounter)))

    @cached_property
    def pace(self):
        return self._table.system.paces("feet")[0].name

    @cached_property
    def edit(self):
        self.owner.do("edit_character", character=self.hero, field="level", value=3)
        return self.owner.view()["action"]

    @cached_property
    def undone(self):
        self.owner.do("undo", action=self.edit)

    @cached_property
    def damage(self):
        self.gm.do("custom_roll", character=self.friend, roll="flare", targets=[self.hero])
        return next(iter(self._table.all(DamageOffer)))

    @cached_property
    def removed_field(self):
        self.gm.do("remove_from_game", part="oath")

    # Safety.

    @cached_property
    def pause(self):
        self.gm.do("x_card")
        return self._table.pause

    @cached_property
    def boundary(self):
        self.gm.do("add_boundary", kind="line", text=self.named("Spiders"), now=True)

    @cached_property
    def check_in(self):
        self.gm.do("start_check_in")

    @cached_property
    def stars(self):
        self.gm.do("gather_stars", open=True)

    # The journal.

    @cached_property
    def diary(self):
        """The owner's, and private."""
        return self.owner.do("add_page", title=self.named("Diary"), text=self.named("Dear diary"))["page_id"]

    @cached_property
    def edited_diary(self):
        self.owner.do("edit_page", page=self.diary, was="", text=self.named("It rained"))
        return self.diary

    @cached_property
    def diary_entry(self):
        return self.owner.get(f"/pages/{self.edited_diary}/history").json()["entries"][0]["id"]

    @cached_property
    def tables(self):
        """The owner's, and private."""
        text = f"- {self.named('Sun')}\n- {self.campaign_id}"
        return self.owner.do("add_page", title=self.named("Omens"), text=text)["page_id"]

    @cached_property
    def table(self):
        return answer(self.owner.get(f"/pages/{self.tables}/tables"))["tables"][0]["id"]

    @cached_property
    def deck(self):
        self.owner.do("roll_table", page=self.tables, table=self.table, no_repeats=True)
        return self.table

    @cached_property
    def binned(self):
        page = self.owner.do("add_page", title=self.named("Draft"))["page_id"]
        self.owner.do("delete_page", page=page)
        return page

    @cached_property
    def letter(self):
        """The GM's."""
        return self.gm.do("add_page", title=self.named("A letter"), text=self.named("At dusk"))["page_id"]

    @cached_property
    def handout(self):
        self.gm.do("show_page", page=self.letter)
        return self.letter

    @cached_property
    def sketch(self):
        """A picture in the letter."""
        source = upload(self.gm, f"/pages/{self.letter}/pictures", PICTURE)["source"]
        text = self.named("At dusk")
        self.gm.do("edit_page", page=self.letter, was=text, text=f"{text}\n\n![{self.named('A map')}]({source})")
        return source.removeprefix("picture:")

    @cached_property
    def beat(self):
        beat = self.gm.do("add_beat", title=self.named("The ford"))["beat_id"]
        self.gm.do("edit_beat", beat=beat, saved=self.saved)
        return beat

    @cached_property
    def later_beat(self):
        return self.beat and self.gm.do("add_beat", title=self.named("The mill"))["beat_id"]

    @cached_property
    def clock(self):
        return self.gm.do("add_clock", name=self.named("The alarm"))["clock_id"]

    @cached_property
    def folder(self):
        return self.gm.do("add_folder", kind="character", name=self.named("The traitor"))["folder_id"]

    @cached_property
    def pictured_sound(self):
        self.gm.do("use_as_picture", kind="sound", row=self.sound, picture=self.library_picture)
        return self.sound

    # Loot.

    @cached_property
    def thing(self):
        """Two daggers that the hero carries. A thing's id follows from its name, which no other table has."""
        self.gm.do("add_things", place=self.hero, text=f"2 daggers of {self.campaign_id}")
        things = answer(self.gm.get(f"/loot/{self.hero}"))["things"]
        return next(thing["id"] for thing in things if thing["name"].startswith("daggers"))

    @cached_property
    def container(self):
        return self.gm.do("add_container", name=self.named("Chest"))["container_id"]

    @cached_property
    def open_container(self):
        self.gm.do("open_container", container=self.container)
        return self.container

    # Maps.

    @cached_property
    def draft(self):
        """A scene that the players have not been shown."""
        return self.gm.do("add_scene", name=self.named("Cellar"))["scene_id"]

    @cached_property
    def scene(self):
        return self._shown(self.gm.do("add_scene", name=self.named("Glade"))["scene_id"])

    @cached_property
    def map(self):
        return self._shown(upload(self.gm, "/scenes", PICTURE)["id"])

    @cached_property
    def placed(self):
        """The hero, with a token on the scene."""
        self.gm.do("place_tokens", scene=self.scene, characters=[self.hero], x=100, y=100)
        return self.hero

    @cached_property
    def windowed_scene(self):
        self.gm.do("add_door", scene=self.scene, points=[250, 50, 250, 150], state="window")
        return self.scene

    @cached_property
    def door(self):
        """Within the hero's reach."""
        return self.placed and self.gm.do("add_door", scene=self.scene, points=[150, 50, 150, 150])["door_id"]

    @cached_property
    def light(self):
        return self.gm.do("add_light", scene=self.scene, x=50, y=50, radius=100)["light_id"]

    @cached_property
    def drawing(self):
        label = {"shape": "label", "points": [90, 90], "text": self.named("Here")}
        return self.owner.do("draw", scene=self.scene, **label)["drawing_id"]

    @cached_property
    def area(self):
        area = {"scene": self.scene, "shape": "cone", "size": 15, "x": 90, "y": 90}
        return self.owner.do("add_area", area=area)["area_id"]

    @cached_property
    def explored(self):
        self.gm.do("edit_scene", scene=self.scene, fog="sight")
        self.placed, self.gm.do("add_walls", scene=self.scene, points=[300, -10, 300, 5_000])

    # Sounds.

    sound_file = recorded("tone.mp3")

    @cached_property
    def sound(self):
        key = upload(self.gm, "/sounds", self.sound_file)["id"]
        self.gm.do("edit_sound", sound=key, name=self.named("Rain"), kind="ambience")
        return key

    @cached_property
    def playing_sound(self):
        self.gm.do("play_sound", sound=self.sound)
        return self.sound

    @cached_property
    def scene_with_sound(self):
        self.gm.do("set_scene_sound", scene=self.scene, sound=self.sound)
        return self.scene

    # The picture library, props and pins.

    @cached_property
    def library_picture(self):
        key = upload(self.gm, "/pictures", picture(30, 20))["picture_id"]
        self.gm.do("rename_picture", picture=key, name=self.named("Rug"))
        return key

    @cached_property
    def prop(self):
        return self.gm.do("add_prop", scene=self.scene, picture=self.library_picture, x=100, y=100)["prop_id"]

    @cached_property
    def pin(self):
        return self.gm.do("add_pin", scene=self.scene, page=self.letter, x=100, y=100)["pin_id"]

    @cached_property
    def map_prop(self):
        return self.gm.do("add_prop", scene=self.map, picture=self.library_picture, x=100, y=100)["prop_id"]

    @cached_property
    def edge_prop(self):
        """It reaches over the edge of the map, where there is always fog."""
        self.gm.do("paint_fog", scene=self.map, paint="reveal", shape="all")
        return self.gm.do("add_prop", scene=self.map, picture=self.library_picture, x=0, y=100)["prop_id"]

    @cached_property
    def part_stamp(self):
        prop, table = self.edge_prop, self._table
        return seen_of(Vision.of(table, table.get(Scene, self.map), None), table.get(Prop, prop)).parts[0].stamp

    # Files.

    @cached_property
    def character_file(self):
        return self.gm.get(f"/characters/{self.hero}/export").content

    @cached_property
    def game_file(self):
        return self.gm.get("/game").content.replace(b"Roll 2d6", b"Throw 2d6")

    @cached_property
    def roster_file(self):
        return self.gm.get("/roster/template.csv").content

    @cached_property
    def campaign_file(self):
        return self.gm.get("/export").content

    picture_file = PICTURE

    @property
    def name(self):
        return answer(self.gm.get())["name"]

    @property
    def static(self):
        return self.site.app.state.site.pages.static_path

    @property
    def _table(self):
        self.gm.view()
        return self.site.hub.rooms[self.campaign_id].table

    def _hero_of_the_gms(self, name, kind, **fields):
        hero = self.gm.add(self.named(name))
        self.gm.do(kind, character=hero, **fields)
        return hero

    def _hurt(self, character, points):
        self.gm.do("adjust_meter", character=character, meter="hp" if self.system == "fast" else "body", by=-points)
        return character

    def _shown(self, scene):
        self.gm.do("show_scene", scene=scene)
        return scene
