"""Seeded random input at every topic. A long run, with -s, also prints its longest action and its memory."""

import os
import random
from pathlib import Path
from time import process_time

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from core.topics import TOPICS
from tests.gui.monkey import Monkey

SHORT = 40
ACTIONS = int(os.environ.get("EMSTEP_RANDOM_ACTIONS", SHORT))
SEED = int(os.environ.get("EMSTEP_RANDOM_SEED", "0"))


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 10**6


@pytest.mark.parametrize("topic", TOPICS)
def test_random_input_breaks_nothing_and_what_it_leaves_can_be_saved(lecturer, tmp_path, monkeypatch, topic):
    for dialog in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    long, dice = ACTIONS > SHORT, random.Random(f"{topic} {SEED}")
    monkey = Monkey(lecturer, dice, topic, tmp_path / "lesson.toml", roaming=long)
    longest, memory = 0, []
    for count in range(1, ACTIONS + 1):
        began = process_time()
        monkey.act()
        longest = max(longest, process_time() - began)
        monkey.assert_sound()
        if count % 8 == 0:
            monkey.assert_fresh()
        if count % SHORT == 0:
            monkey.assert_saved_alike()
        if long and count % (ACTIONS // 4) == 0:
            memory.append(megabytes())
    if menu := QApplication.activePopupWidget():
        menu.close()
    if long:
        print(f"\n{topic}: longest action {longest:.2f} s; MB after each quarter {memory}")
