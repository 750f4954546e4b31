"""What is explained alike wherever clusters are held against true labels."""

from abc import abstractmethod
from collections.abc import Callable

from core.base.caching import cached_on_first
from core.base.notice import quoted
from core.base.rows import Array
from core.decoding.ranking import Answers
from core.em.model import Model
from core.em.position import Position
from core.em.run import Run
from core.em.truth import UNLABELLED, Agreement, Truth, agreement, pairs
from core.explain.formula import ONE, TWO, Expression, Quantity, Why, long_sum
from core.explain.mixtures import ComponentNumbers
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, numbers_at, quantity


def _pairs_of(size: Quantity) -> Expression:
    return size * (size - ONE) / TWO


@cached_on_first(4)
def _kept(model: Model, state: object) -> list[Agreement]:
    """A place for one step's table, which takes a pass over the data and outlives each `Numbers`."""
    return []


class TruthNumbers(ComponentNumbers):
    """Each row counts for the component that is most responsible for it. Ask these of an E-step."""

    @abstractmethod
    def truth(self) -> Truth | None:
        """A code for each of `self.rows`, in their order; None if the scene names no truth."""

    def clusters(self) -> Array:
        """Each row's most responsible component; in a tie, the first."""
        return self.over_rows(lambda values: self.responsibilities(values).argmax(axis=0))

    @property
    def has_truth(self) -> bool:
        truth = self.truth()
        return truth is not None and bool((truth.codes != UNLABELLED).any())

    @property
    def agreement(self) -> Agreement:
        if not (kept := _kept(self.model, self.state)):
            if (truth := self.truth()) is None or not self.has_truth:
                raise NoSuchNumberError("no row has a true label")
            kept.append(agreement(truth, self.clusters(), self.k))
        return kept[0]

    @property
    def _rows_noun(self) -> str:
        return f"{self.run.topic.data.row_noun}s"

    @quantity
    def labelled_in(self, label: int, j: int) -> Quantity:
        name, count = self.agreement.names[label], self.agreement.counts[label, j]
        sentence = (
            f"The {self._rows_noun} labelled {quoted(name)} for which {self.noun} {self.name(j)} "
            "is the most responsible."
        )
        return self.datum(f"n_{{{word(name)},{self.sub(j)}}}", count, sentence)

    @quantity
    def label_size(self, label: int) -> Quantity:
        name, counts = self.agreement.names[label], self.agreement.counts[label]
        sentence = f"All the {self._rows_noun} labelled {quoted(name)}."
        return self._total(f"a_{{{word(name)}}}", sentence, counts, lambda j: self.labelled_in(label, j))

    @quantity
    def cluster_size(self, j: int) -> Quantity:
        counts = self.agreement.counts[:, j]
        sentence = f"All the labelled {self._rows_noun} of {self.noun} {self.name(j)}."
        return self._total(f"b_{{{self.sub(j)}}}", sentence, counts, lambda label: self.labelled_in(label, j))

    @quantity
    def labelled(self) -> Quantity:
        sentence = f"The {self._rows_noun} that have a true label."
        return self._total("n", sentence, self.agreement.counts.sum(axis=1), self.label_size)

    @quantity
    def pairs_in_both(self) -> Quantity:
        return self._total(
            r"\text{both}",
            f"The pairs of {self._rows_noun} that share both their label and their {self.noun}.",
            pairs(self.agreement.counts).ravel(),
            lambda cell: _pairs_of(self.labelled_in(*divmod(cell, self.k))),
            r"\sum_{l,j} \frac{n_{lj}(n_{lj}-1)}{2}",
        )

    @quantity
    def pairs_in_label(self) -> Quantity:
        return self._total(
            "A",
            f"The pairs of {self._rows_noun} that share their label.",
            pairs(self.agreement.counts.sum(axis=1)),
            lambda label: _pairs_of(self.label_size(label)),
            r"\sum_l \frac{a_l(a_l-1)}{2}",
        )

    @quantity
    def pairs_in_cluster(self) -> Quantity:
        return self._total(
            "B",
            f"The pairs of {self._rows_noun} that share their {self.noun}.",
            pairs(self.agreement.counts.sum(axis=0)),
            lambda j: _pairs_of(self.cluster_size(j)),
            r"\sum_j \frac{b_j(b_j-1)}{2}",
        )

    def _total(
        self, symbol: str, sentence: str, terms: Array, term: Callable[[int], Expression], formula: str = ""
    ) -> Quantity:
        def why() -> Why:
            return Why(sentence, long_sum(terms, term), formula)

        return self.number(symbol, terms.sum(), why, decimals=0)

    @quantity
    def pairs_by_chance(self) -> Quantity:
        def why() -> Why:
            tree = self.pairs_in_label() * self.pairs_in_cluster() / _pairs_of(self.labelled())
            return Why("The pairs that would share both if clusters of these sizes were dealt by lot.", tree)

        return self.number(r"\text{chance}", float(self.agreement.by_chance), why, decimals=1)

    @quantity
    def adjusted_rand_index(self) -> Quantity:
        def why() -> Why:
            if self.agreement.is_trivial:
                return Why("Labels and clusters agree on every pair, which counts as 1.", source="data")
            chance, most = self.pairs_by_chance(), (self.pairs_in_label() + self.pairs_in_cluster()) / TWO
            sentence = "Pairs that share both label and cluster: 0 is chance, and 1 a perfect match."
            return Why(sentence, (self.pairs_in_both() - chance) / (most - chance))

        return self.number(r"\text{ARI}", self.agreement.adjusted_rand_index, why)


def answers(run: Run) -> Answers:
    """For a topic's decode.py: the score of the last parameters, if the scene has a truth."""
    numbers = numbers_at(run, Position(2 * len(run.iterations) - 1))
    if not isinstance(numbers, TruthNumbers) or not numbers.has_truth:
        return Answers()
    table = numbers.agreement
    counts = dict(zip(table.names, table.counts.tolist(), strict=True))
    score = {"adjusted_rand_index": table.adjusted_rand_index, "total": int(table.counts.sum())}
    return Answers(score=score | {"clusters_by_label": counts})
