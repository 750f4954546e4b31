"""The Senses tab: the lexicon with its flow, how one word has moved, and the score."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs

from core.base.notice import Notice
from core.explain.formula import Quantity
from core.topics.senses.code import listing
from core.topics.senses.explain import SenseNumbers, score_notices, search_notices
from core.topics.senses.scoring import EM
from gui.frame.attach import ask_for_text, text_field
from gui.frame.fields import Choice, Command, Field, Heading
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.senses.edits import Edits
from gui.topics.senses.links import draw_lexicon, draw_links
from gui.topics.senses.progress import draw_plots
from gui.topics.senses.score import draw_score
from gui.topics.senses.selection import Selection

Draw = Callable[[Picture, Rect, SenseNumbers], None]


class SensesPanel(Panel[SenseNumbers]):
    """The views of a lexicon, and its tagged counts in the drawer."""

    data_height = 12

    def reset(self) -> None:
        self.selection = Selection(self.session, self.redraw)
        self.edits = Edits(self.session, self.selection)

    def views(self) -> dict[str, View[SenseNumbers]]:
        links = partial(
            draw_links, selection=self.selection, edits=self.edits, enlarge_plots=self.show("progress")
        )
        score = partial(draw_score, selection=self.selection, open_tagged=self._open_tagged)
        alone = partial(draw_lexicon, selection=self.selection, edits=self.edits)
        of_links = partial(
            View[SenseNumbers],
            leading=_chance,
            hint="Drag or double-click a count. Drag a word onto a sense to link or cut them.",
            notices=search_notices,
            listing=listing,
        )
        return {
            "links": of_links("Links", _unless_empty(links)),
            "progress": View(
                "Progress",
                _unless_empty(draw_plots),
                leading=_change,
                hint="It climbs no likelihood, so we watch how far the probabilities move.",
                notices=search_notices,
                listing=listing,
            ),
            "score": View(
                "Score",
                _unless_empty(score),
                leading=lambda numbers: numbers.accuracy(EM) if numbers.is_scored else None,
                hint="Every token of a word gets that word's best sense. Click a word to see its links.",
                headline="How many tagged tokens get their sense?",
                notices=score_notices,
                listing=listing,
            ),
            "wide": of_links("Links alone", _unless_empty(alone)),
        }

    def fields(self, numbers: SenseNumbers) -> list[Field]:
        languages = {name: numbers.language(side) for side, name in enumerate(numbers.rows.names)}
        options = dict(sorted(languages.items()))
        return [
            *([Choice("E-step", options, numbers.rows.names[0], self._go_first)] if languages else []),
            Command("Start uniform", partial(self.session.configure, start={})),
            Heading("Tagged: word, sense, count"),
            text_field("Tagged counts", numbers.scene, "test", self._type_tagged, "None"),
            Command("Open tagged…", self._open_tagged),
        ]

    def later_fields(self, numbers: SenseNumbers) -> list[Field]:
        return []  # Probabilities are typed on their links.

    def remedy(self, notice: Notice, numbers: SenseNumbers) -> tuple[str, Action] | None:
        return ("Show one", partial(self._show_idle, numbers)) if notice.kind == "unused" else None

    def _show_idle(self, numbers: SenseNumbers) -> None:
        idle, lexicon = numbers.model.idle(numbers.params["senses"]), numbers.lexicon
        self.selection.visit(lexicon.key(int(idle[lexicon.counts[idle].argmax()])))

    def _go_first(self, language: str) -> None:
        self.session.change(lambda run, _: structs.replace(run.scene, first=language), rewind=True)

    def _type_tagged(self, text: str, gesture: object) -> None:
        self.session.configure(gesture, test=text if text.strip() else None, test_file=None)

    def _open_tagged(self) -> None:
        ask_for_text(self.session, "test", "Open tagged counts", self._score_on)

    def _score_on(self, keys: dict[str, Any]) -> None:
        self.session.configure(**keys)
        self.session.display(view="score")


def _unless_empty(draw: Draw) -> Draw:
    def draw_or_say(picture: Picture, area: Rect, numbers: SenseNumbers) -> None:
        if len(numbers.rows):
            draw(picture, area, numbers)
        else:
            picture.text(*area.centre, "No words yet", picture.theme.muted, size=1.4, align=0.5)

    return draw_or_say


def _chance(numbers: SenseNumbers) -> Quantity | None:
    if not len(numbers.rows):
        return None
    return numbers.chance(*numbers.ids(numbers.focus.leading_link(numbers.updated_side)))


def _change(numbers: SenseNumbers) -> Quantity | None:
    """An iteration's change is known only at its M-step."""
    return numbers.objective() if len(numbers.rows) and numbers.position.is_m_step else _chance(numbers)


PANEL = SensesPanel
