"""Every number of k-means."""

from dataclasses import replace

import numpy as np

from core.explain.formula import ONE, TWO, Quantity, Why, call, long_sum
from core.explain.numbers import NoSuchNumberError, quantity
from core.topics.points.algorithm import squared_distances
from core.topics.points.explain.base import SEARCHED, PointsNumbers, decimals_for
from core.topics.points.model.kmeans import KMeans


class KMeansNumbers(PointsNumbers):
    """The numbers of k-means at one step."""

    noun = KMeans.noun
    responsibilities_name = "assignments"
    headlines = (
        "Begin with a guess for each mean",
        "Assign each point to its nearest mean",
        "Move each mean to the centre of its points",
    )

    def summary(self, j: int) -> list[Quantity]:
        mean = self.means(j)
        return [*mean, self.e_step.count(j)] if self.e_step else mean

    def most_doubtful(self) -> int:
        distances = squared_distances(self.rows.values[:SEARCHED], self.params["means"])
        index = int(np.ptp(np.sort(distances, axis=0)[:2], axis=0).argmin())
        return int(self.rows.ids[index])

    @quantity
    def distance(self, row: int, j: int) -> Quantity:
        def why() -> Why:
            squares = (self.value_of(row)[0] - self.params["means"][j]) ** 2
            tree = long_sum(squares, lambda a: (self.coordinate(row, a) - self.mean(j, a)) ** TWO)
            return Why(f"The squared distance from point {row} to mean {self.name(j)}.", tree)

        value = squared_distances(self.value_of(row), self.params["means"])[j, 0]
        return self.number(f"D_{{{row},{self.sub(j)}}}", value, why, component=j)

    def responsibility(self, row: int, j: int, *, value: float | None = None) -> Quantity:
        return self.assignment(row, j)

    @quantity
    def assignment(self, row: int, j: int) -> Quantity:
        if j >= self.k:
            raise NoSuchNumberError(f"there are only {self.k} clusters")
        distances = squared_distances(self.value_of(row), self.params["means"])[:, 0]

        def why() -> Why:
            if self.k == 1:
                return Why("With one cluster, every point is in it.", ONE, source="setting")
            rival = min((n for n in range(self.k) if n != j), key=lambda n: distances[n])
            tree = call("≤" if j < rival else "<", self.distance(row, j), self.distance(row, rival))
            test = f"point {row} is nearer to mean {self.name(j)} than to its rival, mean {self.name(rival)}"
            return Why(f"It is 1 if {test}. D is a squared distance.", tree)

        symbol = self.responsibility_symbol(row, j)
        return self.number(symbol, distances.argmin() == j, why, component=j, decimals=0)

    def count(self, j: int) -> Quantity:
        return replace(super().count(j), decimals=0)

    def describe_count(self, j: int) -> str:
        return f"Count the points that are assigned to cluster {self.name(j)}."

    def describe_moment(self, j: int, axis: int) -> str:
        return f"Add up the {self.axis_name(axis)} of the points in cluster {self.name(j)}."

    def describe_mean(self, j: int, axis: int) -> str:
        return f"The average {self.axis_name(axis)} of the points in cluster {self.name(j)}."

    def why_kept(self, j: int, old: Quantity) -> Why:
        return Why(f"Cluster {self.name(j)} is assigned no point, so it keeps its old value.", old)

    @quantity
    def objective(self) -> Quantity:
        means = self.params["means"]

        def least(row: int) -> Quantity:
            return self.distance(row, int(squared_distances(self.value_of(row), means).argmin()))

        def why() -> Why:
            tree = self.row_sum(lambda points: squared_distances(points, means).min(axis=0), least)
            sentence = "The squared error: each point's squared distance to its nearest mean."
            return Why(sentence, tree, r"\sum_i \text{min}_j\,D_{ij}")

        decimals = decimals_for(self.model.spread.max() ** 2)
        return self.number("J", self.state.expectation.objective, why, decimals=decimals)
