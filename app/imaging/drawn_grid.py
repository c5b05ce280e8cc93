"""Finds the square grid that is drawn on a map, if there is one.

1. Mark the pixels that are darker, or lighter, than both sides. Faint lines count as much as strong ones, so a grid
   over the whole map outweighs the walls and floor tiles on part of it.
2. Sum the marks down each column and along each row. The spectra of those sums suggest sizes of cell.
3. Fit lines to each size, and keep the best that passes for a grid: its lines stand out both ways, nothing as strong
   repeats between them, and they close whole cells. Bricks, planks and a JPEG's blocks each fail one of these.
"""

from collections.abc import Iterator
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from app.imaging.opening import true_colour
from app.imaging.plan import DrawnGrid
from app.imaging.tiles import PAPER

Numbers = NDArray[np.floating]

SMALLEST_CELL, LARGEST_CELL = 17, 600
FEWEST_CELLS = 4
"""Along the picture's shorter side."""
FULL_CONTRAST = 4
"""In levels of grey. A line with more counts for no more."""
MIN_SCORE = 6
"""How far the lines must stand out each way, in standard errors."""
MAX_RIVAL = 0.7
"""The strength of whatever repeats between the lines, as a share of theirs."""
MIN_CLOSED_CELLS, MIN_CLOSED_SHARE = 6, 0.04
_BANDS, _HARMONICS, _SUGGESTIONS, _STRIP = 400, 8, 5, 256


class Fit(NamedTuple):
    """Evenly spaced lines. `starts` has the first pixel column and the first row that one runs through."""

    score: float
    cell: float
    starts: tuple[float, float]


class Marks:
    """Where thin lines run one way. Each row of `bands` is the mean of `depth` rows of the picture."""

    def __init__(self, bands: Numbers, depth: int, reach: int) -> None:
        self.bands, self.depth, self.reach = bands, depth, reach
        sums = bands.mean(axis=0)
        window = 8 * reach + 1
        self.profile = sums - np.convolve(np.pad(sums, window // 2, "reflect"), np.full(window, 1 / window), "valid")
        self.profile -= np.median(self.profile)
        self.noise = max(1.5 * float(np.median(np.abs(self.profile))), 0.01)

    @cached_property
    def totals(self) -> Numbers:
        """The sum of the bands above each one."""
        return np.cumsum(np.pad(self.bands, ((1, 0), (0, 0))), axis=0)

    def at(self, places: Numbers) -> Numbers:
        """The profile between pixels, and NaN outside the picture."""
        return np.asarray(np.interp(places, np.arange(len(self.profile)), self.profile, np.nan, np.nan))

    def lines(self, cell: float, start: float) -> Numbers:
        return np.arange(start % cell, len(self.profile) - 1, cell)

    def folded(self, cell: float) -> tuple[Numbers, Numbers]:
        """Each start within a cell, and the mean strength of the lines from it."""
        starts = np.arange(0, cell, 0.5)
        return starts, np.nanmean(self.at(starts + np.arange(0, len(self.profile), cell)[:, None]), axis=0)

    def score(self, cell: float, start: float) -> float:
        """The strongest two lines are left out, since a frame around the picture has those."""
        strengths = np.sort(self.at(self.lines(cell, start)))[:-2]
        return float(strengths.sum() / self.noise / np.sqrt(max(len(strengths), 1)))

    def rival(self, cell: float, start: float) -> float:
        starts, strengths = self.folded(cell)
        between = np.abs((starts - start + cell / 2) % cell - cell / 2) > min(self.reach + 1, cell / 4)
        return float(strengths[between].max() / max(strengths.max(), 1e-6))

    def drawn_sides(self, cell: float, start: float, other_start: float) -> NDArray[np.bool_]:
        """For each row of cells and each line, whether the line stands out from the rest of that row."""
        tops = np.arange(other_start % cell, (len(self.bands) - 1) * self.depth - cell, cell)
        # Only the bands inside a row count, or a line that ends at its corner would seem to go on.
        firsts = np.ceil((tops + cell / 10) / self.depth).astype(int)
        ends = np.maximum((tops + cell * 0.9) // self.depth, firsts + 1).astype(int)
        rows = (self.totals[ends] - self.totals[firsts]) / (ends - firsts)[:, None]
        left = self.lines(cell, start).astype(int)
        excess = np.maximum(rows[:, left], rows[:, left + 1]) - np.quantile(rows, 0.8, axis=1, keepdims=True)
        drawn: NDArray[np.bool_] = excess > max(0.02 * FULL_CONTRAST, 0.3 * float(np.quantile(excess, 0.9)))
        return drawn


Both = tuple[Marks, Marks]
"""Of upright lines, and of level ones."""


def find_grid(picture: Image.Image) -> DrawnGrid | None:
    largest = min(LARGEST_CELL, min(picture.size) / FEWEST_CELLS)
    if largest <= SMALLEST_CELL:
        return None
    fits = [(fit, marks) for marks in _marks(picture) for fit in _fits(marks, largest)]
    for fit, marks in sorted(fits, key=lambda pair: pair[0], reverse=True):
        if fit.score >= MIN_SCORE and _is_grid(marks, fit):
            return _tidied(_centred(marks, _coarsest(marks, fit, largest)), max(picture.size))
    return None


def _marks(picture: Image.Image) -> Iterator[Both]:
    """The marks of dark lines, and then of light ones."""
    grey, long = _grey(picture), max(picture.size)
    depth, reach = min(max(long // _BANDS, 2), 12), min(max(round(long / 600), 3), 8)
    columns, rows = np.asarray(grey.reduce((1, depth))), np.asarray(grey.reduce((depth, 1))).T
    upright, level = _ridges(columns, reach), _ridges(rows, reach)
    for sign in (-1, 1):
        first, second = (Marks(np.clip(sign * each, 0, FULL_CONTRAST), depth, reach) for each in (upright, level))
        yield first, second


def _grey(picture: Image.Image) -> Image.Image:
    # In strips, since a converted copy of the whole would double the memory.
    convert, grey = true_colour(picture), Image.new("L", picture.size, PAPER[1])
    for top in range(0, picture.height, _STRIP):
        strip = convert(picture.crop((0, top, picture.width, min(top + _STRIP, picture.height))))
        grey.paste(strip.convert("L"), (0, top), strip if strip.mode == "RGBA" else None)
    return grey


def _ridges(bands: NDArray[np.uint8], reach: int) -> Numbers:
    """How far each pixel lies above or below both of those `reach` to its sides. A mere edge gives 0."""
    padded = np.pad(np.ascontiguousarray(bands, np.float32), ((0, 0), (reach, reach)), "edge")
    left, middle, right = padded[:, : -2 * reach], padded[:, reach:-reach], padded[:, 2 * reach :]
    ridges: Numbers = middle - np.clip(middle, np.minimum(left, right), np.maximum(left, right))
    return ridges


def _fits(marks: Both, largest: float) -> Iterator[Fit]:
    """Lines of the sizes whose harmonics are strongest both ways, and of two and three times those sizes."""
    long = max(len(each.profile) for each in marks)
    length = 1 << (16 * long).bit_length()
    # In cycles over `length` pixels.
    frequencies = np.arange(length / largest, length / SMALLEST_CELL, 0.5)
    halves = np.round(frequencies * np.arange(1, 2 * _HARMONICS + 1)[:, None] / 2).astype(int)
    spectra = (np.abs(np.fft.fft(each.profile, length))[halves] for each in marks)
    # Half the true size has all of its harmonics too, but has as much between them.
    upright, level = (np.maximum(each[1::2].mean(axis=0) - each[::2].mean(axis=0) / 2, 0) for each in spectra)
    strength, cells = upright * level, set[float]()
    for _ in range(_SUGGESTIONS):
        best = float(frequencies[strength.argmax()])
        strength[np.abs(frequencies - best) < length / long / 2] = 0
        cells |= {times * length / best for times in (1, 2, 3)}
    return (_fit(marks, cell) for cell in cells if cell <= largest)


def _fit(marks: Both, about: float) -> Fit:
    """The best lines among those that end within a few pixels of where cells of `about` would."""
    long = max(len(each.profile) for each in marks)

    def strongest(cell: float) -> tuple[float, float, list[float]]:
        folds = [each.folded(cell) for each in marks]
        total = sum(float(strengths.max()) for _, strengths in folds)
        return total, cell, [float(starts[strengths.argmax()]) for starts, strengths in folds]

    _, cell, (x, y) = max(strongest(about * (1 + drift / long)) for drift in range(-3, 4))
    return Fit(min(marks[0].score(cell, x), marks[1].score(cell, y)), cell, (x, y))


def _is_grid(marks: Both, fit: Fit) -> bool:
    (upright, level), (_, cell, (x, y)) = marks, fit
    if max(upright.rival(cell, x), level.rival(cell, y)) > MAX_RIVAL:
        return False
    sides, ends = upright.drawn_sides(cell, x, y), level.drawn_sides(cell, y, x).T
    walled, capped = sides[:, :-1] & sides[:, 1:], ends[:-1] & ends[1:]
    # Planks have whole lines one way, and only their ends the other.
    if min(sides.mean(), ends.mean()) < max(sides.mean(), ends.mean()) / 2:
        return False
    # Across a row of bricks, a joint makes another in the next place less likely than elsewhere. In a grid it does not.
    if walled.mean() < 0.85 * sides.mean() ** 2 or capped.mean() < 0.85 * ends.mean() ** 2:
        return False
    rows, columns = np.minimum(walled.shape, capped.shape)
    closed = int((walled[:rows, :columns] & capped[:rows, :columns]).sum())
    return bool(closed >= max(MIN_CLOSED_CELLS, MIN_CLOSED_SHARE * rows * columns))


def _coarsest(marks: Both, fit: Fit, largest: float) -> Fit:
    """Floor tiles often divide the cells. The grid is then every second, third or fourth line, and the stronger."""
    wider = (_fit(marks, fit.cell * times) for times in (2, 3, 4) if fit.cell * times <= largest)
    return next((each for each in wider if each.score >= MIN_SCORE and _is_grid(marks, each)), fit)


def _centred(marks: Both, fit: Fit) -> DrawnGrid:
    """The grid through the middles of the lines, by least squares, to a fraction of a pixel."""
    cell, starts = fit.cell, np.array(fit.starts)
    for _ in range(3):
        terms, errors = [], []
        for axis, each in enumerate(marks):
            lines, around = each.lines(cell, starts[axis]), np.arange(-each.reach, each.reach + 0.1, 0.5)
            shapes = np.maximum(np.nan_to_num(each.at(lines[:, None] + around)), 0) ** 2
            masses = shapes.sum(axis=1) + 1e-9
            # A wall that lies along a line must not pull harder than the other lines do.
            weights = np.sqrt(np.minimum(masses, np.quantile(masses, 0.75)))
            numbers = (lines - starts[axis]) / cell
            terms.append(np.column_stack([numbers * weights, weights * (axis == 0), weights * (axis == 1)]))
            errors.append(shapes @ around / masses * weights)
        change = np.linalg.lstsq(np.vstack(terms), np.concatenate(errors))[0]
        cell, starts = cell + float(change[0]), starts + change[1:]
    # A pixel's middle is half a pixel from its corner.
    return DrawnGrid(cell, float(starts[0]) + 0.5, float(starts[1]) + 0.5)


def _tidied(grid: DrawnGrid, long: int) -> DrawnGrid:
    """Whole numbers and no shift, where that moves no line by more than about a pixel."""
    count = ceil(long / grid.cell)
    cell = round(grid.cell) if abs(grid.cell - round(grid.cell)) * count < 1 else round(grid.cell, 3)

    def shift(start: float) -> float:
        start = (start + (grid.cell - cell) * count / 2) % cell
        return 0 if min(start, cell - start) < 0.8 else round(start, 1)

    return DrawnGrid(cell, shift(grid.x), shift(grid.y))
