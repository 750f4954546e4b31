"""Seeded random clicks, drags, keys, edits and undos, at every registered topic."""

import os
import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from core.em import Run
from core.lesson import read_lesson
from core.numbers import numbers_at
from core.reading import read_rows
from core.topics import TOPICS
from gui.canvas.marks import Box, Path
from gui.canvas.value_field import ValueField
from gui.frame.button import Button
from gui.frame.data_editor import DataEditor
from tests.gui.lecturer import EXAMPLES, LEFT, RIGHT, texts

ACTIONS = int(os.environ.get("EMSTEP_RANDOM_ACTIONS", "80"))
SEEDS = range(int(os.environ.get("EMSTEP_RANDOM_SEEDS", "1")))
KEYS = [
    *["PgDown"] * 8,
    *["PgUp", "Ctrl+Z"] * 3,
    *["Ctrl+Y", "Space", "Home", "End", "V", "W", "Esc", "Tab", "Return", "Shift+Right", "Shift+Up", "F2"],
    *["T", "V", "N"],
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
    "q a r 0.3\nr b q\nr a r",
    "S -> S S 0.5 | a 0.5",
    "S -> NP VP\nNP -> the | S\nVP -> S 0.4",
    "[S [NP a] [VP b",
    "(S (NP a) (VP b))",
    "states: x y\ny b x 2",
    "initial A\ntransition A B\nfinal B\nemission A a\nemission B b",
]


def act(lecturer, dice):
    tab = lecturer.tab
    canvas = dice.choice([tab.stage] * 6 + [tab.card, tab.headline, tab.timeline.scrubber])
    rect = dice.choice([target.rect for target in canvas.picture.targets] + [canvas.picture.rect] * 8)
    spot = rect.x + dice.random() * rect.width, rect.y + dice.random() * rect.height
    roll = dice.random()
    if (menu := QApplication.activePopupWidget()) is not None:
        lecturer.choose(dice.choice(menu.actions()).text())
    elif isinstance(field := QApplication.focusWidget(), ValueField) and roll < 0.7:
        QTest.keyClicks(field, dice.choice([*TYPED, "teh", "a b", "qqqqq", "it's"]))
        QTest.keyClick(field, Qt.Key.Key_Return)
    elif roll < 0.33:
        lecturer.press(dice.choice(KEYS))
    elif roll < 0.6:
        lecturer.click(spot, canvas, dice.choice([LEFT, LEFT, LEFT, RIGHT]))
    elif roll < 0.74:
        path = [(spot[0] + dice.gauss(0, 150), spot[1] + dice.gauss(0, 100)) for _ in range(2)]
        lecturer.drag(spot, *path, canvas=canvas)
    elif roll < 0.78:
        lecturer.wheel(spot, dice.choice([-5, -1, 1, 5]))
    elif roll < 0.8:
        lecturer.window.resize(*dice.choice([(720, 540), (1024, 768), (1280, 720), (800, 1000)]))
    elif roll < 0.82:
        lecturer.open_example(*dice.choice([e for e in EXAMPLES if e[0] == lecturer.window.topic]))
    elif tab.editing:
        control = dice.choice([tab.drawer.data] * 3 + tab.drawer.controls)
        if isinstance(control, Button):
            control.click()
        elif isinstance(control, DataEditor):
            lecturer.type(control, dice.choice(DATA))
            tab.stage.setFocus()
        elif isinstance(control, QLineEdit):
            lecturer.type(control, dice.choice(TYPED))
            tab.stage.setFocus()
    else:
        lecturer.press("Ctrl+E")


def assert_sound(lecturer):
    assert all(np.isfinite(values).all() for values in lecturer.state.params.values())
    assert not np.isnan(lecturer.state.expectation.objective)
    numbers = numbers_at(lecturer.session.run, lecturer.session.position)
    assert lecturer.tab.panel.title(numbers, lecturer.tab.view) in lecturer.headline
    for canvas in (lecturer.tab.stage, lecturer.tab.card):
        typed = {"nan"} if "nan" in repr(lecturer.session.scene) else set()
        assert not ({"nan", "inf"} - typed) & set(" ".join(texts(canvas.picture)).lower().split())
        for mark, _ in canvas.picture.marks.values():
            assert np.isfinite(
                mark.values if isinstance(mark, Path) else mark.rect if isinstance(mark, Box) else 0
            ).all()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("topic", TOPICS)
def test_random_input_breaks_nothing_and_what_it_leaves_can_be_saved(
    lecturer, tmp_path, monkeypatch, topic, seed
):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    dice, path = random.Random(f"{topic} {seed}"), tmp_path / "lesson.toml"
    lecturer.window.show_topic(topic)
    for count in range(1, ACTIONS + 1):
        act(lecturer, dice)
        QApplication.processEvents()
        assert_sound(lecturer)
        if count % 40 == 0:
            lecturer.tab.timeline.pause()
            lecturer.qtbot.waitUntil(lambda: not lecturer.session.waiting, timeout=60_000)
            lecturer.window.documents.save_to(path)
            scene = read_lesson(path).scene(lecturer.session.origin.index + 1)
            fresh = Run(scene, read_rows(scene))
            for _ in fresh.steps():
                if fresh.last_stop >= lecturer.session.position.stop:
                    break
            assert scene.step == lecturer.step
            assert (
                fresh.state(lecturer.session.position).expectation.objective
                == lecturer.state.expectation.objective
            )
    if menu := QApplication.activePopupWidget():
        menu.close()
