import base64
import io
import json
import re
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import soundfile
from PIL import Image
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QPushButton

import main
from core.base.needs import has_library
from core.files.published import PUBLISHED
from core.lessons.lesson import check_scene
from core.lessons.open_lesson import OpenLesson
from core.publishing import contents, fates, pins
from core.registry import TOPICS
from core.topics.spelling import lexicon, tuned_search
from gui.publishing import pictures, publisher
from gui.qt.dialogs import TICKED
from gui.qt.export import publish_dialog
from gui.qt.export.progress import Cancelled
from resources import FOLDER
from tests.registries import files_of

LESSON = """format = 2
title = "Tosses <b>& {{alt}}"
# secret-comment
[[scene]]
topic = "points"
title = "Beside"
data_file = "marks.csv"
notes = "secret-note"
erratum = "secret-erratum"
[[scene]]
topic = "automaton"
title = "Outside"
data_file = "../diary.txt"
"""
COINS = 'format = 2\n[[scene]]\ntopic = "coins"\ndata = "HHT\\nTTH\\nHHH"\nuntil = "M1"\n'


@pytest.fixture
def lesson(tmp_path, registries, monkeypatch):
    monkeypatch.setattr(fates, "BROWSER_SLOWDOWN", 0)  # This machine's speed decides nothing.
    monkeypatch.setattr(publisher, "DATA_FILES", ())
    (folder := tmp_path / "secret-folder").mkdir()
    rows = (f"secret-name{n},{n % 5},{n * n % 7}\n" for n in range(12))
    (folder / "marks.csv").write_text("".join(["name,x,y\n", *rows]))
    (tmp_path / "diary.txt").write_text("hush\nshush\n")
    (folder / "talk.toml").write_text(LESSON)
    return folder / "talk.toml"


@pytest.fixture
def no_code(monkeypatch):
    monkeypatch.setattr(contents, "code", dict)


@pytest.fixture
def publish(lesson, tmp_path, capfd):
    def publish(*options, status=0):
        assert main.main(["publish", str(lesson), str(tmp_path / "site"), *options]) == status
        return "".join(capfd.readouterr())

    return publish


def unpacked(folder):
    files = files_of(folder)
    for name in [name for name in files if name.endswith(".zip") and files[name]]:
        with ZipFile(io.BytesIO(files.pop(name))) as archive:
            files |= {f"{name}/{member}": archive.read(member) for member in archive.namelist()}
    return files


def site_of(tmp_path):
    return json.loads((tmp_path / "site" / "site.json").read_text())


def test_a_site_is_whole_and_has_nothing_private(publish, tmp_path):
    said, files, site = publish(), unpacked(tmp_path / "site"), site_of(tmp_path)
    assert "Put in: marks.csv." in said
    assert "Scene 2, “Outside”, is left out: it needs diary.txt" in said
    for private in ("secret-", "shush", str(tmp_path), str(contents.ROOT), sys.prefix):
        assert not [name for name, content in files.items() if private.encode() in content]
    assert not [name for name in files if re.search(r"gui/qt/|resources/lessons|/tests/|\.py[ci]$", name)]
    for folder in ("examples", "corpora"):
        shipped = {path.name for path in (FOLDER / folder).iterdir()}
        assert {Path(name).name for name in files if f"/resources/{folder}/" in name} == shipped - {
            "balloons.png"
        }  # Pillow's
    served = files_of(tmp_path / "site")
    named = [site["code"], site["lesson"], *site["wheels"], *site["fonts"].values(), *site["packs"].values()]
    assert {*named, site["scenes"][1]["pictures"][0]["file"]} <= served.keys()
    assert not [name for name in served if re.search(r"(^|/)[._]|\.(mjs|wasm|whl)$", name)]
    assert all(served[f"licences/{name}.txt"] for name in ("emstep", "pyodide", "numpy", "codespell"))
    assert all(served[f"licences/{name}-libraries.txt"] for name in ("pyodide", "wheel"))
    assert b"<title>Tosses &lt;b&gt;&amp; {{alt}}</title>" in served["index.html"]
    assert b"https:" not in served["index.html"]
    assert Image.open(io.BytesIO(served[publisher.FIRST_PICTURE])).size == (1600, 900)


def test_what_is_asked_for_goes_in(publish, tmp_path, no_code):
    assert "all live" in publish("--notes", "--unused-columns", "--file", str(tmp_path / "diary.txt"))
    text = unpacked(tmp_path / "site")["lesson.zip/lesson.toml"].decode()
    assert [word in text for word in ("-note", "-name", "shush", "-comment")] == [True, True, True, False]
    assert "-erratum" in text
    assert "no scene of the lesson names this file" in publish("--file", "other.csv", status=2)


def test_without_npm_the_page_names_the_cdn_and_publish_says_so(publish, registries, tmp_path, no_code):
    registries.set("npm-fails")
    assert "--cdn would do without npm" in publish(status=2)
    assert not (tmp_path / "site").exists()
    registries.remove_npm()
    assert "cdn.jsdelivr.net" in publish()
    assert site_of(tmp_path)["runtime"] == f"https://cdn.jsdelivr.net/pyodide/v{pins.PYODIDE.version}/full/"
    assert not (tmp_path / "site" / "runtime").exists()


def test_a_slow_scene_becomes_pictures_of_its_stops(publish, lesson, tmp_path, monkeypatch, no_code):
    lesson.write_text(COINS)
    monkeypatch.setattr(fates, "STEP_SECONDS", -1)
    assert "is published as pictures: a step would take over a second" in publish()
    pictures = site_of(tmp_path)["scenes"][0]["pictures"]
    assert [each["step"] for each in pictures] == ["start", "E1", "M1"]
    assert len({(tmp_path / "site" / each["file"]).read_bytes() for each in pictures}) == 3
    assert len({each["alt"] for each in pictures}) == 3


def test_spelling_is_tried_as_a_browser_runs_it(publish, lesson, monkeypatch, no_code):
    lesson.write_text('format = 2\n[[scene]]\ntopic = "spelling"\nwords = "apple 3"\ninput = "aple"')
    monkeypatch.setattr(lexicon, "LONG_LIST", 0)
    monkeypatch.delattr(tuned_search, "words_within")
    assert "all live" in publish()
    assert has_library("rapidfuzz")


def test_a_slow_first_picture_counts_as_opening(publish, lesson, monkeypatch, no_code):
    lesson.write_text(COINS)
    monkeypatch.setattr(fates, "BROWSER_SLOWDOWN", 0.01)
    monkeypatch.setattr(pictures, "seconds_at_first", lambda *_: 2000)
    assert "is published as pictures: it would take over 10 seconds to open" in publish()


@pytest.mark.parametrize(
    ("keys", "fate"),
    [({}, None), ({"restarts": 30}, fates.SLOW_TO_OPEN), ({"step": "M20"}, fates.SLOW_TO_OPEN)],
)
def test_every_pass_before_the_opening_step_counts(keys, fate, tmp_path, monkeypatch):
    monkeypatch.setattr(fates, "thread_time", lambda: 0)
    monkeypatch.setattr(fates, "PASS_SECONDS", 1)
    scene = check_scene({"topic": "coins", "data": "HHT\nTTH", "iterations": 20, **keys}, tmp_path, TOPICS)
    assert fates.timed_run(scene).fate == fate


def test_a_scene_of_recorded_takes_is_named_as_left_out(lecturer, publish, lesson, tmp_path, no_code):
    soundfile.write(sound := io.BytesIO(), 0.3 * np.sin(np.arange(6000) / 9), 16000, format="FLAC")
    take = base64.b64encode(sound.getvalue()).decode()
    lesson.write_text(f'{COINS}[[scene]]\ntopic = "speech"\ntakes = {{ yes = ["{take}"] }}')
    sentence = "Scene 2, “Speech”, is left out: it needs recorded takes"
    assert sentence in publish()
    assert not any(take[:80].encode() in content for content in unpacked(tmp_path / "site").values())
    lecturer.drop(lesson)
    dialog = ask(lecturer)
    assert sentence in dialog.summary.text()
    dialog.reject()


def test_photographs_go_only_as_pictures_or_without_what_the_camera_wrote(publish, lesson, tmp_path, no_code):
    (exif := Image.Exif())[0x013B] = "secret-artist"
    for path in (lesson.with_name("a.jpg"), tmp_path / "b.jpg"):
        Image.effect_mandelbrot((12, 12), (-2, -1, 1, 1), 9).convert("RGB").save(path, exif=exif)
    scenes = [f'topic = "points"\nimage = "{name}"\nuntil = "start"' for name in ("a.jpg", "../b.jpg")]
    scenes.append('topic = "slide"\ntext = "![A](a.jpg) ![C](c.jpg)"')
    lesson.write_text("\n[[scene]]\n".join(["format = 2", *scenes]))
    said, files = publish(), unpacked(tmp_path / "site")
    assert "Scene 1, “Points”, is published as pictures: it needs Pillow" in said
    assert "pictures that show a.jpg." in said
    assert "Scene 2, “Points”, is left out: it needs b.jpg" in said
    assert re.search("Look at scene 3.*c.jpg.*no such file", said)
    assert [name for name in files if name.endswith(".jpg")] == ["lesson.zip/a.jpg"]
    assert not any(b"secret-" in content for content in files.values())


def test_a_corpus_goes_in_only_if_its_terms_allow(publish, lesson, mirror, tmp_path, monkeypatch, no_code):
    monkeypatch.setattr("gui.session.jobs.is_quick_to_read", lambda *_: True)  # A worker has no mirror.
    scenes = [f'topic = "tagging"\ncorpus = "{name}"' for name in ("penn-sample", "hindi-pud")]
    lesson.write_text("\n[[scene]]\n".join(["format = 2", *scenes]))
    assert "scene 2, “Tagging”: the corpus hindi-pud is not on this computer" in publish(status=2)
    main.main(["fetch", "penn-sample", "hindi-pud"])
    said = publish()
    assert "is left out: the corpus penn-sample may not be passed on" in said
    assert "Put in: the corpus hindi-pud." in said
    parent = QDialog()
    dialog = publish_dialog.PublishDialog(parent, OpenLesson.read(lesson, TOPICS), tmp_path)
    assert "It holds the corpus hindi-pud (CC BY-SA 3.0)." in dialog.summary.text()
    files, (penn, pud) = unpacked(tmp_path / "site"), site_of(tmp_path)["scenes"]
    assert (len(penn["pictures"]), pud["pictures"]) == (1, None)
    assert [Path(name).name for name in files if "/published/" in name] == ["hi_pud-ud-test.conllu"]
    assert b"CC BY-SA 3.0" in files["licences/README.txt"].partition(b"hindi-pud")[2]


def test_the_notices_of_compiled_libraries_are_for_the_pinned_versions():
    """A new version may have other libraries built in."""
    notices = "".join(path.read_text("utf-8") for path in (FOLDER / "licences").glob("*-libraries.txt"))
    compiled = [each for each in (pins.PYODIDE, *pins.WHEELS) if each.tag != pins.PURE]
    unnamed = [each.name for each in compiled if f"{each.name} {each.version}" not in notices.lower()]
    assert unnamed == ["numpy"]  # Its wheel has them.


def test_each_creative_commons_licence_of_a_corpus_has_its_address():
    text = (FOLDER / "licences" / "README.txt").read_text()
    found = re.findall(r"CC (\S+) (\d\.\d)", " ".join(each.terms for each in PUBLISHED.values()))
    assert found
    assert all(f"creativecommons.org/licenses/{kind.lower()}/{version}/" in text for kind, version in found)


def ask(lecturer):
    lecturer.window.commands["Publish…"].trigger()
    return on_show(lecturer)


def on_show(lecturer):
    return next(filter(QDialog.isVisible, lecturer.window.findChildren(QDialog)), None)


def push(lecturer, dialog, label):
    lecturer.push(next(each for each in dialog.findChildren(QPushButton) if each.text() == label))


def test_a_lesson_with_no_name_is_offered_a_folder_of_its_own(lecturer):
    lecturer.window.commands["Add This Scene"].trigger()
    dialog = ask(lecturer)
    assert dialog.folder.name == "lesson-site"
    dialog.reject()


def test_an_unticked_box_can_be_seen_in_the_dark(lecturer, lesson):
    lecturer.drop(lesson)
    lecturer.window.commands["Dark Theme"].trigger()
    dialog = ask(lecturer)
    box = dialog.extras["notes"]
    image, middle = dialog.grab().toImage(), box.geometry().center().y()
    shades = [image.pixelColor(box.x() + x, middle).lightness() for x in range(-2, 6)]
    dialog.reject()
    assert max(shades) - min(shades) > 40


def test_publishing_and_previewing_from_the_window(lecturer, lesson, tmp_path, monkeypatch, no_code):
    monkeypatch.setattr(QDesktopServices, "openUrl", (opened := []).append)
    lecturer.drop(lesson)
    dialog = ask(lecturer)
    assert "Scene 2, “Outside”, is left out" in dialog.summary.text()
    dialog.place.setText(str(lesson.parent))
    push(lecturer, dialog, "Publish")
    assert "not a site that emstep wrote" in on_show(lecturer).problem.text()
    dialog.place.setText(str(tmp_path / "site"))
    push(lecturer, dialog, "Publish")
    done = on_show(lecturer)
    assert "it needs diary.txt" in done.remarks.item(0).text()
    push(lecturer, done, "&Preview")
    preview = done.preview
    assert [url.toString() for url in opened] == [preview.address]
    done.close()
    assert preview.socket.fileno() == -1

    def cancel(_):
        raise Cancelled

    before = files_of(tmp_path / "site")
    monkeypatch.setattr(publish_dialog, "page_png", cancel)
    dialog = ask(lecturer)
    assert dialog.folder == tmp_path / "site"
    push(lecturer, dialog, "Publish")
    assert lecturer.tab.state.flash.text == "Cancelled. Nothing was published."
    assert files_of(tmp_path / "site") == before


def test_a_slides_image_is_shown_as_going_in(qtbot, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "loop.png")
    (path := tmp_path / "week.toml").write_text('[[scene]]\ntopic = "slide"\ntext = "![a](loop.png)"\n')
    parent = QDialog()
    dialog = publish_dialog.PublishDialog(parent, OpenLesson.read(path, TOPICS), tmp_path / "site")
    assert (dialog.files.item(0).checkState(), dialog.included.files) == (TICKED, frozenset())
