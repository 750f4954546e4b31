"""Where the board looks: on which plane, and at which part of it."""

from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.em.parameters import Params
from core.em.position import Position
from core.topics.points.explain import points_numbers
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.projection import Projection, projection
from gui.picture.controls import button
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.points.shapes import DEVIATIONS
from gui.topics.points.viewport import Viewport

MOST_FORESEEN, FORESEEN_WORK = 20, 100_000  # iterations; and those times the points, k and the columns


class Aim(NamedTuple):
    """A frame that will hold the run, so that the axes need not move as it goes."""

    projection: Projection
    viewport: Viewport
    foreseen: list[Params]


class Camera:
    """The board's plane and viewport, chosen afresh for other data or another run, but not for edits."""

    def __init__(self, session: Session, redraw: Action) -> None:
        self.session, self.redraw = session, redraw
        self._kept: tuple[object, object, Aim] | None = None

    @property
    def aim(self) -> Aim:
        run, now = self.session.run, points_numbers(self.session.run, self.session.position)
        scene = now.scene
        data = run.rows, scene.standardise, scene.pair, now.rows.names
        fit = (scene.model, scene.covariance, now.k, scene.seed) if len(run.rows) else None
        if self._kept and self._kept[0] == data and (self._kept[1] == fit or self._kept[2].viewport.moved):
            return self._kept[2]
        plane, ahead = projection(now.rows, scene.pair), foreseen(now)
        self._kept = data, fit, Aim(plane, framing(now, plane, ahead), ahead)
        return self._kept[2]

    def draw_fit_button(self, picture: Picture, board: Rect) -> None:
        u = picture.unit
        button(picture, board.right - 0.3 * u, board.y + 1.15 * u, "Fit", self._fit, align=1)

    def _fit(self) -> None:
        self._kept = None
        self.redraw()


def foreseen(now: PointsNumbers) -> list[Params]:
    """The present parameters; and of Gaussians, those of the first iterations, if they are quick to find."""
    model, steps = now.model, [now.at(Position()).params]
    if "covariances" not in now.params:
        return [now.params]
    for _ in range(min(MOST_FORESEEN, FORESEEN_WORK // max(1, model.points.size * model.k))):
        steps.append(model.maximize(model.expect(steps[-1]).sums, steps[-1]))
    return [now.params, *steps]


def framing(now: PointsNumbers, plane: Projection, steps: list[Params]) -> Viewport:
    model = now.model
    points = model.points if plane.origin.any() else model.corners  # A pair of columns has the same corners.
    handles = plane.of(now.params[model.placed_by].reshape(-1, model.d))
    rims: list[Array] = [np.empty((0, 2))]
    for params in steps if "covariances" in now.params else ():
        reach = DEVIATIONS * np.sqrt(plane.marginal(params["covariances"]).diagonal(0, 1, 2).clip(0))
        rims += [plane.of(params["means"]) - reach, plane.of(params["means"]) + reach]
    return Viewport(plane.of(points), handles, np.vstack(rims))
