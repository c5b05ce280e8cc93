"""The dice parser, the game editor and every importer take or refuse whatever they are given, in bounded time."""

import json
import random
import signal
import sqlite3
import tomllib
from base64 import b64encode
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from io import BytesIO

import pytest
import tomli_w
from click.testing import CliRunner
from PIL import Image, ImageCms
from pydantic import ValidationError

from app import dice
from app.cli import main
from app.engine import Transaction
from app.engine.run import run
from app.features.maps.commands.imports import USUAL_SQUARE, ImportScene, from_plan
from app.imaging.opening import Largest, Unreadable, shrunk
from app.imaging.scene_file import read
from app.imaging.tiles import cut
from app.rules import Refusal
from app.systems import SYSTEMS
from app.systems.custom import buttons, game_file
from app.systems.custom.values import Values
from app.web.json_encoder import encode
from tests.campaigns.files import files_of, zipped
from tests.campaigns.furnishing import furnish
from tests.custom.games import LANTERNS, CustomTable
from tests.guards.awkward import check
from tests.guards.effort import FULL, SEED
from tests.guards.mangling import VALUES, mangled, mangled_json, mangled_png, with_an_odd_value
from tests.guards.story import Story
from tests.maps.pictures.files import halves, points, saved, uvtt
from tests.support.clients import Client, bearer
from tests.support.games import GAMES
from tests.support.server import HOST_KEY
from tests.support.sitting import Sitting
from tests.support.uploads import upload
from tests.upgrade.freeze import FROZEN

LARGEST, HANG_CPU_SECONDS = Largest(2_000, 1), 10
NOTATION = [
    *"0123456789dd+-*/()[]{}!<>=#%,.: ",
    *["d6", "2d6", "d20", "d%", "dF", "4d6", "100d", "1000", "999999"],
    *["kh", "kl", "dh", "dl", "r", "ro", "!!", "cs", ">=", "adv", "dis"],
]
NOTATION += ["²", "٣", "−", "×", "\0", "\ud800", "\u202e", "🎲", "\n", "/r ", " vs ", "9" * 30]


@pytest.fixture
def fuzz(request):
    """Calls `attempt(chance)`, which says whether its input was taken. Both answers must turn up."""

    def hung(*_):
        pytest.fail("It hangs")

    def fuzz(attempt, short, long):
        taken = Counter()
        for number in range(long if FULL else short):
            signal.setitimer(signal.ITIMER_PROF, HANG_CPU_SECONDS)
            try:
                taken[attempt(random.Random(f"{SEED} {number}"))] += 1
            except BaseException as error:
                error.add_note(f"With input {number} of GUARDS_SEED={SEED}")
                raise
        print(f"\n{request.node.name}: {taken[True]:,} taken, {taken[False]:,} refused")
        assert taken.keys() == {True, False}

    before = signal.signal(signal.SIGPROF, hung)
    yield fuzz
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, before)


def takes(refusal, work):
    try:
        work()
    except refusal as error:
        assert str(error)  # noqa: PT017 - either outcome is right
        return False
    return True


def test_dice(fuzz):
    def attempt(chance):
        text = chance.choice(["", "d6", "3d6", "(2d6"]) + "".join(
            chance.choices(NOTATION, k=chance.choice([1, 2, 3, 5, 40]))
        )
        # Dice that always show one face would explode or be rerolled for ever.
        throw = chance.choice([lambda sides: 1, lambda sides: sides, lambda sides: chance.randint(1, sides)])
        return takes(dice.DiceError, lambda: dice.roll(text, throw).working)

    fuzz(attempt, 1_500, 50_000)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
def test_pictures(fuzz):
    plain, exif = halves((48, 32)), Image.Exif()
    exif[274], exif[271] = 6, "A camera"
    tagged = {"exif": exif, "icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()}
    moving = {"save_all": True, "append_images": [plain.rotate(180)]}
    pngs = [saved(plain.convert(mode), **tagged) for mode in ("RGBA", "LA", "1")]
    pngs += [saved(plain.convert("P"), transparency=0), saved(Image.new("I;16", (9, 9))), saved(plain, **moving)]
    others = [saved(plain, kind, **options) for kind in ("WEBP", "MPO") for options in (tagged, moving)]
    others += [saved(plain.convert("CMYK"), "JPEG", progressive=True, **tagged), saved(plain, "WEBP", lossless=True)]

    def attempt(chance):
        data = chance.choice([mangled_png(chance.choice(pngs), chance), mangled(chance.choice(pngs + others), chance)])
        takes(Unreadable, lambda: shrunk(BytesIO(data), LARGEST, 16).save(BytesIO(), "WEBP"))
        return takes(Unreadable, lambda: list(cut(read(BytesIO(data), LARGEST)[1])))

    fuzz(attempt, 300, 10_000)


def test_universal_vtt(fuzz):
    things = {
        "line_of_sight": [points(0, 1, 3, 1, 3, 3)],
        "objects_line_of_sight": [points(4, 1, 5, 1, 5, 2, 4, 1)],
        "portals": [{"bounds": points(1, 1, 2, 1), "closed": True}],
        "lights": [{"position": points(2, 2)[0], "range": 3, "color": "ffffcc88"}],
    }
    maps = [uvtt(square=10, image=image, **things) for image in ("", b64encode(saved(halves((60, 40)))).decode())]

    def play(data):
        game, (plan, _) = Sitting(SYSTEMS["fast"]), read(BytesIO(data), LARGEST)
        made = ImportScene(id="1", name="Map", contents=from_plan(plan, "map", plan.square or USUAL_SQUARE))
        run(made, tx := Transaction(game.table, game.world), game.seat("Gwen"))
        game.table, scene = tx.table, tx.answer["id"]
        game.add("Ann", "Robin")
        game.do("Gwen", "place_tokens", scene=scene, characters=["Robin"])
        game.do("Gwen", "edit_scene", scene=scene, fog="sight", dark=True)
        game.do("Gwen", "show_scene", scene=scene)

    fuzz(
        lambda chance: takes((Unreadable, Refusal), lambda: play(mangled_json(chance.choice(maps), chance))), 150, 4_000
    )


def play_on(game):
    """Whatever game was accepted, its sheets can be shown and its buttons pressed."""
    game.view("Ann")
    for name in ("Robin", "Wolf"):
        encode(game.sheet("Gwen", name))
        for button in list(buttons.on_sheet(Values(game.character(name).sheet)))[:12]:
            takes(
                Refusal, partial(game.do, "Gwen", "custom_roll", character=name, roll=button.roll.id, item=button.item)
            )


@pytest.fixture
def change_the_game():
    """Sends a command to a table that plays Lanterns, and says whether it was taken."""
    game = CustomTable(dice=lambda sides: (sides + 1) // 2)
    game.add("Ann", "Robin")
    game.add_opponents("Wolf")
    lanterns = game.table

    def change(kind, **fields):
        game.table = lanterns
        try:
            game.do("Gwen", kind, **fields)
        except ValidationError:
            return False
        except Refusal as refusal:
            assert len(encode([str(refusal), refusal.field])) < 2_000  # noqa: PT017 - either outcome is right
            return False
        play_on(game)
        return True

    return change


def test_game_files(fuzz, change_the_game):
    data = json.dumps(tomllib.loads(LANTERNS)).encode()

    def attempt(chance):
        text = mangled(LANTERNS.encode(), chance).decode(errors="replace")
        if chance.random() < 0.6:
            # Not all that JSON holds can be written as TOML.
            with suppress(ValueError, TypeError, AttributeError):
                text = tomli_w.dumps(json.loads(mangled_json(data, chance)))
        return change_the_game("load_game", text=text)

    fuzz(attempt, 100, 5_000)


def test_parts_of_a_game(fuzz, change_the_game):
    game = game_file.read(LANTERNS)
    parts = [(section.id, field) for section, field in game.placed()] + [("asks", ask) for ask in game.asks]
    parts += [("sections", section) for section in game.sections] + [
        ("turns", game.turns),
        ("distances", game.distances),
    ]

    def attempt(chance):
        to, part = chance.choice(parts)
        values = part.model_dump(mode="json")
        if formulas := [key for key in ("formula", "maximum", "cost", "move") if isinstance(values.get(key), str)]:
            scraps = chance.choices([*NOTATION, "@Wits", "@Guard", "@{Luck die}", "@"], k=chance.choice([0, 1, 2, 3]))
            values[chance.choice(formulas)] += "".join(scraps)
        if not formulas or chance.random() < 0.5:
            values = with_an_odd_value(values, chance)
        if chance.random() < 0.3:
            return change_the_game("add_to_game", to=to, values=values | {"id": "", "name": "New"})
        changed = {key: value for key, value in values.items() if value != part.model_dump(mode="json")[key]}
        return change_the_game("edit_game", part=getattr(part, "id", to), values=changed)

    fuzz(attempt, 200, 10_000)


@pytest.mark.parametrize("game", GAMES)
def test_characters(site, fuzz, game):
    gm = Story(site, game).gm
    hero = gm.add("Robin", example=next(iter(gm.view()["examples"]), None))
    file = gm.get(f"/characters/{hero}/export").content

    def attempt(chance):
        response = check(upload(gm, mangled_json(file, chance), to="/characters/import"))
        if response.is_success:
            key = response.json()["character_id"]
            assert site.http.get(gm.page, params={"sheet": key}, headers=bearer(gm.token)).is_success
            gm.do("delete_character", character=key)
        return response.is_success

    fuzz(attempt, 40, 750)


@pytest.mark.parametrize("game", GAMES)
def test_rosters(site, fuzz, game):
    gm = Story(site, game).gm
    file = gm.get("/roster/template.csv").content

    def attempt(chance):
        cells = file.split(b",")
        cells[chance.randrange(len(cells))] = str(chance.choice(VALUES)).encode(errors="surrogatepass")
        data = chance.choice([b",".join(cells), mangled(file, chance)])
        response = check(upload(gm, data, to="/roster/preview?html=true"))
        return response.is_success and not response.json()["errors"]

    fuzz(attempt, 40, 750)


@pytest.mark.parametrize("game", ["fast", "custom"] if FULL else ["fast"])
def test_campaigns(site, fuzz, game):
    export = furnish(site, game)[0].get("/export").content
    files = files_of(export)

    def attempt(chance):
        name = chance.choice([name for name in files if files[name]])
        if name.endswith(".jsonl"):
            lines = files[name].splitlines(keepends=True)
            number = chance.randrange(len(lines))
            content = b"".join(
                [*lines[:number], mangled_json(lines[number], chance).rstrip() + b"\n", *lines[number + 1 :]]
            )
        else:
            content = (mangled_json if name.endswith(".json") else mangled)(files[name], chance)
        data = mangled(export, chance) if chance.random() < 0.3 else zipped(files | {name: content}, 0)
        response = check(site.http.post("/api/campaigns/import", files={"file": data}, headers=bearer(HOST_KEY)))
        if response.is_success:
            gm = Client(site, **response.json())
            assert site.http.get(gm.page, headers=bearer(gm.token)).is_success
            assert gm.get("/story.md").is_success
        return response.is_success

    fuzz(attempt, 20, 1_000)


def test_backups(fuzz, tmp_path, monkeypatch):
    monkeypatch.delenv("STORYTABLE_DATABASE_URL", raising=False)
    backup, file = max(FROZEN.glob("*/backup.zip")).read_bytes(), tmp_path / "backup"
    database = files_of(backup)["storytable.db"]

    def with_an_odd_cell(chance):
        file.write_bytes(database)
        with closing(sqlite3.connect(file)) as connection, connection:
            columns = (
                "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE NOT c.pk ORDER BY 1, 2"
            )
            table, column = chance.choice(connection.execute(columns).fetchall())
            value = chance.choice(["x", "", "{", 2**62, -1, 0.5, b"\xff", None])
            connection.execute(f'UPDATE OR IGNORE {table} SET "{column}" = ?', [value])
        return file.read_bytes()

    def attempt(chance):
        ways = [lambda: mangled(backup, chance), lambda: mangled(database, chance), lambda: with_an_odd_cell(chance)]
        file.write_bytes(chance.choice(ways)())
        arguments = ["restore", str(file), "--replace", "--data-dir", str(tmp_path / "data")]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0 or result.output.startswith("Error: ")
        return result.exit_code == 0

    fuzz(attempt, 8, 300)
