"""Every number of the Bayes tab. `c` is a hypothesis's place."""

from functools import cached_property

from core.algorithms.mixture import ln
from core.base.notice import Notice
from core.base.rows import Array
from core.decoding.ranking import Ranking
from core.explain.formula import ONE, Constant, Quantity, Why, long_sum
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.topics.bayes.algorithm import count_people, estimate_posterior
from core.topics.bayes.model import Bayes
from core.topics.bayes.sample import CASES, Samples, population, samples
from core.topics.bayes.scene import BayesScene

PROBABILITIES = ("prior", "likelihood", "product", "posterior", "answer")  # that can be said as "1 in N"
RAREST, SMALL = 1.001e-8, 0.0201  # Beyond these, "1 in N" is no easier to read, or too roughly rounded.


class BayesNumbers(RankingNumbers):
    """The numbers of all four views."""

    model: Bayes
    scene: BayesScene

    @property
    def observation(self) -> str:
        return self.scene.observation[:40]

    @property
    def is_possible(self) -> bool:
        """Whether any hypothesis can give the observation."""
        return bool(self.model.evidence > 0)

    @property
    def rival(self) -> int | None:
        return self.scene.rival_among(self.model.names)

    def ranking(self, *question: int) -> Ranking:
        return self.model.ranking

    def seen(self, *question: int) -> str:
        return word(self.scene.observation or "evidence")

    def tint(self, *ids: int) -> int:
        return ids[-1]

    @quantity
    def prior(self, *ids: int) -> Quantity:
        c, model = ids[0], self.model

        def why() -> Why:
            if model.is_other(c):
                tree = ONE - long_sum(model.priors[:c], self.prior)
                return Why("What the named hypotheses leave.", tree)
            return Why(f"How likely {self.name(c)[:40]} is before anything is observed.", source="data")

        return self.factor(ids, f"P({self.named(c)})", float(ln(model.priors[c])), why)

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        c, model = ids[0], self.model

        def why() -> Why:
            if model.is_other(c) and model.likelihoods[c]:
                known = long_sum(model.joints[:c], self.joint)
                return Why(
                    "The cases that the named hypotheses do not account for.",
                    (self.observed() - known) / self.prior(c),
                )
            return Why(f"How often {self.name(c)[:40]} gives the observation.", source="data")

        return self.factor(
            ids, rf"P({self.seen()}\,|\,{self.named(c)})", float(ln(model.likelihoods[c])), why
        )

    @quantity
    def joint(self, c: int) -> Quantity:
        """The product, whatever is switched off."""

        def why() -> Why:
            return Why(
                "Both together: first the hypothesis, then the observation given it.",
                self.prior(c) * self.likelihood(c),
            )

        log = float(ln(self.model.priors[c]) + ln(self.model.likelihoods[c]))
        return self.factor((c,), f"P({self.named(c)}∩{self.seen()})", log, why)

    @quantity
    def observed(self) -> Quantity:
        """The evidence, whatever is switched off."""

        def why() -> Why:
            if self.scene.evidence is not None:
                return Why("How often the observation is made, whatever its cause.", source="data")
            tree = long_sum(self.model.joints, self.joint)
            return Why(
                "Add up every way for the observation to come about.", tree, rf"\sum_h P(h∩{self.seen()})"
            )

        return self.number(f"P({self.seen()})", self.model.evidence, why, decimals=SIGNIFICANT)

    @quantity
    def evidence(self, *question: int) -> Quantity:
        given = self.scene.evidence is not None and self.scene.without == "nothing"
        return self.observed() if given else super().evidence()

    @quantity
    def answer(self, c: int) -> Quantity:
        """The posterior, whatever is switched off. The observation must be possible."""

        def why() -> Why:
            return Why("Bayes' theorem.", self.prior(c) * self.likelihood(c) / self.observed())

        symbol = rf"P({self.named(c)}\,|\,{self.seen()})"
        return self.number(symbol, self.model.posteriors[c], why, component=c, decimals=SIGNIFICANT)

    def is_small(self, kind: int, c: int) -> bool:
        """Whether one of the `PROBABILITIES` is better said as "1 in 50,000"."""
        return bool(RAREST < getattr(self, PROBABILITIES[kind])(c).value < SMALL)

    @quantity
    def one_in(self, kind: int, c: int) -> Quantity:
        if not self.is_small(kind, c):
            raise NoSuchNumberError("this probability is not small")
        chance: Quantity = getattr(self, PROBABILITIES[kind])(c)
        why = Why("A small probability is easier to picture as one case in so many.", ONE / chance)
        return self.number("n", 1 / chance.value, lambda: why, component=c, decimals=0)

    @quantity
    def everyone(self) -> Quantity:
        why = Why("Enough people for every possible case to happen to somebody.", source="setting")
        return self.number("N", population(self.model), lambda: why, decimals=0)

    @cached_property
    def _head_count(self) -> tuple[Array, Array, float, Array]:
        return count_people(population(self.model), self.model.priors, self.model.likelihoods)

    def _people(self, label: str, value: float, why: Why, c: int | None = None) -> Quantity:
        decimals = 0 if abs(value - round(value)) < 1e-6 or value >= 100 else 1 if value >= 1 else SIGNIFICANT
        return self.number(f"#({label})", value, lambda: why, component=c, decimals=decimals)

    @quantity
    def having(self, c: int) -> Quantity:
        why = Why("The prior, as a number of people.", self.everyone() * self.prior(c))
        having, _, _, _ = self._head_count
        return self._people(self.named(c), having[c], why, c)

    @quantity
    def showing(self, c: int) -> Quantity:
        why = Why("Of those, the ones in whom the observation is made.", self.having(c) * self.likelihood(c))
        _, showing, _, _ = self._head_count
        return self._people(f"{self.named(c)}∩{self.seen()}", showing[c], why, c)

    @quantity
    def all_showing(self) -> Quantity:
        _, showing, total, _ = self._head_count
        why = Why("Everyone in whom the observation is made.", long_sum(showing, self.showing))
        return self._people(self.seen(), total, why)

    @quantity
    def counted_answer(self, c: int) -> Quantity:
        def why() -> Why:
            return Why("Among those with the observation, just count.", self.showing(c) / self.all_showing())

        _, _, _, posteriors = self._head_count
        return self.number(self.answer(c).symbol, posteriors[c], why, component=c, decimals=SIGNIFICANT)

    @cached_property
    def samples(self) -> Samples:
        return samples(self.model)

    def sample_counts(self, n: int) -> tuple[int, int, int, float, int, int]:
        """The arguments of `estimate_posterior`."""
        drawn, cases_seen = self.samples
        return *drawn[n], float(self.model.priors[0]), CASES, cases_seen

    @quantity
    def sampled(self, n: int, part: int) -> Quantity:
        """Of the n-th sample: its size, those with the observation, or those with the hypothesis too."""
        symbol = ("n", f"#({self.seen()})", f"#({self.named(0)}∩{self.seen()})")[part]
        sentence = f"Counted in a sample drawn with seed {self.scene.seed}." if part else "The sample's size."
        return self.datum(symbol, self.samples.drawn[n][part], sentence)

    @quantity
    def clinic(self) -> Quantity:
        sentence = f"Of {CASES} known cases, so many show the observation (seed {self.scene.seed})."
        return self.datum(r"\text{cases}", self.samples.cases_seen, sentence)

    @quantity
    def direct(self, n: int) -> Quantity:
        """Somebody in the sample must show the observation."""
        sample = self.samples.drawn[n]

        def why() -> Why:
            few = "" if sample.both else " By this count, it cannot happen."
            return Why(
                f"Count among the {sample.seen:,} with the observation.{few}",
                self.sampled(n, 2) / self.sampled(n, 1),
            )

        value, _ = estimate_posterior(*self.sample_counts(n))
        return self.number(self.answer(0).symbol, value, why, decimals=SIGNIFICANT)

    @quantity
    def estimate(self, n: int) -> Quantity:
        def why() -> Why:
            tree = (
                self.prior(0) * (self.clinic() / Constant(CASES)) / (self.sampled(n, 1) / self.sampled(n, 0))
            )
            formula = (
                rf"\frac{{{self.prior(0).symbol}\,{self.likelihood(0).symbol}}}{{{self.observed().symbol}}}"
            )
            return Why(
                f"The prior is on record, and {CASES} known cases give the likelihood.",
                tree,
                formula,
            )

        _, value = estimate_posterior(*self.sample_counts(n))
        return self.number(self.answer(0).symbol, value, why, component=0, decimals=SIGNIFICANT)


def why_not_notices(numbers: BayesNumbers) -> list[Notice]:
    if (name := numbers.scene.why_not) and numbers.rival is None:
        return [Notice("unknown", f"{name[:40]!r} is not among the hypotheses, so its prior is 0.")]
    return []


def ranking_notices(numbers: BayesNumbers) -> list[Notice]:
    """A tie is not given away before the products are on show."""
    is_decided = numbers.position.stage.phase == "product"
    return why_not_notices(numbers) or (numbers.ranking().tie_notices() if is_decided else [])
