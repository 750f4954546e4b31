"""The Sentiment tab."""

from functools import cached_property, partial

from core.base.notice import Notice
from core.topics.sentiment.decode import STAND_INS
from core.topics.sentiment.explain.numbers import SentimentNumbers
from gui.frame.fields import Field
from gui.frame.headline import MARGIN
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.session.moving import move_button
from gui.session.task import Task
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.features import features_view
from gui.topics.sentiment.improvements import improvements_view
from gui.topics.sentiment.ranking import ranking_view
from gui.topics.sentiment.review import review_view
from gui.topics.sentiment.score import score_view
from gui.topics.sentiment.scoring import warming_up
from gui.topics.sentiment.selection import Selection
from gui.topics.sentiment.settings import Settings
from gui.topics.sentiment.training import training_view
from gui.topics.sentiment.vector import vector_view
from gui.topics.sentiment.words import words_view

WARM_UP_SECONDS = 0.5  # after the glide


class SentimentPanel(Panel[SentimentNumbers]):
    """A review as naive Bayes reads it, the training behind that, and the classifier's score."""

    input_views = ("review", "features")

    @cached_property
    def warm_up(self) -> Task:
        """Nothing waits for it, so it does not make the panel busy."""
        return Task()

    def reset(self) -> None:
        self.selection = Selection(self.redraw)
        self.edits = Edits(self.session, self.selection)
        self.settings = Settings(self.session, self.edits.input)
        self.task.clear()
        self.warm_up.clear()

    def views(self) -> dict[str, View[SentimentNumbers]]:
        selection, edits, task = self.selection, self.edits, self.task
        open_test = partial(self.settings.open, "test")
        return {
            "review": review_view(selection, edits, task),
            "vector": vector_view(selection, edits, task),
            "ranking": ranking_view(selection, edits, task),
            "features": features_view(selection, edits, task),
            "words": words_view(selection, edits),
            "training": training_view(selection, edits),
            "score": score_view(selection, edits, task, open_test),
            "improvements": improvements_view(edits, task, open_test),
        }

    def prepare(self, numbers: SentimentNumbers) -> None:
        super().prepare(numbers)
        if numbers.scene.has("tagged") or numbers.scene.has("subjectivity"):
            self.warm_up.want(numbers.model, partial(warming_up, numbers.model), WARM_UP_SECONDS)

    def draw(self, picture: Picture, numbers: SentimentNumbers) -> None:
        """Adds a margin at the foot, where the lists end."""
        u = picture.unit
        area = picture.rect.cut(left=MARGIN * u, right=MARGIN * u, top=0.15 * u, bottom=0.2 * u)
        self.view.draw(picture, area, numbers)

    def edits_glide(self) -> bool:
        return not self.edits.input.is_typing

    def fields(self, numbers: SentimentNumbers) -> list[Field]:
        return self.settings.fields()

    def later_fields(self, numbers: SentimentNumbers) -> list[Field]:
        return self.settings.later_fields()

    def remedy(self, notice: Notice, numbers: SentimentNumbers) -> tuple[str, Action] | None:
        if notice.kind == "held-out":
            return "Train on all", partial(self.session.configure, held_out=None)
        if notice.kind in STAND_INS:
            return self.settings.opener(notice.kind)
        if notice.kind in ("impossible", "vetoed"):
            return "Smooth by 1", partial(self.session.configure, smoothing=1.0)
        if notice.kind == "unknown" and not (numbers.scene.corpus or numbers.scene.has("training")):
            return move_button(self.session, "Any review")
        return None


PANEL = SentimentPanel
