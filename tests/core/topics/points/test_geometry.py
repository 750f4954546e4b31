import numpy as np
import pytest

from core.topics.points.geometry import cell_edges, square_root

MEANS = {
    **{f"{k} at random": np.random.default_rng(k).uniform(0, 4, (k, 2)) for k in (2, 3, 7, 20)},
    "in a row": [[0, 0], [1, 1], [3, 3]],
    "a square": [[1, 1], [1, 3], [3, 1], [3, 3]],
    "two the same": [[1, 1], [1, 1], [3, 2], [0, 4]],
}


def distances(points, means):
    return np.linalg.norm(points[:, None] - means, axis=2)


@pytest.mark.parametrize("name", MEANS)
def test_edges_are_where_the_nearest_mean_changes_and_nowhere_else(name):
    means = np.array(MEANS[name], float)
    edges, distinct = cell_edges(means, (-2, -3), (6, 7)), np.unique(means, axis=0)
    starts, spans = edges[:, 0], edges[:, 1] - edges[:, 0]
    for part in (0, 0.3, 1):
        nearest = np.sort(distances(starts + part * spans, distinct))
        assert nearest[:, 0] == pytest.approx(nearest[:, 1])

    step = 0.04
    grid = np.mgrid[-1:5:step, -1:5:step].T
    owner = distances(grid.reshape(-1, 2), distinct).argmin(axis=1).reshape(grid.shape[:2])
    border = grid[1:, 1:][(owner[1:, 1:] != owner[:-1, 1:]) | (owner[1:, 1:] != owner[1:, :-1])]
    offsets = border[:, None] - starts
    along = np.clip((offsets * spans).sum(axis=2) / (spans**2).sum(axis=1), 0, 1)
    assert np.linalg.norm(offsets - along[..., None] * spans, axis=2).min(axis=1).max() <= 1.001 * step


def test_a_border_crosses_a_board_that_is_far_from_its_means():
    (edge,) = cell_edges(np.array([[0, 0], [2, 0.0]]), (0, 1e6), (3, 1e6 + 5))
    np.testing.assert_allclose(sorted(edge.tolist()), [[1, 1e6], [1, 1e6 + 5]], rtol=1e-12)


@pytest.mark.parametrize("means", [[[1, 2]], [[1, 2], [1, 2]]])
def test_one_place_has_no_edges(means):
    assert cell_edges(np.array(means, float), (0, 0), (9, 9)).shape == (0, 2, 2)


@pytest.mark.parametrize("covariance", [[[4, 1], [1, 2]], [[1, -1], [-1, 1]], [[0, 0], [0, 0]]])
def test_the_square_root_squares_to_the_covariance(covariance):
    root = square_root(np.array(covariance, float))
    np.testing.assert_allclose(root @ root, covariance)
