"""Two tables that differ only in secrets send a player the same bytes."""

import asyncio
import random
import re
from itertools import product

import pytest

from app.engine.undo import history
from app.features.characters.model import Character
from app.features.maps.model import Token
from app.features.search.finding import find
from tests.properties.behind_backs import CUSTOM_SECRETS, SECRET, SECRETS, is_secret, only
from tests.properties.deck import deck
from tests.properties.evening import evening
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.support.games import FIXED_GAMES, GAMES

# These would let Ann into the secrets or end her evening, and a scene's copy gives secrets ids that pass for public.
NOT_FOR_ANN = ("set_gm", "remove_seat", "reissue_link", "duplicate_scene")
SEARCHES = ("", "a", "e", "o", "lurker", "hoard")


async def settle_hidden_tokens(night, gm, command, earlier):
    """A hidden token is placed beside other hidden ones, in the GM's sight. The GM says where it is to be revealed."""
    new = [token for token in night.table.all(Token).values() if token.id not in earlier]
    if moves := [
        {"character": t.character, "x": command["x"], "y": command["y"]} for t in new if t.is_hidden(night.table)
    ]:
        await night.send(gm, {"type": "move_tokens", "scene": new[0].scene, "moves": moves, "free": True})


async def open_rolls(night, gm):
    """From the whole log, since secret entries would push a roll off a page on one evening and not on the other."""
    entries = (entry for page in await whole_log(night, gm, 200) for entry in page["entries"])
    return [entry for entry in entries if entry["kind"] == "roll" and not is_secret(entry["id"])]


async def in_the_open(night, chance, number, kind, seats):
    """A command that is the same on both evenings, and what Ann is told of it."""
    gm, ann, bob = seats
    rolls = await open_rolls(night, gm) if kind in ABOUT_A_ROLL else ()
    command = Moves(chance, only(night.table, secret=False), rolls).make(kind)
    if "seat" in command and "character" in command:
        # Handing a sheet over is meant to show it.
        night.begin(f"w{number}")
        is_custom = night.table.system.id == "custom"
        wiped = {"character": command["character"], "field": "notes" if is_custom else "gear", "value": ""}
        await night.send(gm, {"type": "edit_character", **wiped})
    night.begin(f"s{number}")
    acts, answers, tokens = set(night.table.history), [], set(night.table.all(Token))
    # The GM's last action may be a secret one, so the GM takes back only what has just happened.
    for actor in (chance.choice([ann, bob]), gm)[: 1 if kind in ("undo", "redo") else 2]:
        answer = await night.send(actor, command)
        answers.append(answer if actor is ann else None)
        if isinstance(answer, dict):
            break
    if command["type"] == "place_tokens":
        await settle_hidden_tokens(night, gm, command, tokens)
    second_thoughts = chance.choice([(), (), (), ("undo", "redo")])
    # The GM's undo passes over a player's prose.
    if (last := history.undoable(night.table, gm)) and last.id not in acts:
        for step in second_thoughts:
            await night.send(gm, {"type": step})
    return answers


async def heard_by_ann(folder, system, seed, secrets):
    """All that Ann and a display are sent. `secrets` seeds what they may not know, and None is an evening with none."""
    chance, secret_chance, heard, kept = random.Random(seed), random.Random(secrets), [], set()
    kinds = CUSTOM_SECRETS if system == "custom" else SECRETS
    async with evening(folder, system) as night:
        seats = gm, ann, _ = [*night.table.seats.values(), await night.join("Ann"), await night.join("Bob")]
        night.watch(ann)
        night.watch(await night.add_display(gm))
        for number, kind in enumerate(deck(chance, system, NOT_FOR_ANN)):
            heard += await in_the_open(night, chance, number, kind, seats)

            night.begin(f"{SECRET}blind{number}", luck=secrets)
            if number % 5 == 0:
                heard.append(await night.send(ann, {"type": "roll", "expression": "d100", "visibility": "blind"}))

            night.begin(f"{SECRET}{number}", luck=secrets)
            if secrets is not None:
                secret = kinds[number % len(kinds)]
                for seat, command in secret(secret_chance, night.table, seats):
                    if not isinstance(await night.send(seat, command), dict):
                        break
                    kept.add(secret)

            # Ann guesses at the id that a hidden character would have.
            night.begin(f"g{number}")
            guess = f"{SECRET}{chance.randrange(0, number + 1, len(kinds))}x1"
            heard.append(await night.send(ann, {"type": "delete_character", "character": guess}))
            known = chance.choice([guess, *only(night.table, secret=False).all(Character)])
            for screen in night.screens:
                await screen.started()
                screen.open_sheet(known)
                heard.append(await screen.taken())
            heard += [found_by(night, ann, words) for words in (SEARCHES if number % 10 == 0 else ())]
        heard += [await screen.fresh() for screen in night.screens]
        heard += [found_by(night, ann, words) for words in SEARCHES]
        heard.append(await whole_log(night, ann))
        assert secrets is None or kept == set(kinds)
    return renumbered(heard)


def found_by(night, seat, words):
    links, more = find(night.table, night.table.seats[seat.id], words)
    return [(kind.name, target) for kind, target in links], more


def renumbered(heard):
    """Real ids are random. These count, so a secret entry in the same action would shift those after it."""
    seen = {}
    return [
        re.sub(r"\b(s\d+)x\d+\b", lambda found: seen.setdefault(found[0], f"id{len(seen)}"), str(item))
        for item in heard
    ]


async def whole_log(night, seat, size=7):
    pages = [await night.room.log(seat, None, size)]
    while pages[-1]["next"]:
        pages.append(await night.room.log(seat, pages[-1]["next"], size))
    return pages


@pytest.mark.parametrize(("system", "seed"), [*product(GAMES, [0]), *product(FIXED_GAMES, [1])])
def test_secrets_change_nothing_that_a_player_is_sent(tmp_path, system, seed):
    plain = asyncio.run(heard_by_ann(tmp_path / "plain", system, seed, None))
    secretive = asyncio.run(heard_by_ann(tmp_path / "secretive", system, seed, f"secrets{seed}"))
    for without, with_secrets in zip(plain, secretive, strict=True):
        assert with_secrets == without
