"""Every number of Translation: the training, the language model, the search and the ranking."""

from functools import cached_property
from math import log
from typing import Self

import numpy as np

from core.base.notice import counted
from core.base.rows import Array
from core.decoding.ranking import Ranking
from core.em.parameters import Params
from core.em.position import Position
from core.em.run import Run
from core.explain.bound import DECIMALS, BoundNumbers, Counted, counts_times_logs
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    Address,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    long_sum,
    with_rest,
)
from core.explain.notation import SIGNIFICANT
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.topics.translation.decode import Decoding, decode, input_lines, unknown_words
from core.topics.translation.explain.bleu import BleuNumbers
from core.topics.translation.explain.notation import (
    code,
    differing_part,
    history_symbol,
    in_full,
    last_symbol,
    opening,
    said,
    spelled,
    symbol,
)
from core.topics.translation.hypothesis import Hypothesis, Move
from core.topics.translation.language_model import EDGE, UNKNOWN, LanguageModel, NGramModel, following
from core.topics.translation.model import Translation
from core.topics.translation.parameters import is_model_2
from core.topics.translation.scene import TranslationScene

COLOURS = 14

FACTORS_SHOWN, LONGEST_LABEL, WORDS_NAMED = 5, 36, 5
FINISHED = -1  # as a step of the search: the candidates of the ranking
FLUENCY, FAITHFULNESS, OUTLOOK, ORDER = range(4)  # the products in a hypothesis's score
JUMP, NO_PARTNER = range(2)  # the costs in its faithfulness


class TranslationNumbers(RankingNumbers, BoundNumbers, BleuNumbers):
    """The numbers of a parallel text and its input at one step. In an address, a word is its `code`."""

    scene: TranslationScene
    model: Translation
    gram_letters: tuple[str, ...] = ("P",)  # of the model of words, and of any model of classes
    likelihood_name = "faithfulness"
    link_letter = "t"
    faithfulness_wording = "t for each foreign word", r"\prod_j t(f_j\,|\,e_j)"

    def __init__(self, run: Run, position: Position, run_name: str = "") -> None:
        super().__init__(run, position, run_name)
        self.pairs, self.corpus = self.model.pairs, self.model.pairs.corpus
        self.languages = self.scene.language_names(run.rows)
        self.is_model_2, self.model_number = is_model_2(self.params), int(self.params["model"][0])
        self._weights: dict[int, Array] = {}

    def find(self, address: Address) -> Quantity:
        if not hasattr(self, address.quantity):  # It is one of the refined decoder's.
            raise NoSuchNumberError
        return super().find(address)

    def _ids(self, f: int, e: int) -> tuple[int, int]:
        return self.corpus.foreign.ids[spelled(f)], self.corpus.english.ids[spelled(e)]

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
        return self.from_log(mark, logarithm, why)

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

    # The language model's numbers. An n-gram's ids are its words, the predicted one last; 0 is an edge.

    @property
    def language(self) -> LanguageModel:
        return self.model.language_model(self.scene.order)

    def grams(self, words: tuple[str, ...], ended: bool = True) -> list[tuple[int, ...]]:
        codes, order = [0, 0, *map(code, words)], self.scene.order
        if ended:
            codes.append(0)
        return [tuple(codes[n + 1 - order : n + 1]) for n in range(2, len(codes))]

    def history_and_word(self, gram: tuple[int, ...]) -> tuple[Array, Array]:
        ids = [EDGE, EDGE, *(self.corpus.english.ids.get(spelled(each), UNKNOWN) for each in gram)]
        u, v, w = np.array(ids[-3:])[:, None]
        return following(u, v), w

    def gram_model(self, of_classes: int) -> NGramModel:
        """Only the refined decoder has a model of classes."""
        assert isinstance(self.language, NGramModel)
        return self.language

    def gram_counts(self, of_classes: int, gram: tuple[int, ...]) -> list[tuple[Array, Array, Array]]:
        """c(h w), c(h) and T(h) for each history, from the empty one."""
        history, word = self._gram_ids(of_classes, gram)
        return [self.gram_model(of_classes).counts(history, word, n) for n in range(len(gram))]

    def _gram_ids(self, of_classes: int, gram: tuple[int, ...]) -> tuple[Array, Array]:
        return self.history_and_word(gram)

    def _gram_marks(self, of_classes: int, gram: tuple[int, ...]) -> tuple[str, str]:
        return history_symbol(gram), last_symbol(gram)

    def _gram_mark(self, letter: str, of_classes: int, gram: tuple[int, ...]) -> str:
        history, last = self._gram_marks(of_classes, gram)
        return rf"{letter}({last}\,|\,{history})" if history else f"{letter}({last})"

    def next_word(self, *gram: int) -> Quantity:
        return self.smoothed(0, *gram)

    @quantity
    def smoothed(self, of_classes: int, *gram: int) -> Quantity:
        history = gram[:-1]

        def why() -> Why:
            seen, total, kinds = (self.gram_count(kind, of_classes, *gram) for kind in range(3))
            shorter = self.smoothed(of_classes, *gram[1:]) if history else ONE / self.outcomes(of_classes)
            if not total.value:
                return Why("The text never has this history, so a shorter one decides.", shorter)
            sentence = "Its count, smoothed with " + ("a shorter history" if history else "an even chance")
            general = r"\frac{c(h\,w)+T(h)\,P(w\,|\,h′)}{c(h)+T(h)}" if history else ""
            return Why(f"{sentence} (Witten-Bell).", (seen + kinds * shorter) / (total + kinds), general)

        value = float(
            self.gram_model(of_classes).probability(*self._gram_ids(of_classes, gram), len(gram))[0]
        )
        return self.from_log(
            self._gram_mark(self.gram_letters[of_classes], of_classes, gram), log(value), why
        )

    @quantity
    def gram_count(self, kind: int, of_classes: int, *gram: int) -> Quantity:
        """c(h w), c(h) or T(h)."""
        value = int(self.gram_counts(of_classes, gram)[-1][kind][0])
        history, last = self._gram_marks(of_classes, gram)
        marks = (
            rf"c({history}\,{last})",
            f"c({history})" if history else "N",
            f"T({history})" if history else "T",
        )
        text = f"the {self.languages[1]} text"
        sentences = (
            f"How often {text} has this.",
            f"How often {text} has this history." if history else f"The words and sentence ends in {text}.",
            f"How many different words {'follow this history in' if history else 'there are in'} {text}.",
        )
        return self.datum(marks[kind], value, sentences[kind])

    @quantity
    def outcomes(self, of_classes: int) -> Quantity:
        sentence = "The different words, the end of a sentence, and one for any unknown word."
        return self.datum("V", self.gram_model(of_classes).outcomes, sentence)

    # The input and its candidates. Ids are the line and a candidate's place.

    @cached_property
    def lines(self) -> tuple[str, ...]:
        return input_lines(self.run)

    @property
    def line(self) -> int:
        """The line of the input that this stage is about."""
        return self.position.stage.line

    def decoding(self, line: int) -> Decoding:
        return decode(self.run, self.position, self.lines[line] if line < len(self.lines) else "")

    def ranking(self, *question: int) -> Ranking:
        return self.decoding(*question).ranking

    def marked(self, line: int, c: int) -> str:
        """A candidate, with a question mark on each word that passed through."""
        search, candidates, _, _ = self.decoding(line)
        passed = unknown_words(search)
        return " ".join(f"{word}?" if word in passed else word for word in candidates[c].words)

    def best(self, line: int) -> int:
        """The winner's place among the candidates."""
        return next(iter(self.ranking(line).ranked), 0)

    def is_long(self, line: int) -> bool:
        return any(len(output) > LONGEST_LABEL for output in self.ranking(line).outputs)

    def label(self, *ids: int) -> str:
        """Long candidates are much alike, so each is known by where it differs from the best, or the next."""
        line, c = ids
        if not self.is_long(line):
            return self.marked(line, c)
        words = self.marked(line, c).split()
        other = next((each for each in self.ranking(line).ranked if each != c), None)
        if other is None:
            return opening(words, WORDS_NAMED)
        return differing_part(words, self.marked(line, other).split())

    def named(self, *ids: int) -> str:
        """In a formula, where two candidates that begin alike must not look alike."""
        if not self.is_long(ids[0]):
            return in_full(self.name(*ids))
        if ids[1] == self.best(ids[0]):
            return "e"
        return in_full(opening(self.label(*ids).split(), WORDS_NAMED))

    def seen(self, *question: int) -> str:
        return "f"

    # The search. A hypothesis is known by its line, step and place in the beam.

    def hypothesis(self, line: int, step: int, c: int) -> Hypothesis:
        decoding = self.decoding(line)
        return decoding.candidates[c] if step == FINISHED else decoding.search.beams[step][c]

    def _factors(self, kind: int, line: int, step: int, c: int) -> list[Quantity]:
        """The factors of one of a hypothesis's products, without the costs."""
        own, foreign = self.hypothesis(line, step, c), self.decoding(line).search.foreign
        if kind == FLUENCY:
            return [self.next_word(*gram) for gram in self.grams(own.words, len(own.moves) == len(foreign))]
        if kind == FAITHFULNESS:
            return [self.written(line, move.j, code(move.english)) for move in own.moves]
        return [self.word_outlook(line, j) for j in own.left]

    def _multiplied(self, *ids: int, first: int = 0) -> list[Expression]:
        """A long product shows its first factors, and the rest as one number that opens in turn."""
        factors = self._factors(*ids)[first:]
        if len(factors) <= FACTORS_SHOWN:
            return [*factors] or [ONE]
        return [*factors[: FACTORS_SHOWN - 1], self.later_factors(first + FACTORS_SHOWN - 1, *ids)]

    @quantity
    def later_factors(self, first: int, *ids: int) -> Quantity:
        factors = self._factors(*ids)[first:]

        def why() -> Why:
            tree = call("*", *self._multiplied(*ids, first=first))
            return Why(f"The product of the last {counted(len(factors), 'factor')}.", tree)

        logarithm = sum(each.log or 0 for each in factors)
        return self.from_log(r"\text{rest}", logarithm, why)

    @quantity
    def written(self, line: int, j: int, e: int) -> Quantity:
        """t(f | e) as the decoder has it."""
        search, english = self.decoding(line).search, spelled(e)
        value, foreign = search.t(Move(j, english)), search.foreign[j]

        def why() -> Why:
            if search.unknown[j]:
                return Why(
                    f"{said(foreign)} is unknown, so it can only pass through as it is.", source="data"
                )
            if not value:
                return Why(f"Nothing in the table lets {said(english)} write {said(foreign)}.", source="data")
            return self._why_written(code(foreign), e)

        mark = rf"{self.link_letter}({symbol(foreign)}\,|\,{symbol(english)})"
        return self.from_log(mark, log(value) if value else -np.inf, why)

    def _why_written(self, f: int, e: int) -> Why:
        return self.t(f, e).why()

    def _ordering(self, *ids: int) -> list[Expression]:
        """What a learned model of word order makes of it."""
        return []

    def _unpartnered(self, own: Hypothesis) -> int:
        return own.dropped + len(own.silent)

    @quantity
    def cost(self, kind: int) -> Quantity:
        value = self.scene.costs[kind]
        sentence = f"The cost of each {('position jumped', 'word without a partner')[kind]}, in nats."
        return self.number("dn"[kind], value, lambda: Why(sentence, source="setting"))

    def _discount(self, kind: int, times: int) -> list[Expression]:
        """A cost as a factor. That of reordering shows even where nothing moves: it is why others lose."""
        if not (self.cost(kind).value and (times or kind == JUMP)):
            return []
        return [call("exp", call("minus", self.cost(kind) * Constant(times)))]

    def _why_fluency(self, *ids: int) -> Why:
        sentence = (
            f"Fluency: how likely is each word, after the {('none', 'one', 'two')[self.scene.order - 1]}"
        )
        history = ("", r"\,|\,e_{i-1}", r"\,|\,e_{i-2}\,e_{i-1}")[self.scene.order - 1]
        sentence = f"{sentence} before it?" if history else "Fluency: how common is each word?"
        if (count := len(self._factors(FLUENCY, *ids))) > FACTORS_SHOWN:
            sentence += f" The last factor stands for {count - FACTORS_SHOWN + 1} more."
        return Why(sentence, call("*", *self._multiplied(FLUENCY, *ids)), rf"\prod_i P(e_i{history})")

    def _why_faithfulness(self, *ids: int) -> Why:
        own = self.hypothesis(*ids)
        jumps, alone = self._discount(JUMP, own.jumps), self._discount(NO_PARTNER, self._unpartnered(own))
        costs = []
        if jumps:
            costs.append(f"{counted(own.jumps, 'position')} jumped")
        if alone:
            costs.append(f"{counted(self._unpartnered(own), 'word')} without a partner")
        sentence, general = self.faithfulness_wording
        if costs:
            sentence += f", less a cost for {' and '.join(costs)}"
            general += r"\,\text{exp}(-\text{costs})"
        return Why(
            f"Faithfulness: {sentence}.",
            call("*", *self._multiplied(FAITHFULNESS, *ids), *self._ordering(*ids), *jumps, *alone),
            general,
        )

    @quantity
    def prior(self, *ids: int) -> Quantity:
        own = ids[0], FINISHED, ids[1]
        mark, logarithm = f"P({self.named(*ids)})", self.hypothesis(*own).fluency
        return self.factor(ids, mark, logarithm, lambda: self._why_fluency(*own))

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        own = ids[0], FINISHED, ids[1]
        mark, logarithm = rf"P(f\,|\,{self.named(*ids)})", self.hypothesis(*own).faithfulness
        return self.factor(ids, mark, logarithm, lambda: self._why_faithfulness(*own))

    @quantity
    def fluency(self, *ids: int) -> Quantity:
        logarithm = self.hypothesis(*ids).fluency
        return self.from_log("P(e)", logarithm, lambda: self._why_fluency(*ids))

    @quantity
    def faithfulness(self, *ids: int) -> Quantity:
        mark, logarithm = r"P(f\,|\,e)", self.hypothesis(*ids).faithfulness
        return self.from_log(mark, logarithm, lambda: self._why_faithfulness(*ids))

    def _switched_on(self, fluency: list[Expression], faithfulness: list[Expression]) -> list[Expression]:
        if self.scene.without == "nothing":
            return [*fluency, *faithfulness]
        return faithfulness if self.scene.without == "prior" else fluency

    @quantity
    def word_outlook(self, line: int, j: int) -> Quantity:
        search = self.decoding(line).search

        def why() -> Why:
            english = search.moves[int(np.where(search.places == j, search.alone, -np.inf).argmax())].english
            fluency: list[Expression] = [self.next_word(code(english))] if english else [ONE]
            faithfulness = [
                self.written(line, j, code(english)),
                *self._discount(NO_PARTNER, 0 if english else 1),
            ]
            sentence = f"The best that {said(search.foreign[j])} can do out of context is {said(english)}."
            return Why(sentence, call("*", *self._switched_on(fluency, faithfulness)))

        return self.from_log(f"h({symbol(search.foreign[j])})", search.outlooks[j], why)

    @quantity
    def outlook(self, *ids: int) -> Quantity:
        def why() -> Why:
            sentence = "A guess at the words that are left, so that taking the easy ones first gains nothing."
            return Why(sentence, call("*", *self._multiplied(OUTLOOK, *ids)))

        return self.from_log("h", min(0, self.hypothesis(*ids).outlook), why)

    @quantity
    def score(self, *ids: int) -> Quantity:
        own, search = self.hypothesis(*ids), self.decoding(ids[0]).search
        logarithm = search.weigh(own.fluency, own.faithfulness)

        def why() -> Why:
            factors = self._switched_on([self.fluency(*ids)], [self.faithfulness(*ids)])
            sentence = f"The beam keeps the {self.scene.beam} best by this score, and forgets the rest."
            return Why(sentence, call("*", *factors, self.outlook(*ids)))

        return self.from_log(r"\text{score}", logarithm + min(0, own.outlook), why)
