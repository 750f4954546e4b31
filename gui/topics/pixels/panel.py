"""The Pixels tab: its views, and the ways out of its notices."""

from functools import partial

from core.base.notice import Notice
from core.explain.formula import Quantity
from core.topics.pixels.code import listing
from core.topics.pixels.editing import softened
from core.topics.pixels.explain import PixelNumbers
from core.topics.pixels.model import Templates
from gui.frame.em_views import leading_rand_index, starts_view
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.pixels.clusters import draw_clusters
from gui.topics.pixels.editor import PictureEditor
from gui.topics.pixels.gallery import Gallery
from gui.topics.pixels.selection import Selection
from gui.topics.pixels.settings import Settings
from gui.topics.pixels.templates import TemplateShelf, draw_optimum
from gui.topics.pixels.truth import draw_truth
from gui.views.heat_map import MatrixScroll
from gui.views.pager import Scroll
from gui.views.progress import draw_progress
from gui.views.starts import Starts

HINT = "Click a template's pixel to ask why. Click a picture, and draw on it at the right."
LEAST_SIDE, GAP = 17, 1.4
TEMPLATES_SHARE = 0.56  # of the stage's height, at most


class PixelsPanel(Panel[PixelNumbers]):
    """Templates above, pictures below, and beside them the likelihood and the picture to draw on."""

    def reset(self) -> None:
        self.selection = Selection(self.redraw)
        self.shelf = TemplateShelf(self.session, self.selection)
        self.gallery = Gallery(self.session, self.selection, self.redraw)
        self.editor, self.settings = PictureEditor(self.gallery), Settings(self.session)
        self.clusters_scroll = Scroll(self.redraw)
        self.truth_scroll = MatrixScroll(Scroll(self.redraw), Scroll(self.redraw))
        self.starts = Starts(self.session, self.side_runs, self.redraw, draw_optimum, listing)

    def views(self) -> dict[str, View[PixelNumbers]]:
        view = partial(View[PixelNumbers], listing=listing)
        views = {
            "templates": view("Templates", self._draw_templates, leading=self._about_step, hint=HINT),
            "clusters": view("Clusters", self._draw_clusters, leading=_about_clusters),
            "truth": view(
                "Truth",
                self._draw_truth,
                leading=leading_rand_index,
                headline="EM never saw the labels. Has it found them?",
            ),
            "starts": starts_view(self.starts),
        }
        model = self.session.run.model(self.session.position.moment)
        if not (isinstance(model, Templates) and model.truth.names):
            del views["truth"]
        return views

    def _about_step(self, numbers: PixelNumbers) -> Quantity | None:
        row = self.selection.row(numbers)
        if row is None or numbers.state.expectation.fault:
            return None
        if numbers.position.is_m_step:
            return numbers.pixel(*self.selection.pixel(numbers))
        return numbers.largest_responsibility(row) or numbers.objective()

    def _draw_templates(self, picture: Picture, area: Rect, numbers: PixelNumbers) -> None:
        u = picture.unit
        side = min(0.45 * area.width, max(LEAST_SIDE * u, 0.3 * area.width))
        left, right = area.cut(right=side + GAP * u), area.cut(left=area.width - side)
        used = self.shelf.draw(picture, left._replace(height=TEMPLATES_SHARE * area.height), numbers)
        self.gallery.draw(picture, left.cut(top=used + 0.4 * u), numbers)
        if len(numbers.rows) and right.height > 16 * u and not self.session.scene.plot:
            draw_progress(picture, right._replace(height=0.46 * right.height), numbers)
            right = right.cut(top=0.46 * right.height + 0.4 * u)
        self.editor.draw(picture, right, numbers)

    def _draw_clusters(self, picture: Picture, area: Rect, numbers: PixelNumbers) -> None:
        draw_clusters(picture, area, numbers, self.gallery, self.clusters_scroll)

    def _draw_truth(self, picture: Picture, area: Rect, numbers: PixelNumbers) -> None:
        draw_truth(picture, area, numbers, self.truth_scroll)

    def fields(self, numbers: PixelNumbers) -> list[Field]:
        return self.settings.fields(numbers)

    def later_fields(self, numbers: PixelNumbers) -> list[Field]:
        """The parameters are too many for the drawer: they are typed over on the stage."""
        return []

    def remedy(self, notice: Notice, numbers: PixelNumbers) -> tuple[str, Action] | None:
        session = self.session
        if notice.kind == "impossible":
            return "Soften the templates", partial(session.change, softened)
        if notice.kind == "no-data":
            return "Simulate digits", self.settings.simulate
        if notice.kind in ("identical", "unused"):
            return "New start", partial(session.restart, seed=session.scene.seed + 1)
        return None


def _about_clusters(numbers: PixelNumbers) -> Quantity | None:
    return e.count(0) if (e := numbers.valid_e_step) else None


PANEL = PixelsPanel
