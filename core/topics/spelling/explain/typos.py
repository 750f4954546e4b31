"""The numbers of EM on bare typos. `row` is a typo's id, and `n` one of its guesses."""

from itertools import islice

import numpy as np

from core.algorithms.mixture import ln
from core.base.rows import Array
from core.explain.formula import (
    TERMS_KEPT,
    Quantity,
    Why,
    call,
    long_sum,
    with_rest,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.topics.spelling.algorithm import e_step
from core.topics.spelling.edits import Cell
from core.topics.spelling.explain.matrices import MatrixNumbers
from core.topics.spelling.explain.prior import PriorNumbers
from core.topics.spelling.explain.wording import (
    cell_markup,
    described,
)
from core.topics.spelling.guesses import Guess, guesses_for, words_behind
from core.topics.spelling.training import ALL

SUMMED = 12  # typos; a sum over more shows its first terms, not its largest


class TypoNumbers(PriorNumbers, MatrixNumbers):
    """Each guess's share of its typo, the counts that the shares give, and the likelihood."""

    headlines = (
        "Begin flat: every edit is equally likely",
        "Share each typo among the words that it may stand for",
        "Count each edit by its shares",
    )

    def typo(self, row: int) -> str:
        typo: str = self.rows.values[self.rows.index(row)]
        return typo

    def guesses(self, row: int) -> list[Guess]:
        return guesses_for(self.typo(row), self.model.lexicon, self.model.alphabet)

    @quantity
    def rate(self, *ids: int) -> Quantity:
        cell, channel = Cell.at(*ids), self.channel()

        def why() -> Why:
            return Why(
                f"How often {described(cell)}, where it can be.",
                self.cell_count(*ids, ALL) / self.denominator(cell),
            )

        value = channel.count(cell) / (channel.denominator(cell) or 1)
        return self.number(f"θ{cell_markup(cell)}", value, why, component=cell.kind, decimals=SIGNIFICANT)

    def guess_columns(self, row: int) -> tuple[Array, Array, Array, Array]:
        """The arguments of `e_step`, for this typo alone."""
        channel, guesses = self.channel(), self.guesses(row)
        return (
            np.zeros(len(guesses), int),
            self.model.lexicon.priors[[guess.id for guess in guesses]],
            np.array([channel.count(guess.cell) for guess in guesses]),
            np.array([channel.denominator(guess.cell) for guess in guesses]),
        )

    @quantity
    def typo_evidence(self, row: int) -> Quantity:
        (joints, *_), guesses = e_step(*self.guess_columns(row)), self.guesses(row)

        def why() -> Why:
            tree = long_sum(
                joints, lambda n: self.word_prior(guesses[n].id) * self.rate(*guesses[n].cell.ids)
            )
            return Why(
                "Add up every word that is one edit away, times the rate of that edit.",
                tree,
                r"\sum_w P(w)\,θ",
            )

        return self.number(
            f"P({word(self.typo(row))})", joints.sum(), why, decimals=SIGNIFICANT, log=float(ln(joints.sum()))
        )

    def guess_shares(self, row: int) -> list[float]:
        _, _, shares, _ = e_step(*self.guess_columns(row))
        return [float(share) for share in shares]

    @quantity
    def guess_share(self, row: int, n: int, *, value: float | None = None) -> Quantity:
        guess = self.guesses(row)[n]

        def why() -> Why:
            tree = self.word_prior(guess.id) * self.rate(*guess.cell.ids) / self.typo_evidence(row)
            return Why(f"How likely is it that {guess.word} was meant, and {described(guess.cell)}?", tree)

        symbol = rf"P({word(guess.word)}\,|\,{word(self.typo(row))})"
        return self.number(
            symbol, self.guess_shares(row)[n] if value is None else value, why, component=guess.cell.kind
        )

    def typos_behind(self, cell: Cell) -> list[tuple[int, str]]:
        """Each typo that this edit makes from a word, with that word, once for each place."""
        typos = zip(self.rows.ids.tolist(), self.rows.values.tolist(), strict=True)
        return [(row, meant) for row, typo in typos for meant in words_behind(typo, cell, self.model.lexicon)]

    def _shares_in(self, cell: Cell, rows: list[int]) -> list[Quantity]:
        return [
            self.guess_share(row, n)
            for row in dict.fromkeys(rows)
            for n, guess in enumerate(self.guesses(row))
            if guess.cell == cell
        ]

    def _learned_count(self, cell: Cell) -> Why:
        e = self.previous
        rows, total = [row for row, _ in e.typos_behind(cell)], self.channel().count(cell)
        shares = e._shares_in(cell, rows if len(rows) <= SUMMED else rows[:TERMS_KEPT])
        if len(rows) <= SUMMED:
            tree = long_sum(np.array([share.value for share in shares]), shares.__getitem__)
        else:
            tree = with_rest(shares, len(rows), total)
        return Why(
            f"Add up the shares of the guesses in which {described(cell)}.", tree, r"\sum_t P(w\,|\,t)"
        )

    @quantity
    def excess(self) -> Quantity:
        why = Why("After an edit, the counts come to this much more than one for each typo.", source="edit")
        return self.number(r"\text{excess}", float(self.state.expectation.sums["excess"]), lambda: why)

    @quantity
    def objective(self) -> Quantity:
        value, sums = self.state.expectation.objective, self.state.expectation.sums

        def why() -> Why:
            if not sums.get("usable"):
                return Why("There is no typo to be scored on.", source="data")
            usable = (row for row in self.rows.ids.tolist() if self.guesses(row))
            terms = [call("ln", self.typo_evidence(row)) for row in islice(usable, TERMS_KEPT)]
            tree = with_rest(terms, int(sums["usable"]), value + float(sums["excess"]))
            formula = r"\sum_t \text{ln}\,P(t)"
            if sums["excess"]:
                tree, formula = tree - self.excess(), formula + r"-\text{excess}"
            return Why(
                "Add up the logarithm of each typo's probability. EM never lowers this.", tree, formula
            )

        return self.number(r"\text{ln}\,L", value, why)
