"""The monkey's longer moves, which need files, dialogs or a microphone. Each says whether it took effect."""

import shutil
from itertools import count
from threading import Event
from zipfile import ZipFile

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QTabBar,
    QWidget,
)

from core.em import reading
from core.em.corpora import CORPORA
from core.files import download, published
from core.publishing import contents, fates
from core.slides.images import images_of
from gui.host.services import host
from gui.publishing import publisher
from gui.session.preview import Preview
from tests.core.files.media import add_links, images
from tests.core.files.packed import xlsx, zipped
from tests.core.mutations import mutated, mutated_binary
from tests.core.samples import CLASS_LISTS, SAMPLES
from tests.core.slides.texts import FORMULAS, LINKS, SCRAPS
from tests.core.topics.speech.test_microphone import PHONES, said
from tests.gui.monkey import TYPED
from tests.registries import files_of

TALK = """format = 2
[[scene]]
topic = "slide"
text = "![](b.png)"
[[scene]]
topic = "coins"
data = "HHT\\nTTH"
iterations = 2
"""
TABLES = [sample.text for sample in SAMPLES.values() if "," in sample.text.partition("\n")[0]]
CONTROLS = (QCheckBox, QComboBox, QSpinBox, QLineEdit, QAbstractItemView, QTabBar, QPushButton)
ENDINGS = ("Save…", "Publish", "Cancel")  # of a dialog


class Errands:
    """All that they read or write is in `folder`. The mirror and the registries must be the tests' own."""

    def __init__(self, monkey, folder, monkeypatch):
        self.monkey, self.lecturer, self.dice = monkey, monkey.lecturer, monkey.dice
        self.workspace, self.screen = monkey.workspace, monkey.workspace.screen
        self.folder, self.talk, self.numbers = folder, folder / "talk", count()
        self.answer, self.gate = "", Event()  # to a file dialog; and for a download to go on
        self.talk.mkdir()
        (self.talk / "b.png").write_bytes(images()[0][1])
        (folder / "private.png").write_bytes(images()[1][1])
        self.links = add_links(self.talk, self.talk / "b.png", folder / "private.png")
        self._stand_in(monkeypatch)
        self.moves = {
            **{self.write_slide: 1, self.write_link: 0.3, self.link_image: 0.3, self.drop_images: 0.4},
            **{self.correct_import: 1, self.image_as_data: 0.3, self.record: 0.5},
            **{self.fetch: 0.2, self.cancel_fetch: 0.2},
        }
        self.slow_moves = {self.export: 0.3, self.export_lesson: 0.1, self.worksheet: 0.2, self.publish: 0.15}

    def _stand_in(self, monkeypatch):
        copy, is_small = download._from_folder, reading._is_small
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(self.answer), ""))
        monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: 1 / 0)  # No link is to be followed.
        monkeypatch.setattr(download, "_from_folder", lambda *given: (self.gate.wait(10), copy(*given)))
        # A worker would not know the invented corpora.
        monkeypatch.setattr(reading, "_is_small", lambda origin: callable(origin) or is_small(origin))
        monkeypatch.setattr(fates, "BROWSER_SLOWDOWN", 0)
        monkeypatch.setattr(publisher, "DATA_FILES", ())
        monkeypatch.setattr(contents, "code", dict)

    def _command(self, label):
        self.screen.toggle_overlay(None)
        if self.screen.presenting:
            self.lecturer.press("F5")
        self.lecturer.window.commands[label].trigger()

    def _file(self, suffix, content):
        (path := self.folder / f"file {next(self.numbers)}.{suffix}").write_bytes(content)
        return path

    def _image(self):
        suffix, content = self.dice.choice(images())
        return self._file(
            suffix, mutated_binary(content, self.dice) if self.dice.random() < 0.15 else content
        )

    def _open_talk(self):
        """With the scene that was on the stage, sometimes."""
        topic = self.workspace.tabs.topic
        (self.talk / "talk.toml").write_text(TALK)
        self._command("Escape")
        self.lecturer.drop(self.talk / "talk.toml")
        if self.dice.random() < 0.4:
            self.workspace.tabs.choose(topic)
            self._command("Add This Scene")

    def _click_any(self, surface, *beginnings):
        if targets := [each for each in surface.picture.targets if each.name.startswith(beginnings)]:
            self.lecturer.click(self.dice.choice(targets).rect.centre, surface)
        return bool(targets)

    # Slides

    def _write(self, *pieces):
        """Gives the slide's text, if the stage follows it."""
        if not self.workspace.lessons.lesson.is_at(self.talk / "talk.toml") or self.dice.random() < 0.2:
            self._open_talk()
        self._command("Add a Slide")
        box = self.lecturer.window.editor.text
        for piece in pieces:
            if piece.isascii() and piece.isprintable() and len(piece) < 6:
                QTest.keyClicks(box, piece)
            else:
                box.insertPlainText(piece.encode(errors="replace").decode())
            self.monkey.assert_sound()
        text = getattr(self.lecturer.session.scene, "text", "")
        self.lecturer.tab.stage.display.setFocus()
        return text if text == box.toPlainText() else ""

    def write_slide(self):
        pieces = [*self.dice.sample(SCRAPS, 3), "\n---\n", f"$${self.dice.choice(FORMULAS)}$$"]
        has_written = self._write(*self.dice.sample(pieces, len(pieces)))
        buttons = self.lecturer.window.editor.buttons
        self.lecturer.push(buttons[self.dice.choice(["Undo", "Remove", "Move up", "Move down", "Save"])])
        return has_written

    def write_link(self):
        has_written = self._write(self.dice.choice(LINKS))
        for mark, _ in list(self.lecturer.tab.stage.picture.marks.values())[:5]:
            self.lecturer.click(mark.bounds.centre)
        return has_written

    def link_image(self):
        text = self._write(f"![]({self.dice.choice(self.links)})")
        assert set(images_of([text], self.talk).values()) <= {(self.talk / "b.png").resolve()}
        return text

    def drop_images(self):
        self._open_talk()
        before = self.workspace.lessons.lesson.slide_texts
        self.lecturer.drop(*(self._image() for _ in range(self.dice.choice([1, 2, 3, 6]))))
        self.lecturer.qtbot.waitUntil(lambda: not self.workspace.documents._reading)
        return self.workspace.lessons.lesson.slide_texts != before

    # Data

    def image_as_data(self):
        self.workspace.tabs.choose("points")
        self.lecturer.drop(path := self._image())
        self.lecturer.settle()
        return self.lecturer.session.scene.paths.get("image") == str(path)

    def correct_import(self):
        dice, text = self.dice, self.dice.choice(TABLES)
        text = mutated(text, dice)[:2000] if dice.random() < 0.3 else text
        rows = [line.split(",")[:8] for line in dice.choice(TABLES).splitlines()]
        forms = [("csv", text.encode(encoding, "replace")) for encoding in ("utf-8", "utf-16", "cp1252")]
        forms += [
            ("zip", zipped({"a.csv": text, "b.csv": TABLES[0]})),
            ("xlsx", xlsx({"a": rows, "b": rows})),
        ]
        self._command("Escape")
        self.lecturer.drop(self._file(*dice.choice(forms)))
        if not self.screen.overlay_page:
            self.lecturer.settle()
            self._click_any(self.lecturer.tab.headline, "Preview")
        if not isinstance(preview := self.screen.overlay_page, Preview):
            return False
        first, overlay = preview.data, self.screen.overlay
        for _ in range(dice.randint(1, 5)):
            self._click_any(overlay, *(each.name for each in overlay.picture.targets if ": " in each.name))
            self.monkey.answer_menu()
        self._click_any(overlay, *dice.choice([["Open"]] * 3 + [["Cancel"]]))
        return preview.data is not first

    def record(self):
        """The monkey may go on while the microphone is open."""
        dice, lecturer = self.dice, self.lecturer
        self._command("Escape")
        if self.workspace.tabs.topic != "speech" or not getattr(lecturer.session.scene, "takes", None):
            lecturer.open_example("speech", "Your own voice")
        before = lecturer.session.scene
        word = said(dice.choice(list(PHONES)), dice.randrange(99), gain=dice.choice([1, 1, 1, 30, 0]))
        host.sound.coming = np.where(word > 0.5, np.nan, word) if dice.random() < 0.1 else word
        if not self._click_any(lecturer.tab.stage, "Record ", "Recognise"):
            return False
        if dice.random() < 0.3:
            self.monkey.press()
        lecturer.qtbot.waitUntil(lambda: not host.sound.is_open, timeout=60_000)
        lecturer.settle()
        after = self.workspace.tabs.of("speech").session.scene
        return (after.takes, after.heard) != (before.takes, before.heard)

    def _begin_fetching(self):
        """It deletes the corpora first, though a tab may be using one."""
        self.gate.clear()
        shutil.rmtree(published.cache_folder(), ignore_errors=True)
        self.workspace.tabs.choose(self.dice.choice(list(CORPORA)))
        self._command("Corpora…")
        return self._click_any(self.screen.overlay, "Fetch and open")

    def fetch(self):
        has_begun = self._begin_fetching()
        if self.dice.random() < 0.3:
            self._click_any(self.screen.overlay, "Hide")
            self.monkey.press()
        self.gate.set()
        self.lecturer.qtbot.waitUntil(lambda: "%" not in self.workspace.corpora.label, timeout=60_000)
        return has_begun and any(map(published.is_present, published.PUBLISHED))

    def cancel_fetch(self):
        has_begun, fetching = self._begin_fetching(), self.workspace.corpora._fetching
        has_cancelled = has_begun and self._click_any(self.screen.overlay, "Cancel")
        self.gate.set()
        if has_cancelled:
            assert isinstance(fetching.outcome.exception(60), download.CancelledError)
            assert files_of(published.cache_folder()) == {}
        return has_cancelled

    # Dialogs

    def _dialogs(self):
        return [each for each in self.lecturer.window.findChildren(QDialog) if each.isVisible()]

    def _poke(self, dialog):
        dice = self.dice
        controls = [each for each in dialog.findChildren(QWidget) if isinstance(each, CONTROLS)]
        controls = [each for each in controls if each.isVisible() and each.isEnabled()]
        match control := dice.choice(controls):
            case QCheckBox() | QPushButton() if control.text().replace("&", "") not in ENDINGS:
                text = dice.choice(CLASS_LISTS)
                self.answer = self._file("csv", dice.choice([text, mutated(text, dice)[:200]]).encode())
                control.click()
            case QComboBox() | QTabBar():
                control.setCurrentIndex(dice.randrange(control.count()))
            case QSpinBox():
                control.setValue(dice.randrange(4))
            case QLineEdit() if not isinstance(control.parent(), QSpinBox):
                control.selectAll()
                QTest.keyClicks(control, dice.choice([*TYPED[:12], "4:3", "9x9cm", "99999x1"]))
            case QAbstractItemView():
                for key in (*[Qt.Key.Key_Down] * dice.randrange(4), Qt.Key.Key_Space):
                    QTest.keyClick(control, key)
        QTest.qWait(dice.choice([0, 0, 0, 160]))  # The preview comes after a pause.

    def _through_dialog(self, label, out):
        """Whether it wrote something that begins with `out`."""
        self._command(label)
        for dialog in self._dialogs():
            for _ in range(self.dice.randrange(6)):
                self._poke(dialog)
            self.answer = out
            if hasattr(dialog, "place"):
                dialog.place.setText(str(out))
            ending = ENDINGS[:2] if self.dice.random() < 0.85 else ENDINGS[2:]
            next(b for b in dialog.findChildren(QPushButton) if b.text().replace("&", "") in ending).click()
        self.answer = ""
        for dialog in self._dialogs():
            dialog.reject()
        self.lecturer.window.activateWindow()  # Offscreen, no window manager hands the keys back.
        self.lecturer.qtbot.waitUntil(lambda: QApplication.activeWindow() is self.lecturer.window)
        return any(out.parent.glob(f"{out.name}*"))

    def _out(self):
        return self.folder / f"out {next(self.numbers):06}"

    def export(self):
        return self._through_dialog("Export…", self._out())

    def export_lesson(self):
        self._open_talk()
        return self._through_dialog("Export the Lesson as PDF…", self._out())

    def worksheet(self):
        return self._through_dialog("Worksheet…", self._out())

    def publish(self):
        """Over the site before, and with links that lead out of the lesson's folder."""
        self._open_talk()
        self._write(*(f"![]({name})" for name in self.links))
        site = self.folder / "site"
        before = site.exists() and site.stat().st_mtime_ns
        self._through_dialog("Publish…", site)
        if (site / "lesson.zip").exists():
            with ZipFile(site / "lesson.zip") as archive:
                assert not {"out.png", "up/private.png", "private.png"} & set(archive.namelist())
        return site.exists() and site.stat().st_mtime_ns != before
