from pathlib import Path

import pytest

from core import opening
from core.errors import InputError


@pytest.mark.parametrize(
    ("text", "current", "topic"),
    [
        ("HHT\nTTH", "points", "coins"),
        ("1.5\t2\n3\t4", "coins", "points"),
        ("1 0\n0 1", "coins", "coins"),
        ("1 0\n0 1", "points", "points"),
    ],
)
def test_text_goes_to_the_present_tab_if_that_can_read_it(text, current, topic):
    assert opening.pasted_work(text, current).scene.topic == topic


@pytest.mark.parametrize("current", ["coins", "points"])
@pytest.mark.parametrize("text", ["HH\nTT\nHT\nHx\nTT", "x,y\n1,2\n3,4\n5,oops\n6,7"])
def test_the_error_is_that_of_the_reader_that_got_furthest(text, current):
    with pytest.raises(InputError, match="Pasted text, line 4"):
        opening.pasted_work(text, current)


def test_a_small_file_is_kept_inside_the_scene_and_a_large_one_by_name(tmp_path):
    (path := tmp_path / "table.CSV").write_text("1,0\n0,1\n")
    scene = opening.data_file_work(path, "coins").scene
    assert (scene.topic, scene.data, scene.data_file) == ("points", "1,0\n0,1\n", None)
    path.write_text("1,2\n" * opening.SMALL_BYTES)
    scene = opening.data_file_work(path, "coins").scene
    assert (scene.topic, scene.data, scene.data_file) == ("points", None, str(path))


def test_lessons_are_told_from_data():
    names = ["a.toml", "a.TOML.gz", "a.csv", "toml"]
    assert [opening.is_lesson_file(Path(name)) for name in names] == [True, True, False, False]
    assert opening.is_lesson_text("format = 1\n [[ scene ]]\n")
    assert not opening.is_lesson_text("scene,take\n1,2\n")


@pytest.mark.parametrize(
    ("text", "current", "keys"),
    [
        ("q a r 0.5\nq b q 0.5", "points", {"data": None, "model": "arcs", "symbols": "letters"}),
        ("initial N 1\nemission N dog 1", "coins", {"data": None, "model": "hmm", "symbols": "words"}),
        ("the quick brown fox jumps " * 4, "coins", {"machine": None, "model": "hmm", "symbols": "text"}),
        ("the 2 dogs\nthe old cat", "automaton", {"machine": None}),
        ("HHT\nTTH", "automaton", {"data": "HHT\nTTH"}),
    ],
)
def test_machines_and_strings_open_as_an_automaton(text, current, keys):
    scene = opening.pasted_work(text, current).scene
    assert (scene.topic, {key: getattr(scene, key) for key in keys}) == ("automaton", keys)
