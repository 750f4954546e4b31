"""Tables that are small enough to draw as grids."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.explain.formula import Quantity
from core.topics.translation.explain.notation import code
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.picture.excerpt import Excerpt
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.translation.edits import Edits
from gui.topics.translation.selection import Selection
from gui.views.heat_map import HeatMap, Matrix

GRID_WORDS = 16


def fits_grid(numbers: TranslationNumbers) -> bool:
    return max(len(numbers.pairs.foreign.present), len(numbers.pairs.english.present)) <= GRID_WORDS


def table_titles(numbers: TranslationNumbers, what: str, short: str) -> list[str]:
    foreign, english = numbers.languages
    return [
        f"{what}: {short.format(foreign, english)}",
        short.format(foreign, english),
        short.format("f", "e"),
    ]


def _grid(
    numbers: TranslationNumbers, titles: list[str], entry: Callable[[int, int], Quantity], key: str
) -> Matrix:
    pairs = numbers.pairs
    foreign, english = ([side.words[n] for n in side.present] for side in (pairs.foreign, pairs.english))
    cells = [[entry(code(f), code(e)) for f in foreign] for e in english]
    values = np.array([[cell.value for cell in row] for row in cells])
    names, tints = [word or "NULL" for word in english], list(map(numbers.colour, english))
    return Matrix(
        titles, names, foreign, values, f"{values.max():.2f}", lambda e, f: cells[e][f], tints, key=key
    )


def t_grid(numbers: TranslationNumbers, edits: Edits) -> Matrix:
    grid = _grid(numbers, table_titles(numbers, "Estimated", "t({} | {})"), numbers.t, "t")
    return replace(grid, equip=edits.equip_entry, most=1)


def count_grid(numbers: TranslationNumbers) -> Matrix:
    counted = numbers.e_step or numbers
    grid = _grid(counted, table_titles(numbers, "Expected counts", "c({}, {})"), counted.count, "count")
    return grid if numbers.e_step else emptied(grid)


def emptied(grid: Matrix) -> Matrix:
    """The grid as it looks until an E-step has filled it."""
    return replace(grid, values=0 * grid.values, quantity=lambda *_: None)


def largest(picture: Picture, matrix: Matrix, area: Rect) -> HeatMap:
    """The heat map with the largest text that shows the matrix whole."""
    maps = (HeatMap(picture, matrix, size) for size in (1.5, 1.25))
    return next((each for each in maps if each.fits(area)), HeatMap(picture, matrix))


def draw_both(picture: Picture, area: Rect, first: Matrix, second: Matrix, selection: Selection) -> None:
    """Side by side, or one over the other. Where neither fits, the second folds away."""
    gap, maps = 1.5 * picture.unit, [HeatMap(picture, matrix) for matrix in (first, second)]
    half, upper = (area.width - gap) / 2, (area.height - gap / 3) / 2
    if all(each.height(half) <= area.height for each in maps):
        parts = [area._replace(width=half), area.cut(left=half + gap)]
    elif all(each.height(area.width) <= upper for each in maps):
        parts = [area._replace(height=upper), area.cut(top=area.height - upper)]
    else:
        parts = [area]
    picture.note_excerpt(Excerpt("tables", len(parts), len(maps)))
    for matrix, part in zip((first, second), parts, strict=False):
        largest(picture, matrix, part).draw(part, selection.matrix_scrolls[matrix.key])
