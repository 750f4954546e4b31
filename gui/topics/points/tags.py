"""Each component's number, on a tag that keeps off the points."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.rows import Array
from core.em.progress import trail
from core.topics.points.explain.base import PointsNumbers
from gui.picture.figure import named_part
from gui.picture.marks import FAR, Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.points.shapes import CIRCLE, RING, ellipse_stretches
from gui.topics.points.viewport import BoardAxes

LOOKED_AT = 600  # points
LEGS = 4
OUTSIDE = 0.6  # from an ellipse to its tag's centre, as a part of the tag's size
WAYS = CIRCLE[2:-1:2] * (1, -1)  # from the upper right
TAG_LETTERS = 12
DISTANCES = np.array([1.5, 2.3, 3.2, 4.3, 5.6])  # in units, from a handle


@named_part("names")
def draw_tags(
    picture: Picture, axes: BoardAxes, numbers: PointsNumbers, choose: Callable[[int], None]
) -> None:
    """A tag lies just outside its ellipse if there is room, else at the end of a line from its handle."""
    theme, u, model = picture.theme, picture.unit, numbers.model
    handles = axes.place(numbers.params[model.placed_by]).clip(-FAR, FAR).reshape(numbers.k, -1, 2)[:, 0]
    dots = axes.place(model.points[:: len(model.points) // LOOKED_AT + 1])
    trails = _along_trails(axes, numbers)
    counts = numbers.e_step.state.expectation.sums["counts"] if numbers.e_step else None
    stretches, taken = ellipse_stretches(axes, numbers), list[Rect]()
    for j, handle in enumerate(handles):
        text = numbers.notation.label(j, TAG_LETTERS)
        text += " (empty)" if counts is not None and not counts[j] else ""
        size = np.array([picture.measure(text, bold=True) + 0.55 * u, 1.2 * u])
        rim = _around(stretches[j], size, DISTANCES[0] * u) if stretches else np.empty((0, 2))
        places = handle + np.vstack([rim, np.multiply.outer(DISTANCES * u, WAYS).reshape(-1, 2)])
        costs = np.concatenate([np.zeros(len(rim)), 0.25 * DISTANCES.repeat(len(WAYS))])
        costs += 3 * _covered(places, size / 2 + 0.3 * u, dots) + 0.1 * _covered(places, size / 2 + u, dots)
        costs += _covered(places, size / 2 + 0.3 * u, trails) + 50 * _covered(places, size / 2 + u, handles)
        best = _first_free(places, size, costs, axes.rect.grown(-0.2 * u, -1.5 * u), taken)
        if best is None or not axes.rect.contains(*handle):
            continue
        taken.append(tag := Rect(*(places[best] - size / 2).tolist(), *size.tolist()))
        way = places[best] - handle
        begin = places[best] if best < len(rim) else handle + way * RING * u / np.hypot(*way)
        picture.line([begin, places[best]], Style(stroke=theme.inks[j], width=0.05 * u), ("pointer", j))
        picture.box(tag.grown(1, 1), Style(theme.inks[j], theme.paper, 0.08 * u), 0.3 * u, ("tag", j))
        picture.text(*tag.centre, text, theme.paper, bold=True, align=0.5, key=("tag", j))
        picture.target(Target(tag, f"Show {numbers.noun} {numbers.name(j)}", partial(choose, j)))


def _around(stretch: Array, size: Array, least: float) -> Array:
    """Places for a tag of this size outside an ellipse, where that is over `least` from its centre."""
    rim = WAYS @ stretch
    rim = rim[np.hypot(*rim.T) > least]
    normals = rim @ np.linalg.pinv(stretch.T @ stretch)
    places: Array = rim + OUTSIDE * size * normals / np.hypot(*normals.T)[:, None]
    return places


def _along_trails(axes: BoardAxes, numbers: PointsNumbers) -> Array:
    """Places on the first few legs of each trail, which are the long ones."""
    pieces = trail(numbers.run, numbers.position, numbers.model.placed_by)
    stops = axes.place(pieces[0][:LEGS]).clip(-FAR, FAR)
    return np.vstack([stops[0].reshape(-1, 2), np.linspace(stops[:-1], stops[1:], 4).reshape(-1, 2)])


def _covered(places: Array, reach: Array, dots: Array) -> Array:
    """How many of the dots are within reach of each place."""
    across, up = (np.abs(places[:, [n]] - dots[:, n]) < reach[n] for n in (0, 1))
    counts: Array = (across & up).sum(axis=1)
    return counts


def _first_free(places: Array, size: Array, costs: Array, room: Rect, taken: list[Rect]) -> int | None:
    for n in np.argsort(costs, kind="stable").tolist():
        tag = Rect(*(places[n] - size / 2).tolist(), *size.tolist())
        is_inside = room.contains(tag.x, tag.y) and room.contains(tag.right, tag.bottom)
        if is_inside and not any(map(tag.grown(2, 2).meets, taken)):
            return int(n)
    return None
