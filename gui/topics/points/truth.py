"""The view Truth: the board beside a table of true labels against clusters."""

from collections.abc import Callable
from functools import partial

from core.base.rows import Array
from core.topics.points.columns import label_choices
from core.topics.points.explain.base import PointsNumbers
from gui.picture.controls import button
from gui.picture.fonts import shortened
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.points.row_marks import strays
from gui.topics.points.settings import reveal_truth
from gui.topics.points.toolbar import draw_toolbar
from gui.views.heat_map import MatrixScroll
from gui.views.pager import Scroll
from gui.views.truth_table import draw_truth_table

HEADLINE = "Hold the clusters against labels that the fit never saw"

DrawPoints = Callable[[Picture, Rect, PointsNumbers, Array | None], None]  # It takes the points to ring.


class TruthView:
    """The view Truth. Until the scene names its truth, it offers the columns that could be."""

    def __init__(self, session: Session, draw_points: DrawPoints, redraw: Callable[[], None]) -> None:
        self.session, self._draw_points = session, draw_points
        self._scroll = MatrixScroll(Scroll(redraw), Scroll(redraw))

    def draw(self, picture: Picture, area: Rect, numbers: PointsNumbers) -> None:
        u, area = picture.unit, draw_toolbar(picture, area, numbers, self.session)
        side = area.cut(left=area.width - min(area.width, max(22 * u, 0.4 * area.width)))
        ringed = strays(numbers) if numbers.model.d > 1 else None
        if area.width - side.width > 16 * u:
            self._draw_points(picture, area.cut(right=side.width + 1.2 * u), numbers, ringed)
            if ringed is not None and len(ringed):
                key = "Ringed: not its cluster's commonest label"
                picture.text(side.x, side.bottom - 0.75 * u, key, picture.theme.muted)
                side = side.cut(bottom=1.5 * u)
        if numbers.scene.truth is None:
            self._offer(picture, side, numbers)
        else:
            draw_truth_table(picture, side, numbers, self._scroll)

    def _offer(self, picture: Picture, area: Rect, numbers: PointsNumbers) -> None:
        u = picture.unit
        picture.text(area.x, area.y + 0.75 * u, "Which column has the true labels?", bold=True)
        for n, name in enumerate(label_choices(numbers.run.rows)[: max(1, int(area.height / (2.2 * u)) - 1)]):
            label = f"Reveal {shortened(name, picture.font(), area.width - 6 * u)}"
            reveal = partial(reveal_truth, self.session, name)
            button(picture, area.x, area.y + (2.8 + 2.2 * n) * u, label, reveal)
