import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.em.climb import climb_at
from core.em.position import Position
from core.em.run import START
from core.explain.numbers import numbers_at
from core.topics.coins.landscape import is_drawable, surface
from tests.core.runs import TOSSES, coins, objectives, params


@pytest.mark.parametrize(
    "keys",
    [
        {"k": 1},
        {"k": 2},
        {"k": 5},
        {"k": 3, "fixed": ["heads"]},
        {"k": 3, "fixed": ["weights.2", "heads.1"]},
        {"data": "HHH", "k": 1},
        {"data": "H\nT\nH"},
        {"data": "HHHHHHHH\nHTTTTTTT", "start": {"heads": [0.9999, 0.2]}},
        {"data": "HHH\nTT\nHH", "start": {"heads": [1, 0]}},
        {"start": {"weights": [1, 0], "heads": [0.5, 0.5]}},
    ],
)
def test_the_bound_touches_stays_below_and_peaks_at_the_next_parameters(keys):
    run = coins(iterations=30, **keys)
    for after in (0, 1, 5, 29):
        position = Position(2 * after + 1)
        climb, half_steps = climb_at(run, position, numbers_at(run, position).coordinates)
        n, (place, height) = half_steps // 2, climb.stop(half_steps // 2)
        assert_allclose([height, climb.stop(n + 1)[1]], objectives(run)[after : after + 2], atol=1e-3)
        assert np.interp(place, climb.places, climb.bound(n)) == pytest.approx(height)
        assert (climb.bound(n) <= climb.likelihood + 1e-9).all()
        assert climb.bound(n).max() == pytest.approx(climb.peak(n)[1], abs=1e-3)
        assert np.ptp(climb.places) > 0.03


@pytest.mark.parametrize("k", [2, 3])
def test_the_surface_is_the_likelihood_at_each_cell(k):
    data, grid = TOSSES + "HHT\nHTH", np.array([0.1, 0.45, 0.8])
    run = coins(data, k=k, iterations=2)
    now = params(run)
    values = surface(run.model(START), now, grid)
    for row, column in np.ndindex(3, 3):
        heads = np.array([grid[column], grid[row], *now["heads"][2:]])
        assert values[row, column] == pytest.approx(run.model(START).expect(now | {"heads": heads}).objective)


def test_no_data_is_not_drawable():
    assert is_drawable(coins().model(START))
    assert not is_drawable(coins("").model(START))
