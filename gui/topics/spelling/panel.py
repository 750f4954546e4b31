"""The Spelling tab."""

from functools import partial

from core.base.notice import Notice
from core.topics.spelling.explain.numbers import SpellingNumbers
from core.topics.spelling.scene import SpellingScene
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action
from gui.session.moving import move_button
from gui.topics.spelling.edits import Edits
from gui.topics.spelling.matrices import matrix_views
from gui.topics.spelling.ranking import ranking_view
from gui.topics.spelling.score import score_view
from gui.topics.spelling.selection import Selection
from gui.topics.spelling.settings import Settings
from gui.topics.spelling.text import text_view
from gui.topics.spelling.typos import typos_view


class SpellingPanel(Panel[SpellingNumbers]):
    """A word's ranking, a corrected text, the channel's matrices, and the score on a test."""

    data_height = 6.5
    input_views = ("ranking",)

    def reset(self) -> None:
        self.selection = Selection(self.redraw)
        self.edits = Edits(self.session, self.selection)
        self.settings = Settings(self.session, self.edits.input)
        self.task.clear()

    def views(self) -> dict[str, View[SpellingNumbers]]:
        selection, edits = self.selection, self.edits
        views = {"ranking": ranking_view(selection, edits), "text": text_view(selection, edits)}
        if self.session.run.scene_as(SpellingScene).has("typos"):
            views["typos"] = typos_view(selection, edits)
        return views | {
            **matrix_views(selection, edits),
            "score": score_view(selection, edits, self.task, partial(self.settings.open, "test")),
        }

    def edits_glide(self) -> bool:
        return not self.edits.input.is_typing

    def fields(self, numbers: SpellingNumbers) -> list[Field]:
        return self.settings.fields()

    def later_fields(self, numbers: SpellingNumbers) -> list[Field]:
        return self.settings.source_fields()

    def remedy(self, notice: Notice, numbers: SpellingNumbers) -> tuple[str, Action] | None:
        if notice.kind == "context":
            return move_button(self.session, view="text", step="start")
        if notice.kind not in ("impossible", "unknown"):
            return None
        if numbers.state.expectation.fault:  # A zero stays zero, so only a flat start can take this typo in.
            return "Start flat again", partial(self.session.restart, k=None, cells={})
        if numbers.scene.has("words") and len(numbers.run.input_text.split()) > 1:
            return move_button(self.session)
        if numbers.scene.max_edits == 1:
            return "Allow two edits", partial(self.session.configure, max_edits=2)
        return None


PANEL = SpellingPanel
