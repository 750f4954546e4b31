"""Giving whole cells to a mean changes no sum."""

import numpy as np
import pytest

from core.em import START, Run
from core.rows import Rows
from core.topics.points.plane import PointsScene

COUNT = 10_000
CLOUDS = {
    "round": lambda r: r.normal(size=(COUNT, 2)),
    "whole numbers, with ties": lambda r: r.integers(-20, 20, size=(COUNT, 2)).astype(float),
    "outliers": lambda r: r.standard_cauchy(size=(COUNT, 2)) ** 3,
    "far from zero": lambda r: r.normal(size=(COUNT, 2)) + np.array([1e9, 2e5]),
    "one column constant": lambda r: r.normal(size=(COUNT, 2)) * [1, 0] + 0.1,
    "one place": lambda r: np.full((COUNT, 2), 0.3),
    "unlike scales": lambda r: r.normal(size=(COUNT, 2)) * [1e-12, 1e12],
}


@pytest.mark.parametrize("k", [1, 2, 7])
@pytest.mark.parametrize("cloud", CLOUDS)
def test_against_every_point_by_itself(cloud, k):
    points, ids = CLOUDS[cloud](np.random.default_rng(k)), np.arange(1, COUNT + 1, dtype=np.int32)
    model = Run(PointsScene(topic="points", model="kmeans", k=k), Rows(points, ids, ids, COUNT)).model(START)
    found = model.expect({"means": points[:k]})
    distances = ((points[:, None] - points[:k]) ** 2).sum(axis=2)
    nearest, least = distances.argmin(axis=1), distances.min(axis=1)
    assert found.objective == pytest.approx(least.sum(), rel=1e-7)
    assert found.sums["counts"].tolist() == np.bincount(nearest, minlength=k).tolist()
    assert found.sums["ties"][0] == ((distances == least[:, None]).sum(axis=1) > 1).sum()
    offsets = [(points[nearest == j] - model.centre).sum(axis=0) for j in range(k)]
    assert found.sums["offsets"] / model.spread == pytest.approx(offsets / model.spread, abs=1e-7)
