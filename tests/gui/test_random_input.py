"""Seeded random input at every topic.

A long run goes round them all in one window and, with -s, prints its memory and its longest action.
It also runs errands, and prints how often each kind of move took effect.
From 52,000 actions, it fails unless the memory has levelled off.
"""

import gc
import os
import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import process_time

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from core.base.errors import InputError
from core.registry import TOPICS
from gui.frame.drawer import type_data
from gui.host.services import host
from gui.topics.speech import recorder
from gui.workspace import tabs
from gui.workspace.tabs import COLLECT_AFTER_SECONDS
from tests.gui.errands import Errands
from tests.gui.monkey import Monkey
from tests.gui.plain_host import PlainSound
from tests.gui.web.headless import ADDRESSES, LESSON, Page, web_host

SHORT, TURN = 32, 200  # actions: a short run; a topic's turn in a long one
ACTIONS = int(os.environ.get("EMSTEP_RANDOM_ACTIONS", SHORT))
SEED = int(os.environ.get("EMSTEP_RANDOM_SEED", "0"))
LONG = ACTIONS > SHORT
MORE_TRIES = 8  # of an errand that has been refused or cancelled
ROUND = TURN * len(TOPICS)
ENOUGH_ROUNDS, DRIFT = 16, 1.1  # One reading moves by a tenth with what is on stage, and the window's size.


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 10**6


def growth(readings):
    """From the second quarter to the last. In the first, tabs are opened and kernels compiled."""
    quarter = len(readings) // 4
    return median(readings[-quarter:]) / median(readings[quarter : 2 * quarter])


@pytest.fixture(autouse=True)
def _no_devices(_qt_is_the_host, monkeypatch):
    monkeypatch.setattr(host, "sound", PlainSound(seconds=1))
    monkeypatch.setattr(recorder, "POLL_SECONDS", 0)
    for dialog in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)


@pytest.fixture(autouse=True)
def _short_hold_after_typing(monkeypatch):
    monkeypatch.setattr("gui.qt.drawer.HOLD_SECONDS", 0.2)


@pytest.fixture
def errands_for(mirror, registries, tmp_path, monkeypatch):
    return lambda monkey: Errands(monkey, tmp_path, monkeypatch)


@pytest.mark.parametrize("topic", list(TOPICS)[:1] if LONG else TOPICS)
def test_random_input_breaks_nothing_and_what_it_leaves_can_be_saved(
    lecturer, tmp_path, request, monkeypatch, topic
):
    monkey = Monkey(lecturer, random.Random(f"{topic} {SEED}"), topic, tmp_path / "lesson.toml", roaming=LONG)
    if LONG:
        errands = request.getfixturevalue("errands_for")(monkey)
        monkey.moves |= errands.moves | errands.slow_moves
        gc.freeze()
        # Short tests put this off, but it is what frees the data that a tab has left.
        monkeypatch.setattr(tabs, "COLLECT_AFTER_SECONDS", COLLECT_AFTER_SECONDS)
    longest, memory = (0, ""), []
    for count in range(1, ACTIONS + 1):
        began = process_time()
        move = monkey.act()
        longest = max(
            longest, (process_time() - began, f"{move} in {lecturer.workspace.tabs.topic}, at {count:,}")
        )
        monkey.assert_sound()
        if count % 8 == 0:
            monkey.assert_fresh()
        if count % SHORT == 0:
            monkey.assert_saved_alike()
        if count % TURN == 0:
            monkey.home = list(TOPICS)[count % ROUND // TURN]
        if count % ROUND == 0:
            memory.append(megabytes())
            print(
                f"{count:,} actions: {memory[-1]} MB; the longest took {longest[0]:.2f} s: {longest[1]}",
                flush=True,
            )
    if menu := QApplication.activePopupWidget():
        menu.close()
    print(f"Took effect: {monkey.tally}")
    if len(memory) >= ENOUGH_ROUNDS:
        assert growth(memory) < DRIFT, memory


def test_every_errand_takes_effect(lecturer, tmp_path, errands_for):
    """A long run adds the dialogs, and does each several times, with other actions between them."""
    monkey = Monkey(lecturer, random.Random(SEED), "coins", tmp_path / "lesson.toml", roaming=False)
    known = errands_for(monkey)
    errands, rounds = [*known.moves, *(known.slow_moves if LONG else ())], max(1, ACTIONS // 1000)
    for number in range(rounds + MORE_TRIES):
        for errand in monkey.dice.sample(errands, len(errands)):
            if number < rounds or not monkey.effective[errand.__name__]:
                monkey.answer_menu()
                monkey.workspace.tabs.choose(monkey.home)
                monkey.make(errand)
                for _ in range(5 * LONG):
                    monkey.assert_sound()
                    monkey.act()
                monkey.assert_sound()
    monkey.answer_menu()
    print(f"Took effect: {monkey.tally}")
    assert all(monkey.effective[errand.__name__] for errand in errands), monkey.tally


def test_a_student_follows_links_works_and_reloads(tmp_path):
    """In the browser's host. A reload finds the address and the work as they were."""
    dice, tried, effective = random.Random(SEED), Counter(), Counter()
    moves = ["link", "key"] * 4 + ["type", "reload"] * 2 + ["own lesson"]
    keys = ["PgDown", "PgDown", "PgUp", "End", "V", "H", "Ctrl+Z"]
    with web_host(tmp_path):
        page = Page(tmp_path)
        for count in range(ACTIONS // 10 if LONG else 2 * len(moves)):
            move, before = dice.choice(moves) if LONG else moves[count % len(moves)], page.state
            if move == "link":
                page.send("address", address=f"#{dice.choice(ADDRESSES)}")
            elif move == "key":
                page.send("key", key=dice.choice(keys), pane="")
            elif move == "own lesson":
                page.send("text", text=LESSON)
            elif move == "type":
                page.send("address", address=dice.choice(["scene=1", "topic=coins"]))
                before = page.state
                with suppress(InputError):  # The drawer would show it.
                    type_data(page.tab.session, "".join(dice.choices("HT", k=9)), None)
                page.send()
            else:
                # An unchanged scene of a lesson that has been left has no address, and is no work.
                is_named = re.search(r"(scene|own|example)=", page.address)
                must_return = page.address and (is_named or page.tab.session.document.unsaved)
                page.close()
                page = Page(tmp_path, page.address, page.work, page.settings)
                assert page.state == before or not must_return
            tried[move] += 1
            effective[move] += bool(page.work) if move == "reload" else page.state != before
        page.close()
    print("Took effect:", ", ".join(f"{move} {effective[move]} of {n}" for move, n in tried.items()))
    assert all(effective[move] for move in tried)
