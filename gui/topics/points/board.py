"""The plane, with its points and the components that are fitted to them."""

import numpy as np

from core.base.rows import Array
from core.topics.points.explain.base import PointsNumbers
from gui.picture.controls import button_width
from gui.picture.excerpt import Excerpt
from gui.picture.figure import in_part, named_part
from gui.picture.fonts import elided
from gui.picture.marks import Image, Style
from gui.picture.pausing import may_pause
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.session.session import Session
from gui.topics.points.camera import Camera
from gui.topics.points.cloud import Clouds
from gui.topics.points.gestures import Gestures
from gui.topics.points.row_marks import mark_edits, ring_lit, ring_strays
from gui.topics.points.selection import Selection
from gui.topics.points.shapes import draw_ghosts, draw_handles, draw_shapes, draw_trails, name_ghosts
from gui.topics.points.tags import draw_tags
from gui.topics.points.viewport import BoardAxes

VAST = 1_000_000  # points; more are laid out over several turns


class Board:
    """Draws points of two columns or more. It keeps the latest images of them."""

    def __init__(self, session: Session, selection: Selection, camera: Camera) -> None:
        self.session, self.selection, self.camera = session, selection, camera
        self._clouds = Clouds(2)

    @named_part("board")
    def draw(self, picture: Picture, area: Rect, numbers: PointsNumbers, ringed: Array | None = None) -> None:
        rows, (plane, viewport, _) = numbers.rows, self.camera.aim
        row, component = self.selection.subject(numbers)
        axes = viewport.axes(picture, area, plane, viewport.has_one_scale(numbers.scene))
        rect, cloud = axes.rect, self._clouds.of(rows, axes, picture.look)
        is_slow = len(rows) > VAST and not viewport.moved  # While zooming, a blank board would flash.
        cloud.lay_out(may_pause if is_slow else lambda: None)
        axes.draw(picture)
        if not picture.furniture:  # In the window, the axes and the Fit button say so, at no cost.
            _note_points_on_board(picture, axes, rows.values)
        gestures = Gestures(
            self.session, self.selection, viewport, axes, cloud, numbers, picture.unit, picture.clicks_edit
        )
        picture.target(gestures.target())
        # At the start no component is singled out, unless it was clicked.
        chosen = component if numbers.position.stop else self.selection.component
        with picture.clipped(rect):
            ring_lit(picture, axes, cloud, numbers, row if ringed is None else self.selection.row)
            with in_part(picture, "points"):
                picture.add(Image(rect, self._clouds.image(cloud, numbers, picture.theme)), "cloud")
            mark_edits(picture, axes, cloud, numbers)
            if ringed is not None:
                ring_strays(picture, axes, cloud, ringed)
            if len(rows):
                draw_ghosts(picture, axes, numbers)
                draw_shapes(picture, axes, numbers)
                draw_trails(picture, axes, numbers)
                draw_handles(picture, axes, numbers, chosen, self.selection.choose, gestures.move_grip)
                draw_tags(picture, axes, numbers, self.selection.choose)
                name_ghosts(picture, axes)
        suffix = ", standardised" if numbers.scene.standardise and not plane.origin.any() else ""
        _name_axes(picture, rect, [name + suffix for name in plane.names])
        if viewport.moved or cloud.is_cropped:
            self.camera.draw_fit_button(picture, rect)


def _note_points_on_board(picture: Picture, axes: BoardAxes, points: Array) -> None:
    (low, high), places = np.transpose([axes.xs, axes.ys]), axes.projection.of(points)
    inside = np.count_nonzero(((low <= places) & (places <= high)).all(axis=1))
    picture.note_excerpt(Excerpt("points", int(inside), len(points), picked=True))


def _name_axes(picture: Picture, rect: Rect, names: list[str]) -> None:
    u = picture.unit
    for name, x, y, align in (
        (names[0], rect.right - 0.4 * u, rect.bottom - 0.8 * u, 1),
        (names[1], rect.x + 0.4 * u, rect.y + 0.8 * u, 0),
    ):
        label = elided(name, picture.font(), rect.width - button_width(picture, "Fit") - 1.5 * u)
        width = picture.measure(label)
        backing = Rect(x - align * width, y - 0.6 * u, width, 1.2 * u).grown(0.2 * u, 0)
        picture.box(backing, Style(translucent(picture.theme.paper, 0.8)))
        picture.text(x, y, label, align=align)
