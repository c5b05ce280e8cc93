"""Generated maps, with a grid drawn on them or with something that looks like one."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from tests.maps.pictures.files import saved


def terrain(size, seed, brightness=130, grain=6):
    """Patches of ground with grain, boulders and a few walls."""
    chance = np.random.default_rng(seed)
    patches = Image.fromarray(chance.normal(brightness, 22, (9, 12, 3)).clip(0, 255).astype(np.uint8))
    ground = np.asarray(patches.resize(size, Image.Resampling.BICUBIC), np.float32)
    ground += grain * chance.standard_normal((size[1], size[0], 1), np.float32)
    picture = Image.fromarray(ground.clip(0, 255).astype(np.uint8))
    draw = ImageDraw.Draw(picture)
    for number in range(40):
        x, y, wide, high = chance.random(4) * (*size, size[0] / 8, size[1] / 8)
        if number % 5:
            draw.ellipse((x, y, x + wide / 2, y + high / 2), tuple(chance.integers(40, 200, 3)), "black", 2)
        else:
            draw.rectangle((x, y, x + 2 * wide, y + 2 * high), None, "black", 4)
    return picture


def gridded(picture, cell, x=0, y=0, colour="black", opacity=0.4, width=1.5, part=(0, 0, 1, 1)):
    """With smooth lines over `part`, which is a box in shares of the picture."""

    def ink(length, start):
        away = np.abs((np.arange(length, dtype=np.float32) + 0.5 - start + cell / 2) % cell - cell / 2)
        return np.clip(width / 2 + 0.5 - away, 0, 1)

    lines = np.maximum(ink(picture.width, x), ink(picture.height, y)[:, None])
    box = tuple(round(share * side) for share, side in zip(part, picture.size * 2, strict=True))
    result = picture.copy()
    result.paste(colour, box, Image.fromarray((lines * opacity * 255).astype(np.uint8)).crop(box))
    return result


def bricks(picture, wide, high, stagger=0.5, seed=0):
    """With no `stagger` each row starts anywhere, as planks do."""
    result, chance = picture.copy(), np.random.default_rng(seed)
    draw = ImageDraw.Draw(result)
    for row, top in enumerate(range(0, picture.height, high)):
        draw.line((0, top, picture.width, top), "#302820", 2)
        start = chance.random() if stagger is None else row * stagger % 1
        for left in range(round(start * wide), picture.width, wide):
            draw.line((left, top, left, top + high), "#302820", 2)
    return result


def hexes(picture, cell):
    result, side = picture.copy(), cell / 3**0.5
    draw = ImageDraw.Draw(result)
    for row, y in enumerate(np.arange(0, picture.height + cell, 1.5 * side)):
        for x in np.arange(row % 2 * cell / 2, picture.width + cell, cell):
            left, right = x - cell / 2, x + cell / 2
            draw.line([(left, y + side / 2), (left, y - side / 2), (x, y - side), (right, y - side / 2)], "black", 2)
    return result


def as_jpeg(picture, quality):
    return Image.open(BytesIO(saved(picture, "JPEG", quality=quality)))


def worst_miss(found, size, cell, x=0, y=0):
    """In pixels, between a drawn line and the found one that should lie on it."""
    misses = []
    for length, start, found_start in ((size[0], x, found.x), (size[1], y, found.y)):
        first = (found_start - start + cell / 2) % cell - cell / 2
        misses += [abs(first), abs(first + (found.cell - cell) * length / cell)]
    return max(misses)
