"""Marks on single points: those being explained, added, removed, or in the wrong cluster."""

import numpy as np

from core.base.rows import Array
from core.em.position import Position
from core.em.truth import UNLABELLED
from core.topics.points.explain.base import PointsNumbers
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.topics.points.cloud import Cloud
from gui.topics.points.gestures import SPRAYED
from gui.topics.points.viewport import BoardAxes

MOST_MARKED = 150
# The quantities whose first id is a row.
OF_A_POINT = ("coordinate", "responsibility", "assignment", "evidence", "density", "distance", "offset")


def lit_rows(picture: Picture, numbers: PointsNumbers, chosen: int | None) -> list[int]:
    """The chosen point, and those whose numbers are on the why-card."""
    lit = {address.ids[0] for address in picture.lit if address.quantity in OF_A_POINT and not address.run}
    return [*filter(numbers.rows.has, sorted(lit | {chosen or 0}))]


def removed_points(numbers: PointsNumbers) -> Array:
    """The latest points that edits have removed, of those that were there at first or a step ago."""
    edits = numbers.run.edits_until(numbers.position.moment)
    gone = [row for edit in edits if edit.remove for row in edit.rows_changed][-MOST_MARKED:]
    points = [np.empty((0, numbers.model.d))]
    if gone:
        before = numbers.run.model(Position(max(0, numbers.position.stop - 1)).moment).rows
        known = ((row, rows) for row in gone for rows in [before if before.has(row) else numbers.run.rows])
        points += [rows.values[[rows.index(row)]] for row, rows in known if rows.has(row)]
    units = numbers.model.units
    return units.standardised(np.vstack(points)) if units else np.vstack(points)


def cross(picture: Picture, x: float, y: float) -> None:
    """Where a point was removed."""
    arm, style = 0.26 * picture.unit, Style(stroke=picture.theme.alert, width=0.09 * picture.unit)
    for down in (arm, -arm):
        picture.line([(x - arm, y - down), (x + arm, y + down)], style)


def _on_board(axes: BoardAxes, points: Array) -> list[list[float]]:
    return [place for place in axes.place(points).tolist() if axes.rect.contains(*place)]


def ring_lit(
    picture: Picture, axes: BoardAxes, cloud: Cloud, numbers: PointsNumbers, row: int | None
) -> None:
    theme, u = picture.theme, picture.unit
    for lit in lit_rows(picture, numbers, row):
        for x, y in _on_board(axes, numbers.value_of(lit)):
            ring = Style(theme.lit, theme.ink if lit == row else theme.notice, 0.09 * u)
            picture.disc(x, y, cloud.radius + 0.32 * u, ring)


def mark_edits(picture: Picture, axes: BoardAxes, cloud: Cloud, numbers: PointsNumbers) -> None:
    """One more speck would not be seen, so the latest are drawn large."""
    u, rows = picture.unit, numbers.rows
    is_added = (rows.ids[-SPRAYED:] > numbers.run.rows.last_id) & cloud.is_specks
    for x, y in _on_board(axes, rows.values[-SPRAYED:][is_added]):
        picture.disc(x, y, 0.25 * u, Style(stroke=picture.theme.ink, width=0.08 * u))
    for x, y in _on_board(axes, removed_points(numbers)):
        cross(picture, x, y)


def strays(numbers: PointsNumbers) -> Array | None:
    """The points whose label is not their cluster's commonest. None if they cannot all be marked."""
    e = numbers.e_step
    if e is None or not e.has_truth or e.model.is_large or (truth := e.truth()) is None:
        return None
    commonest = e.agreement.counts.argmax(axis=0)[e.clusters().astype(int)]
    points: Array = e.rows.values[(truth.codes != commonest) & (truth.codes != UNLABELLED)]
    return points if len(points) <= MOST_MARKED else None


def ring_strays(picture: Picture, axes: BoardAxes, cloud: Cloud, points: Array) -> None:
    style = Style(stroke=picture.theme.ink, width=0.08 * picture.unit)
    for x, y in _on_board(axes, points):
        picture.disc(x, y, cloud.radius + 0.14 * picture.unit, style, ("stray", x, y))
