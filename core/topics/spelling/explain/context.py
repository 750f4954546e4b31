"""The numbers of a candidate between its neighbours. In ids, words are spelled in code points."""

import numpy as np

from core.algorithms.mixture import ln
from core.explain.formula import Constant, Expression, Quantity, Why, call
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import NoSuchNumberError, quantity
from core.topics.spelling.bigrams import DISCOUNT, Bigrams, KneserNey, Mixture
from core.topics.spelling.explain.prior import PriorNumbers
from core.topics.spelling.explain.wording import spelled

BEFORE, WITHIN, AFTER = -1, 0, 1  # where a pair lies: WITHIN is a candidate of two words


class ContextNumbers(PriorNumbers):
    """A candidate's prior as its left context times its right, and the smoothing behind each."""

    def _left_factors(self, *ids: int) -> list[Quantity]:
        i, n, c = ids
        factors = [self.bigram(*ids, BEFORE) if self.line(i).follows(n) else self.own_prior(i, n, c)]
        if len(self.parts(*ids)) > 1:
            factors.append(
                self.bigram(*ids, WITHIN) if self.corrector.bigrams else self.own_prior(i, n, c, 1)
            )
        return factors

    def context(self, *ids: int) -> list[Quantity]:
        """The factors of its prior: from the left, and from the right if it has a neighbour there."""
        right = [self.bigram(*ids, AFTER)] if self.line(ids[0]).follows(ids[1] + 1) else []
        return [self.opening(*ids), *right]

    @quantity
    def opening(self, *ids: int) -> Quantity:
        """A candidate's prior after the word before, whatever follows."""
        factors, (before, _) = self._left_factors(*ids), self.line(ids[0]).neighbours(ids[1])
        if len(factors) == 1:
            return factors[0]
        symbol = rf"P({self.named(*ids)}\,|\,{word(before)})" if before else f"P({self.named(*ids)})"
        why = Why("It is two words, so it has a factor for each.", call("*", *factors))
        return self.factor(ids, symbol, float(ln(np.array([f.value for f in factors])).sum()), lambda: why)

    @quantity
    def prior(self, *ids: int) -> Quantity:
        i, n, c = ids
        has_neighbours = any(self.line(i).neighbours(n))

        def why() -> Why:
            if not has_neighbours or not self.own_prior(*ids).value:
                return self.opening(*ids).why()
            sentence = "How well the word fits between its neighbours, as they are corrected."
            return Why(sentence, call("*", *self.context(*ids)))

        symbol = rf"\text{{context}}({self.named(*ids)})" if has_neighbours else f"P({self.named(*ids)})"
        return self.factor(ids, symbol, float(self.ranking(i, n).log_priors[c]), why)

    def prior_factors(self, *ids: int) -> list[Quantity]:
        return self.context(*ids) if any(self.line(ids[0]).neighbours(ids[1])) else [self.prior(*ids)]

    def pair(self, i: int, n: int, c: int, side: int) -> tuple[Bigrams, str, str, Quantity]:
        """The counts, the two words on that side of a candidate, and the second one's own prior."""
        bigrams, best = self.corrector.bigrams, self.line(i).best(n + side)
        if bigrams is None or best is None:
            raise NoSuchNumberError("the prior looks at no neighbour there")
        if side == WITHIN:
            return bigrams, self.parts(i, n, c)[0], self.parts(i, n, c)[1], self.own_prior(i, n, c, 1)
        first, second = sorted([(i, n, c), (i, n + side, best)])
        return bigrams, self.parts(*first)[-1], self.parts(*second)[0], self.own_prior(*second)

    @quantity
    def bigram(self, *ids: int) -> Quantity:
        """Ids are a candidate's, and the side on which its neighbour stands."""
        bigrams, a, b, own = self.pair(*ids)

        def why() -> Why:
            total, pair = self.neighbour_count(*map(ord, a)), self.neighbour_count(*map(ord, f"{a} {b}"))
            if not own.value:
                return Why(f"{b[:30]} has no prior of its own, so no neighbour can give it one.", own)
            if isinstance(bigrams, Mixture):
                if not total.value:
                    return Why(f"Nothing is known of what follows {a}, so its own frequency must do.", own)
                if bigrams.weight == 1:
                    return Why(f"How often {b} follows {a}.", pair / total)
                tree = Constant(bigrams.weight) * (pair / total) + Constant(1 - bigrams.weight) * own
                return Why(f"How often {b} follows {a}, mixed with its own frequency.", tree)
            unseen = self.spared(*map(ord, a)) * self.novel(*ids)
            if not pair.value:
                return Why(f"No count has {b} after {a}. λ: what {a} spares for such words.", unseen)
            tree = (pair - self.discount()) / self.word_occurrences(*map(ord, a)) + unseen
            return Why(f"How often {b} follows {a}, less the discount D, plus a share of the rest.", tree)

        value = bigrams.chances([a], [b], np.array([own.value]))[0, 0]
        return self.factor(ids, rf"P({word(b)}\,|\,{word(a)})", float(ln(value)), why)

    @quantity
    def neighbour_count(self, *letters: int) -> Quantity:
        """Ids spell two words with a blank between, or one word with any follower."""
        bigrams, (a, _, b) = self.corrector.bigrams, spelled(letters).partition(" ")
        if bigrams is None:
            raise NoSuchNumberError("the prior has no bigrams")
        value = bigrams.count(a, b) if b else bigrams.totals([a])[0]
        symbol = rf"\text{{count}}({word(a)}\,{word(b) if b else '∗'})"
        return self.datum(symbol, value, f"How often {a} is followed by {b or 'anything'}.")

    # Kneser-Ney

    @property
    def _smoothed(self) -> KneserNey:
        if not isinstance(self.corrector.bigrams, KneserNey):
            raise NoSuchNumberError("the prior is not smoothed by Kneser-Ney")
        return self.corrector.bigrams

    def _count(self, symbol: str, value: float, sentence: str) -> Quantity:
        return self.datum(symbol, value, sentence, 0 if value > 1e4 or float(value).is_integer() else 2)

    @quantity
    def discount(self) -> Quantity:
        sentence = f"The discount, which every pair gives up: {DISCOUNT} of the smallest count of a pair."
        return self._count("D", self._smoothed.discount, sentence)

    @quantity
    def word_occurrences(self, *letters: int) -> Quantity:
        name, bigrams = spelled(letters), self._smoothed
        sentence = f"How often {name} occurs, on the pairs' scale: in the counted pairs, and outside them."
        return self._count(f"n({word(name)})", bigrams.occurrences[bigrams.numbered([name])[0]], sentence)

    @quantity
    def usual_occurrences(self, *letters: int) -> Quantity:
        name, bigrams = spelled(letters), self._smoothed
        sentence = f"How often {name} occurs, on the pairs' scale, before any sentences are added."
        return self._count(f"m({word(name)})", bigrams.usual[bigrams.numbered([name])[0]], sentence)

    @quantity
    def spare(self, side: int, *letters: int) -> Quantity:
        name, bigrams = spelled(letters), self._smoothed
        pair, spare = rf"{word(name)}\,∗", bigrams.spare_before
        if side == AFTER:
            pair, spare = rf"∗\,{word(name)}", bigrams.spare_after
        place = "ends" if side == AFTER else "begins"
        sentence = f"D for each counted pair that {name} {place}, and its occurrences in no such pair."
        return self._count(rf"\text{{spare}}({pair})", spare[bigrams.numbered([name])[0]], sentence)

    def _spare_share(self, side: int, name: str) -> Expression | None:
        occurrences = (self.usual_occurrences if side == AFTER else self.word_occurrences)(*map(ord, name))
        return self.spare(side, *map(ord, name)) / occurrences if occurrences.value else None

    @quantity
    def spared(self, *letters: int) -> Quantity:
        name = spelled(letters)

        def why() -> Why:
            if (share := self._spare_share(BEFORE, name)) is None:
                return Why(f"Nothing is known of what follows {name}, so it spares all.", source="data")
            return Why(f"The share of {name} that its counted pairs leave for other followers.", share)

        return self.number(f"λ({word(name)})", self._smoothed.spared([name])[0], why, decimals=SIGNIFICANT)

    @quantity
    def mean_novelty(self) -> Quantity:
        sentence = "The sum of P(w) spare / m over all words, so that the chances add up to 1."
        return self.datum("Z", self._smoothed.mean_novelty, sentence, SIGNIFICANT)

    @quantity
    def novel(self, *ids: int) -> Quantity:
        """Ids are those of `bigram`."""
        _, _, name, own = self.pair(*ids)

        def why() -> Why:
            tree, share = own / self.mean_novelty(), self._spare_share(AFTER, name)
            sentence = f"How readily {name} takes a new neighbour: a word tied to a few others seldom does."
            return Why(sentence, tree if share is None else tree * share)

        value = self._smoothed.fallback([name], np.array([own.value]))[0]
        return self.factor(ids, rf"P_{{\text{{novel}}}}({word(name)})", float(ln(value)), why)
