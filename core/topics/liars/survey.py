"""Who said what, as arrays, and how the vote went."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import nlargest

import numpy as np

from core.base.errors import InputError
from core.base.notice import listed, quoted
from core.base.rows import Array, Rows
from core.topics.liars.algorithm import BLANK
from core.topics.liars.labels import is_truth
from core.topics.liars.table import MAX_CELLS

BLOCK_CELLS = 100_000


@lru_cache(MAX_CELLS // BLOCK_CELLS + 8)
def _coded(text: str, width: int, answers: tuple[str, ...]) -> tuple[list[str], Array]:
    """Some rows' names and answers. An edit of a large table leaves most blocks as they were."""
    cells, codes = text.split("\t"), {answer: a for a, answer in enumerate(answers)} | {"": BLANK % 256}
    names = cells[::width]
    del cells[::width]
    try:
        return names, np.frombuffer(bytes([codes[cell] for cell in cells]), np.int8).reshape(
            len(names), width - 1
        )
    except KeyError as error:
        cause = f"{quoted(error.args[0])} is not one of the answers, {listed(answers)}"
        raise InputError(f"{cause}; a new one can come only at the start") from None


class Survey:
    """The rows as numbers: `table[q, i]` is inhabitant i's answer to question q, or BLANK."""

    def __init__(self, rows: Rows, answers: Sequence[str]) -> None:
        width, self.answers = len(rows.names), list(answers)
        has_truth_column = is_truth(rows.names[-1])
        self.inhabitants = list(rows.names[1:-1] if has_truth_column else rows.names[1:])
        step = max(1, BLOCK_CELLS // width)
        texts = ("\t".join(rows.values[at : at + step].tolist()) for at in range(0, len(rows), step))
        blocks = [_coded(text, width, tuple(answers)) for text in texts]
        self.questions = [name for names, _ in blocks for name in names]
        table = np.concatenate([np.empty((0, width - 1), np.int8), *(codes for _, codes in blocks)])
        self.table = table[:, : len(self.inhabitants)]
        self.truth = table[:, -1] if has_truth_column else np.full(len(rows), BLANK)
        self.has_truth = bool((self.truth != BLANK).any())
        # Every answer that was given: to which question, by whom, and what it was.
        self.question, self.who = np.nonzero(self.table != BLANK)
        self.said = self.table[self.question, self.who].astype(int)
        self.asked = np.bincount(self.who, minlength=len(self.inhabitants))

    def tally(self, weights: Array | None = None) -> Array:
        """(k, n): for each answer to each question, the total weight of the inhabitants who gave it."""
        k, n = len(self.answers), len(self.questions)
        each = None if weights is None else weights[self.who]
        return np.bincount(self._cells, each, k * n).reshape(k, n)

    @cached_property
    def _cells(self) -> Array:
        """Where each answer that was given falls in a flattened tally."""
        cells: Array = self.said * len(self.questions) + self.question
        return cells

    @cached_property
    def columns(self) -> Array:
        """The column of each answer that was given, with everyone's confusion matrices side by side."""
        columns: Array = self.who * len(self.answers) + self.said
        return columns

    def concerned(self, questions: range) -> list[int]:
        """The inhabitants to show: all, or in a sparse crowd only those who answered these questions."""
        if len(self.inhabitants) <= 12 or len(self.said) > self.table.size / 4:
            return list(range(len(self.inhabitants)))
        who = np.nonzero(self.table[questions.start : questions.stop] != BLANK)[1]
        return list(dict.fromkeys(who.tolist())) or [0]

    def correct(self, answers: Array) -> Array:
        """The questions on which these answers, one for each, are the truth."""
        return np.flatnonzero((answers == self.truth) & (answers != BLANK))

    @cached_property
    def longest_questions(self) -> list[str]:
        return nlargest(20, self.questions, key=len)

    @cached_property
    def votes(self) -> Array:
        return self.tally()

    @cached_property
    def majority(self) -> Array:
        """The commonest answer to each question; BLANK for a tie."""
        return sole_best(self.votes)


def sole_best(scores: Array) -> Array:
    """The largest of each column, or BLANK where two are alike but for rounding."""
    leaders = (scores >= scores.max(axis=0) - 1e-9).sum(axis=0)
    return np.where(leaders == 1, scores.argmax(axis=0), BLANK)
