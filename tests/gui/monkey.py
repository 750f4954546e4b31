"""Someone who clicks, drags and types at random, and what must hold whatever they do."""

from collections import Counter
from functools import partial
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from core.explain.numbers import numbers_at
from core.files.published import AbsentCorpusError
from core.lessons.document import Document, Origin
from core.lessons.lesson import read_lesson
from core.registry import TOPICS, run_of
from gui.frame.title import title_of
from gui.picture.marks import Box, Path
from gui.qt.button import Button
from gui.qt.data_editor import DataEditor
from gui.qt.value_field import ValueField
from gui.session import jobs
from tests.core.runs import save_document
from tests.gui.lecturer import EXAMPLES, LEFT, RIGHT, texts

KEYS = [
    *["PgDown"] * 8,
    *["PgUp", "Ctrl+Z"] * 3,
    *["Ctrl+Y", "Space", "Home", "End", "V", "W", "Esc", "Tab", "Return", "Shift+Right", "Shift+Up", "F2"],
    *["T", "C", "V", "N", "H", "G", "P", "R", "O", "S", "Ctrl+L"],
    *["Ctrl+E", "Ctrl+E", "Ctrl+D", "Ctrl++", "Ctrl+-", "F5", "B", "?"],
]
TYPED = ["", "0", "1", "3", "0.5", "0 1", "0.3 0.7", "1 1", "-1", "1e300", "nan", "<b>&x", "1 2; 3 4", "20"]
DATA = [
    "",
    "H",
    "HHH\nTTT",
    "HT\nHX",
    "1,1",
    "1,1\n1,1\n1,1",
    "0,0\n1,1\n2,2",
    "a,b\n1,\n2,5\n2,7",
    "1e20,1\n-1e20,2",
    "ab\nba b",
    "teh->the\nab->ba, b",
    "cat 5\nbat 0\nthe 9",
    "flu 0.5 0\ncold 1/2 1e-300",
    "q,a,b\n1,yes,no\n2,,no",
    "das Haus ||| the house\nein Buch ||| a book",
    "the/DET dog/NOUN\nrun/VERB",
    "pos\tgood fun\nneg\tdull",
    "q a r 0.3\nr b q\nr a r",
    "S -> S S 0.5 | a 0.5",
    "S -> NP VP\nNP -> the | S\nVP -> S 0.4",
    "[S [NP a] [VP b",
    "(S (NP a) (VP b))",
    "states: x y\ny b x 2",
    "initial A\ntransition A B\nfinal B\nemission A a\nemission B b",
]
SIZES = [(720, 540), (1024, 768), (1280, 720), (800, 1000), (1920, 1080)]
LETTERS_NEVER_CUT = 12  # of a title, in the narrowest window


class Monkey:
    def __init__(self, lecturer, dice, home, path, roaming):
        """If `roaming`, it also visits other tabs, and acts while a worker reads."""
        self.lecturer, self.window, self.dice = lecturer, lecturer.window, dice
        self.workspace = lecturer.workspace
        self.home, self.path = home, path
        self.moves = {
            self.press: 33,
            self.click: 27,
            self.drag: 14,
            self.edit: 17,
            self.wheel: 4,
            self.resize: 2,
            self.open_example: 2,
            self.paste: 0.5,
            self.reopen: 0.5,
            self.change_tab: 1 * roaming,
            self.open_in_worker: 0.3 * roaming,
        }
        self.tried, self.effective = Counter(), Counter()
        self.workspace.tabs.choose(home)

    def make(self, move):
        """A move that does not say whether it took effect did so if it changed what is on show."""
        before, result = self._on_show(), move()
        QApplication.processEvents()
        self.tried[move.__name__] += 1
        self.effective[move.__name__] += bool(self._on_show() != before if result is None else result)

    def _on_show(self):
        tab, screen = self.lecturer.tab, self.workspace.screen
        session, canvases = tab.session, (tab.stage, tab.card, tab.headline)
        return (
            (tab, session.scene, session.pending, session.position, tab.timeline.playing),
            (screen.overlay_page, QApplication.activePopupWidget(), QApplication.focusWidget()),
            [(canvas.picture.rect, texts(canvas.picture)) for canvas in canvases],
        )

    @property
    def tally(self):
        return ", ".join(f"{name} {self.effective[name]} of {n}" for name, n in self.tried.most_common())

    def answer_menu(self):
        while (menu := QApplication.activePopupWidget()) is not None:
            entries = [action for action in menu.actions() if action.isEnabled() and action.text()]
            self.lecturer.choose(self.dice.choice(entries).text())

    def act(self):
        """Gives the name of its move."""
        dice, name = self.dice, "answer"
        if QApplication.activePopupWidget() is not None:
            self.answer_menu()
        elif isinstance(field := QApplication.focusWidget(), ValueField) and dice.random() < 0.7:
            QTest.keyClicks(field, dice.choice([*TYPED, "teh", "a b", "qqqqq", "it's", "the dog"]))
            QTest.keyClick(field, Qt.Key.Key_Return)
        elif self.workspace.screen.overlay_page and dice.random() < 0.5:
            self.lecturer.press("Esc")
        elif self.workspace.tabs.topic != self.home and dice.random() < 0.1:
            self.workspace.tabs.choose(self.home)
        else:
            move = dice.choices(list(self.moves), self.moves.values())[0]
            name = move.__name__
            self.make(move)
        QApplication.processEvents()
        return name

    def aim(self):
        tab, dice = self.lecturer.tab, self.dice
        canvas = dice.choice([tab.stage] * 6 + [tab.card, tab.headline, tab.timeline.scrubber])
        rect = dice.choice([target.rect for target in canvas.picture.targets] + [canvas.picture.rect] * 8)
        return canvas, (rect.x + dice.random() * rect.width, rect.y + dice.random() * rect.height)

    def press(self):
        self.lecturer.press(self.dice.choice(KEYS))

    def click(self):
        canvas, spot = self.aim()
        self.lecturer.click(spot, canvas, self.dice.choice([LEFT, LEFT, LEFT, RIGHT]))

    def drag(self):
        canvas, (x, y) = self.aim()
        path = [(x + self.dice.gauss(0, 150), y + self.dice.gauss(0, 100)) for _ in range(2)]
        self.lecturer.drag((x, y), *path, canvas=canvas)

    def wheel(self):
        self.lecturer.wheel(self.aim()[1], self.dice.choice([-5, -1, 1, 5]))

    def resize(self):
        self.window.resize(*self.dice.choice(SIZES))

    def edit(self):
        tab = self.lecturer.tab
        if not tab.state.editing:
            self.lecturer.press("F5" if self.workspace.screen.presenting else "Ctrl+E")
            return
        control = self.dice.choice([self.lecturer.drawer.data] * 3 + self.lecturer.drawer.controls)
        if isinstance(control, Button):
            control.click()
        elif isinstance(control, DataEditor | QLineEdit):
            self.lecturer.type(control, self.dice.choice(DATA if isinstance(control, DataEditor) else TYPED))
            tab.stage.display.setFocus()

    def paste(self):
        self.lecturer.paste(self.dice.choice(DATA))

    def change_tab(self):
        self.workspace.tabs.choose(self.dice.choice(list(TOPICS)))

    def open_example(self):
        topic, title = self.dice.choice([each for each in EXAMPLES if each[0] == self.workspace.tabs.topic])
        self.lecturer.begin_example(topic, title)

    def open_in_worker(self):
        """As a large file is opened: the next actions come in mid-load."""
        with patch.object(jobs, "is_quick_to_read", return_value=False):
            self.open_example()

    def reopen(self):
        self.workspace.tabs.attempt(lambda: self.workspace.saving.save_scene_to(self.path))
        self.workspace.tabs.attempt(lambda: self.workspace.documents.open_path(self.path))

    def assert_sound(self):
        lecturer, tab = self.lecturer, self.lecturer.tab
        assert not any(np.isnan(values).any() for values in lecturer.state.params.values())
        assert not np.isnan(lecturer.state.expectation.objective)
        if lecturer.session.scene.topic != "slide":
            assert any(name in lecturer.headline for name in self._true_headlines()), lecturer.headline
        typed = {"nan"} if "nan" in repr(lecturer.session.scene) else set()
        for canvas in (tab.stage, tab.card):
            assert not ({"nan", "inf"} - typed) & set(" ".join(texts(canvas.picture)).lower().split())
            for mark, _ in canvas.picture.marks.values():
                place = mark.values if isinstance(mark, Path) else mark.rect if isinstance(mark, Box) else 0
                assert np.isfinite(place).all()

    def _true_headlines(self):
        """The step on show, or the scene that is on its way."""
        session = self.lecturer.session
        yield self.lecturer.tab.panel.title(numbers_at(session.run, session.position))
        if session.coming:
            names = session.coming.name, title_of(session.coming.scene)
            yield from (name[:LETTERS_NEVER_CUT] for name in names if name)

    def assert_fresh(self):
        """The numbers on show are those that drawing the stage again gives."""
        tab = self.lecturer.tab
        if not (self.lecturer.busy or tab.session.waiting):
            again = tab.composer.draw(
                tab.layout, numbers_at(tab.session.run, tab.session.position), present=True
            ).stage
            assert _numbers(tab.stage.picture) == _numbers(again)

    def assert_saved_alike(self):
        lecturer = self.lecturer
        lecturer.tab.timeline.pause()
        lecturer.tab.flush()
        lecturer.qtbot.waitUntil(lambda: not lecturer.session.waiting, timeout=60_000)
        path = self.path.with_name("checked.toml")
        path.unlink(missing_ok=True)
        save_document(Document(lecturer.session.document.scene, Origin("Checked")), path)
        scene = read_lesson(path).scene(1, TOPICS)
        try:
            fresh = run_of(scene)
        except AbsentCorpusError:  # An errand has deleted it.
            return
        for _ in fresh.steps():
            if fresh.last_stop >= lecturer.session.position.stop:
                break
        state = fresh.state(lecturer.session.position)
        assert scene.step == lecturer.step
        # A large run came from the worker, whose compiled loops round differently.
        assert_alike = partial(np.testing.assert_allclose, rtol=1e-9, atol=1e-12)
        assert_alike(state.expectation.objective, lecturer.state.expectation.objective)
        for name, values in lecturer.state.params.items():
            assert_alike(state.params[name], values, err_msg=name)


def _numbers(picture):
    return [(t.quantity.address, repr(t.quantity.value)) for t in picture.targets if t.quantity]
