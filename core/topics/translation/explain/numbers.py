"""The numbers of Translation's search and ranking, joined with the rest of its numbers."""

from functools import cached_property
from math import log

import numpy as np

from core.base.notice import counted
from core.decoding.ranking import Ranking
from core.explain.formula import (
    ONE,
    Address,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
)
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.topics.translation.decode import Decoding, decode, input_lines, unknown_words
from core.topics.translation.explain.bleu import BleuNumbers
from core.topics.translation.explain.ngrams import NGramNumbers
from core.topics.translation.explain.notation import (
    code,
    differing_part,
    in_full,
    opening,
    said,
    spelled,
    symbol,
)
from core.topics.translation.explain.training import TrainingNumbers
from core.topics.translation.hypothesis import Hypothesis, Move

FACTORS_SHOWN, LONGEST_LABEL, WORDS_NAMED = 5, 36, 5
FINISHED = -1  # as a step of the search: the candidates of the ranking
FLUENCY, FAITHFULNESS, OUTLOOK, ORDER = range(4)  # the products in a hypothesis's score
JUMP, NO_PARTNER = range(2)  # the costs in its faithfulness


class TranslationNumbers(TrainingNumbers, NGramNumbers, BleuNumbers, RankingNumbers):
    """Every number of Translation. In the ranking, ids are the line of the input and a candidate's place."""

    likelihood_name = "faithfulness"
    link_letter = "t"
    faithfulness_wording = "t for each foreign word", r"\prod_j t(f_j\,|\,e_j)"

    def find(self, address: Address) -> Quantity:
        if not hasattr(self, address.quantity):  # It is one of the refined decoder's.
            raise NoSuchNumberError
        return super().find(address)

    # The input, and its candidates.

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
        return self._from_log(r"\text{rest}", logarithm, why)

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
        return self._from_log(mark, log(value) if value else -np.inf, why)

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
        return self._from_log("P(e)", logarithm, lambda: self._why_fluency(*ids))

    @quantity
    def faithfulness(self, *ids: int) -> Quantity:
        mark, logarithm = r"P(f\,|\,e)", self.hypothesis(*ids).faithfulness
        return self._from_log(mark, logarithm, lambda: self._why_faithfulness(*ids))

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

        return self._from_log(f"h({symbol(search.foreign[j])})", search.outlooks[j], why)

    @quantity
    def outlook(self, *ids: int) -> Quantity:
        def why() -> Why:
            sentence = "A guess at the words that are left, so that taking the easy ones first gains nothing."
            return Why(sentence, call("*", *self._multiplied(OUTLOOK, *ids)))

        return self._from_log("h", min(0, self.hypothesis(*ids).outlook), why)

    @quantity
    def score(self, *ids: int) -> Quantity:
        own, search = self.hypothesis(*ids), self.decoding(ids[0]).search
        logarithm = search.weigh(own.fluency, own.faithfulness)

        def why() -> Why:
            factors = self._switched_on([self.fluency(*ids)], [self.faithfulness(*ids)])
            sentence = f"The beam keeps the {self.scene.beam} best by this score, and forgets the rest."
            return Why(sentence, call("*", *factors, self.outlook(*ids)))

        return self._from_log(r"\text{score}", logarithm + min(0, own.outlook), why)
