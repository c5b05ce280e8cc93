"""A large map to measure: 8,000 px a side, with 2,000 walls."""

import json
from base64 import b64encode
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image

from bench.campaigns import GM, Api, Campaign

Outlines = list[list[tuple[float, float]]]
"""Walls from point to point, in squares."""
SQUARES, SQUARE, ROOM = 80, 100, 8
# Down the middle of a row of rooms.
START = {"x": 3.5 * SQUARE, "y": (4 * ROOM + 4.5) * SQUARE}


def picture(side: int, seed: int = 0) -> bytes:
    """A JPEG with about as much detail as a painted map."""
    chance = np.random.default_rng(seed)
    coarse, fine = (
        Image.fromarray(chance.integers(40, 220, (side // grain, side // grain, 3), np.uint8)).resize((side, side))
        for grain in (100, 4)
    )
    Image.blend(coarse, fine, 0.3).save(data := BytesIO(), "JPEG", quality=90)
    return data.getvalue()


def outlines() -> Outlines:
    """100 rooms with four pillars each. Their doorways line up, so that sight runs the length of the map."""
    found: Outlines = []
    for x, y in product(range(0, SQUARES, ROOM), repeat=2):
        for start, end in ((0, 3), (5, ROOM)):
            found += [[(x + start, y), (x + end, y)], [(x, y + start), (x, y + end)]]
        for across, down in product((2, 6), repeat=2):
            corners = ((-0.3, 0), (0, -0.3), (0.3, 0), (0, 0.3), (-0.3, 0))
            found.append([(x + across + dx, y + down + dy) for dx, dy in corners])
    return found


def universal_vtt() -> bytes:
    return export(SQUARES, outlines(), picture(SQUARES * SQUARE))


def export(squares: int, walls: Outlines, image: bytes) -> bytes:
    """A square map as a Universal VTT file."""
    return json.dumps(
        {
            "resolution": {"map_size": {"x": squares, "y": squares}, "pixels_per_grid": SQUARE},
            "line_of_sight": [[{"x": x, "y": y} for x, y in outline] for outline in walls],
            "image": b64encode(image).decode(),
        }
    ).encode()


def populate(api: Api, campaign: Campaign) -> None:
    """Five heroes together, and opponents two to a room."""

    def gm(**command: object) -> None:
        api.command(campaign, GM, scene=campaign.scene, **command)

    heroes = list(campaign.heroes.values())[:5]
    everyone = [character["id"] for character in api.get(campaign.api, campaign.tokens[GM]).json()["characters"]]
    foes = [character for character in everyone if character not in campaign.heroes.values()]
    gm(type="place_tokens", characters=heroes, **START)
    for room, (x, y) in enumerate(product(range(0, SQUARES, ROOM), repeat=2)):
        if pair := foes[2 * room : 2 * room + 2]:
            gm(type="place_tokens", characters=pair, x=(x + 4.5) * SQUARE, y=(y + 1.5) * SQUARE)
    gm(type="show_scene")
