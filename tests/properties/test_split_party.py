"""What a scout sees and does changes nothing that another player or a display is sent, and every screen keeps up."""

import asyncio
import random

import pytest

from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from tests.properties.behind_backs import SECRET
from tests.properties.evening import evening
from tests.properties.scouting import DOINGS, SPLITS, Scouting, must, split_up
from tests.properties.test_convergence import agree
from tests.properties.test_export_and_backup import assert_the_export_imports
from tests.properties.test_secrecy import in_the_open, renumbered, whole_log
from tests.support.games import FIXED_GAMES

IN_THE_OPEN = (
    *("add_character", "check", "attack", "say", "undo", "draw", "add_light", "adjust_meter", "edit_character"),
    *("move_tokens", "move_tokens", "place_tokens", "edit_tokens", "start_encounter", "next_turn", "next_turn"),
)
EVENINGS = [(system, how) for system in FIXED_GAMES for how in SPLITS]


async def watched_by_bob(night, how):
    split = await split_up(night, how)
    night.begin("display")
    night.watch(split.bob)
    night.watch(await night.add_display(split.gm))
    return split


async def frames(night):
    return [await screen.taken() for screen in night.screens]


async def at_the_end(night, split):
    return [*[await screen.fresh() for screen in night.screens], await whole_log(night, split.bob)]


async def heard_while_ann_scouts(folder, system, how, scouts):
    chance, heard = random.Random(how), []
    async with evening(folder, system) as night:
        split = await watched_by_bob(night, how)
        scouting = Scouting(night, split, system)
        for number, kind in enumerate(chance.sample(IN_THE_OPEN, len(IN_THE_OPEN))):
            night.begin(f"{SECRET}{number + 1}")
            if scouts:
                await DOINGS[number % len(DOINGS)](scouting)
            heard += await frames(night)
            heard += await in_the_open(night, chance, number, kind, (split.gm, split.bob, split.cy))
            heard += await frames(night)
        # Namesakes of the scout's ghouls must not be numbered after them.
        night.begin("s99")
        for key in (await must(night, split.gm, "add_opponents", name="2 x Ghoul"))["character_ids"]:
            await must(night, split.gm, "set_exposure", character=key, exposure="shown")
        assert any(c.witnesses == (split.ann.id,) for c in night.table.all(Character).values()) == scouts
        heard += [*await frames(night), *await at_the_end(night, split)]
    return renumbered(heard)


@pytest.mark.parametrize(("system", "how"), EVENINGS)
def test_scouting_changes_nothing_that_the_others_are_sent(tmp_path, system, how):
    still = asyncio.run(heard_while_ann_scouts(tmp_path / "still", system, how, False))
    scouting = asyncio.run(heard_while_ann_scouts(tmp_path / "scouting", system, how, True))
    for without, with_secrets in zip(still, scouting, strict=True):
        assert with_secrets == without


async def fight(night, split, foe, after_each_step):
    """The scout and Bob's hero fight two of `foe`, whom only Ann has met. They come, take turns, and one falls."""
    gm, scouting, game = split.gm, Scouting(night, split, foe), night.table.system.id
    night.begin("s0")
    await must(night, gm, "start_encounter", characters=[split.scout, split.hero])
    night.begin("s1")
    foes = await scouting.ghouls_appear(f"2 x {foe}", join=True)
    await must(night, gm, "add_condition", characters=[split.hero], name="Wary", until=foes[0])
    await after_each_step()
    weapon, played = next(iter(night.table.system.sheet().arms)), []
    for number in range(2, 10):
        active = night.table.one(Encounter).active
        played.append(active)
        night.begin(f"{SECRET}{number}", luck=foe)
        if active in foes:
            await must(night, gm, "add_condition", characters=[active], name=f"{foe}ish", rounds=1)
            # Bob guesses at the id.
            await after_each_step(await night.send(split.bob, {"type": "next_turn", "ending": active}))
        night.begin(f"s{number}")
        if active == split.scout:
            await must(night, split.ann, f"{game}_attack", character=active, targets=foes[:1], weapon=weapon)
        await must(night, gm, "next_turn", ending=active)
        await after_each_step()
    assert {split.scout, split.hero, foes[1]} <= set(played)
    night.begin("s10")
    await must(night, gm, "adjust_meter", character=foes[1], meter=night.table.system.sheet().meters()[0].id, by=-99)
    await must(night, gm, "end_encounter", peril="stabilise")
    await after_each_step()


async def heard_of_a_fight(folder, system, how, foe):
    heard = []
    async with evening(folder, system) as night:
        split = await watched_by_bob(night, how)

        async def listen(answer=None):
            heard.extend([answer, *await frames(night)])

        await fight(night, split, foe, listen)
        heard += await at_the_end(night, split)
        assert foe in str(await whole_log(night, split.ann))
    return renumbered(heard)


@pytest.mark.parametrize(("system", "how"), EVENINGS)
def test_the_others_cannot_tell_what_the_scout_fights(tmp_path, system, how):
    ghouls = asyncio.run(heard_of_a_fight(tmp_path / "ghouls", system, how, "Ghoul"))
    wraiths = asyncio.run(heard_of_a_fight(tmp_path / "wraiths", system, how, "Barrow wraith"))
    for one, other in zip(ghouls, wraiths, strict=True):
        assert one == other


@pytest.mark.parametrize(("system", "how"), list(zip(FIXED_GAMES, SPLITS, strict=True)))
async def test_every_screen_keeps_up_with_a_split_party_and_so_does_an_export(tmp_path, system, how):
    async with evening(tmp_path, system) as night:
        split, mirrors = await split_up(night, how), {}
        gm, scouting = split.gm, Scouting(night, split, how)
        for seat, fields in ((gm, {"scene": split.scene}), (gm, {"as_seat": split.ann.id}), (split.ann, {})):
            night.watch(seat, **fields)
        night.watch(split.bob)

        async def check(answer=None):
            await agree(night, mirrors, (system, how))

        await fight(night, split, "Ghoul", check)
        night.begin("s11")
        await assert_the_export_imports(night, gm)
        for number, doing in enumerate(doing for doing in DOINGS if doing is not Scouting.the_scout_points):
            night.begin(f"{SECRET}doing{number}")
            await doing(scouting)
            await check()
        for number, command in enumerate(
            (
                {"type": "edit_scene", "scene": split.scene, "sight": "party", "dark": True},
                {"type": "send_players", "seats": [split.bob.id], "scene": split.scene},
                {"type": "undo"},
                {"type": "show_scene", "scene": split.scene},
                {"type": "remove_seat", "seat": split.cy.id},
            )
        ):
            night.begin(f"end{number}")
            await must(night, gm, command.pop("type"), **command)
            await check()
