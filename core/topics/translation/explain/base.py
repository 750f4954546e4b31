"""What the numbers of the training, the language model and the search have in common."""

from collections.abc import Callable
from math import exp

from core.em.position import Position
from core.em.run import Run
from core.explain.formula import (
    Quantity,
    Why,
)
from core.explain.notation import SIGNIFICANT
from core.explain.numbers import Numbers
from core.topics.translation.explain.notation import (
    spelled,
)
from core.topics.translation.model import Translation
from core.topics.translation.scene import TranslationScene


class CorpusNumbers(Numbers):
    """Numbers about a parallel text. In an address, a word is its `code`."""

    scene: TranslationScene
    model: Translation

    def __init__(self, run: Run, position: Position, run_name: str = "") -> None:
        super().__init__(run, position, run_name)
        self.pairs, self.corpus = self.model.pairs, self.model.pairs.corpus
        self.languages = self.scene.language_names(run.rows)

    def _ids(self, f: int, e: int) -> tuple[int, int]:
        return self.corpus.foreign.ids[spelled(f)], self.corpus.english.ids[spelled(e)]

    def _from_log(self, mark: str, logarithm: float, why: Callable[[], Why]) -> Quantity:
        return self.number(mark, exp(logarithm), why, decimals=SIGNIFICANT, log=logarithm)
