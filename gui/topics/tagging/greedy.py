"""The tagger that never looks ahead, and then its path beside Viterbi's."""

from functools import partial

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.topics.tagging.explain.code import greedy_listing
from core.topics.tagging.explain.notices import sentence_notices
from core.topics.tagging.explain.numbers import TaggingNumbers
from core.topics.tagging.stages import greedy_stages, stage_title
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.tagging.edits import Edits
from gui.topics.tagging.selection import Selection
from gui.topics.tagging.strip import Lane
from gui.topics.tagging.toolbar import under_toolbar
from gui.topics.tagging.trellis import TrellisDrawing
from gui.views.trellis import Cell, Step


def view(selection: Selection, edits: Edits) -> View[TaggingNumbers]:
    def draw(picture: Picture, area: Rect, numbers: TaggingNumbers) -> None:
        GreedyDrawing(picture, numbers, selection, edits).draw(area)

    return View(
        "Greedy",
        under_toolbar(edits, draw),
        leading=_leading,
        hint="A score is a transition times an emission.",
        headline=_headline,
        title=partial(stage_title, greedy_stages),
        notices=sentence_notices,
        stages=greedy_stages,
        listing=greedy_listing,
    )


def _headline(numbers: TaggingNumbers) -> str:
    part, trellis = numbers.position.stage.part, numbers.sentence.trellis()
    if not part:
        return "What if each tag were chosen at once?"
    if part == "greedy":
        return "Take this word's best tag, and never look back"
    if (ln := trellis.log_greedy) == -np.inf:
        return "The greedy path comes to a dead end"
    if np.isclose(ln, trellis.delta[-1][0], rtol=0, atol=1e-9):
        return "Here the greedy path is as good as any"
    return "What comes later overturns a greedy choice"


def _leading(numbers: TaggingNumbers) -> Quantity | None:
    line, stage, trellis = numbers.line, numbers.position.stage, numbers.sentence.trellis()
    if stage.part == "greedy":
        return numbers.greedy_score(line, stage.place, trellis.greedy[stage.place].choice)
    if stage.part == "compared":
        path = numbers.greedy_path(line, max(trellis.greedy))
        return path if path.log == -np.inf else numbers.shortfall(line)
    return None


class GreedyDrawing(TrellisDrawing):
    """The score of each of a word's tags, after the tags already chosen."""

    quantity = "greedy_score"

    def __init__(self, picture: Picture, numbers: TaggingNumbers, selection: Selection, edits: Edits) -> None:
        super().__init__(picture, numbers, selection, edits)
        greedy, self.is_compared = self.trellis.greedy, self.stage.part == "compared"
        self.last = self.n + 1 if numbers.model.stops else self.n
        self.reached = max(greedy) if self.is_compared else self.stage.place
        self.tags = {t: greedy[t].tag for t in range(1, self.n + 1) if self._is_decided(t)}
        self.best_tags = dict(enumerate(self.trellis.best, start=1)) if self.is_compared else {}
        parting = next((t for t, tag in self.best_tags.items() if tag != self.tags.get(t)), None)
        self.current = parting if self.is_compared else self.stage.place or None

    def _is_decided(self, t: int) -> bool:
        if t > self.reached or (column := self.trellis.greedy[t]).so_far == -np.inf:
            return False
        scores = (self.numbers.greedy_score(self.line, t, c) for c in range(len(column.scores)))
        return not self.picture.before or t < self.reached or all(map(self.is_revealed, scores))

    def _choice(self, t: int) -> int:
        return self.trellis.greedy[t].choice if t in self.trellis.greedy else 0

    def _taken(self, t: int) -> int | None:
        """The greedy choice, once the class may know it."""
        return self._choice(t) if self._is_decided(t) else None

    def _best_choice(self, t: int) -> int:
        """Viterbi's choice. The start and the end have only one."""
        return self.trellis.choice(t, self.best_tags[t]) if t in self.best_tags else 0

    def lanes(self) -> list[Lane]:
        total = self.numbers.greedy_path(self.line, self.reached) if self.reached else None
        best = self.numbers.delta(self.line, self.n + 1, 0) if self.is_compared else None
        return [
            Lane("Greedy", self.tags, total, dashed=False),
            Lane("Viterbi", self.best_tags, best, dashed=True),
        ]

    def scores(self, t: int) -> Array:
        greedy = self.trellis.greedy
        return greedy[t].scores if t in greedy else np.zeros(len(self.trellis.choices[t]))

    def on_paths(self, t: int) -> list[int]:
        return [self._choice(t), self._best_choice(t)] if self.best_tags else [self._choice(t)]

    def cell(self, t: int, s: int) -> Cell:
        score = self.numbers.greedy_score(self.line, t, s) if t <= self.reached else None
        is_taken, is_best = s == self._taken(t), bool(self.best_tags) and s == self._best_choice(t)
        return Cell([score], is_taken, is_taken, rival=is_best and not is_taken)

    def steps(self, t: int, cells: dict[int, Cell]) -> list[Step]:
        source, taken = self._choice(t - 1), self._taken(t)
        steps = {(source, s): Step(source, s, marked=s == taken) for s in cells if t <= self.reached}
        best = self._best_choice(t - 1), self._best_choice(t)
        if self.best_tags and best != (source, taken):
            steps[best] = Step(*best, rival=True)
        return list(steps.values())

    def word_action(self, t: int, spot: Rect) -> Action:
        if self.is_compared or t not in self.trellis.greedy:
            return super().word_action(t, spot)
        return partial(self.edits.go, f"greedy/{t}")
