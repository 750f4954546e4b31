"""Building a lesson in the window, saving it, and getting it back unsaved."""

from zipfile import ZipFile

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from core.lessons.lesson import read_lesson
from core.registry import TOPICS


@pytest.fixture
def name_file(monkeypatch):
    return lambda path: monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))


def push(lecturer, name, choice=None):
    QApplication.processEvents()
    lecturer.push(lecturer.window.editor.buttons[name])
    if choice:
        lecturer.choose(choice)


def titles(path):
    return [table["title"] for table in read_lesson(path).tables]


def test_a_lesson_is_built_and_saved(lecturer, tmp_path, name_file):
    lecturer.open_scene("coins", data="HHT\nTTH", iterations=3)
    lecturer.press("Ctrl+L", "PgDown")
    editor = lecturer.window.editor
    push(lecturer, "Add the scene on the stage")
    lecturer.type(editor.title, "<b>")
    lecturer.type(editor.notes, "a\nb")
    lecturer.forward(2)
    push(lecturer, "Hands over at", "This step")
    lecturer.click("Add trial")
    push(lecturer, "Add the scene on the stage")
    lecturer.type(editor.title, "Later")
    push(lecturer, "Move up")
    lecturer.click("Add trial")
    assert editor.scenes.item(0).text() == "1. (edited) Later"
    push(lecturer, "Update")
    lecturer.type(editor.lesson_title, "EM")
    name_file(tmp_path / "talk")
    lecturer.press("Ctrl+S")
    lesson = read_lesson(tmp_path / "talk.toml")
    later, first = lesson.scene(1, TOPICS), lesson.scene(2, TOPICS)
    assert (lesson.title, later.title, later.step, later.until, bool(later.edit)) == (
        "EM",
        "Later",
        "E2",
        "",
        True,
    )
    assert later == lecturer.session.document.scene
    assert (first.title, first.notes, first.step, first.until, first.edit) == ("<b>", "a\nb", "E1", "E2", [])
    assert not lecturer.window.windowTitle().startswith("•")
    assert lecturer.workspace.tabs.set_aside == []


def test_removing_is_undone_and_save_scene_follows_a_new_order(lecturer, lesson):
    lecturer.drop(lesson)
    lecturer.press("Ctrl+L")
    push(lecturer, "Remove")
    assert lecturer.window.editor.scenes.count() == 2
    lecturer.press("Ctrl+Z")
    push(lecturer, "Move down")
    lecturer.press("Ctrl+L", "PgDown")
    lecturer.click("Add trial")
    lecturer.press("Ctrl+S")
    assert titles(lesson) == ["Second", "First", "Third"]
    lecturer.click("Add trial")
    lecturer.press("Ctrl+S")
    scene = read_lesson(lesson).scene(2, TOPICS)
    assert (scene.step, scene.until, scene.edit) == ("start", "M1", lecturer.session.scene.edit)
    assert (len(titles(lesson)), lecturer.workspace.walk.index) == (3, 1)


def test_undoing_an_edit_on_the_stage_keeps_the_notes_typed_since(lecturer, lesson):
    lecturer.drop(lesson)
    lecturer.click("Add trial")
    lecturer.press("Ctrl+L")
    lecturer.type(lecturer.window.editor.notes, "New")
    lecturer.press("Ctrl+L", "Ctrl+Z", "Ctrl+S")
    scene = read_lesson(lesson).scene(1, TOPICS)
    assert (scene.notes, scene.edit) == ("New", [])


def test_a_changed_file_is_kept_and_a_copy_has_the_data_inside(lecturer, lesson, name_file):
    lecturer.drop(lesson)
    lecturer.press("Ctrl+L")
    push(lecturer, "Move down")
    lesson.write_text(theirs := lesson.read_text().replace("Third", "Theirs"))
    push(lecturer, "Save")
    assert "has been changed" in lecturer.headline
    name_file(lesson.with_suffix(""))
    lecturer.click("Save As", lecturer.tab.headline)
    assert "exists already" in lecturer.headline
    assert lesson.read_text() == theirs
    name_file(copy := lesson.with_name("students.toml"))
    push(lecturer, "Save as", "Save a Copy")
    lecturer.window.findChild(QDialog).accept()
    lecturer.qtbot.waitUntil(copy.exists)
    assert read_lesson(copy).scene(3, TOPICS).data == "HHHH\nTTTH\n"


def test_an_unsaved_lesson_comes_back_and_waits_while_another_is_open(launch, lesson):
    first = launch()
    first.drop(lesson)
    first.press("Ctrl+L")
    push(first, "Move down")
    first.click("Add trial")
    first.window.close()
    second = launch()
    assert (second.workspace.walk.index, len(second.rows)) == (1, 4)
    second.drop(lesson)
    assert second.workspace.walk.index == 0
    second.use_bar("Examples and scenes")
    second.choose("Unsaved work")
    second.choose("Lesson: Week 3")
    second.window.commands["Save Lesson"].trigger()
    assert titles(lesson) == ["Second", "First", "Third"]
    assert "left out" in second.headline


def test_a_new_lesson_takes_its_title_at_once(lecturer):
    lecturer.press("Ctrl+L")
    lecturer.qtbot.keyClicks(lecturer.window.focusWidget(), "Week one")
    assert lecturer.workspace.lessons.lesson.title == "Week one"
    push(lecturer, "Close the lesson editor")
    lecturer.press("Ctrl+L")
    assert not lecturer.window.editor.isAncestorOf(lecturer.window.focusWidget())


def test_a_stage_of_an_answer_is_named_as_on_the_timeline(lecturer):
    lecturer.open_scene("parsing", grammar="S -> a S | a", input="a a")
    lecturer.press("End", "Ctrl+L")
    push(lecturer, "Add the scene on the stage")
    push(lecturer, "Hands over at", "This step: Posterior")
    assert lecturer.window.editor.buttons["Opens at"].label == "Posterior"


def test_typing_goes_on_after_an_added_image(lecturer, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "loop.png")
    lecturer.press("Ctrl+L")
    push(lecturer, "Add a slide")
    lecturer.type(box := lecturer.window.editor.text, "Above")
    lecturer.drop(tmp_path / "loop.png")
    lecturer.qtbot.keyClicks(box, "Below")
    assert box.toPlainText().split() == ["Above", "![loop](loop.png)", "Below"]


def test_the_buttons_stay_put_between_scenes_and_slides(lecturer):
    lecturer.press("Ctrl+L")
    editor, places = lecturer.window.editor, []
    for name in ("Add the scene on the stage", "Add a slide"):
        push(lecturer, name)
        QApplication.processEvents()
        buttons = [editor.buttons[each] for each in ("Add a slide", "Remove", "Move down", "Save")]
        places.append([each.mapToGlobal(each.rect().topRight()) for each in buttons])
    assert places[0] == places[1]


def test_a_zip_of_a_lesson_opens_from_a_new_folder(lecturer, tmp_path):
    (tmp_path / "week").write_text("mine")
    with ZipFile(tmp_path / "week.zip", "w") as archive:
        for name in ("a.toml", "images/b.png", "../c.png"):
            archive.writestr(name, '[[scene]]\ntopic = "coins"\ndata = "HHT"\n')
    lecturer.drop(tmp_path / "week.zip")
    assert lecturer.workspace.lessons.lesson.path == tmp_path / "week-2" / "a.toml"
    assert "unpacked into the folder week-2" in lecturer.headline
    assert [path.relative_to(tmp_path).parts[:2] for path in tmp_path.rglob("*.png")] == [
        ("week-2", "images")
    ]
