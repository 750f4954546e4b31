"""Why the likelihood never falls: Q, the entropy, the bound and KL, explained alike in every topic.

To take part, a topic's model overrides `Learner.expected_log_joint`, and its numbers add the base
`BoundNumbers` and write `spell_q`. The frame then offers the view `gap`. See Coins for an example.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from math import isfinite
from typing import NamedTuple, Self

import numpy as np

from core.base.rows import Array
from core.em.bound import Split, split_at
from core.em.probabilities import weighted_logs
from core.explain.formula import Expression, Quantity, Why, call, long_sum
from core.explain.numbers import NoSuchNumberError, Numbers, quantity

DECIMALS = 3
UNSEEN = 5e-4  # a change that those decimals do not show
LIKELIHOOD, BOUND, GAP = r"\text{ln}\,L", r"ℒ(q,θ)", r"\text{KL}(q\,‖\,p)"


class Counted(NamedTuple):
    """A table of expected counts, and the probabilities that they are counts of, in one shape."""

    counts: Array
    probabilities: Array
    entry: Callable[..., tuple[Expression, Expression]]  # takes an index an axis; gives that count and chance


def counts_times_logs(*tables: Counted) -> Expression:
    """Σ count × ln probability over all the tables, by its largest terms. Terms that are 0 are left out."""
    values = np.concatenate([weighted_logs(table.counts, table.probabilities).ravel() for table in tables])
    kept, starts = np.flatnonzero(values), np.cumsum([0, *(np.size(table.counts) for table in tables)])

    def term(n: int) -> Expression:
        t = int(np.searchsorted(starts, kept[n], "right")) - 1
        index = np.unravel_index(kept[n] - starts[t], np.shape(tables[t].counts))
        count, probability = tables[t].entry(*map(int, index))
        return count * call("ln", probability)

    return long_sum(values[kept], term)


class BoundNumbers(Numbers):
    """ln L = bound + KL, where q is the posterior of the latest E-step and θ this step's parameters."""

    @abstractmethod
    def spell_q(self, e: Self) -> Why:
        """Q as a sum, with the expected counts of the E-step `e` and the parameters of `self`.

        At an E-step, `e` is `self`. The tree must come to what the model's `expected_log_joint` gives.
        For most models it is `counts_times_logs`, with a `Counted` for each table of parameters.
        """

    @property
    def split(self) -> Split | None:
        return split_at(self.run, self.position)

    def _with_q(self) -> tuple[Split, Self]:
        """The split of ln L into bound and gap, and the E-step that found q."""
        if (split := self.split) is None or (e := self.e_step) is None:
            raise NoSuchNumberError("there is no bound at this step")
        return split, e

    def fine_objective(self) -> Quantity:
        """ln L, to as many decimals as its parts."""
        return replace(self.objective(), decimals=DECIMALS)

    @quantity
    def expected_log_joint(self) -> Quantity:
        split, e = self._with_q()
        return self.number("Q(θ)", split.expected_log_joint, lambda: self.spell_q(e), decimals=DECIMALS)

    @quantity
    def posterior_entropy(self) -> Quantity:
        e = self._with_q()[1]
        touching = e._with_q()[0]
        value = touching.log_likelihood - touching.expected_log_joint
        return e.number("H(q)", value, e.why_entropy, decimals=DECIMALS)

    def why_entropy(self) -> Why:
        """The entropy at an E-step. A topic that can list q may spell out −Σ q ln q instead."""
        sentence = "How unsure q is of what is hidden. As q is the posterior, it is all that ln L has over Q."
        return Why(sentence, self.fine_objective() - self.expected_log_joint())

    @quantity
    def lower_bound(self) -> Quantity:
        def why() -> Why:
            sentence = (
                "The bound is Q plus the entropy of q. With q the posterior, it touches ln L."
                if self.position.is_e_step
                else "The M-step leaves q and its entropy alone, so the bound moves just as Q does."
            )
            return Why(sentence, self.expected_log_joint() + self.posterior_entropy())

        return self.number(BOUND, self._with_q()[0].bound, why, decimals=DECIMALS)

    @quantity
    def kl_gap(self) -> Quantity:
        def why() -> Why:
            sentence = (
                "How far q is from the posterior p. The E-step has just made them the same."
                if self.position.is_e_step
                else "How far q, which was found for the old parameters, is from the new posterior p."
            )
            return Why(sentence, self.fine_objective() - self.lower_bound())

        return self.number(GAP, self._with_q()[0].kl, why, decimals=DECIMALS)

    @quantity
    def bound_plus_gap(self) -> Quantity:
        """ln L again, explained by its two parts."""
        split = self._with_q()[0]
        if not isfinite(split.bound):
            return self.fine_objective()

        def why() -> Why:
            sentence = (
                "The gap is closed, so whatever lifts the bound must lift ln L."
                if self.position.is_e_step
                else "The gap is never negative, and the next E-step closes it."
            )
            return Why(sentence, self.lower_bound() + self.kl_gap())

        return self.number(LIKELIHOOD, split.log_likelihood, why, decimals=DECIMALS)

    def split_likelihood(self) -> Quantity | None:
        """ln L, by its two parts where it has them."""
        if self.state.expectation.fault or not len(self.rows):
            return None
        return self.bound_plus_gap() if self.split else self.fine_objective()

    def bound_headline(self) -> str:
        """What this half-step does to the bound."""
        if self.state.expectation.fault:
            return "There is no likelihood here, and so no bound"
        if not self.position.stop:
            return "No bound yet: the first E-step will make one"
        if self.position.is_e_step:
            return "The E-step closes the gap: the bound touches ln L"
        if (split := self.split) is None:
            return "After this edit, the next E-step makes a new bound"
        if any(edit.set for edit in self.edits_since_e_step):
            return "An edit may lower the bound, but ln L stays above it"
        rise = split.bound - self.previous.state.expectation.objective
        if rise < -UNSEEN:
            return "This M-step maximises more than Q, so the bound may fall"
        if rise < UNSEEN:
            return "The bound is at its peak: there is little left to gain"
        return "The M-step lifts the bound, and ln L at least as much"
