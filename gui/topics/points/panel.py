"""The Points tab: its views, and the ways out of its notices."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.base.notice import Notice, quoted
from core.base.rows import Array
from core.em.climb import Coordinate
from core.explain.formula import Quantity
from core.topics.points.code import listing
from core.topics.points.columns import label_choices
from core.topics.points.explain.base import PointsNumbers, SoftNumbers
from core.topics.points.image import image_of
from core.topics.points.scene import PointsScene
from gui.frame.em_views import bound_view, leading_rand_index, starts_view
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.points.bells import Bells, draw_legend
from gui.topics.points.board import Board
from gui.topics.points.camera import Camera
from gui.topics.points.choose_k import ChooseK
from gui.topics.points.inspector import draw_components, draw_point, inspector_height
from gui.topics.points.repainting import Repainting
from gui.topics.points.selection import Selection
from gui.topics.points.settings import settings
from gui.topics.points.small_boards import MOST_PAIRED_COLUMNS, SmallBoards
from gui.topics.points.toolbar import draw_over_title, draw_toolbar, standardise, switch
from gui.topics.points.truth import HEADLINE, TruthView
from gui.views.bound_curves import draw_bound_curves
from gui.views.pager import Scroll
from gui.views.progress import draw_progress
from gui.views.starts import Starts

# By the number of columns.
HINTS = {
    1: "With + Point, click to add one. Drag a mean, a width or a point's bar; right-click to remove.",
    2: "With + Point, click to add one or right-click to remove it. Drag to move it; scroll to zoom.",
}
HINT = "Click a point for its numbers. A mean or a point that you drag moves within this plane."
QUICK_SUM = 100_000  # points; a longer sum is worked out only when it is clicked
UNEVEN = 5  # times as wide as another, a column all but decides a distance


class PointsPanel(Panel[PointsNumbers]):
    """The board, with one point's or the components' numbers and the likelihood beside it."""

    def reset(self) -> None:
        self.selection, camera = Selection(self.redraw, self._take_tool), Camera(self.session, self.redraw)
        self.board = Board(self.session, self.selection, camera)
        self.bells = Bells(self.session, self.selection, camera)
        self.small_boards = SmallBoards(self.session, camera, Scroll(self.redraw))
        self.repainting = Repainting(self.selection)
        self.truth = TruthView(self.session, self._draw_points, self.redraw)
        self.choose_k = ChooseK(self.session, self.side_runs, self.redraw)
        self.starts = Starts(
            self.session, self.side_runs, self.redraw, self.small_boards.draw_optimum, listing
        )
        self._parameters = Scroll(self.redraw)

    def _take_tool(self, is_taken: bool) -> None:
        self.has_tool = is_taken

    def toolbar(self, numbers: PointsNumbers) -> Callable[[Picture, Rect], object] | None:
        selection = self.selection if self.view_name in ("board", "wide") else None
        return partial(draw_over_title, numbers=numbers, session=self.session, selection=selection)

    def views(self) -> dict[str, View[PointsNumbers]]:
        run = self.session.run
        scene, d = run.scene_as(PointsScene), run.rows.values.shape[1]
        view = partial(View[PointsNumbers], hint=HINTS.get(d, HINT), listing=listing)
        of_step = partial(view, leading=self._about_step, notices=_scale_notices)
        objective = "Squared error" if scene.model == "kmeans" else "Likelihood"
        views: dict[str, View[Any]] = {}
        if image_of(run.rows):
            hint = "Each pixel is a point of three columns: red, green and blue. Click one for its numbers."
            views["image"] = of_step("Image", partial(self._draw_beside, self.repainting.draw), hint=hint)
        views["board"] = of_step("Board", self._draw_board)
        views["wide"] = of_step("Board alone", partial(self._draw_board, alone=True))
        if 2 < d <= MOST_PAIRED_COLUMNS:
            hint = "Each pair of columns. Click one to enlarge it."
            views["pairs"] = of_step(
                "Pairs", partial(self._draw_beside, self.small_boards.draw_pairs), hint=hint
            )
        if d == 1 and scene.model == "gaussian" and run.is_small:
            hint = "Drag a mean far off, and watch EM climb back bound by bound."
            views["bound"] = bound_view(self._draw_bounds, hint=hint, listing=listing)
        if scene.truth is not None or label_choices(run.rows):
            views["truth"] = view("Truth", self.truth.draw, leading=leading_rand_index, headline=HEADLINE)
        return views | {
            "likelihood": view(objective, self._draw_objective, leading=self._about_fit),
            "k": view(
                "Choose k",
                self.choose_k.draw,
                leading=self.choose_k.leading,
                headline=self.choose_k.headline,
                listing=self.choose_k.listing,
                prepare=self.choose_k.prepare,
            ),
            "starts": starts_view(self.starts),
        }

    # What the why-card explains until a number is clicked.

    def _about_step(self, numbers: PointsNumbers) -> Quantity | None:
        if numbers.position.stop or self.selection.component is not None:
            return self._about_subject(numbers)
        return self._about_fit(numbers)

    def _about_fit(self, numbers: PointsNumbers) -> Quantity | None:
        return numbers.objective() if 0 < len(numbers.rows) <= QUICK_SUM else self._about_subject(numbers)

    def _about_subject(self, numbers: PointsNumbers) -> Quantity | None:
        if not len(numbers.rows):
            return None
        row, component = self.selection.subject(numbers)
        return numbers.about(component or 0) if row is None else numbers.largest_responsibility(row)

    # What the stage shows.

    def _draw_board(self, picture: Picture, area: Rect, numbers: PointsNumbers, alone: bool = False) -> None:
        area = draw_toolbar(picture, area, numbers, self.session, self.selection)
        board, side = (area, None) if alone else self._board_and_side(picture, area, numbers)
        legend = draw_legend(picture, board, numbers) if numbers.model.d == 1 else 0
        if side:
            self._draw_side(picture, side, numbers, plot_only=bool(legend))
        self._draw_points(picture, board.cut(top=legend), numbers)

    def _draw_points(
        self, picture: Picture, area: Rect, numbers: PointsNumbers, ringed: Array | None = None
    ) -> None:
        if numbers.model.d == 1:
            self.bells.draw(picture, area, numbers)
        else:
            self.board.draw(picture, area, numbers, ringed)

    def _draw_beside(
        self,
        draw: Callable[[Picture, Rect, PointsNumbers], None],
        picture: Picture,
        area: Rect,
        numbers: PointsNumbers,
    ) -> None:
        """Another picture in the board's place."""
        area = draw_toolbar(picture, area, numbers, self.session)
        area, side = self._board_and_side(picture, area, numbers)
        if side:
            self._draw_side(picture, side, numbers)
        draw(picture, area, numbers)

    def _board_and_side(
        self, picture: Picture, area: Rect, numbers: PointsNumbers
    ) -> tuple[Rect, Rect | None]:
        """There is a side if it has room, and the frame has no plot of its own there."""
        u = picture.unit
        if area.width < 42 * u or (self.session.scene.plot and isinstance(numbers, SoftNumbers)):
            return area, None
        width = min(20 * u, max(16.5 * u, 0.25 * area.width)) + (3.2 * u if numbers.model.d > 2 else 0)
        return area.cut(right=width + 1.1 * u), area.cut(left=area.width - width)

    def _draw_side(
        self, picture: Picture, area: Rect, numbers: PointsNumbers, plot_only: bool = False
    ) -> None:
        if not len(numbers.rows):
            return
        u, (row, component) = picture.unit, self.selection.subject(numbers)
        if not plot_only:
            most = max(0.6 * area.height, min(area.height, 11.5 * u))
            top = area._replace(height=min(inspector_height(numbers) * u, most))
            if row is None:
                draw_components(
                    picture, top, numbers, component or 0, self.selection.choose, self._parameters
                )
            else:
                draw_point(picture, top, numbers, row)
            area = area.cut(top=top.height)
        if area.height > 1.6 * u:
            draw_progress(picture, area, numbers, self.show("likelihood"))

    def _draw_bounds(self, picture: Picture, area: Rect, numbers: SoftNumbers) -> None:
        """The bells, and beside them the likelihood along whichever parameter moves most."""
        u, area = picture.unit, draw_toolbar(picture, area, numbers, self.session)
        if area.width >= 42 * u:
            self.bells.draw(picture, area._replace(width=0.42 * area.width), numbers)
            area = area.cut(left=0.42 * area.width + 1.2 * u)
        means = [Coordinate("means", (j, 0), f"μ_{{{numbers.sub(j)}}}", j) for j in range(numbers.k)]
        variances = [
            Coordinate("covariances", (j, 0, 0), f"Σ_{{{numbers.sub(j)}}}", j) for j in range(numbers.k)
        ]
        draw_bound_curves(picture, area, numbers, means + variances)

    def _draw_objective(self, picture: Picture, area: Rect, numbers: PointsNumbers) -> None:
        draw_progress(picture, draw_toolbar(picture, area, numbers, self.session), numbers)

    def fields(self, numbers: PointsNumbers) -> list[Field]:
        return settings(self.session, numbers)

    def remedy(self, notice: Notice, numbers: PointsNumbers) -> tuple[str, Action] | None:
        if notice.kind == "uneven":
            return "Standardise", partial(standardise, self.session)
        if notice.kind == "too-many-columns":
            return "Use diagonal", partial(switch, self.session, "covariance", "diagonal")
        if notice.kind == "unidentifiable":
            return "Lower k", partial(self.session.restart, k=max(1, numbers.model.different_points))
        if notice.kind in ("identical", "collapsed", "empty", "unused") and len(numbers.rows) > numbers.k:
            return "New start", partial(self.session.restart, seed=numbers.scene.seed + 1)
        return None


def _scale_notices(numbers: PointsNumbers) -> list[Notice]:
    scene, spread = numbers.scene, numbers.model.spread
    is_by_distance = scene.model == "kmeans" or (scene.model, scene.covariance) == ("gaussian", "spherical")
    is_uneven = spread.max() >= UNEVEN * spread.min() and len(numbers.rows) >= 10
    if scene.standardise or not (is_by_distance and is_uneven):
        return []
    widest = quoted(numbers.rows.names[spread.argmax()])
    return [Notice("uneven", f"{widest} spreads so widely that it all but decides the distances.")]


PANEL = PointsPanel
