"""The open lesson: changing it, and saving it as its author wrote it."""

from pathlib import Path

import pytest

from core.base.errors import InputError
from core.lessons import saving
from core.lessons.lesson import check_scene, parse_lesson, read_lesson
from core.lessons.open_lesson import EMPTY, OpenLesson
from core.lessons.saving import save_lesson
from core.registry import TOPICS
from resources import examples_path

HEAD = "# Week 3\nformat = 2  # as released\n"
FIRST = """
# Warm up.
[[scene]]
topic   = 'coins'
data = '''
HHT
[[scene]]
'''  # from the class

[[scene.edit]]
after = 1
add = "TT"
# That was the first.
"""
SECOND = """
# ---- Part two ----

# Leave time.
[[ scene ]]
topic = "points"
data_file = "table.csv"  # measured
[scene.start]
means = [[0, 0], [1, 1]]
"""
TAIL = "\n# The end.\n"
COINS = check_scene({"topic": "coins", "data": "HT"}, Path(), TOPICS)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "table.csv").write_text("x,y\n1,2\n3,5\n")
    (path := tmp_path / "talk.toml").write_text(HEAD + FIRST + SECOND + TAIL)
    return path


def test_comments_go_with_their_scenes_and_come_back_with_undo(path):
    lesson = OpenLesson.read(path, TOPICS)
    lesson.move(1, 0)
    save_lesson(lesson, path)
    assert path.read_text() == HEAD + SECOND + FIRST + TAIL
    lesson.remove(1)
    save_lesson(lesson, path)
    assert path.read_text() == HEAD + SECOND + TAIL
    lesson.undo()
    lesson.undo()
    assert lesson.unsaved
    save_lesson(lesson, path)
    assert path.read_text() == HEAD + FIRST + SECOND + TAIL


@pytest.mark.parametrize("topic", TOPICS)
def test_the_examples_are_reversed_without_losing_a_line(topic):
    lesson = OpenLesson.read(examples_path(topic), TOPICS)
    for index in range(len(lesson.slots)):
        lesson.move(index, 0)
    text = saving._content(lesson, [slot.table for slot in lesson.slots]).decode()
    assert parse_lesson(text, Path()).tables == lesson.tables[::-1]
    assert sorted(text.splitlines()) == sorted(lesson.text.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        EMPTY,
        '[[scene]]\ntopic = "coins"',
        '# Mine\n[[scene]]\ntopic = "coins"\n[[scene]]\ntopic = "coins"\n',
        'title = "Old"\nscene = [{ topic = "coins" }]  # Mine\n',
    ],
)
def test_any_layout_takes_a_title_and_a_scene(text, tmp_path):
    lesson = OpenLesson(text, tmp_path, TOPICS)
    lesson.retitle('New "one"')
    lesson.insert(0, COINS)
    lesson.set_keys(0, until="M2", notes="a\nb")
    save_lesson(lesson, path := tmp_path / "new.toml")
    written = read_lesson(path)
    assert (written.title, written.scene(1, TOPICS).until, written.scene(1, TOPICS).notes) == (
        'New "one"',
        "M2",
        "a\nb",
    )
    assert written.tables[1:] == lesson.tables
    assert ("# Mine" in path.read_text()) == ("# Mine" in text)


def test_a_file_that_was_changed_or_is_no_lesson_is_left_alone(path):
    lesson = OpenLesson.read(path, TOPICS)
    lesson.remove(0)
    path.write_text(theirs := path.read_text() + "# Theirs\n")
    with pytest.raises(InputError, match="has been changed"):
        save_lesson(lesson, path)
    with pytest.raises(InputError, match="not valid TOML"):
        save_lesson(lesson, path.with_name("table.csv"), overwrite=True)
    assert (path.read_text(), lesson.unsaved) == (theirs, True)


def test_saved_in_another_folder_it_finds_its_data(path, tmp_path):
    lesson = OpenLesson.read(path, TOPICS)
    (folder := tmp_path / "next year").mkdir()
    for _ in range(2):
        save_lesson(lesson, folder / "talk.toml")
        assert read_lesson(folder / "talk.toml").table(2)["data_file"] == "../table.csv"


def test_a_hand_over_must_be_a_step():
    with pytest.raises(InputError, match="until: 'later' is not a step"):
        check_scene({"topic": "coins", "until": "later"}, Path(), TOPICS)
