"""What the beam search works with: partial translations, and the models that score them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

NULL = END = ""  # as a move's word, none; as the next word, the end of the sentence


class Move(NamedTuple):
    """A foreign word, and the English word that it becomes."""

    j: int  # the foreign word's place
    english: str


class Hypothesis(NamedTuple):
    """A translation of some of the foreign words."""

    moves: tuple[Move, ...] = ()
    words: tuple[str, ...] = ()
    fluency: float = 0  # logarithms
    faithfulness: float = 0
    outlook: float = 0  # a guess at what the words that are left will cost
    left: tuple[int, ...] = ()  # their places, ascending
    parent: int = 0  # its place in the beam before

    @property
    def next_place(self) -> int:
        """The one that can be taken without a jump."""
        return self.moves[-1].j + 1 if self.moves else 0

    @property
    def future(self) -> object:
        """Hypotheses for which this is equal lead to the same sentences, at the same further cost."""
        return (self.words, self.next_place, self.left) if self.left else self.words

    @property
    def jumps(self) -> int:
        places = [-1, *(move.j for move in self.moves)]
        return int(np.abs(np.diff(places) - 1).sum())

    @property
    def unpartnered(self) -> int:
        written = sum(bool(move.english) for move in self.moves)
        return len(self.moves) - written + len(self.words) - written


class Models(NamedTuple):
    """The language model and the translation model, as they apply to one foreign sentence."""

    options: Sequence[Sequence[Move]]  # for each foreign word
    log_t: Mapping[Move, float]
    log_p: Callable[[str, tuple[str, ...]], float]  # of a word, after some words
    outlooks: Sequence[float]  # the best that each foreign word can do out of context
    reordering: float
    null_cost: float
    weigh: Callable[[float, float], float]  # the sum of fluency and faithfulness, unless one is switched off

    @property
    def foreign_length(self) -> int:
        return len(self.options)

    def empty_hypothesis(self) -> Hypothesis:
        return Hypothesis(outlook=sum(self.outlooks), left=tuple(range(self.foreign_length)))
