"""The Liars tab: a tourist's questions against the inhabitants' answers."""

from functools import partial

from core.base.notice import Notice
from core.explain.formula import Quantity
from core.topics.liars.algorithm import BLANK
from core.topics.liars.code import listing
from core.topics.liars.explain.notices import mirror_notices
from core.topics.liars.explain.numbers import LiarNumbers
from core.topics.liars.model import Liars
from gui.frame.em_views import leading_objective
from gui.frame.fields import Choice, Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.liars.edits import Edits
from gui.topics.liars.gallery import Gallery
from gui.topics.liars.gauges import MODELS
from gui.topics.liars.selection import Selection
from gui.topics.liars.settings import simulator_fields
from gui.topics.liars.summary import draw_summary, is_mapped
from gui.topics.liars.town import MOST_IN_FULL, Town
from gui.views.pager import Scroll
from gui.views.progress import draw_progress

TABLE_HINT = "Click an answer to change it, right-click to blank it. Lock a question to make it known."
MATRIX_HINT = "A full diagonal is honest, a full column is biased, an empty diagonal lies. Drag a bar."
PLOT_HINT = "Click a bar or a number to ask why."


class LiarsPanel(Panel[LiarNumbers]):
    """The town's table, with or without the truth; the matrices; a summary; and the likelihood."""

    def reset(self) -> None:
        self.selection = Selection(*(Scroll(self.redraw) for _ in Selection._fields))
        self.edits = Edits(self.session, self.selection.questions)

    def views(self) -> dict[str, View[LiarNumbers]]:
        view = partial(View[LiarNumbers], leading=self._leading, notices=mirror_notices, listing=listing)
        views = {"town": view("Town", self._draw_town, hint=TABLE_HINT)}
        if self._has_truth:
            views["truth"] = View(
                "The truth",
                self._draw_truth,
                leading=self._leading,
                hint=TABLE_HINT,
                headline="Which found the truth: the vote, or EM?",
                listing=listing,
            )
        return views | {
            "matrices": view("Matrices", self._draw_gallery, leading=self._leading_cell, hint=MATRIX_HINT),
            "summary": view("Summary", self._draw_summary, leading=self._leading_total, hint=PLOT_HINT),
            "wide": view("Town alone", self._draw_alone, hint=TABLE_HINT),
            "likelihood": view("Likelihood", draw_progress, leading=leading_objective, hint=PLOT_HINT),
        }

    @property
    def _has_truth(self) -> bool:
        return self.session.run.model_as(Liars, self.session.position).survey.has_truth

    def _draw_town(self, picture: Picture, area: Rect, numbers: LiarNumbers) -> None:
        town = Town(picture, numbers, self.selection, self.edits, revealed=False)
        town.draw(area, self.show("truth") if self._has_truth else None, self.show("likelihood"))

    def _draw_alone(self, picture: Picture, area: Rect, numbers: LiarNumbers) -> None:
        town = Town(picture, numbers, self.selection, self.edits, revealed=False)
        town.draw_table(area, self.show("truth") if self._has_truth else None, with_objective=False)

    def _draw_truth(self, picture: Picture, area: Rect, numbers: LiarNumbers) -> None:
        town = Town(picture, numbers, self.selection, self.edits, revealed=True)
        town.draw(area, self.show("town"), self.show("likelihood"))

    def _draw_gallery(self, picture: Picture, area: Rect, numbers: LiarNumbers) -> None:
        Gallery(picture, numbers, self.selection, self.edits).draw(area, self.show("likelihood"))

    def _draw_summary(self, picture: Picture, area: Rect, numbers: LiarNumbers) -> None:
        draw_summary(picture, area, numbers, self.edits, self.selection.answers)

    def _leading(self, numbers: LiarNumbers) -> Quantity | None:
        """One of the first numbers on show that this step works out."""
        if not len(numbers.rows) or not numbers.position.stop:
            return leading_objective(numbers)
        first = min(self.selection.questions.first, len(numbers.rows) - 1)
        if numbers.position.is_m_step:
            people = numbers.survey.concerned(range(first, first + 1))
            is_fixed = numbers.model.parameters.is_fixed[numbers.model.raters.parameter]
            free = (i for i in people[self.selection.inhabitants.first :] if not is_fixed[i])
            i = next(free, people[0])
            shows_cells = numbers.model.has_matrices and numbers.model.k <= MOST_IN_FULL
            return numbers.confusion(i, 0, 0) if shows_cells else numbers.honesty(i)
        q = next((q for q in range(first, len(numbers.rows))[:3] if numbers.known[q] == BLANK), first)
        a = int(numbers.posteriors[:, q].argmax()) if numbers.model.k > 2 else 0
        return numbers.posterior(int(numbers.rows.ids[q]), a)

    def _leading_cell(self, numbers: LiarNumbers) -> Quantity | None:
        if not len(numbers.rows):
            return None
        selection, last = self.selection, numbers.model.k - 1
        i = min(selection.cards.first, len(numbers.survey.inhabitants) - 1)
        cell = i, min(selection.truths.first, last), min(selection.said.first, last)
        return numbers.tally(*cell) if numbers.position.is_e_step else numbers.confusion(*cell)

    def _leading_total(self, numbers: LiarNumbers) -> Quantity | None:
        if not len(numbers.rows) or not numbers.position.stop:
            return leading_objective(numbers)
        if numbers.position.is_e_step:
            return numbers.count(min(self.selection.answers.first, numbers.model.k - 1))
        return numbers.confusion(0, 0, 0) if is_mapped(numbers) else numbers.honesty(0)

    def edits_glide(self) -> bool:
        return self.edits.gliding

    def fields(self, numbers: LiarNumbers) -> list[Field]:
        model = Choice("Model", MODELS, numbers.model.raters.name, self.edits.switch_model)
        return [model, *simulator_fields(self.edits)]

    def later_fields(self, numbers: LiarNumbers) -> list[Field]:
        return []  # Parameters are typed on the stage.

    def remedy(self, notice: Notice, numbers: LiarNumbers) -> tuple[str, Action] | None:
        if notice.kind == "mirror":
            return "Swap them", self.edits.mirror
        if notice.kind == "identical":
            return "New start", partial(self.session.restart, seed=self.session.scene.seed + 1)
        if notice.kind == "few":
            return "One honesty each", partial(self.edits.switch_model, "honesty")
        if notice.kind in ("no-data", "unidentifiable"):
            return "Simulate a town", self.edits.simulate
        return None


PANEL = LiarsPanel
