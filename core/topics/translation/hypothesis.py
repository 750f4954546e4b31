"""What the beam search works with: partial translations, and the models that score them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from core.base.rows import Array

NULL = END = ""  # as a move's word, none; as the next word, the end of the sentence


class Move(NamedTuple):
    """A foreign word, and the English word that it becomes."""

    j: int  # the foreign word's place
    english: str
    silent: str = ""  # an English word that comes first, and writes nothing
    has_place: bool = True  # if not, it is no step in the order

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.silent, self.english)))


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
        """The foreign place that can be taken without a jump."""
        return next((move.j + 1 for move in reversed(self.moves) if move.has_place), 0)

    @property
    def future(self) -> object:
        """Hypotheses for which this is equal lead to the same sentences, at the same further cost."""
        return (self.words, self.next_place, self.left) if self.left else self.words

    @property
    def steps(self) -> list[tuple[int, int]]:
        """For each move with a place: the place that needed no jump, and the place taken."""
        places = [move.j for move in self.moves if move.has_place]
        return [(last + 1, j) for last, j in pairwise([-1, *places])]

    @property
    def jumps(self) -> int:
        return sum(abs(j - expected) for expected, j in self.steps)

    @property
    def dropped(self) -> int:
        """How many foreign words went to NULL."""
        return sum(not move.english for move in self.moves)

    @property
    def silent(self) -> list[str]:
        """The English words that write nothing."""
        return list((Counter(self.words) - Counter(move.english for move in self.moves)).elements())


class Models(NamedTuple):
    """The language model and the translation model, as they apply to one foreign sentence."""

    options: Sequence[Sequence[Move]]  # for each foreign word
    log_t: Mapping[Move, float]
    log_p: Callable[[str, tuple[str, ...]], float]  # of a word, after some words
    outlooks: Sequence[float]  # the best that each foreign word can do out of context
    jump_costs: Array  # by the place that needs no jump, and the place taken
    null_cost: float
    weigh: Callable[[float, float], float]  # the sum of fluency and faithfulness, unless one is switched off

    @property
    def foreign_length(self) -> int:
        return len(self.options)

    def empty_hypothesis(self) -> Hypothesis:
        return Hypothesis(outlook=sum(self.outlooks), left=tuple(range(self.foreign_length)))
