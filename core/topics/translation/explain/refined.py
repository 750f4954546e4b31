"""The numbers that `decoder = "refined"` adds: its channel, counted from links, and its word classes."""

from collections.abc import Callable
from math import log

from core.base.rows import Array
from core.explain.formula import ONE, Constant, Expression, Quantity, Why, call, long_sum
from core.explain.numbers import quantity
from core.topics.translation.explain.notation import code, history_symbol, last_symbol, said, spelled, symbol
from core.topics.translation.explain.numbers import FAITHFULNESS, ORDER, TranslationNumbers
from core.topics.translation.hypothesis import Hypothesis
from core.topics.translation.language_model import RARE, ClassMixture, NGramModel
from core.topics.translation.linking import (
    ARRIVING,
    LEAVING,
    TABLE_WEIGHT,
    TURN_WEIGHT,
    TURNS,
    UNSEEN,
    Linking,
    turn_of,
)
from core.topics.translation.refined_search import RefinedSearch

TWO = Constant(2)
TURN_NAMES = ("next", "before", "later", "earlier")


class RefinedNumbers(TranslationNumbers):
    """The refined decoder's numbers: faithfulness has more factors, and fluency mixes two models."""

    link_letter, gram_letters = "s", ("P_w", "P_c")
    faithfulness_wording = "s for each word, and o for each step in the order", r"\prod s\,\prod o"

    @property
    def linking(self) -> Linking:
        return self.model.linking(self.params)

    def _search(self, line: int) -> RefinedSearch:
        search = self.decoding(line).search
        assert isinstance(search, RefinedSearch)
        return search

    def _share(self, mark: str, value: float, why: Callable[[], Why]) -> Quantity:
        return self.from_log(mark, log(value), why)

    # Words.

    @quantity
    def occurrences(self, e: int) -> Quantity:
        word = spelled(e)
        return self.datum(
            f"n({symbol(word)})", self.linking.silence(word)[1], f"How often the pairs have {said(word)}."
        )

    @quantity
    def text_length(self) -> Quantity:
        return self.datum("N", self.linking.places, "The words of the pairs, among which NULL's may come.")

    @quantity
    def link_count(self, f: int, e: int) -> Quantity:
        """How often two words are linked; if one is NULL, how often the other has no link."""
        foreign, english = spelled(f), spelled(e)
        if f and e:
            cell = self.corpus.cell(*self._ids(f, e))
            value = 0 if cell is None else self.linking.links[cell]
            what = f"{said(english)} gets {said(foreign)}"
        else:
            value = (
                self.linking.dropped[self.corpus.foreign.ids[foreign]]
                if f
                else self.linking.silence(english)[0]
            )
            what = f"{said(foreign or english)} is left over"
        sentence = f"How often {what}, when each pair is linked one to one, strongest link first."
        return self.datum(f"k({symbol(foreign)},{symbol(english)})", int(value), sentence)

    def _why_written(self, f: int, e: int) -> Why:
        if not e:
            return Why("How often it comes with no partner.", self.link_count(f, 0) / self.text_length())
        n, weight = self.occurrences(e), Constant(TABLE_WEIGHT)
        tree = (self.link_count(f, e) + weight * n * self.t(f, e)) / (
            Constant(1 + TABLE_WEIGHT) * n + Constant(UNSEEN)
        )
        return Why("Its one-to-one links, smoothed with EM's table. A rare word is trusted less.", tree)

    @quantity
    def silence(self, line: int, e: int) -> Quantity:
        def why() -> Why:
            tree = (self.link_count(0, e) + ONE) / (self.occurrences(e) + TWO)
            return Why(f"The chance that {said(spelled(e))} writes no word at all.", tree)

        return self.from_log(
            rf"s(\text{{none}}\,|\,{symbol(spelled(e))})", self._search(line).log_silence(spelled(e)), why
        )

    # Order. Place 0 is the start, and the first foreign word is at 1.

    def _turning(self, line: int, place: int) -> str:
        return self._search(line).foreign[place - 1] if place else "<s>"

    @quantity
    def turn(self, line: int, last: int, place: int) -> Quantity:
        kind, words = int(turn_of(last, place)), [self._turning(line, each) for each in (last, place)]

        def why() -> Why:
            sentence = f"From {said(words[0])} to {said(words[1])}: the chance of a step to {TURNS[kind]}."
            return Why(
                sentence, self._turn_weight(line, last, place, kind) / self.turn_total(line, last, place)
            )

        mark = rf"o({symbol(words[0])},{symbol(words[1])})"
        return self.from_log(mark, float(self._search(line).log_turns[last, place - 1]), why)

    def _turn_weight(self, line: int, last: int, place: int, turn: int) -> Expression:
        leaving = self.turn_share(line, LEAVING, last, turn)
        arriving = self.turn_share(line, ARRIVING, place, turn)
        return leaving * arriving / self.usual_turn(turn)

    @quantity
    def turn_total(self, line: int, last: int, place: int) -> Quantity:
        def why() -> Why:
            tree = long_sum(weights, lambda turn: self._turn_weight(line, last, place, turn))
            return Why("The sum over the four ways to go on.", tree)

        weights = self._search(line).turn_weights[last, place - 1]
        return self._share("Z", weights.sum(), why)

    @quantity
    def turn_share(self, line: int, end: int, place: int, turn: int) -> Quantity:
        word, way = self._turning(line, place), ("to", "from")[end]

        def why() -> Why:
            own, total = (self.turn_count(line, end, place, each) for each in (turn, len(TURNS)))
            tree = (own + Constant(TURN_WEIGHT) * self.usual_turn(turn)) / (total + Constant(TURN_WEIGHT))
            return Why(
                f"Of the steps {way} {said(word)}, the share that go to {TURNS[turn]}; smoothed.", tree
            )

        value = self.linking.turn_shares(end, self._search(line).turning_word(place - 1))[turn]
        return self._share(rf"P(\text{{{TURN_NAMES[turn]}}}\,|\,\text{{{way}}}\,{symbol(word)})", value, why)

    @quantity
    def turn_count(self, line: int, end: int, place: int, turn: int) -> Quantity:
        """How often a word takes this turn; with `len(TURNS)`, any turn."""
        counts = self.linking.turns[end, self._search(line).turning_word(place - 1)]
        steps = f"The steps {('to', 'from')[end]} {said(self._turning(line, place))}, in the linked pairs"
        if turn == len(TURNS):
            return self.datum("n", int(counts.sum()), f"{steps}.")
        return self.datum(
            rf"n(\text{{{TURN_NAMES[turn]}}})", int(counts[turn]), f"{steps}, that go to {TURNS[turn]}."
        )

    @quantity
    def usual_turn(self, turn: int) -> Quantity:
        def why() -> Why:
            counts = self.linking.all_turns.astype(int).tolist()
            tree = (Constant(counts[turn]) + ONE) / (Constant(sum(counts)) + Constant(len(TURNS)))
            return Why(f"Of all the steps in the linked pairs, the share that go to {TURNS[turn]}.", tree)

        return self._share(rf"P(\text{{{TURN_NAMES[turn]}}})", self.linking.usual_turns[turn], why)

    def _factors(self, kind: int, line: int, step: int, c: int) -> list[Quantity]:
        own = self.hypothesis(line, step, c)
        if kind == ORDER:
            return [self.turn(line, last, j + 1) for last, j in own.steps]
        factors = super()._factors(kind, line, step, c)
        if kind != FAITHFULNESS:
            return factors
        silences = [self.silence(line, code(word)) for word in own.silent]
        return [*factors, *silences]

    def _ordering(self, *ids: int) -> list[Expression]:
        return [self.order(*ids)]

    @quantity
    def order(self, *ids: int) -> Quantity:
        """One number, so that a long sentence's words do not crowd it off the card."""

        def why() -> Why:
            return Why("The order: o for each step.", call("*", *self._multiplied(ORDER, *ids)), r"\prod o")

        return self.from_log(r"\prod o", sum(each.log or 0 for each in self._factors(ORDER, *ids)), why)

    def _unpartnered(self, own: Hypothesis) -> int:
        return own.dropped

    # The language model.

    @property
    def mixture(self) -> ClassMixture:
        assert isinstance(self.language, ClassMixture)
        return self.language

    def gram_model(self, of_classes: int) -> NGramModel:
        return self.mixture.classes if of_classes else self.mixture.words

    def _gram_ids(self, of_classes: int, gram: tuple[int, ...]) -> tuple[Array, Array]:
        ids = self.history_and_word(gram)
        return self.mixture.in_classes(*ids) if of_classes else ids

    def _gram_marks(self, of_classes: int, gram: tuple[int, ...]) -> tuple[str, str]:
        if of_classes:
            gram = tuple(code(self.mixture.class_name(spelled(each))) for each in gram)
        return history_symbol(gram), last_symbol(gram)

    @quantity
    def next_word(self, *gram: int) -> Quantity:
        def why() -> Why:
            tree = (self.smoothed(0, *gram) + self.smoothed(1, *gram) * self.class_share(gram[-1])) / TWO
            return Why(
                f"The mean of two models. One knows words seen under {RARE} times by their ending.",
                tree,
            )

        value = float(self.language.probability(*self.history_and_word(gram), order=len(gram))[0])
        return self._share(self._gram_mark("P", 0, gram), value, why)

    @quantity
    def class_share(self, e: int) -> Quantity:
        own, total = (int(each[0]) for each in self.mixture.class_counts(self.history_and_word((e,))[1]))

        def why() -> Why:
            return Why("This word's share of its class's occurrences.", Constant(own) / Constant(total))

        return self._share(rf"P({last_symbol((e,))}\,|\,{self._gram_marks(1, (e,))[1]})", own / total, why)
