"""A window that edits and saves is killed at random moments. Is the lesson whole, and is the work back?"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.base.errors import InputError
from core.lessons.document import Document, Origin
from core.lessons.lesson import read_lesson
from core.registry import TOPICS
from gui.qt.recovery import Recovery
from gui.qt.window import Window
from tests.benchmarks import cut_short
from tests.core.runs import save_document, scene_of
from tests.gui.lecturer import Lecturer

KILLS, SAVES_EACH, OTHER_SCENES = 100, 100, 30
MINE = 'title = "0"\n\n[[scene]]\ntopic = "coins"\ntitle = "Mine"\ndata = "HHT\\nTTH"\niterations = 2\n'
OTHER = '\n# Comment {0}\n[[scene]]\ntopic = "coins"\ntitle = "Other {0}"\ndata = "{1}"\n'


def opened(folder):
    window = Window(folder / "state")
    window.resize(1024, 768)
    window.show()
    QTest.qWaitForWindowActive(window)
    return window


def trials_added(scene):
    return sum(len(edit.add) for edit in scene.edit)


def version(window):
    """Two numbers that only rise: one for changes to the scene, and one for changes to the lesson."""
    return trials_added(window.tab.session.scene), int(window.workspace.lessons.lesson.title or 0)


def version_on_disk(path):
    """An assertion or InputError if the file is not whole."""
    lesson, text = read_lesson(path), path.read_text(encoding="utf-8")
    opened = (lesson.scene(n + 1, TOPICS) for n in range(len(lesson.tables)))
    scenes = {scene.title: scene for scene in opened}
    assert len(scenes) == len(lesson.tables) == OTHER_SCENES + 1
    assert all(f"# Comment {n}\n" in text for n in range(OTHER_SCENES))
    return trials_added(scenes["Mine"]), int(lesson.title)


def prepare(folder):
    """With unsaved work, so that a kill may also come while that is taken over."""
    others = "".join(OTHER.format(n, "HTTHH\\n" * 200) for n in range(OTHER_SCENES))
    (folder / "talk.toml").write_text(MINE + others, encoding="utf-8")
    window = opened(folder)
    window.workspace.documents.open_path(folder / "talk.toml")
    Lecturer(window, None).click("Add trial")
    close(window)


def close(window):
    window.close()
    window.deleteLater()
    QTest.qWait(1)


def edit_and_save(folder, dice):
    def tell(what):
        print(json.dumps([what, monotonic(), version(window)]), flush=True)

    window = opened(folder)
    tell("changed")
    while True:
        if dice.random() < 0.6:
            Lecturer(window, None).click("Add trial")
        else:
            with window.workspace.lessons.changing() as plan:
                plan.retitle(str(int(plan.title) + 1))
                plan.move(dice.randint(1, OTHER_SCENES), dice.randint(1, OTHER_SCENES))
        tell("changed")
        if dice.random() < 0.25:
            tell("saving")
            window.commands["Save Scene"].trigger()  # It saves the lesson too, if that has changed.
            tell("saved")
        QTest.qWait(dice.randint(0, 120))


def save_scenes(folder, name):
    recovery = Recovery(folder / "state")
    print("ready", flush=True)
    sys.stdin.read()
    for number in range(SAVES_EACH):
        document = Document(scene_of("coins", title=f"{name} {number}"), Origin(""))
        while document.unsaved:  # One that has waited too long is told to try again.
            with suppress(InputError), recovery.turn_to_save():
                save_document(document, folder / "both.toml")


def start(*arguments):
    command = [sys.executable, "-m", __name__, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def killed(folder, seed):
    """What the window had told by then, and when that was. Every other kill is aimed at a save."""
    dice = random.Random(seed)
    with start("edit", folder, seed) as process:
        try:
            lines = [process.stdout.readline()]
            for _ in range(seed % 2 * dice.randint(1, 3)):
                while "saving" not in (line := process.stdout.readline()) and line:
                    lines.append(line)
                lines.append(line)
            sleep(dice.uniform(0, 0.12 if seed % 2 else 1.5))
            assert process.poll() is None
        finally:
            process.kill()
        return monotonic(), [json.loads(line) for line in [*lines, *process.stdout]]


def one_kill(folder, seed):
    """Whether it came in a save, and the age in seconds of the oldest change that did not come back."""
    prepare(folder)
    end, told = killed(folder, seed)
    saved = [(0, 0), *(tuple(numbers) for what, _, numbers in told if what == "saved")][-1]
    last, _, newest = told[-1]
    on_disk = version_on_disk(folder / "talk.toml")
    assert on_disk == saved or (last == "saving" and on_disk == tuple(newest)), seed
    window = opened(folder)
    back = [max(pair) for pair in zip(version(window), on_disk, strict=True)]
    assert back[0], f"{seed}: the work of the launch before is gone"
    assert not window.recovery.unreadable, seed
    close(window)
    lost = [time for _, time, (trials, title) in told if trials > back[0] or title > back[1]]
    return last == "saving", end - min(lost, default=end)


def scenes_saved_at_once(folder):
    processes = [start("save", folder, name) for name in "AB"]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    assert [process.wait() for process in processes] == [0, 0]
    return len(read_lesson(folder / "both.toml").tables)


def measure():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    yield from cut_short.rows()
    _application, counts, oldest = QApplication([]), Counter(), 0
    for seed in range(KILLS):
        with tempfile.TemporaryDirectory() as folder:
            in_save, age = one_kill(Path(folder), seed)
        counts.update(whole=1, in_save=in_save)
        oldest = max(oldest, age)
    with tempfile.TemporaryDirectory() as folder:
        kept = scenes_saved_at_once(Path(folder))
    kills = f"{KILLS} kills, {counts['in_save']} of them in a save"
    yield from [
        (f"Lesson whole, with its last save, after {kills}", str(counts["whole"]), "", None, "all"),
        ("Oldest change that those kills lost", f"{oldest:.2f} s", "", None, "under 1 s"),
        (
            f"Scenes kept of {2 * SAVES_EACH} that two processes save in one lesson",
            str(kept),
            "",
            None,
            "all",
        ),
    ]


if __name__ == "__main__":
    role, place, word = sys.argv[1:]
    if role == "edit":
        application = QApplication([])
        edit_and_save(Path(place), random.Random(word))
    else:
        save_scenes(Path(place), word)
