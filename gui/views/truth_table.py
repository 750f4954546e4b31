"""The truth revealed: a row for each true label, a column for each cluster, and how well they agree."""

import numpy as np

from core.explain.truth import TruthNumbers
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.views.heat_map import HeatMap, Matrix, MatrixScroll

INDEX = 2.2  # the height of the index's line, in units
SIZES = (1.6, 1.3, 1)  # of the text: the largest at which the whole table fits


def draw_truth_table(picture: Picture, area: Rect, numbers: TruthNumbers, scroll: MatrixScroll) -> None:
    """Draws the table of the E-step on show. Before the first, or without labels, it says why not."""
    u, e = picture.unit, numbers.e_step
    if e is None or e.state.expectation.fault or not e.has_truth:
        absent = "No clusters at this step." if numbers.has_truth else "There are no true labels."
        picture.text(area.x, area.y + 0.75 * u, absent, picture.theme.muted)
        return
    counts = e.agreement.counts
    room, matrix = area.cut(bottom=INDEX * u), _matrix(e, list(range(len(counts))))
    widest = max(picture.measure(name, bold=True) for name in matrix.rows[:400])
    sizes = [size for size in SIZES if size == 1 or size * widest < 0.95 * matrix.longest_name * u]
    maps = [HeatMap(picture, matrix, size) for size in sizes]
    whole = (each for each in maps if each.fits(room))
    # A window onto part of the table would be nearly all zeros, unless the counts run down the diagonal.
    by_cluster = counts.argmax(axis=1).argsort(kind="stable").tolist()
    table = next(whole, None) or HeatMap(picture, _matrix(e, by_cluster))
    y = room.y + table.draw(room, scroll) + INDEX * u / 2
    name = "Adjusted Rand index"
    x = area.x + picture.text(area.x, y, name if area.width > 14 * u else "ARI", bold=True) + 0.7 * u
    picture.number(x, y, e.adjusted_rand_index(), size=1.3, bold=True)


def _matrix(e: TruthNumbers, labels: list[int]) -> Matrix:
    """Each row is shaded by its own shares. Labels are grey, since a colour means a component."""
    names, counts = [e.agreement.names[label] for label in labels], e.agreement.counts[labels]
    return Matrix(
        (f"Rows: the true label. Columns: the {e.noun}.", f"True label ↓, {e.noun} →", "Truth ↓"),
        names,
        [e.notation.label(j) for j in range(e.k)],
        counts / np.maximum(1, counts.sum(axis=1, keepdims=True)),
        f"{counts.max():,}",
        lambda row, j: e.labelled_in(labels[row], j),
        [None] * len(names),
        key="truth",
        most=1,
        columns_are_components=True,
    )
