"""Two tables that differ only in secrets send a player the same bytes."""

import asyncio
import random
from dataclasses import replace

import pytest

from app.systems import SYSTEMS
from tests.properties.evening import evening
from tests.properties.moves import Moves, deck

# These would let Ann into the secrets, or end her evening.
NOT_FOR_ANN = ("set_gm", "remove_seat", "reissue_link")
ABOUT_A_HIDDEN_ONE = (
    "edit_character",
    "adjust_meter",
    "check",
    "add_combatant",
    "remove_combatant",
    "set_away",
    "delete_character",
)


def secret_move(chance, table, seats, hidden):
    """Who does something that Ann must not learn of, and what."""
    gm, _, bob = seats
    among_hidden = replace(table, characters={key: c for key, c in table.characters.items() if key in hidden})
    npcs = [key for key, c in table.characters.items() if c.npc and not c.borrower_id] or ["nobody"]
    return chance.choice(
        [
            (gm, {"type": "add_character", "name": "Lurker", "hidden": True}),
            (
                gm,
                {
                    "type": "edit_character",
                    "character": chance.choice(npcs),
                    "field": "gear",
                    "value": str(chance.random()),
                },
            ),
            (gm, {"type": "say", "text": "Trust nobody", "to": bob.id}),
            (bob, {"type": "say", "text": "I steal it", "to": "gm"}),
            (
                chance.choice([gm, bob]),
                {"type": "roll", "expression": "3d6", "visibility": chance.choice(["gm", "blind"])},
            ),
            *((gm, Moves(chance, among_hidden).make(kind)) for kind in ABOUT_A_HIDDEN_ONE),
        ]
    )


async def heard_by_ann(folder, system, seed, secrets):
    """All that Ann is sent. `secrets` seeds what she may not know, and None is an evening with none."""
    chance, secret_chance, heard, hidden, kept = random.Random(seed), random.Random(secrets), [], set(), 0
    async with evening(folder, system) as night:
        seats = gm, ann, _ = [*night.table.seats.values(), await night.join("Ann"), await night.join("Bob")]
        night.watch(ann)
        for number, kind in enumerate(kind for _ in range(2) for kind in deck(chance, NOT_FOR_ANN)):
            night.begin(f"s{number}")
            command = Moves(chance, night.table, avoid=hidden).make(kind)
            actor = chance.choice([*seats, gm, gm])
            if kind in ("give_character", "lend_character"):
                # Handing a sheet over is meant to show it.
                wiped = {"character": command["character"], "field": "gear", "value": ""}
                await night.send(gm, {"type": "edit_character", **wiped})
            answer = await night.send(actor, command)
            heard.append(answer if actor is ann else None)

            night.begin(f"b{number}", luck=secrets)
            heard.append(await night.send(ann, {"type": "roll", "expression": "d100", "visibility": "blind"}))

            night.begin(f"h{number}", luck=secrets)
            if secrets is not None:
                answer = await night.send(*secret_move(secret_chance, night.table, seats, hidden))
                kept += isinstance(answer, dict)
                hidden |= {answer["character_id"]} if "character_id" in answer else set()

            # Ann guesses at the id that a hidden character would have.
            night.begin(f"g{number}")
            guess = f"h{chance.randrange(number + 1)}x1"
            heard.append(
                await night.send(ann, {"type": "edit_character", "character": guess, "field": "name", "value": "X"})
            )
            known = chance.choice([guess, *(key for key in night.table.characters if key not in hidden)])
            for screen in night.screens:
                night.room.open_sheet(screen.connection, known)
                heard.append(await screen.taken())
        heard += [await screen.fresh() for screen in night.screens]
        heard.append(await whole_log(night, ann))
        assert secrets is None or (kept > 20 and all(key.endswith("x1") for key in hidden) and hidden)
    return heard


async def whole_log(night, seat):
    pages = [await night.room.log(seat, None, 7)]
    while pages[-1]["next"]:
        pages.append(await night.room.log(seat, pages[-1]["next"], 7))
    return pages


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(2))
def test_secrets_change_nothing_that_a_player_is_sent(tmp_path, system, seed):
    plain = asyncio.run(heard_by_ann(tmp_path / "plain", system, seed, None))
    secretive = asyncio.run(heard_by_ann(tmp_path / "secretive", system, seed, f"secrets{seed}"))
    for without, with_secrets in zip(plain, secretive, strict=True):
        assert with_secrets == without
