from core.report import as_text, report
from tests.core.runs import blobs, coins, points


def test_a_short_run_is_one_table():
    assert as_text(report(coins("HHHT", start={"heads": [0.5]}))).splitlines() == [
        "iteration  log likelihood  weights     heads",
        "        0       -2.772589  1.00000  0.500000",
        "        1       -2.249341  1.00000  0.750000",
        "        2       -2.249341  1.00000  0.750000",
        "",
        "Converged after 2 iterations.",
    ]


def test_a_long_run_shows_both_ends():
    labels = [line.split()[0] for line in as_text(report(coins(iterations=40))).splitlines()[1:-2]]
    assert labels == [*map(str, range(19)), "...", "37", "38", "39", "40"]


def test_wide_parameters_follow_the_table():
    text = as_text(report(points([[1, 0], [1, 2], [1, 5]], model="lines", k=2)))
    assert "slopes:\n  1: none\n" in text
    assert "Notice (collapsed)" in text


def test_a_small_squared_error_is_not_shown_as_zero():
    assert "2.000000e-12" in as_text(report(points([[0, 0], [0, 2e-6]], model="kmeans", k=1)))


def test_notices_that_came_and_went_are_all_given_with_their_iteration():
    start = {"weights": [0.33] * 3, "covariances": [[[2, 1], [1, 2]]] * 3}
    notices = report(points(blobs(), covariance="diagonal", start=start, iterations=2))["notices"]
    assert [notice["message"][:27] for notice in notices] == [
        "At iteration 0: The weights",
        "At iteration 0: The covaria",
    ]
