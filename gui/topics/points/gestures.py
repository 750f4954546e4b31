"""Everything that the mouse does on the board."""

from dataclasses import dataclass
from math import dist
from typing import Protocol

import numpy as np

from core.base.rows import Array
from core.em import editing
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.geometry import spray
from gui.host.services import host
from gui.picture.picture import Cursor, Drag, Point, Target
from gui.session.session import Session
from gui.topics.points.selection import Selection
from gui.topics.points.shapes import Grip
from gui.topics.points.viewport import BoardAxes, Viewport

SPRAYED = 40  # points at a time


class Dots(Protocol):
    """The points as they are drawn."""

    radius: float
    is_specks: bool

    def nearest(self, point: Point, reach: float) -> int | None: ...


@dataclass(frozen=True)
class Gestures:
    """Turns clicks and drags on one picture of the board into edits, or into a choice of what to look at."""

    session: Session
    selection: Selection
    viewport: Viewport
    axes: BoardAxes
    dots: Dots
    numbers: PointsNumbers
    unit: float
    clicks_edit: bool

    def target(self) -> Target:
        return Target(
            self.axes.rect,
            "The plane",
            click=self._click,
            right_click=self._remove,
            drag=self._drag,
            zoom=self._zoom,
            nudge=lambda right, up: self._pan((0, 0), (-2 * self.unit * right, 2 * self.unit * up)),
            cursor=Cursor.CROSS if self._adds else Cursor.ARROW,
        )

    def move_grip(self, name: str, grip: Grip, point: Point, gesture: object) -> None:
        def change(run: Run, position: Position) -> Scene:
            values = run.state(position).params[name].copy()
            values[grip] = self.axes.projection.moved(values[grip], self._on_board(point))
            return editing.edited(run, position, set={name: values.tolist()})

        self.selection.component, self.selection.row = grip[0], None
        self.session.change(change, gesture)

    def set_width(self, j: int, point: Point, gesture: object) -> None:
        """In one column: the deviation reaches from the mean to this place. A tied one is everyone's."""

        def change(run: Run, position: Position) -> Scene:
            params = run.state(position).params
            width = max(abs(self._on_board(point)[0] - params["means"][j, 0]), 2 / self.axes.scale[0])
            covariances = params["covariances"].copy()
            covariances[... if self.numbers.scene.covariance == "tied" else j] = float(f"{width:.3g}") ** 2
            return editing.edited(run, position, set={"covariances": covariances.tolist()})

        self.selection.component, self.selection.row = j, None
        self.session.change(change, gesture)

    @property
    def _adds(self) -> bool:
        """A place on a plane does not say what a point's other columns hold."""
        return self.clicks_edit and self.numbers.model.d <= 2

    def _click(self, point: Point) -> None:
        if (row := self._row_at(point)) is not None:
            self.selection.choose(row=None if row == self.selection.row else row)
        elif not self._adds:
            self.selection.choose()
        elif self.selection.tool != "point":
            self._spray(point, point, None)
        else:
            self.session.edit(add=self._new_rows([point]))

    def _remove(self, point: Point) -> None:
        if (row := self._row_at(point)) is not None:
            self.session.edit(remove=[row])

    def _drag(self, drag: Drag) -> None:
        if self.selection.tool != "point" and self._adds:
            self._spray(drag.start, drag.now, drag.gesture)
        elif (row := self._row_at(drag.start)) and self._stands_out(row):
            moved = self.axes.projection.moved(self.numbers.value_of(row), self._on_board(drag.now)[None])
            self.session.edit(drag.gesture, replace={str(row): self._as_given(moved)[0]})
        else:
            self._pan(drag.start, drag.now)

    def _spray(self, start: Point, end: Point, gesture: object) -> None:
        """A cloud grows from its centre as it is dragged; a line runs from the press to the pointer."""
        u, ends = self.unit, np.array([start, end])
        spread = np.full(2, 0.45 * u)
        if self.selection.tool == "cloud":
            spread = np.maximum(np.abs(ends[1] - ends[0]) / 2, 0.3 * u if gesture else 1.3 * u)
            ends = np.array([start, start])
        elif dist(start, end) <= u:
            ends = np.add(start, [(-6 * u, 0), (6 * u, 0)])

        def change(run: Run, position: Position) -> Scene:
            seed = run.scene.seed, run.model(position.moment).rows.last_id
            points = spray(seed, ends[0], ends[1], spread, SPRAYED)
            return editing.edited(run, position, add=self._new_rows(points))

        self.session.change(change, gesture)

    def _pan(self, start: Point, now: Point) -> None:
        self.viewport.pan(self.axes, start, now)
        self.selection.redraw()

    def _zoom(self, about: Point, magnification: float) -> None:
        self.viewport.zoom(self.axes, about, magnification)
        self.selection.redraw()

    def _row_at(self, point: Point) -> int | None:
        index = self.dots.nearest(point, self.dots.radius + max(0.2 * self.unit, host.slack))
        return None if index is None else int(self.numbers.rows.ids[index])

    def _stands_out(self, row: int) -> bool:
        """A drag that begins among specks is meant to pan."""
        return not self.dots.is_specks or row == self.selection.row or row > self.session.run.rows.last_id

    def _on_board(self, point: Point) -> Array:
        """The nearest place within the board, on the plane."""
        rect, (x, y) = self.axes.rect, point
        inside = min(max(x, rect.x + 1), rect.right - 1), min(max(y, rect.y + 1), rect.bottom - 1)
        place: Array = self._on_plane([inside])[0]
        return place

    def _on_plane(self, places: Array | list[Point]) -> Array:
        """Places on the screen as places on the plane, with no more digits than a pixel can tell apart."""
        across, up = np.ceil(np.log10(np.abs(self.axes.scale))).astype(int).tolist()
        return np.array([[round(x, across), round(y, up)] for x, y in self.axes.to_data(places).tolist()])

    def _new_rows(self, places: Array | list[Point]) -> list[list[float]]:
        return self._as_given(self._on_plane(places)[:, : self.numbers.model.d])

    def _as_given(self, points: Array) -> list[list[float]]:
        """An edit's rows are in the table's own units, with no digits that are only rounding."""
        if units := self.numbers.model.units:
            digits = (4 - np.floor(np.log10(units.deviations))).astype(int).tolist()
            return [[*map(round, point, digits)] for point in units.restored(points).tolist()]
        given: list[list[float]] = points.tolist()
        return given
