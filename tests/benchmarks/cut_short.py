"""Fetching, saving, publishing and a class's worksheets, each killed at every change that it makes on disk.

Each check is of what the kill left, and then of another try. The corpora and the packages are invented.
"""

import io
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image

import main
from core.base.errors import InputError
from core.files import published
from core.lessons.lesson import check_scene
from core.lessons.open_lesson import OpenLesson
from core.lessons.saving import save_lesson
from core.publishing import contents, fates
from core.publishing.folder import RECORD
from core.registry import TOPICS
from core.slides.images import images_of
from gui.publishing import publisher
from gui.worksheets.class_folder import ANSWERS, KEYS, SHEETS, check_free
from tests.core.topics.speech.test_microphone import recorded
from tests.killing import age_drafts, drafts_in, in_a_fork, kills
from tests.mirror import FILES, install_mirror
from tests.registries import Registries, files_of

COINS = '[[scene]]\ntopic = "coins"\ndata = "HHT\\nTTH\\nHHH"\nuntil = "M1"\n'
SLIDE = '[[scene]]\ntopic = "slide"\ntext = "![](a.png) ![](figures/b.png)"\n'
STUDENTS = ("Ann Ash", "Bo Birch", "Cy Cedar")


def emstep(*arguments):
    def work():
        with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(said := io.StringIO()):
            status = main.main(list(map(str, arguments)))
        assert status == 0, said.getvalue()

    return work


def illustrated(folder, colour, scenes=SLIDE + COINS):
    (folder / "figures").mkdir(parents=True)
    for name, size in {"a.png": (40, 30), "figures/b.png": (30, 40)}.items():
        Image.new("RGB", size, colour).save(folder / name)
    (folder / "talk.toml").write_text(f"format = 2\n{scenes}")
    return folder / "talk.toml"


def fetching(root, folder, patch):
    mirror, names = install_mirror(root, patch), ("spoken-digits", "movie-reviews")
    patch.setattr(published, "user_cache_path", lambda *_, **__: folder)

    def is_whole(name):
        paths = {folder / "corpora" / file.path: file for file in published.pinned_files(name)}
        return all(path.exists() and path.read_bytes() == FILES[file.path] for path, file in paths.items())

    for _ in kills(folder, fetch := emstep("fetch", *names), mirror):
        assert all(published.is_present(name) == is_whole(name) for name in names)
        age_drafts(folder)
        in_a_fork(fetch)
        yield all(map(is_whole, names))


def saving(root, folder, _):
    """Save As, over a lesson whose own images have the same names."""
    path, lesson = illustrated(folder, "red"), OpenLesson.read(illustrated(root / "new", "blue"), TOPICS)
    takes = {word: [recorded(word, seed) for seed in range(3)] for word in ("yes", "no")}
    lesson.insert(2, check_scene({"topic": "speech", "takes": takes}, root, TOPICS))

    def held(lesson):
        images = [path.read_bytes() for path in images_of(lesson.slide_texts, lesson.image_folder).values()]
        return images, [slot.table.get("takes") for slot in lesson.slots]

    def save():
        save_lesson(lesson, path, overwrite=True)

    old, new = held(OpenLesson.read(path, TOPICS)), held(lesson)
    for _ in kills(folder, save):
        assert held(OpenLesson.read(path, TOPICS)) in (old, new)
        age_drafts(folder)
        in_a_fork(save)
        yield held(OpenLesson.read(path, TOPICS)) == new and len(list(folder.rglob("*.png"))) == 4


def publishing(root, folder, patch):
    Registries(root, patch)
    patch.setattr(fates, "BROWSER_SLOWDOWN", 0)
    patch.setattr(publisher, "DATA_FILES", ())  # These and the code are slow to pack, and do not change.
    patch.setattr(contents, "code", dict)
    versions = {"red": SLIDE + COINS, "blue": COINS + SLIDE, "green": COINS}
    lessons = [illustrated(root / colour, colour, scenes) for colour, scenes in versions.items()]

    def served(site):
        return {name: each for name, each in files_of(site).items() if name[0] != "." and name != RECORD}

    sites = [folder, root / "second", root / "third"]
    for lesson, site in zip(lessons, sites, strict=True):
        in_a_fork(emstep("publish", lesson, site))
    old, new, newer = map(served, sites)
    for _ in kills(folder, emstep("publish", lessons[1], folder)):
        assert served(folder) in (old, new) or "index.html" not in served(folder)
        in_a_fork(emstep("publish", lessons[2], folder))
        yield served(folder) == newer


def writing_worksheets(root, folder, _):
    (root / "class.csv").write_text("\n".join(["name", *STUDENTS]))
    write = emstep("worksheet", "coins", folder, "--students", root / "class.csv")

    def is_whole():
        files = [*(folder / SHEETS).iterdir(), *(folder / KEYS).iterdir()]
        ended = [path for path in files if path.read_bytes().rstrip().endswith(b"%%EOF")]
        answers = (folder / ANSWERS).read_text("utf-8")
        return len(ended) == 2 * len(STUDENTS) and all(name in answers for name in STUDENTS)

    for _ in kills(folder, write):
        assert not (folder / SHEETS).exists() or is_whole()
        for name in (SHEETS, KEYS, ANSWERS):
            if (folder / name).exists():  # Nothing is replaced: the lecturer is told to move it.
                with pytest.raises(InputError, match=f"it has {name} already"):
                    check_free(folder)
                (folder / name).rename(tempfile.mkdtemp() + "/moved")
        in_a_fork(write)
        yield is_whole()


WORK = {
    "fetching two corpora": fetching,
    "saving a lesson with images and recordings": saving,
    "publishing over an earlier site": publishing,
    "writing a class's worksheets": writing_worksheets,
}


def rows():
    """Call it before there is a QApplication, which a fork could not use."""
    for name in ("publish_command", "worksheet_command"):  # Or each fork would.
        import_module(f"gui.qt.export.{name}")
    for what, work in WORK.items():
        with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
            root = Path(name).resolve()
            patch.setattr(tempfile, "tempdir", str(root))
            (folder := root / "folder").mkdir()
            sound = [is_sound and not drafts_in(folder) for is_sound in work(root, folder, patch)]
        yield f"Sound, and done at the next try, after {len(sound)} kills in {what}", sum(sound), "", 0, "all"
