"""The lessons and backups in tests/core/released open whole in the window, and lose nothing when saved."""

import json
import shutil
import tomllib

import pytest

from core.lessons.lesson import read_lesson, scene_table
from core.registry import TOPICS
from tests.core.test_released import RELEASED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "lessons")


@pytest.fixture
def relaunch(launch, folder, tmp_path):
    """On the backup of a window that had this lesson open, retitled it, and edited its second scene."""

    def relaunch(name):
        backup = (folder / f"{name}-backup.json").read_bytes().replace(b"FOLDER", folder.as_posix().encode())
        (tmp_path / "state").mkdir()
        (tmp_path / "state" / "unsaved-0.json").write_bytes(backup)
        return launch()

    return relaunch


def assert_whole(path, original):
    lesson, tables = read_lesson(path), tomllib.loads(original.read_text("utf-8"))["scene"]
    assert len(lesson.tables) == len(tables)
    for number, table in enumerate(tables, start=1):
        now = scene_table(lesson.scene(number, TOPICS), path.parent, table)
        assert {key: now[key] for key in table} == table


@pytest.mark.parametrize("name", ["topics-1", "format-2"])
def test_every_scene_opens_with_its_keys_at_its_step_and_view(lecturer, folder, name):
    assert_whole(path := folder / f"{name}.toml", path)
    lecturer.drop(path)
    for index, then in enumerate(json.loads((folder / f"{name}-shown.json").read_bytes())):
        lecturer.workspace.walk.open(index)
        lecturer.settle()
        opened = lecturer.session.origin.index, lecturer.step, lecturer.tab.view
        assert opened == (index, then["step"], then["view"])


@pytest.mark.parametrize(("name", "objective"), [("topics-1", -8.32067551), ("format-2", -7.15771406)])
def test_a_backup_has_its_edit_and_its_lesson(relaunch, folder, name, objective):
    lecturer = relaunch(name)
    lecturer.settle()
    assert (lecturer.step, lecturer.state.expectation.objective) == ("E2", pytest.approx(objective))
    assert lecturer.workspace.lessons.lesson.index(lecturer.session.origin) == 1
    lecturer.workspace.saving.save_lesson()
    path, original = folder / f"{name}.toml", RELEASED / f"{name}.toml"
    assert_whole(path, original)
    saved, before = read_lesson(path), read_lesson(original)
    assert (saved.title, saved.tables) == ("Unsaved", before.tables)


def test_a_backup_of_format_2_has_its_pin_its_draft_and_its_pasted_table(relaunch):
    lecturer = relaunch("format-2")
    lecturer.qtbot.waitUntil(lambda: "k = 3" in lecturer.headline)
    lecturer.press("Ctrl+E")
    assert lecturer.drawer.data.toPlainText() == "HHTH\nHX"
    pasted = lecturer.workspace.tabs.of("points").session.scene
    assert (pasted.data, pasted.imported) == ("name,a,b\np,0,1\nq,1,0\nr,5,6\ns,6,5\n", True)
