import re

import numpy as np
import pytest

from core.em.position import Position
from core.explain.notation import working
from core.explain.numbers import numbers_at
from gui.picture.marks import Image, Text
from tests.gui.effort import shorten_side_runs
from tests.gui.lecturer import RIGHT, shake_start, texts
from tests.gui.topics.test_coins import assert_code_scores_the_best_run

SIX = "x,y\n0,0\n1,2\n2,0\n8,5\n9,7\n10,5\n"


def perturb(session, dice):
    shake_start(session, dice, {"means", "lines", "sigmas"})


@pytest.fixture
def board(lecturer):
    lecturer.open_scene("points", data=SIX, start={"means": [[3, 3], [7, 3]]})
    return lecturer


def axes(lecturer):
    """The map that the plane's own mouse handlers use."""
    return lecturer.target("The plane").zoom.__self__.axes


def at(lecturer, x, y):
    return axes(lecturer).at(x, y)


def near(*values):
    return pytest.approx(values, abs=0.06)


def test_points_are_added_moved_and_removed_in_mid_run(board):
    board.forward(2)
    before = board.numbers
    board.click(at(board, 5, 6))
    assert board.rows.values[-1] == near(5, 6)
    board.drag(at(board, 5, 6), at(board, 5, 4), at(board, 6, 1))
    assert board.rows.values[-1] == near(6, 1)
    board.click(at(board, 0, 0), button=RIGHT)
    assert board.rows.ids.tolist() == [2, 3, 4, 5, 6, 7]
    assert board.numbers[2] == before[2]
    board.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert board.numbers == before


def test_a_spray_is_one_edit_along_its_drag(board):
    board.click(next(t for t in board.tab.stage.picture.targets if t.name == "Line").rect.centre)
    board.drag(at(board, 0, 6), at(board, 3, 4), at(board, 6, 6))
    x, y = board.rows.values[6:].T
    assert len(x) == 40
    assert np.ptp(x) > 4
    assert np.abs(y - 6).max() < 1
    board.press("Ctrl+Z")
    assert len(board.rows) == 6
    board.click("Cloud")
    board.click(at(board, 5, 1))
    assert board.rows.values[6:].mean(axis=0) == pytest.approx([5, 1], abs=0.4)


def test_pan_and_zoom_move_the_view_and_are_not_edits(board):
    home, (x, y) = at(board, 9, 7), at(board, 5, 6)
    board.press("Space")
    board.drag((x, y), (x + 10, y), (x + 40, y + 20))
    assert at(board, 9, 7) == pytest.approx(np.add(home, (40, 20)), abs=2)
    anchor, scale = at(board, 5, 3), axes(board).scale[0]
    board.wheel(anchor, 2)
    assert axes(board).scale[0] > 1.3 * scale
    assert at(board, 5, 3) == pytest.approx(anchor, abs=8)
    assert board.tab.timeline.playing
    board.press("Home")
    board.click("Fit")
    assert at(board, 9, 7) == pytest.approx(home)
    assert not board.session.document.unsaved


def test_among_specks_a_drag_pans_unless_the_point_was_clicked(lecturer):
    cloud = "\n".join(f"{x},{y}" for x in range(70) for y in range(70))
    lecturer.open_scene("points", data=cloud, model="kmeans", start={"means": [[60, 60]]})
    before = at(lecturer, 20, 20)
    lecturer.drag(before, at(lecturer, 25, 20), at(lecturer, 30, 20))
    assert (at(lecturer, 10, 20), lecturer.session.scene.edit) == (pytest.approx(before, abs=2), [])
    lecturer.click(at(lecturer, 20, 20))
    lecturer.drag(at(lecturer, 20, 20), at(lecturer, 25, 20), at(lecturer, 30, 20))
    assert lecturer.rows.values[20 * 70 + 20] == pytest.approx([30, 20], abs=0.3)


def test_a_mean_and_a_line_are_dragged_by_their_handles(board):
    board.drag(at(board, 3, 3), at(board, 4, 4), at(board, 4, 6))
    assert board.param("means") == [near(4, 6), [7, 3]]
    board.open_scene("points", data=SIX, model="lines", start={"lines": [[[3, 3], [7, 3]]]})
    board.drag(at(board, 7, 3), at(board, 6, 6))
    assert board.param("lines") == [[[3, 3], near(6, 6)]]


def test_a_point_shows_its_responsibilities_and_a_component_its_m_step(board):
    board.forward()
    board.click(at(board, 9, 7))
    assert "Point 5" in texts(board.tab.stage.picture)
    assert sum(target.quantity.value for target in board.shown("responsibility")) == pytest.approx(1)
    assert len(board.rows) == 6
    board.forward()
    board.click("Component 2")
    assert board.tab.stage.picture.selected.ids == (1, 0)
    values = [t.quantity.value for t in board.tab.stage.picture.targets if t.quantity]
    assert set(np.ravel(board.param("means"))) <= set(values)


def test_another_k_or_model_begins_a_new_run_on_the_present_points(board):
    board.forward(2)
    board.click(at(board, 5, 6))
    points = board.rows.values.tolist()
    board.click("Raise k")
    assert (board.step, len(board.param("means")), board.rows.values.tolist()) == ("start", 3, points)
    assert "k = 3" in texts(board.tab.stage.picture)
    board.forward()
    board.click("Lines")
    assert (board.step, len(board.param("lines")), board.rows.values.tolist()) == ("start", 3, points)


def test_an_empty_board_fills_point_by_point(lecturer):
    lecturer.open_example("points", "An empty board")
    for number, place in enumerate([(2, 2), (9, 5), (3, 6), (8, 1)], start=1):
        lecturer.click(at(lecturer, *place))
        assert len(lecturer.rows) == number
    assert lecturer.rows.values[0] == near(2, 2)


def test_choosing_k_runs_the_fit_that_was_scored_and_follows_the_data(lecturer):
    lecturer.open_scene("points", data="0,0\n1,0\n10,0\n12,0\n", model="kmeans", k=1, view="k")
    runs = lecturer.tab.side_runs.runs
    errors = [run.iterations[-1].last.expectation.objective for run in runs]
    assert errors == pytest.approx([112.75, 2.5, 0.5, 0])
    lecturer.click("Run k = 2")
    lecturer.press("End")
    lecturer.settle()
    assert (lecturer.tab.view, lecturer.state.expectation.objective) == ("board", errors[1])
    lecturer.click(at(lecturer, 6, 1))
    lecturer.press("V", "V", "V")
    lecturer.settle()
    assert [len(run.rows) for run in lecturer.tab.side_runs.runs] == [5] * 5


def test_restarts_escape_a_bad_local_optimum_and_say_so(lecturer):
    def final_error():
        lecturer.press("Esc", "End")
        lecturer.settle()
        return lecturer.state.expectation.objective

    lecturer.open_example("points", "A bad local optimum")
    stuck = final_error()
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.field("Restarts"), "5")
    lecturer.settle()
    assert "best of 5 starts from seed 0" in lecturer.headline
    assert final_error() < stuck / 2


def test_columns_are_chosen_and_name_the_axes(lecturer):
    lecturer.paste("age,height,mass\n1,70,9\n2,85,12\n3,95,14\n")
    lecturer.press("Ctrl+E")
    lecturer.push(lecturer.field("y column"))
    lecturer.choose("mass")
    assert lecturer.rows.values.tolist() == [[1, 9], [2, 12], [3, 14]]
    labels = {m.text: m for m, _ in lecturer.tab.stage.picture.marks.values() if isinstance(m, Text)}
    assert labels["mass"].x < labels["age"].x
    assert "height" not in labels


def test_a_right_angle_looks_right_where_the_model_measures_across_both_axes(lecturer):
    for model, equal in (("lines", True), ("kmeans", True), ("gaussian", False)):
        lecturer.open_scene("points", data="1,40\n2,90\n3,55\n4,70\n", model=model, k=1)
        across, up = axes(lecturer).scale
        assert (across == pytest.approx(-up)) == equal


def test_clicks_on_k_that_wait_for_a_large_run_all_count(board, monkeypatch):
    k = board.session.run.model(board.session.position.moment).k
    with monkeypatch.context() as slow:
        slow.setattr("gui.session.jobs.AT_ONCE_SECONDS", -1)
        for name in ("Raise k", "Raise k", "Raise k", "Lower k"):
            board.click(name)
        assert board.session.has_queue
    board.settle()
    assert board.session.scene.k == k + 2


def test_the_starts_are_portrayed_whole_however_the_board_is_zoomed(board):
    def dots():
        board.session.display(view="starts")
        board.settle()
        images = [mark for mark, _ in board.tab.stage.picture.marks.values() if isinstance(mark, Image)]
        return len(list(images[0].pixels.shapes(images[0].rect)))

    for _ in range(3):
        board.wheel(at(board, 5, 3), 5)
    assert dots() == len(board.rows)


@pytest.mark.parametrize(
    ("model", "view", "function", "variable"),
    [
        ("gaussian", "k", "bic", "score"),
        ("lines", "k", "bic", "score"),
        ("kmeans", "k", "assign", "squared_error"),
        ("gaussian", "starts", "e_step", "log_likelihood"),
        ("lines", "starts", "lines_e_step", "log_likelihood"),
        ("kmeans", "starts", "assign", "squared_error"),
    ],
)
def test_beside_other_runs_the_code_is_what_scored_the_best(
    lecturer, monkeypatch, model, view, function, variable
):
    shorten_side_runs(monkeypatch.setattr)
    lecturer.open_scene("points", data=SIX, model=model, view=view)
    assert_code_scores_the_best_run(lecturer, function, variable)
    lecturer.open_scene("points", data="", model=model, view=view)
    lecturer.settle()
    assert function in texts(lecturer.tab.code.picture)


def test_the_sum_of_two_bells_fits_under_the_top(lecturer):
    start = {"weights": [0.5, 0.5], "means": [[2.9], [3.1]], "covariances": [[[1.0]], [[1.0]]]}
    lecturer.open_scene("points", data="0\n1\n2\n2.5\n3\n3.5\n4\n5\n6", start=start, iterations=0)
    marks = lecturer.tab.stage.picture.marks
    ((curve, frame),) = (placed for key, placed in marks.items() if key[1] == ("mixture", ""))
    assert frame.y < curve.bounds.y < frame.y + 0.2 * frame.height


def test_a_close_comparison_shows_the_digits_that_decide_it(lecturer):
    start = {"means": [[-2.0001], [2.0]]}
    lecturer.open_scene("points", data="0\n-3\n3", model="kmeans", start=start, iterations=1)
    chosen = numbers_at(lecturer.session.run, Position(1)).responsibility(1, 1)
    assert re.findall(r"4[.\d]*", working(chosen, chosen.why(), 6).sides[2]) == ["4", "4.0004"]


def test_choose_k_tries_no_more_lines_than_pass_through_every_point(lecturer):
    lecturer.open_scene("points", data="0 0\n1 0\n0 1\n9 9\n8 9\n9 8", model="lines", view="k")
    lecturer.settle()
    assert [run.scene.k for run in lecturer.tab.side_runs.runs] == [1, 2, 3]
