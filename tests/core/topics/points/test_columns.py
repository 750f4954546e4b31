from pathlib import Path

import numpy as np
import pytest

from core.base.errors import InputError
from core.em import editing
from core.em.position import Position
from core.lessons.lesson import check_scene, scene_table
from core.lessons.privacy import only_columns_in_use
from core.registry import TOPICS, run_of
from core.topics.points.columns import choices, with_column

TABLE = "name,a,b,c\nP,1,20,300\nQ,2,50,100\nR,4,30,200\nS,8,10,700\n"
EDITS = [
    {"after": 0, "add": [[7, 8]]},
    {"after": 0, "remove": [2]},
    {"after": 0, "replace": {"3": [4.5, 31]}},
]
START = Position()


def finished_run(scene):
    return run_of(scene).finish()


def points(**keys):
    return finished_run(check_scene({"topic": "points", "k": 1, "iterations": 2, **keys}, Path(), TOPICS))


def as_saved(scene):
    return only_columns_in_use(scene, TOPICS["points"].data)


def values(run, position=START):
    return run.model(position.moment).rows.values.tolist()


@pytest.mark.parametrize("model", ["gaussian", "kmeans", "lines"])
def test_swapping_x_and_y_mirrors_the_run_with_its_clicked_points(model):
    run = points(data=TABLE + "T,3,15,1\nU,6,45,2\n", model=model, k=2, iterations=4)
    run = finished_run(editing.edited(run, START, add=[[7, 8]]))
    run = finished_run(editing.edited(run, Position(2), add="V,5,33,0"))
    swapped = finished_run(with_column(run, Position(4), 0, "b"))
    assert values(swapped, Position(4)) == [point[::-1] for point in values(run, Position(4))]
    objectives = [[step.last.expectation.objective for step in each.iterations] for each in (run, swapped)]
    np.testing.assert_allclose(*objectives)


def test_swapping_mirrors_a_board_of_clicked_points_alone():
    assert values(finished_run(with_column(points(edit=EDITS[:1]), START, 0, "y"))) == [[8, 7]]


@pytest.mark.parametrize("in_file", [False, True])
def test_clicked_points_come_back_with_their_columns(tmp_path, in_file):
    (path := tmp_path / "t.csv").write_text(TABLE)
    run = points(**{"data_file": str(path)} if in_file else {"data": TABLE}, edit=EDITS)
    other = finished_run(with_column(run, START, 1, "c"))
    assert values(other) == [[1, 300], [4.5, 200], [8, 700]]
    assert values(finished_run(with_column(other, START, 1, "b"))) == values(run)


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        (TABLE, "name,a,b,c\nP,1,20,300\nR,4.5,31,200\nS,8,10,700\n,7,8,\n"),
        (
            "Heights\n\na;b;note\n1,5;2;x\n2,5;3;y\n# odd\n3,5;4;z\n4,5;5;w",
            "Heights\n\na;b;note\n1,5;2;x\n# odd\n4,5;31;z\n4,5;5;w\n7;8;\n",
        ),
        ("n a b\nP 1 2\nQ 3 4\nR 5 6\n", "n a b\nP 1 2\nR 4.5 31\nNA 7 8\n"),
        ('a,b,n\n1,2,x\n3,4,"two\nlines"\n5,6,"y, z"\n', 'a,b,n\n1,2,x\n4.5,31,"y, z"\n7,8,\n'),
    ],
)
def test_the_drawer_shows_the_whole_table_with_the_edits_made_in_it(text, edited):
    assert editing.data_text(points(data=text, edit=EDITS), START) == edited


@pytest.fixture
def reopened(tmp_path):
    (path := tmp_path / "t.csv").write_text(TABLE)
    scene = points(data=TABLE, source=str(path), imported=True, edit=EDITS[:2]).scene
    return finished_run(as_saved(scene))


def test_the_sources_other_columns_can_be_chosen_while_it_is_there(reopened):
    assert (reopened.rows.choices, choices(reopened.scene, reopened.rows)) == (("a", "b"), ["a", "b", "c"])
    other = finished_run(with_column(reopened, START, 0, "c"))
    assert values(other) == [[300, 20], [200, 30], [700, 10]]
    assert values(finished_run(with_column(other, START, 0, "a"))) == values(reopened)
    assert "name" not in as_saved(other.scene).data
    Path(reopened.scene.source).unlink()
    assert choices(reopened.scene, reopened.rows) == ["a", "b"]


def test_a_source_with_other_points_is_refused(reopened):
    Path(reopened.scene.source).write_text("a,b,c\n9,9,9\n")
    with pytest.raises(InputError, match="no longer has these points"):
        with_column(reopened, START, 0, "c")


def test_clicked_points_outlast_saving_while_other_columns_are_chosen(reopened):
    other = finished_run(with_column(reopened, START, 0, "c"))
    saved = finished_run(check_scene(scene_table(as_saved(other.scene)), Path(), TOPICS))
    assert values(finished_run(with_column(saved, START, 0, "a"))) == values(reopened)


def test_they_outlast_other_columns_of_a_large_table(monkeypatch):
    monkeypatch.setattr("core.topics.points.read.SMALL_BYTES", 0)
    run = points(data=TABLE, edit=EDITS[:2])
    other = finished_run(with_column(run, START, 1, "c"))
    assert values(other) == [[1, 300], [4, 200], [8, 700]]
    assert values(finished_run(with_column(other, START, 1, "b"))) == values(run)


def test_a_corrected_point_keeps_its_row_of_the_source(reopened):
    corrected = finished_run(editing.typed(reopened, START, "a,b\n1,20\n4,30\n8,11\n"))
    assert values(finished_run(with_column(corrected, START, 0, "c"))) == [[300, 20], [200, 30], [700, 11]]


def test_a_row_typed_in_mid_run_keeps_its_other_cells():
    run, at = points(data=TABLE, iterations=3), Position(2)
    typed = finished_run(editing.typed(run, at, text := TABLE.replace("R,", "Ravi,") + "Kai Late,3,40,500\n"))
    assert editing.data_text(typed, at) == text
    assert values(finished_run(with_column(typed, at, 0, "c")))[-1] == [500, 40]


def test_a_row_of_a_named_file_that_is_corrected_in_mid_run_leaves_its_other_cells_there(tmp_path):
    (path := tmp_path / "t.csv").write_text(TABLE)
    scene = editing.typed(points(data_file=str(path)), Position(2), TABLE.replace("R,4", "R,5"))
    assert scene.edit[0].replace == {"3": [5, 30]}
