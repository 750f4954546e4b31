import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.topics.points.model import base
from tests.core.runs import blobs, kinds, objectives, params, points, reported

START = {"weights": [0.4, 0.6], "lines": [[[0, 1], [5, 3]], [[0, 4], [5, 2]]], "sigmas": [1, 1.5]}


def crossing():
    """y = 2x + 1 and y = 7 - x, with noise."""
    random = np.random.default_rng(0)
    x = random.uniform(0, 5, 120)
    return np.column_stack([x, np.where(np.arange(120) % 2, 7 - x, 2 * x + 1) + random.normal(0, 0.1, 120)])


def residuals(data, line, distance):
    (x, y), (run, rise) = (data - line[0]).T, np.subtract(line[1], line[0])
    return y - x * rise / run if distance == "vertical" else (y * run - x * rise) / np.hypot(run, rise)


@pytest.mark.parametrize("distance", ["perpendicular", "vertical"])
def test_a_step_agrees_with_a_search_over_every_angle(distance):
    data = crossing()
    run = points(data, model="lines", distance=distance, start=START, iterations=1)
    joint = np.array(
        [
            weight
            * np.exp(-((residuals(data, line, distance) / sigma) ** 2) / 2)
            / (sigma * np.sqrt(2 * np.pi))
            for weight, line, sigma in zip(*START.values(), strict=True)
        ]
    )
    assert objectives(run)[0] == pytest.approx(np.log(joint.sum(axis=0)).sum())
    turns = np.radians(np.arange(0.025, 180, 0.05))
    for j, responsibilities in enumerate(joint / joint.sum(axis=0)):
        across = np.outer(np.cos(turns), data[:, 1]) - np.outer(np.sin(turns), data[:, 0])
        across /= np.cos(turns)[:, None] if distance == "vertical" else 1
        offsets = np.average(across, axis=1, weights=responsibilities)
        errors = np.average((across - offsets[:, None]) ** 2, axis=1, weights=responsibilities)
        achieved = np.average(
            residuals(data, params(run)["lines"][j], distance) ** 2, weights=responsibilities
        )
        assert errors.min() * (1 - 1e-4) <= achieved <= errors.min()
        assert reported(run)["angles"][j] == pytest.approx(np.degrees(turns[errors.argmin()]), abs=0.05)
        assert reported(run)["sigmas"][j] == pytest.approx(np.sqrt(achieved))
        assert reported(run)["weights"][j] == pytest.approx(responsibilities.mean())


def test_one_line_by_vertical_distance_is_least_squares():
    fit = reported(points(crossing(), model="lines", distance="vertical", k=1))
    assert_allclose([*fit["slopes"], *fit["intercepts"]], np.polyfit(*crossing().T, 1))


@pytest.mark.parametrize("distance", ["perpendicular", "vertical"])
@pytest.mark.parametrize("seed", range(3))
def test_the_default_start_finds_crossing_lines(distance, seed):
    fit = reported(points(crossing(), model="lines", distance=distance, seed=seed))
    assert_allclose(sorted(zip(fit["slopes"], fit["intercepts"], strict=True)), [[-1, 7], [2, 1]], atol=0.1)


def test_upright_and_level_lines_are_exact():
    data = np.array([[x, y] for y in (0, 2, 5) for x in (0.9, 1.1)])
    upright, level = (reported(points(d, model="lines", k=1)) for d in (data, data[:, ::-1]))
    assert (upright["angles"], upright["slopes"], upright["intercepts"]) == ([90], [None], [None])
    assert (level["angles"], level["slopes"], level["intercepts"]) == ([0], [0], [pytest.approx(1)])
    assert upright["sigmas"] == level["sigmas"] == [pytest.approx(0.1)]


def test_points_exactly_on_a_line_are_a_collapse():
    assert kinds(points([[0, 1], [1, 3], [3, 7]], model="lines", k=1)) == {"collapsed"}


def test_one_line_given_by_other_points_is_a_twin():
    start = {"lines": [[[0, 0], [1, 1]], [[5, 5], [2, 2]]], "sigmas": [1, 1]}
    assert kinds(points(crossing(), model="lines", start=start, iterations=0)) == {"identical"}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("distance", ["perpendicular", "vertical"])
def test_points_taken_in_blocks_give_the_sums_of_all_at_once(distance, seed, monkeypatch):
    random = np.random.default_rng(seed)
    data = (blobs(seed, 350) + random.normal(0, 100, 2)) * 10.0 ** random.integers(-3, 4, 2)
    weights = np.arange(seed + 1) if seed else np.ones(1)  # The first line is idle.
    start = {"weights": (weights / weights.sum()).tolist()}
    run = points(data, model="lines", distance=distance, start=start, seed=seed, iterations=1)
    model = run.learner()
    at_once = model.expect(params(run))
    monkeypatch.setattr(base, "LARGE", 100)
    in_blocks = model.expect(params(run))
    assert in_blocks.objective == pytest.approx(at_once.objective, rel=1e-9)
    units = {"centroids": model.spread, "scatters": np.outer(model.spread, model.spread)}
    for name, values in at_once.sums.items():
        unit = units.get(name, 1)
        assert_allclose(in_blocks.sums[name] / unit, values / unit, rtol=1e-9, atol=1e-9)
