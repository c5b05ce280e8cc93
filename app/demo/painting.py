"""Paints a site as a battle map, and as the sketch that its handout shows."""

import json
from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO
from itertools import groupby
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from app.demo.adventure import Point, Site, Strip
from app.demo.brushes import INK, THINGS, UNIT, Pen, clouds, texture, varied

SQUARE = UNIT // 2
FLAME_REACH = 6
# Shadows and light are soft, so they are worked out this many times smaller.
_COARSE = 7


def universal_vtt(site: Site) -> bytes:
    """The picture with its walls and lights, as a mapmaker's program would export it."""
    battle_map(site).save(picture := BytesIO(), "JPEG", quality=92)
    export = {
        "resolution": {"map_size": {"x": site.columns, "y": site.rows}, "pixels_per_grid": SQUARE},
        "line_of_sight": [[{"x": x1, "y": y1}, {"x": x2, "y": y2}] for x1, y1, x2, y2 in site.walls],
        "lights": [{"position": {"x": x, "y": y}, "range": FLAME_REACH, "color": "ffffd9a0"} for x, y in site.flames],
        "image": b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(export).encode()


def battle_map(site: Site) -> Image.Image:
    rng, size = Random(site.name), (site.columns * UNIT, site.rows * UNIT)
    picture = texture(site.ground, size).reduce(2)
    for material, strips in groupby(site.strips, lambda strip: strip.material):
        mask = _ragged(rng, site, strips)
        _shade(picture, mask, 0, 0.5)
        picture.paste(texture(material, size).reduce(2), mask=mask)
    for floor in site.floors:
        left, top, right, bottom = floor.box
        box = left * SQUARE, top * SQUARE, right * SQUARE, bottom * SQUARE
        mask = Image.new("L", picture.size)
        mask.paste(255, box)
        _shade(picture, mask, 6, 0.7)
        picture.paste(texture(floor.material, ((right - left) * UNIT, (bottom - top) * UNIT)).reduce(2), box)
    raised = _raised_layer(rng, site, size).reduce(2)
    _shade(picture, raised.getchannel("A"), 7, 0.65)
    picture.paste(raised, mask=raised)
    return ImageChops.multiply(picture, _light(rng, site, picture.size))


def _scaled(points: Iterable[Point], by: float) -> list[Point]:
    return [(x * by, y * by) for x, y in points]


def _ragged(rng: Random, site: Site, strips: Iterable[Strip]) -> Image.Image:
    unit = SQUARE // _COARSE
    mask = Image.new("L", (site.columns * unit, site.rows * unit))
    for strip in strips:
        ImageDraw.Draw(mask).line(_scaled(strip.points, unit), 255, round(strip.width * unit), "curve")
    rough = Image.blend(mask.filter(ImageFilter.GaussianBlur(unit / 2)), clouds(rng, mask.size, 45), 0.22)
    rough = rough.resize((site.columns * SQUARE, site.rows * SQUARE), Image.Resampling.BILINEAR)
    return rough.point(lambda level: min(max((level - 124) * 28, 0), 255))


def _shade(picture: Image.Image, shape: Image.Image, offset: int, depth: float) -> None:
    soft = shape.reduce(_COARSE).filter(ImageFilter.GaussianBlur(1)).point(lambda level: level * depth)
    picture.paste((16, 14, 24), (offset, offset), soft.resize(picture.size, Image.Resampling.BILINEAR))


def _raised_layer(rng: Random, site: Site, size: tuple[int, int]) -> Image.Image:
    """A layer with everything that casts a shadow: things and walls. A secret door is drawn as wall."""
    layer = Image.new("RGBA", size)
    pen = ImageDraw.Draw(layer)
    for thing, draw in THINGS.items():
        for point in _scaled(site.things.get(thing, ()), UNIT):
            draw(pen, rng, point)
    for edge in [*site.walls, *(door.edge for door in site.doors if door.secret)]:
        _wall(pen, rng, *(end * UNIT for end in edge))
    return layer


def _wall(pen: Pen, rng: Random, x1: int, y1: int, x2: int, y2: int) -> None:
    for step in range(4):
        x, y = x1 + (x2 - x1) * step / 3, y1 + (y2 - y1) * step / 3
        pen.rounded_rectangle((x - 25, y - 25, x + 25, y + 25), 7, varied(rng, (112, 108, 106), 0.16), INK, 4)


def _light(rng: Random, site: Site, size: tuple[int, int]) -> Image.Image:
    unit = SQUARE // _COARSE
    light = Image.new("RGB", (site.columns * unit, site.rows * unit), site.tint)
    light = ImageChops.multiply(light, clouds(rng, light.size, 14, 218).convert("RGB"))
    glow = ImageOps.invert(Image.radial_gradient("L").point(lambda level: min(level * 1.42, 255))).resize(
        [7 * unit] * 2
    )
    for x, y in _scaled(site.flames, unit):
        light.paste("#fff0cc", (round(x - glow.width / 2), round(y - glow.height / 2)), glow)
    return light.resize(size, Image.Resampling.BILINEAR)


def sketch(site: Site) -> bytes:
    """The site as a shaky ink drawing on old paper, in WebP."""
    rng, unit, ink = Random(site.name), 60, "#4a3420"
    size = site.columns * unit, site.rows * unit
    stains = Image.blend(clouds(rng, size, 7), clouds(rng, size, 60), 0.3)
    paper = ImageOps.colorize(stains, "#d3b985", "#f6ebcb")
    pen = ImageDraw.Draw(paper)

    def stroke(points: Iterable[Point], colour: str, width: int) -> None:
        shaky = [(x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)) for x, y in _scaled(points, unit)]
        pen.line(shaky, colour, width, "curve")

    for strip in site.strips:
        stroke(strip.points, "#a9b5a6" if strip.material == "water" else "#cdb284", round(strip.width * unit * 0.8))
    for left, top, right, bottom in (floor.box for floor in site.floors if floor.material == "planks"):
        for plank in range(2 * left, 2 * right + 1):
            stroke([(plank / 2, top), (plank / 2, bottom)], "#a58a5e", 3)
    for x1, y1, x2, y2 in site.walls:
        stroke([(x1, y1), (x2, y2)], ink, 7)
    for x, y in site.things.get("tree", ()):
        stroke([(x, y + 0.6), (x, y + 0.3), (x - 0.4, y + 0.3), (x, y - 0.6), (x + 0.4, y + 0.3), (x, y + 0.3)], ink, 4)
    x, y = site.treasure
    for side in (-0.6, 0.6):
        stroke([(x - side, y - 0.6), (x, y), (x + side, y + 0.6)], "#9c2b1e", 15)
    paper.reduce(2).save(picture := BytesIO(), "WEBP", quality=80)
    return picture.getvalue()
