"""What is explained alike in every mixture: responsibilities, counts, weights and the likelihood."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE, bayes_rule
from core.base.notice import Notice, counted
from core.base.rows import Array
from core.explain.formula import ONE, Expression, Quantity, Why, call, long_sum
from core.explain.numbers import Numbers, quantity
from core.explain.textbook import MIXTURE

BLOCK = 16_384  # rows whose responsibilities are computed at once


class ComponentNumbers(Numbers):
    """Components that are responsible for rows, in part or wholly. The E-step's sums include `counts`."""

    noun: ClassVar[str]
    responsibilities_name: ClassVar[str] = "responsibilities"

    @property
    def k(self) -> int:
        return len(self.state.expectation.sums["counts"])

    @abstractmethod
    def responsibilities(self, values: Array) -> Array:
        """(k, n), for these rows' values."""

    @abstractmethod
    def responsibility(self, row: int, j: int, *, value: float | None = None) -> Quantity:
        """A caller that has worked it out already passes `value`."""

    def responsibility_symbol(self, row: int | str, j: int) -> str:
        return self.notation.spell(f"E(z_{{{self.notation.pair(row, j)}}})")

    def name(self, j: int) -> str:
        return self.notation.name(j)

    def sub(self, j: int) -> str:
        """Its name or number, as a subscript."""
        return self.notation.subscript(j)

    def state_notices(self) -> Sequence[Notice]:
        return [Notice(n.kind, self.notation.with_names(n.message, self.noun)) for n in self.state.notices]

    def value_of(self, row: int) -> Array:
        index = self.rows.index(row)
        return self.rows.values[index : index + 1]

    def over_rows(self, compute: Callable[[Array], Array]) -> Array:
        """One value for every row, in blocks, so that memory does not grow as k x n."""
        starts = range(0, len(self.rows), BLOCK)
        return np.concatenate([np.empty(0), *(compute(self.rows.values[at : at + BLOCK]) for at in starts)])

    def row_sum(self, compute: Callable[[Array], Array], term: Callable[[int], Expression]) -> Expression:
        return long_sum(self.over_rows(compute), lambda index: term(int(self.rows.ids[index])))

    @quantity
    def size(self) -> Quantity:
        n = len(self.rows)
        return self.datum("N", n, f"The data has {counted(n, self.run.topic.data.row_noun)}.")

    @quantity
    def count(self, j: int) -> Quantity:
        def why() -> Why:
            tree = self.row_sum(
                lambda values: self.responsibilities(values)[j], lambda row: self.responsibility(row, j)
            )
            return Why(self.describe_count(j), tree, rf"\sum_i {self.responsibility_symbol('i', j)}")

        value = self.state.expectation.sums["counts"][j]
        return self.number(f"N_{{{self.sub(j)}}}", value, why, component=j)

    def describe_count(self, j: int) -> str:
        return f"Add up {self.noun} {self.name(j)}'s responsibility for every {self.run.topic.data.row_noun}."

    def is_idle(self, j: int) -> bool:
        """Whether this E-step leaves the component nothing to be refitted from."""
        return bool(self.state.expectation.sums["counts"][j] <= NEGLIGIBLE)

    def why_kept(self, j: int, old: Quantity) -> Why:
        """The explanation of an idle component's parameter."""
        row_noun = self.run.topic.data.row_noun
        which = f"{self.noun.title()} {self.name(j)}"
        return Why(f"{which} is responsible for no {row_noun}, so it keeps its old value.", old)


class MixtureNumbers(ComponentNumbers):
    """Components that have weights, and whose responsibilities come from Bayes' rule."""

    textbook = MIXTURE

    @abstractmethod
    def log_joint(self, values: Array) -> Array:
        """ln P(component, row), (k, n)."""

    @abstractmethod
    def joint(self, row: int, j: int) -> Expression: ...

    @abstractmethod
    def describe_responsibility(self, row: int, j: int) -> str: ...

    def weight_symbol(self, j: int) -> str:
        return self.notation.spell(f"w_{{{self.sub(j)}}}")

    def responsibilities(self, values: Array) -> Array:
        return bayes_rule(self.log_joint(values))[0]

    @quantity
    def responsibility(self, row: int, j: int, *, value: float | None = None) -> Quantity:
        def why() -> Why:
            # Three or more terms would crowd the card, so their sum is a click away.
            total = self._all_joints(row) if self.k <= 2 else self.evidence(row)
            return Why(self.describe_responsibility(row, j), self.joint(row, j) / total)

        value = self.responsibilities(self.value_of(row))[j, 0] if value is None else value
        return self.number(self.responsibility_symbol(row, j), value, why, component=j)

    def _all_joints(self, row: int) -> Expression:
        return call("sum", *(self.joint(row, j) for j in range(self.k)))

    @quantity
    def evidence(self, row: int) -> Quantity:
        def why() -> Why:
            noun = self.run.topic.data.row_noun
            return Why(
                f"Any {self.noun} could have made {noun} {row}: add up the ways.", self._all_joints(row)
            )

        log = float(bayes_rule(self.log_joint(self.value_of(row)))[1][0])
        return self.from_log(f"P(x_{{{row}}})", log, why, decimals=2)

    @quantity
    def objective(self) -> Quantity:
        def why() -> Why:
            tree = self.row_sum(
                lambda values: bayes_rule(self.log_joint(values))[1],
                lambda row: call("ln", self.evidence(row)),
            )
            sentence = "The log-likelihood: how probable these parameters make the data."
            return Why(sentence, tree, r"\sum_i \text{ln}\,P(x_i)")

        return self.number(r"\text{ln}\,L", self.state.expectation.objective, why)

    @quantity
    def weight(self, j: int) -> Quantity:
        return self.parameter("weights", j, self.weight_symbol(j), lambda at: at._why_weight(j), component=j)

    def _why_weight(self, j: int) -> Why:
        e, noun = self.previous, self.run.topic.data.row_noun
        is_fixed = e.model.parameters.is_fixed["weights"]
        if e.state.expectation.sums["counts"][~is_fixed].sum() <= NEGLIGIBLE:
            return Why("There is nothing to count, so it keeps its old value.", e.weight(j))
        if not is_fixed.any():
            formula = rf"\frac{{\sum_i {self.responsibility_symbol('i', j)}}}{{N}}"
            return Why(
                f"{self.noun.title()} {self.name(j)}'s part of all the {noun}s.",
                e.count(j) / e.size(),
                formula,
            )
        taken = call("sum", *(e.weight(int(n)) for n in np.flatnonzero(is_fixed)))
        free = call("sum", *(e.count(int(n)) for n in np.flatnonzero(~is_fixed)))
        return Why("The free weights divide what the fixed ones leave.", (ONE - taken) * (e.count(j) / free))
