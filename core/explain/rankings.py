"""The explanations that every ranking shares. Ids are those of the question, then the candidate's place."""

from abc import abstractmethod
from collections.abc import Callable
from decimal import Decimal
from math import inf
from typing import ClassVar

from core.algorithms.noisy_channel import decide
from core.decoding.ranking import Factor, Ranking
from core.explain.formula import Expression, Quantity, Why, call, evaluate, log_sum
from core.explain.listing import Listing
from core.explain.notation import scientific, word
from core.explain.numbers import Numbers, quantity

# The variable of `decide` that holds each quantity.
DECISION = {
    "product": "log_product",
    "odds": "log_product",
    "evidence": "log_evidence",
    "posterior": "posterior",
}


class RankingNumbers(Numbers):
    """Each candidate's product, posterior and odds, from a topic's prior and likelihood."""

    likelihood_name: ClassVar[str] = "likelihood"

    @abstractmethod
    def ranking(self, *question: int) -> Ranking: ...

    @abstractmethod
    def seen(self, *question: int) -> str:
        """Markup for what was observed."""

    @abstractmethod
    def prior(self, *ids: int) -> Quantity: ...

    @abstractmethod
    def likelihood(self, *ids: int) -> Quantity: ...

    def given(self, *question: int) -> str:
        """What was observed, as it stands in a formula."""
        return self.seen(*question)

    def tint(self, *ids: int) -> int | None:
        """The candidate's colour, in a topic that gives them one."""
        return None

    def name(self, *ids: int) -> str:
        return self.ranking(*ids[:-1]).outputs[ids[-1]]

    def label(self, *ids: int) -> str:
        """The candidate's name on the stage, where the whole may not fit."""
        return self.name(*ids)

    def named(self, *ids: int) -> str:
        return word(self.name(*ids))

    def decision_listing(self, name: str, *question: int) -> Listing:
        """Prior times likelihood, with the line that makes this quantity, if one does."""
        return Listing(decide, self.ranking(*question).deciding_factors, DECISION.get(name, ""))

    def undecided_listing(self) -> Listing:
        """The same before anything is scored, when its values would give the winner away."""
        return Listing(decide, None)

    def factor(self, ids: tuple[int, ...], symbol: str, log: float, why: Callable[[], Why]) -> Quantity:
        """A probability, which may be tiny, that belongs to a candidate."""
        return self.from_log(symbol, log, why, component=self.tint(*ids))

    def prior_factors(self, *ids: int) -> list[Quantity]:
        """The prior, or its parts if the stage shows it in parts."""
        return [self.prior(*ids)]

    def _product(self, *ids: int) -> Expression:
        without = self.ranking(*ids[:-1]).without
        if without == "nothing":
            return call("*", *self.prior_factors(*ids), self.likelihood(*ids))
        return self.likelihood(*ids) if without == "prior" else self.prior(*ids)

    @quantity
    def product(self, *ids: int) -> Quantity:
        ranking = self.ranking(*ids[:-1])

        def why() -> Why:
            if ids[-1] == ranking.barred and ranking.without != "nothing":
                return Why("It is no candidate, so it is out whatever is switched off.", source="setting")
            if ranking.without == "nothing":
                return Why(
                    f"Prior times {self.likelihood_name}. The largest product wins.", self._product(*ids)
                )
            off = "prior" if ranking.without == "prior" else self.likelihood_name
            return Why(f"The {off} is switched off, so the other factor decides alone.", self._product(*ids))

        symbol = (
            f"P({self.named(*ids)},{self.given(*ids[:-1])})"
            if ranking.without == "nothing"
            else r"\text{score}"
        )
        return self.factor(ids, symbol, float(ranking.logs("product")[ids[-1]]), why)

    @quantity
    def evidence(self, *question: int) -> Quantity:
        ranking = self.ranking(*question)

        def why() -> Why:
            tree = log_sum(ranking.logs("product"), lambda c: self.product(*question, c))
            sentence = (
                "Add up every candidate's product. It is the same for all, so it cannot change the winner."
            )
            return Why(sentence, tree, rf"\sum_c P(c,{self.given(*question)})")

        symbol = f"P({self.given(*question)})" if ranking.without == "nothing" else "Z"
        log = ranking.log_evidence
        return self.from_log(symbol, log, why)

    @quantity
    def posterior(self, *ids: int) -> Quantity:
        ranking, question = self.ranking(*ids[:-1]), ids[:-1]
        possible = ids[-1] in ranking.ranked
        sentence = "Bayes' rule: its product, as a share of all the products."
        if ranking.without != "nothing":
            sentence = "One factor is switched off. This is the other's share of its total, Z."

        def why() -> Why:
            product = self._product(*ids) if possible else self.product(*ids)
            return Why(sentence, product / self.evidence(*question))

        log = min(0.0, float(ranking.logs("product")[ids[-1]]) - ranking.log_evidence) if possible else -inf
        return self.factor(ids, rf"P({self.named(*ids)}\,|\,{self.given(*question)})", log, why)

    def losing_factor(self, *ids: int) -> Factor:
        """The one in which this candidate falls furthest behind the winner."""
        ranking = self.ranking(*ids[:-1])
        factors: list[Factor] = [name for name in ("prior", "likelihood") if name != ranking.without]
        return max(
            factors,
            key=lambda name: float(ranking.logs(name)[ranking.winners[0]] - ranking.logs(name)[ids[-1]]),
        )

    @quantity
    def odds(self, *ids: int) -> Quantity:
        """How many times likelier the winner is than this candidate, which must be possible."""
        ranking, c = self.ranking(*ids[:-1]), ids[-1]
        best = (*ids[:-1], ranking.winners[0])

        def why() -> Why:
            ratios = {
                "prior": self.prior(*best) / self.prior(*ids),
                "likelihood": self.likelihood(*best) / self.likelihood(*ids),
            }
            kept = [ratio for name, ratio in ratios.items() if name != ranking.without]
            against = f"{self.label(*best)[:30]} against {self.label(*ids)[:30]}"
            if ranking.ranked[c] == 1 or len(kept) == 1:
                return Why(
                    f"{against}: a tie." if ranking.ranked[c] == 1 else f"{against}.", call("*", *kept)
                )
            prior, likelihood = (brief_ratio(evaluate(ratio)) for ratio in kept)
            where = "prior" if self.losing_factor(*ids) == "prior" else self.likelihood_name
            sentence = f"{against}: ×{prior} in the prior, ×{likelihood} in the {self.likelihood_name}."
            return Why(f"{sentence} It loses most in the {where}.", call("*", *kept))

        log = float(ranking.logs("product")[best[-1]] - ranking.logs("product")[c])
        return self.from_log(r"\text{odds}", log, why, decimals=1)

    def why_not(self, *ids: int) -> Quantity:
        """The number that says why this candidate does not win."""
        ranking = self.ranking(*ids[:-1])
        if ids[-1] in ranking.ranked:
            return self.posterior(*ids) if ids[-1] == ranking.winners[0] else self.odds(*ids)
        hopeless = ranking.log_priors[ids[-1]] == -inf
        return self.prior(*ids) if hopeless else self.likelihood(*ids)


def brief_ratio(value: Decimal) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e7 else scientific(f"{value:.2g}")
