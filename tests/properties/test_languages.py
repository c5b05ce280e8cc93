"""For every command: a reader of another language is sent no English of ours, and no language is stored."""

import asyncio
import json
import random
import re

import pytest
from lxml import html

from tests.properties.deck import deck
from tests.properties.evening import evening
from tests.properties.mirrors import is_map
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.support.games import GAMES
from tests.support.pseudo_language import PSEUDO, accented
from tests.support.shown_words import plain_words, shown_texts

# Names that these moves give, the language's own, and what only a program meets: default names, and a field's values.
EXPECTED = "Greta Ann Evening Rug, Esperanto, copy, Any game, none light medium heavy"


async def play(folder, system):
    """The texts that were shown, all that was typed, and all that is stored."""
    chance, shown, typed = random.Random(1), set(), [EXPECTED]
    PSEUDO.use()
    async with evening(folder, system) as night:
        gm = next(iter(night.table.seats.values()))
        player = await night.join("Ann")
        for seat in (gm, player):
            night.watch(seat, doors=["html"])
        for number, kind in enumerate(deck(chance, system, without=("remove_seat", "reissue_link"))):
            night.begin(f"s{number}")
            command = Moves(chance, night.table, await night.rolls(gm) if kind in ABOUT_A_ROLL else ()).make(kind)
            typed.append(json.dumps([value for name, value in command.items() if name != "type"], default=str))
            for seat in (player, gm):
                if isinstance(answer := await night.send(seat, command), dict):
                    if "character" in command:
                        chance.choice(night.screens).open_sheet(command["character"])
                    break
                shown.add(answer[1])
            for screen in night.screens:
                for frame in await screen.taken():
                    shown.update(() if is_map(frame) else shown_texts(html.fromstring(f"<div>{frame}</div>")))
        table = night.table
        log = await night.hub.store.log.latest(table.campaign.id, table.last_position, 10_000)
        return shown, " ".join(typed), repr((table.records, log))


@pytest.mark.parametrize("system", GAMES)
def test_another_language_gets_no_english_and_leaves_no_trace(tmp_path, system):
    shown, typed, stored = asyncio.run(play(tmp_path, system))
    assert accented("X-Card") in shown
    typed_words = set(re.findall("[a-z]+", typed.replace("\\n", " ").lower()))
    assert {word: text for word, text in plain_words(sorted(shown)).items() if word not in typed_words} == {}
    assert re.findall(f".{{,40}}[{accented('ht')}].{{,40}}", stored) == []
