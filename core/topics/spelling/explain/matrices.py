"""The numbers of the confusion matrices.

A cell's ids are its kind, the code points of x and y, and how many pairs of the list have been counted.
"""

from abc import abstractmethod

import numpy as np

from core.algorithms.mixture import ln
from core.base.notice import counted
from core.explain.formula import (
    ONE,
    Expression,
    Quantity,
    Why,
    call,
    long_sum,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import NoSuchNumberError, quantity
from core.files.normal_form import dictionary_form
from core.topics.spelling.channel import Channel
from core.topics.spelling.edits import MATRICES, Cell
from core.topics.spelling.explain.candidates import CandidateNumbers, decimals_for
from core.topics.spelling.explain.wording import (
    cell_markup,
    described,
    occurrence_described,
    spelled,
)
from core.topics.spelling.training import ALL, TrainingPairs


class MatrixNumbers(CandidateNumbers):
    """Each edit's count and probability, and the misspellings behind them."""

    def channel(self, pairs: int = ALL) -> Channel:
        """As it is after so many pairs of the list."""
        return (
            self.corrector.channel
            if pairs == ALL
            else self.model.channel(self.params, self.scene.rates.error_rate, pairs)
        )

    @quantity
    def cell_chance(self, *ids: int) -> Quantity:
        cell, pairs = Cell.at(*ids), ids[3]
        channel = self.channel(pairs)
        value = channel.chance(*cell)

        def why() -> Why:
            if not channel.denominator(cell):
                return Why(
                    f"No word that was meant has {channel.context(cell)}, and nothing is smoothed.",
                    source="data",
                )
            count = self.cell_count(*ids)
            unseen = "" if count.value else ", never seen"
            tree = self.error_rate() * (
                (count + self.smoothing() if self.scene.smoothing else count) / self.denominator(cell, pairs)
            )
            return Why(
                f"The chance that {described(cell)}{unseen}. r: error rate, k: smoothing, A: letters.",
                call("min", ONE, tree) if value == 1 else tree,
            )

        symbol = rf"P_{{\text{{{MATRICES[cell.kind]}}}}}{cell_markup(cell)}"
        return self.number(
            symbol, value, why, component=cell.kind, decimals=SIGNIFICANT, log=float(ln(np.array(value)))
        )

    @quantity
    def alphabet_size(self) -> Quantity:
        size = len(self.model.alphabet) - 1
        return self.datum("A", size, f"The alphabet has {counted(size, 'letter')}.")

    def denominator(self, cell: Cell, pairs: int = ALL) -> Expression:
        seen = self.occurrences(pairs, *map(ord, self.channel().context(cell)))
        return seen + self.smoothing() * self.alphabet_size() if self.scene.smoothing else seen

    @quantity
    def occurrences(self, pairs: int, *letters: int) -> Quantity:
        text, where, decimals = spelled(letters), "the words that were meant", 0
        if pairs == ALL and text in map(dictionary_form, self.scene.occurrences):
            where = "the text behind the matrices, as the scene gives it"
        elif self.model.learns:
            where, decimals = f"{counted(len(self.rows), 'word')} drawn from the prior, on average", 2
        value = self.channel(pairs).occurrences(text)
        sentence = f"How often {occurrence_described(text)} in {where}."
        return self.datum(rf"\text{{count}}({word(text)})", value, sentence, decimals)

    @quantity
    def cell_count(self, *ids: int) -> Quantity:
        cell, pairs, model = Cell.at(*ids), ids[3], self.model
        name, known = MATRICES[cell.kind], cell.is_in(model.alphabet)
        place = tuple(map(model.alphabet.index, (cell.x, cell.y))) if known else ()
        at = self.owner(name, place) if known else self

        def why() -> Why:
            edited = cell.x + cell.y in {key.lower() for key in self.scene.cells.get(name, {})}
            if not at.position.stop and pairs == ALL and (edited or name in self.scene.start):
                return Why("The scene gives it this count.", source="edit" if edited else "start")
            if model.training is not None:
                return self._count_of_pairs(model.training, cell, pairs)
            if not at.position.stop or not known:
                sentence = "EM starts flat: each edit has a count in proportion to where it can be made."
                return Why(sentence, source="start")
            return at.unless_given(name, place, lambda: at._learned_count(cell))()

        value, symbol = self.channel(pairs).count(cell), rf"\text{{{name}}}{cell_markup(cell)}"
        decimals = 2 if model.learns else _decimals_of_shares(value)
        return at.number(symbol, value, why, component=cell.kind, decimals=decimals)

    @abstractmethod
    def _learned_count(self, cell: Cell) -> Why: ...

    def _count_of_pairs(self, training: TrainingPairs, cell: Cell, pairs: int) -> Why:
        numbers, shares = training.behind(cell, pairs)
        if not len(numbers):
            return Why(f"There is no misspelling in which {described(cell)}.", source="data")
        halves = " One with two readings gives ½." if (shares < 1).any() else ""
        tree = long_sum(shares, lambda n: self.pair_share(*cell.ids, int(numbers[n])))
        return Why(f"Count the misspellings in which {described(cell)}.{halves}", tree)

    @quantity
    def pair_share(self, *ids: int) -> Quantity:
        """What one misspelling gives a cell: ids are the cell and the pair."""
        cell, training = Cell.at(*ids), self.model.training
        if training is None:
            raise NoSuchNumberError("bare typos have no pairs")
        share, pair = training.behind(cell, ids[3] + 1)[1][-1], training.pair(ids[3])
        shared = "" if share == 1 else " The edit can be read in several ways, which share its one count."
        return self.datum(
            f"#({word(pair.wrong)})" if share == 1 else rf"\text{{share}}({word(pair.wrong)})",
            share,
            f"Line {pair.line:,}: {pair.wrong} for {pair.right}.{shared}",
            decimals_for(share),
        )


def _decimals_of_shares(count: float) -> int:
    """A misspelling gives a whole count, a half, or now and then less."""
    if count.is_integer():
        return 0
    return 1 if (2 * count).is_integer() or count > 20 else 2
