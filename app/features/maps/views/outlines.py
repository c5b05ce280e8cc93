"""Sending an outline as its difference from the one that the viewer has."""

from collections.abc import Iterator

Outline = list[list[int]]
"""Rings, each as x, y, x, y and so on."""


def difference(old: Outline, new: Outline) -> Outline:
    """The new rings, with each run of corners that the old ones have too written as one pair: -count, start.

    `start` counts the old corners from 0, through all the rings.
    """
    places = {corner: at for at, corner in enumerate(corner for ring in old for corner in _corners(ring))}
    rings = []
    for ring in new:
        pairs: list[int] = []
        for corner in _corners(ring):
            if (at := places.get(corner)) is None:
                pairs += corner
            elif pairs and pairs[-2] < 0 and pairs[-1] - pairs[-2] == at:
                pairs[-2] -= 1
            else:
                pairs += (-1, at)
        rings.append(pairs)
    return rings


def _corners(ring: list[int]) -> Iterator[tuple[int, int]]:
    return zip(ring[::2], ring[1::2], strict=True)
