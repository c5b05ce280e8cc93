"""Draws the part of a prop that is out of the fog. No pixel that the fog covers affects any byte of the result."""

from math import cos, radians, sin

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

SIDE = 256
"""Of each square that is drawn, in pixels."""
# In the picture's pixels. Pillow rounds a polygon's outline either way, so the outline is drawn this far inside.
_INSET = 2


def reach(square: float, pixel: float) -> float:
    """How far outside a square of this side the ground still matters, if a pixel of the picture is this wide."""
    return 2 * _INSET * pixel + 3 * square / SIDE


def cutout(
    picture: Image.Image,
    placed: tuple[float, float, float, float, float],
    ground: BaseGeometry,
    square: tuple[float, float, float],
) -> Image.Image:
    """What lies in one square of a scene, transparent wherever that is not on `ground`.

    Args:
        placed: The x and y of the picture's centre, its width and height, and its clockwise turn in degrees.
        square: Its left, top and side.
    """
    (x, y, width, height, turn), (left, top, side) = placed, square
    angle, size = radians(turn), np.array(picture.size)
    matrix = np.array([[cos(angle), sin(angle)], [-sin(angle), cos(angle)]]) * (size / (width, height))[:, None]

    def in_picture(points: np.ndarray) -> np.ndarray:
        return np.asarray((points - (x, y)) @ matrix.T + size / 2)

    # Masked first, since scaling and turning mix each pixel into its neighbours.
    clear = Image.new("RGBa", picture.size)
    mask = _mask(shapely.transform(ground, in_picture).buffer(-_INSET), picture.size)
    clear.paste(picture.convert("RGBA").convert("RGBa"), mask=mask)
    step = side / SIDE
    factor = max(1, min(int(step * picture.width / width), *picture.size))
    (a, b), (d, e) = matrix * step / factor
    c, f = in_picture(np.array([left, top])) / factor
    affine, bilinear = Image.Transform.AFFINE, Image.Resampling.BILINEAR
    return clear.reduce(factor).transform((SIDE, SIDE), affine, (a, b, c, d, e, f), bilinear).convert("RGBA")


def _mask(ground: BaseGeometry, size: tuple[int, int]) -> Image.Image:
    pen = ImageDraw.Draw(mask := Image.new("1", size))
    near = shapely.get_parts(ground & shapely.box(-_INSET, -_INSET, size[0] + _INSET, size[1] + _INSET))
    polygons = [part for part in near if isinstance(part, shapely.Polygon) and not part.is_empty]
    # The largest first, since a smaller one may lie in its hole.
    for polygon in sorted(polygons, key=lambda part: -shapely.Polygon(part.exterior).area):
        for ring, fill in ((polygon.exterior, 1), *((hole, 0) for hole in polygon.interiors)):
            pen.polygon(shapely.get_coordinates(ring).ravel().tolist(), fill)
    return mask
