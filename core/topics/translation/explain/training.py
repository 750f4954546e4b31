"""The numbers of EM for Models 1 and 2: the tables, the links, the likelihood and its bound."""

from functools import cached_property
from math import log
from typing import Self

import numpy as np

from core.base.notice import counted
from core.base.rows import Array
from core.em.parameters import Params
from core.em.position import Position
from core.em.run import Run
from core.explain.bound import DECIMALS, BoundNumbers, Counted, counts_times_logs
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    long_sum,
    with_rest,
)
from core.explain.notation import SIGNIFICANT
from core.explain.numbers import quantity
from core.topics.translation.explain.base import CorpusNumbers
from core.topics.translation.explain.notation import (
    code,
    said,
    spelled,
    symbol,
)
from core.topics.translation.parameters import is_model_2

COLOURS = 14


class TrainingNumbers(CorpusNumbers, BoundNumbers):
    """The numbers of one step of EM."""

    def __init__(self, run: Run, position: Position, run_name: str = "") -> None:
        super().__init__(run, position, run_name)
        self.is_model_2, self.model_number = is_model_2(self.params), int(self.params["model"][0])
        self._weights: dict[int, Array] = {}

    def headline(self) -> str:
        foreign, english = self.languages
        if self.position.is_e_step:
            return f"Share each {foreign.replace('Foreign', 'foreign')} word among the {english} words"
        if self.position.stop:
            return f"Estimate {'t and a' if self.is_model_2 else 't'} from the expected counts"
        return "Any word may translate any other" if self.params["flat"].all() else "Begin with a guess"

    def linked(self, row: int) -> Self | None:
        """The E-step whose links this pair shows. One that is newer than that has none yet."""
        return self.e_step if self.in_e_step(np.array([self.rows.index(row)]))[0] else None

    def colour(self, english: str) -> int | None:
        return (self.corpus.english.ids.get(english, 0) - 1) % COLOURS if english else None

    # The table t(f | e).

    @quantity
    def t(self, f: int, e: int) -> Quantity:
        """An E-step inherits an entry, unless an edit there changed it."""
        at = self.previous if self.position.is_e_step and not self._entry_edited(f, e) else self
        mark, tint = rf"t({symbol(spelled(f))}\,|\,{symbol(spelled(e))})", self.colour(spelled(e))
        value = at.model.parameters.entry(at.params, *self._ids(f, e))
        return at.number(mark, value, lambda: at._why_t(f, e), component=tint)

    @cached_property
    def _before_edit(self) -> Params | None:
        """The parameters as an edit at this step found them, if there is such an edit."""
        if self.position.moment not in self.run.edits_at or not self.position.stop:
            return None
        return self.previous.params if self.position.is_e_step else self.learned

    def _entry_edited(self, f: int, e: int) -> bool:
        if (before := self._before_edit) is None:
            return False
        ids = self._ids(f, e)
        old = self.previous.model.parameters.entry(before, *ids)
        return old != self.model.parameters.entry(self.params, *ids)

    def _why_t(self, f: int, e: int) -> Why:
        (_, english), names = self._ids(f, e), (said(spelled(f)), said(spelled(e)))
        if self._entry_edited(f, e):
            return Why("An edit at this step gave it this value.", source="edit")
        if not self.position.stop:
            even = f"The start is uniform: 1 over {counted(len(self.pairs.foreign.present), 'foreign word')}."
            return Why(even if self.params["flat"][english] else "The start gives it.", source="start")
        old = self.previous
        if old.model.parameters.is_fixed["table"][english]:
            return Why("It is fixed, so the M-step leaves it as it is.", source="setting")
        if not old.total(e).value:
            return Why(f"No count goes to {names[1]}, so it keeps its values.", old.t(f, e))
        sentence = f"Of all that {names[1]} is expected to have written, this share is {names[0]}."
        return Why(sentence, old.count(f, e) / old.total(e))

    @quantity
    def count(self, f: int, e: int) -> Quantity:
        ids, words = self._ids(f, e), (spelled(f), spelled(e))
        value = 0 if (cell := self.corpus.cell(*ids)) is None else self.state.expectation.sums["counts"][cell]

        def why() -> Why:
            where = self.pairs.foreign.having(ids[0]), self.pairs.english.having(ids[1])
            pairs, here, there = np.intersect1d(where[0][0], where[1][0], return_indices=True)
            if not len(pairs):
                return Why(f"{said(words[0])} and {said(words[1])} never meet in a pair.", source="data")
            links = [
                (row, j, i)
                for row in self.rows.ids[pairs[:TERMS_KEPT]].tolist()
                for j, foreign in enumerate(self.pairs.words(row)[0])
                if foreign == words[0]
                for i, english in enumerate(self.pairs.words(row)[1])
                if english == words[1]
            ]
            many = int(where[0][1][here] @ where[1][1][there])
            tree = with_rest([self.link(*link) for link in links[:TERMS_KEPT]], many, value)
            sentence = f"Add up the {counted(many, 'link')} between {said(words[0])} and {said(words[1])}."
            return Why(sentence, tree, rf"\sum_n δ_n({symbol(words[0])},{symbol(words[1])})")

        mark = f"c({symbol(words[0])},{symbol(words[1])})"
        return self.number(mark, value, why, component=self.colour(words[1]))

    @quantity
    def total(self, e: int) -> Quantity:
        english = spelled(e)
        cells = np.flatnonzero(self.corpus.cell_english == self.corpus.english.ids[english])
        cells = cells[self.params["met"][cells]]
        counts, foreign = self.state.expectation.sums["counts"][cells], self.corpus.cell_foreign[cells]

        def why() -> Why:
            tree = long_sum(counts, lambda n: self.count(code(self.corpus.foreign.words[foreign[n]]), e))
            return Why(f"Add up the counts of {said(english)}.", tree, rf"\sum_f c(f,{symbol(english)})")

        return self.number(f"c({symbol(english)})", counts.sum(), why, component=self.colour(english))

    # A pair's links. Places count from 0; with NULL, that is English place 0.

    def weights(self, row: int) -> Array:
        """t, times a in Model 2, for each foreign place and English place of a pair."""
        if row not in self._weights:
            foreign, english = self.pairs.words(row)
            f = [self.corpus.foreign.ids[each] for each in foreign]
            values = self.params["table"][self.corpus.cells(f, [self.corpus.english.ids[e] for e in english])]
            self._weights[row] = values * self.positions(*values.shape) if self.is_model_2 else values
        return self._weights[row]

    def responsibilities(self, row: int) -> Array:
        responsibilities: Array = self.weights(row) / self.weights(row).sum(axis=1, keepdims=True)
        return responsibilities

    def _weight(self, row: int, j: int, i: int) -> Expression:
        foreign, english = self.pairs.words(row)
        t = self.t(code(foreign[j]), code(english[i]))
        return self.a(len(foreign), len(english), j, i) * t if self.is_model_2 else t

    def _all_weights(self, row: int, j: int) -> Expression:
        return long_sum(self.weights(row)[j], lambda i: self._weight(row, j, i))

    @quantity
    def link(self, row: int, j: int, i: int) -> Quantity:
        foreign, english = self.pairs.words(row)
        f, e = foreign[j], english[i]

        def why() -> Why:
            sentence = f"In pair {row}, how likely is it that {said(e)} wrote {said(f)}?"
            each = r"a(i\,|\,j,l,m)\,t(f_j\,|\,e_i)" if self.is_model_2 else r"t(f_j\,|\,e_i)"
            general = rf"\frac{{{each}}}{{\sum_i {each}}}" if self.is_model_2 or len(english) > 3 else ""
            return Why(sentence, self._weight(row, j, i) / self._all_weights(row, j), general)

        mark, weights = f"δ_{{{row}}}({symbol(f)},{symbol(e)})", self.weights(row)[j]
        return self.number(mark, weights[i] / weights.sum(), why, component=self.colour(e))

    @quantity
    def pair_probability(self, row: int) -> Quantity:
        m, width = self.weights(row).shape
        logarithm = float(np.log(self.weights(row).sum(axis=1) / (1 if self.is_model_2 else width)).sum())

        def why() -> Why:
            words = [self.word_probability(row, j) for j in range(m)]
            return Why(
                f"Multiply the chances of pair {row}'s foreign words.", call("*", *words), r"\prod_j P(f_j)"
            )

        mark = rf"P(f_{{{row}}}\,|\,e_{{{row}}})"
        return self._from_log(mark, logarithm, why)

    @quantity
    def word_probability(self, row: int, j: int) -> Quantity:
        weights, f = self.weights(row)[j], self.pairs.words(row)[0][j]
        value = weights.sum() / (1 if self.is_model_2 else len(weights))

        def why() -> Why:
            sentence = f"Any of the {counted(len(weights), 'word')} of pair {row} may have written {said(f)}."
            if self.is_model_2:
                return Why(sentence, self._all_weights(row, j), r"\sum_i a(i\,|\,j,l,m)\,t(f_j\,|\,e_i)")
            general = rf"\frac{{\sum_i t(f_j\,|\,e_i)}}{{{'l+1' if self.pairs.has_null else 'l'}}}"
            return Why(sentence, self._all_weights(row, j) / Constant(len(weights)), general)

        mark = f"P({symbol(f)})"
        return self.number(mark, value, why, decimals=SIGNIFICANT, log=log(value))

    @quantity
    def objective(self) -> Quantity:
        value = self.state.expectation.objective

        def why() -> Why:
            terms = [call("ln", self.pair_probability(row)) for row in self.rows.ids[:TERMS_KEPT].tolist()]
            sentence = "How well the model explains the foreign sentences. EM never lowers it."
            return Why(sentence, with_rest(terms, len(self.rows), value), r"\sum_n \text{ln}\,P(f_n\,|\,e_n)")

        return self.number(r"\text{ln}\,L", value, why)

    # The table a(i | j, l, m). `width` is l, with NULL if that is used.

    def _block(self, values: Array, m: int, width: int) -> Array:
        start = int(self.pairs.slots.block(m, width))
        return values[start : start + m * width].reshape(m, width)

    def positions(self, m: int, width: int) -> Array:
        """a(i | j, l, m), by j and then i."""
        return (
            self._block(self.params["alignment"], m, width)
            if self.is_model_2
            else np.full((m, width), 1 / width)
        )

    def _places(self, m: int, width: int, j: int, i: int) -> str:
        return rf"({i + self.pairs.first_place}\,|\,{j + 1},{self.pairs.length(width)},{m})"

    @cached_property
    def _positions_edited(self) -> bool:
        before = self._before_edit
        return before is not None and not np.array_equal(before["alignment"], self.params["alignment"])

    @quantity
    def a(self, m: int, width: int, j: int, i: int) -> Quantity:
        at = self.previous if self.position.is_e_step and not self._positions_edited else self
        mark, value = f"a{self._places(m, width, j, i)}", at.positions(m, width)[j, i]
        return at.number(mark, value, lambda: at._why_a(m, width, j, i))

    def _why_a(self, m: int, width: int, j: int, i: int) -> Why:
        if not self.is_model_2:
            return Why(f"Model 1 takes all {counted(width, 'place')} to be equally likely.", source="setting")
        if self._positions_edited:
            return Why("An edit at this step gave it this value.", source="edit")
        if not self.position.stop:
            return Why("This is the start: unless the scene says otherwise, all alike.", source="start")
        old, first = self.previous, 1 if self.pairs.has_null else 0  # NULL keeps its share.
        if old.model.parameters.is_fixed["alignment"][0] or i < first:
            return Why("It is fixed, so the M-step leaves it as it is.", source="setting")
        counts = old._block(old.state.expectation.sums["positions"], m, width)[j, first:]
        if not counts.any():
            return Why("No count goes to these places, so it keeps its value.", old.a(m, width, j, i))
        total = long_sum(counts, lambda n: old.place_count(m, width, j, first + n))
        share = old.place_count(m, width, j, i) / total
        general = r"\frac{c(i\,|\,j,l,m)}{\sum_i c(i\,|\,j,l,m)}"
        sentence = f"In pairs of these lengths, how often foreign word {j + 1} links to word {i + 1 - first}."
        if not self.pairs.has_null:
            return Why(sentence, share, general)
        return Why(sentence, (ONE - old.a(m, width, j, 0)) * share, rf"(1-a(0\,|\,j,l,m))\,{general}")

    @quantity
    def place_count(self, m: int, width: int, j: int, i: int) -> Quantity:
        value = self._block(self.state.expectation.sums["positions"], m, width)[j, i]

        def why() -> Why:
            rows = self.rows.ids[(self.pairs.foreign.lengths == m) & (self.pairs.english.lengths == width)]
            tree = with_rest([self.link(row, j, i) for row in rows[:TERMS_KEPT].tolist()], len(rows), value)
            sentence = (
                f"Add up the links between these places, in {counted(len(rows), 'pair')} of these lengths."
            )
            return Why(sentence, tree, r"\sum_n δ_n(f_j,e_i)")

        return self.number(f"c{self._places(m, width, j, i)}", value, why)

    # The bound.

    def spell_q(self, e: Self) -> Why:
        corpus, sums = self.corpus, e.state.expectation.sums

        def of_words(cell: int) -> tuple[Quantity, Quantity]:
            f = code(corpus.foreign.words[corpus.cell_foreign[cell]])
            english = code(corpus.english.words[corpus.cell_english[cell]])
            return e.count(f, english), self.t(f, english)

        def of_places(slot: int) -> tuple[Quantity, Quantity]:
            place = self.pairs.slots.place(slot)
            return e.place_count(*place), self.a(*place)

        words = Counted(sums["counts"], self.params["table"], of_words)
        sentence = "The log-likelihood, had the expected links been seen."
        formula = r"\sum c(f,e)\,\text{ln}\,t(f\,|\,e)"
        if not self.is_model_2:
            return Why(sentence, counts_times_logs(words) - e.place_cost(), f"{formula}-C")
        tree = counts_times_logs(words, Counted(sums["positions"], self.params["alignment"], of_places))
        return Why(sentence, tree, formula + r"+\sum c(i\,|\,j,l,m)\,\text{ln}\,a(i\,|\,j,l,m)")

    @quantity
    def place_cost(self) -> Quantity:
        """The constant in Model 1's Q."""
        m, width = self.pairs.foreign.lengths, self.pairs.english.lengths
        terms, places = m * np.log(width), "(l_n+1)" if self.pairs.has_null else "l_n"

        def why() -> Why:
            if not terms.any():
                return Why("No foreign word has more than one place to pick.", source="data")
            tree = long_sum(terms, lambda n: Constant(int(m[n])) * call("ln", Constant(int(width[n]))))
            sentence = (
                "Each foreign word picks one of its pair's places, all equally likely. It never changes."
            )
            return Why(sentence, tree, rf"\sum_n m_n\,\text{{ln}}\,{places}")

        return self.number("C", terms.sum(), why, decimals=DECIMALS)
