"""Unsaved work survives closing and a kill."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from core.base.errors import InputError
from core.lessons.backup import encode_backup
from core.lessons.document import Document, Origin
from core.lessons.lesson import read_lesson
from gui.qt.recovery import Recovery
from tests.core.runs import scene_of

# Edits, and says so once the window's own timer has made the backup. It is never closed.
VICTIM = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from gui.qt.window import Window
from tests.gui.lecturer import Lecturer

application = QApplication([])
window = Window(Path(sys.argv[1]))
window.resize(1024, 768)
window.show()
QTest.qWaitForWindowActive(window)
lecturer = Lecturer(window, None)
lecturer.forward(2)
lecturer.click("Add trial")
for _ in range(1000):
    if window.recovery.path.exists():
        break
    QTest.qWait(10)
print(lecturer.numbers, flush=True)
sys.stdin.read()
"""


def backups(tmp_path):
    return list((tmp_path / "state").glob("unsaved-*.json"))


def test_work_comes_back_after_a_kill(launch, tmp_path):
    command, root = [sys.executable, "-c", VICTIM, tmp_path / "state"], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as victim:
        numbers = victim.stdout.readline().decode().strip()
        victim.kill()
    lecturer = launch()
    assert (str(lecturer.numbers), len(lecturer.rows)) == (numbers, 6)
    assert "unsaved work from last time" in lecturer.headline


def test_every_tab_and_what_was_set_aside_comes_back_launch_after_launch(launch, tmp_path):
    lecturer = launch()
    lecturer.click("Add trial")
    lecturer.paste("HHH\nTTH")
    lecturer.press("Ctrl+2")
    lecturer.click("Raise k")
    lecturer.forward(3)
    points = lecturer.numbers
    for _ in range(2):
        lecturer.window.close()
        lecturer = launch()
        lecturer.settle()
        assert lecturer.numbers == points
        assert lecturer.workspace.tabs.by_topic["coins"].session.scene.data == "HHH\nTTH"
        assert [document.name for document in lecturer.workspace.tabs.set_aside] == [
            "Five trials of ten tosses"
        ]
    assert len(backups(tmp_path)) == 1


def test_the_last_keys_before_closing_are_kept(launch):
    first = launch()
    first.press("Ctrl+E")
    first.drawer.data.setFocus()
    QTest.keyClicks(first.drawer.data, "TT")
    first.press("Ctrl+Q")
    assert launch().rows.values[0] == "TTHTTTHHTHTH"


def test_a_second_window_leaves_the_first_its_work_and_a_third_gets_both(launch):
    first = launch()
    first.paste("HHH")
    first.workspace.backups.back_up()
    second = launch()
    assert not second.session.document.unsaved
    second.paste("TTT")
    first.window.close()
    second.window.close()
    third = launch()
    all_documents = [third.session.document, *third.workspace.tabs.set_aside]
    assert sorted(document.scene.data for document in all_documents) == ["HHH", "TTT"]


def test_recovered_work_waits_for_a_moved_data_file_and_saves_into_its_own_place(launch, tmp_path):
    (data := tmp_path / "tosses.txt").write_text("HHT\nTTH\n")
    (lesson := tmp_path / "talk.toml").write_text('[[scene]]\ntopic = "coins"\ndata_file = "tosses.txt"\n')
    first = launch()
    first.drop(lesson)
    first.click("Add trial")
    before = first.numbers
    first.window.close()
    moved = data.rename(tmp_path / "elsewhere.txt")
    second = launch()
    assert "tosses.txt" in second.tab.state.flash.text
    second.window.close()
    moved.rename(data)
    third = launch()
    third.use_bar("Examples and scenes")
    third.choose("Unsaved work")
    third.choose("Coins: talk")
    assert third.numbers == before
    third.window.commands["Save Scene"].trigger()
    assert [len(table["edit"]) for table in read_lesson(lesson).tables] == [1]
    assert backups(tmp_path) == []


def test_closing_is_refused_once_if_the_work_cannot_be_kept(launch, tmp_path):
    (tmp_path / "state").write_text("a file, where the folder should be")
    lecturer = launch()
    lecturer.workspace.backups.back_up()  # With nothing unsaved, there is nothing to complain of.
    lecturer.click("Add trial")
    assert not lecturer.window.close()
    assert "cannot be backed up" in lecturer.headline
    lecturer.click("Add trial")  # The warning was not about this work.
    assert not lecturer.window.close()
    assert lecturer.window.close()


def left_behind(folder, name, data):
    (path := folder / f"unsaved-{name}.json").write_bytes(
        encode_backup([Document(scene_of("coins", data=data), Origin(name))], [])
    )
    return path


@pytest.mark.parametrize("lock", ["", "1\nemstep\nanother-host-name\n"], ids=["cut short", "host renamed"])
def test_a_dead_windows_lock_keeps_nobody_from_the_work(tmp_path, lock):
    left_behind(tmp_path, "a", "HH").with_suffix(".lock").write_text(lock)
    first = Recovery(tmp_path)
    assert [document.scene.data for document in first.adopt()[0]] == ["HH"]
    assert Recovery(tmp_path).adopt() == ([], [])


def test_the_newest_backup_goes_on_the_stage_and_old_litter_is_swept(tmp_path):
    for name, second in zip("abcd", (2, 4, 1, 3), strict=True):
        os.utime(left_behind(tmp_path, name, "H"), (second, second))
    for name in (".emstep-old.tmp", "unsaved-old.lock", ".emstep-new.tmp"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1, 1) if "old" in name else None)
    assert [document.name for document in Recovery(tmp_path).adopt()[0]] == list("cadb")
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".json"] == [".emstep-new.tmp"]


def test_work_comes_back_on_a_disk_that_has_no_room_even_for_a_lock(tmp_path):
    resource = pytest.importorskip("resource")
    backup, recovery = left_behind(tmp_path, "a", "HH"), Recovery(tmp_path)
    backup.with_suffix(".lock").write_text("")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        document = recovery.adopt()
        with pytest.raises(InputError, match="cannot be backed up"):
            recovery.keep(*document)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert ([each.scene.data for each in document[0]], list(tmp_path.iterdir())) == (["HH"], [backup])
    recovery.keep(*document)
    assert (list(tmp_path.glob("*.json")), Recovery(tmp_path).adopt()) == ([recovery.path], ([], []))
