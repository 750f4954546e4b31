"""Tagging's ranking of whole sequences of tags, joined with the rest of its numbers."""

from math import ceil

from core.decoding.ranking import Ranking
from core.explain.formula import Expression, Quantity, Why, call
from core.explain.notation import word
from core.explain.numbers import quantity
from core.explain.rankings import RankingNumbers
from core.topics.tagging.explain import formulas
from core.topics.tagging.explain.formulas import GIVEN
from core.topics.tagging.explain.score import ScoreNumbers
from core.topics.tagging.explain.trellis import WITHOUT, TrellisNumbers
from core.topics.tagging.sentence import Candidates, candidates_of

FACTORS_SHOWN = 6
TRANSITIONS, EMISSIONS = range(2)  # the kinds of a path's factors


class TaggingNumbers(TrellisNumbers, ScoreNumbers, RankingNumbers):
    """Every number of Tagging. In the ranking, ids are the line and a candidate's place."""

    untwinned = ("stretch",)

    def candidates(self, line: int) -> Candidates:
        scene = self.scene
        return candidates_of(self.sentence_at(line), scene.top, scene.without, scene.why_not)

    def ranking(self, *question: int) -> Ranking:
        return self.candidates(*question).ranking

    def seen(self, *question: int) -> str:
        return "w"

    def label(self, *ids: int) -> str:
        return self.candidates(ids[0]).letters[ids[1]]

    def named(self, *ids: int) -> str:
        return word(self.label(*ids))

    @quantity
    def evidence(self, *question: int) -> Quantity:
        return self.total(question[0], WITHOUT.index(self.scene.without))

    def _stretch(self, line: int, c: int, kind: int, first: int, last: int) -> tuple[Expression, str]:
        """The product of these columns' factors, in stretches if they are many; and its general form."""
        trellis, path = self.sentence_at(line).trellis(), self.candidates(line).paths[c]
        size = ceil((last - first + 1) / FACTORS_SHOWN)
        size = 1 if size == 1 else max(size, FACTORS_SHOWN)
        runs, factors = trellis.runs(path), list[Expression]()
        for t in range(first, last + 1, size):
            if (end := min(last, t + size - 1)) > t:
                factors.append(self.stretch(line, c, kind, t, end))
            elif kind == EMISSIONS:
                factors.append(self.emitted(line, t, path[t - 1]))
            else:
                factors.append(self.transition(*runs[t - 1]))
        term = formulas.EMISSION_TERM if kind == EMISSIONS else formulas.transition_term(self.tagger.order)
        return call("*", *factors), rf"\prod_{{i={first}..{last}}} {term}"

    @quantity
    def stretch(self, line: int, c: int, kind: int, first: int, last: int) -> Quantity:
        factors = self.sentence_at(line).trellis().factors(self.candidates(line).paths[c])[kind]
        name, letter = ("emissions", "E") if kind == EMISSIONS else ("transitions", "T")

        def why() -> Why:
            return Why(f"The {name} of places {first} to {last}.", *self._stretch(line, c, kind, first, last))

        symbol = f"{letter}_{{{first}..{last}}}"
        return self._from_log(symbol, factors[first - 1 : last].sum(), why)

    def _zero(self, line: int, c: int, kind: int) -> Why | None:
        """The explanation of a product that has a factor of zero."""
        trellis, path = self.sentence_at(line).trellis(), self.candidates(line).paths[c]
        n = int(trellis.factors(path)[kind].argmin())
        if kind == EMISSIONS:
            factor = self.emitted(line, n + 1, path[n])
            cause = f"{self.tag_name(path[n])} never gives “{self.sentence_at(line).words[n][:30]}”"
        else:
            run = trellis.runs(path)[n]
            factor = self.transition(*run)
            cause = f"{self.tag_name(run[-1], 'The end')} never follows {self.state_name(run[:-1])}"
        return None if factor.value else Why(f"{cause}, and one zero makes the whole product zero.", factor)

    @quantity
    def prior(self, *ids: int) -> Quantity:
        line, c = ids

        def why() -> Why:
            ends = self.model.stops or any(run[-1] == self.tagger.edge for run in self.tagger.runs)
            n = len(self.sentence_at(line).words)
            tree, formula = self._stretch(line, c, TRANSITIONS, 1, n + 1 if ends else n)
            sentence = f"Each tag's chance after what came before{', and then the end' if ends else ''}."
            return self._zero(line, c, TRANSITIONS) or Why(sentence, tree, formula)

        return self.factor(ids, f"P({self.named(*ids)})", self.ranking(line).log_priors[c], why)

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        line, c = ids

        def why() -> Why:
            tree, formula = self._stretch(line, c, EMISSIONS, 1, len(self.sentence_at(line).words))
            return self._zero(line, c, EMISSIONS) or Why("Each word's chance, given its tag.", tree, formula)

        symbol = f"P(w{GIVEN}{self.named(*ids)})"
        return self.factor(ids, symbol, self.ranking(line).log_likelihoods[c], why)
