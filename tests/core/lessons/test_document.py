import pytest
from msgspec import structs

from core.base.errors import InputError
from core.em.editing import restarted
from core.em.position import Position
from core.lessons.backup import decode_backup, encode_backup
from core.lessons.document import Document, Origin
from core.lessons.examples import example
from core.lessons.lesson import read_lesson
from core.lessons.open_lesson import OpenLesson
from core.registry import TOPICS, run_of
from resources import examples_path
from tests.core.runs import save_document, scene_of


def changed(document, **keys):
    return Document(structs.replace(document.scene, **keys), document.origin)


def test_stepping_and_looking_are_not_changes():
    document = example(read_lesson(examples_path("coins")), 1, TOPICS)
    assert not changed(document, step="M3", view="surface", substeps=True).unsaved
    assert changed(document, seed=1).unsaved


def test_an_example_carries_its_data():
    scene = example(read_lesson(examples_path("points")), 1, TOPICS).scene
    assert scene.data
    assert scene.data_file is None


def test_a_scene_joins_another_lesson_and_then_has_its_place_there(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.toml").write_text(f'[[scene]]\ntopic = "coins"\ntitle = "{name}"\n')
    a, b = tmp_path / "a.toml", tmp_path / "b.toml"
    document = OpenLesson.read(a, TOPICS).document(0)
    assert [save_document(changed(document, seed=seed), b) for seed in (1, 2)] == [2, 2]
    assert [table.get("seed") for table in read_lesson(b).tables] == [None, 2]
    assert read_lesson(a).scene(1, TOPICS) == document.scene


def test_a_saved_scene_keeps_its_place_when_the_lesson_is_read_again(tmp_path):
    (path := tmp_path / "a.toml").write_text('[[scene]]\ntopic = "coins"\nnotation = "lecture"\n')
    document = changed(OpenLesson.read(path, TOPICS).document(0), seed=1)
    save_document(document, path)  # which leaves out the notation, as the lesson's own
    assert OpenLesson.read(path, TOPICS, [document.origin]).index(document.origin) == 0


def test_recovery_keeps_every_digit_and_where_the_work_belongs():
    edit = [{"after": 1, "at_e_step": True, "replace": {"1": [0.1 + 0.2, 1e-300]}}]
    scene = scene_of("points", data="1,2\n", columns=[2, 1], edit=edit, step="E2")
    origin = Origin("Mine", scene, "talk.toml", 3, {"topic": "points"})
    (staged,), (aside,), _ = decode_backup(
        encode_backup([Document(scene, origin)], [Document(scene, Origin("Other"))]), TOPICS
    )
    assert (staged.scene, staged.unsaved, aside.name) == (scene, True, "Other")
    assert (staged.origin.path, staged.origin.index, staged.origin.table) == ("talk.toml", 3, origin.table)


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 99, "work": []}'])
def test_a_broken_or_newer_recovery_file_is_refused(content):
    with pytest.raises(InputError):
        decode_backup(content, TOPICS)


@pytest.mark.parametrize("topic", ["translation", "liars", "senses", "parsing"])
def test_a_run_begun_anew_can_be_saved_and_opened(topic, tmp_path):
    document = example(read_lesson(examples_path(topic)), 1, TOPICS)
    run = run_of(document.scene)
    next(iter(run.steps()))
    scene = restarted(run, Position(), iterations=3)
    for number, saved in enumerate([scene, structs.replace(scene, k=4)], 1):
        save_document(Document(saved, Origin("Anew")), tmp_path / "a.toml")
        assert read_lesson(tmp_path / "a.toml").scene(number, TOPICS) == scene
