"""The worker process, and what happens in the window while it is busy."""

import gc
import gzip
from threading import Event

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.em.run import Run
from core.registry import run_of
from core.topics.coins.model import Coins
from gui.session import jobs


@pytest.fixture
def busy(lecturer, monkeypatch):
    """At M1. From here on every scene counts as large, so a change is pending until events are handled."""
    lecturer.workspace.tabs.of("points")  # A first example is always computed here.
    lecturer.settle()
    lecturer.forward(2)
    monkeypatch.setattr(Run, "is_small", False)
    for name in ("QUICK_COST", "SETTLE_SECONDS"):
        monkeypatch.setattr(jobs, name, 0)
    monkeypatch.setattr("gui.frame.messages.SLOW_SECONDS", -1)
    return lecturer


@pytest.fixture
def packed(tmp_path, monkeypatch):
    """A file that passes for a large one, and so is read by the worker."""
    monkeypatch.setattr("core.em.reading.unpacks_to_at_most", lambda path, most: path.suffix != ".gz")
    (path := tmp_path / "tosses.txt.gz").write_bytes(gzip.compress(b"HHH\nTTH\nHTT\n"))
    return path


def history(run):
    return [(i.last.params["heads"].tolist(), i.last.expectation.objective) for i in run.iterations]


def worker(lecturer):
    while not ((running := lecturer.session.busy_job.worker) and running.process.processId()):
        lecturer.qtbot.wait(1)
    return running.process


def test_the_worker_gives_the_same_numbers_as_a_run_here(busy):
    busy.click("Add trial")
    assert len(busy.rows) == 5
    busy.settle()
    scene = busy.session.scene
    assert (busy.step, len(busy.rows)) == ("M1", 6)
    assert history(busy.session.run) == history(run_of(scene).finish())


def test_edits_and_keys_made_meanwhile_follow_in_order(busy):
    busy.click("Trial 1, toss 1:")
    busy.click("Add trial")
    busy.press("PgDown", "PgDown", "PgDown", "PgUp", "V")
    busy.settle()
    assert (busy.step, busy.tab.view) == ("M2", "truth")
    assert (len(busy.rows), busy.rows.values[0]) == (6, "TTTTHHTHTH")
    assert not busy.session.waiting


def test_a_drag_made_meanwhile_is_computed_once_where_it_ended(busy):
    proposals = []
    busy.click("Add trial")
    busy.session.proposed.connect(lambda: proposals.append(busy.session.pending))
    x, y = busy.target("Chance of heads from coin 1,").rect.centre
    busy.drag((x, y), (x + 10, y), (x + 20, y), (x + 500, y))
    busy.settle()
    assert (busy.param("heads")[0], len(proposals)) == (1, 1)


def test_progress_shows_and_cancel_ends_the_process_and_restores_the_fields(busy):
    before = busy.numbers
    busy.press("Ctrl+E")
    busy.type(busy.field("Restarts"), "1000")
    process = worker(busy)
    busy.qtbot.waitUntil(lambda: "Trying start" in busy.headline)
    with busy.qtbot.waitSignal(process.finished) as ending:
        busy.click("Cancel", busy.tab.headline)
    assert ending.args[1] == QProcess.ExitStatus.CrashExit
    assert busy.numbers == before
    assert busy.field("Restarts").text() == "1"
    assert not busy.session.can_undo
    assert "Nothing was changed" in busy.headline


def test_cancel_stops_the_starts_along_with_the_run(busy):
    busy.session.configure(iterations=10_000)
    busy.qtbot.waitUntil(lambda: not busy.session.pending)
    busy.session.display(view="starts")
    assert None not in (busy.session.busy_job, busy.tab.side_runs.job)
    busy.click("Cancel", busy.tab.headline)
    assert (busy.session.busy_job, busy.tab.side_runs.job) == (None, None)
    busy.click("Go on")
    assert busy.target("Cancel", busy.tab.headline)


def test_the_way_to_the_end_has_no_glides_and_space_leaves_it(busy):
    busy.session.configure(iterations=10_000)
    busy.qtbot.waitUntil(lambda: not busy.session.pending)
    busy.press("End")
    stop = busy.session.position.stop
    busy.qtbot.waitUntil(lambda: busy.session.position.stop > stop)
    assert (busy.session.waiting, busy.tab.stage.glide) == (True, None)
    busy.press("Space", "Space")
    stop = busy.session.position.stop
    busy.qtbot.waitUntil(lambda: busy.session.run.last_stop > stop + 10)
    assert busy.session.position.stop == stop


def test_restored_work_that_is_slow_to_open_can_be_cancelled_and_is_kept(
    lecturer, launch, packed, monkeypatch
):
    lecturer.drop(packed)
    lecturer.settle()
    lecturer.click("Add trial")
    lecturer.window.close()
    with monkeypatch.context() as slowly:
        slowly.setattr("gui.frame.messages.SLOW_SECONDS", -1)
        slowly.setattr(jobs.Job, "_spawn", lambda _: None)
        again = launch()
        assert "Reading the data" in again.headline
        again.click("Cancel", again.tab.headline)
        again.window.close()
    assert [len(document.scene.edit) for document in launch().workspace.tabs.set_aside] == [1]


def test_a_class_sees_no_hint_while_a_new_tab_reads_its_words(lecturer, monkeypatch):
    monkeypatch.setattr(jobs.Job, "start", lambda _: None)
    monkeypatch.setattr(jobs, "is_quick_to_read", lambda _, scene, __: not scene.title)
    lecturer.press("F5")
    lecturer.workspace.tabs.choose("spelling")
    lecturer.tab.refresh()
    assert lecturer.session.coming
    assert not lecturer.tab.stage.picture.marks


def test_results_for_a_scene_that_was_replaced_are_dropped(busy):
    busy.click("Add trial")
    worker(busy)
    busy.paste("HH\nTT\nHT")
    busy.settle()
    scene = busy.session.scene
    assert history(busy.session.run) == history(run_of(scene).finish())
    assert busy.rows.values.tolist() == ["HH", "TT", "HT"]


def test_an_edit_of_the_old_picture_never_lands_on_data_that_is_being_opened(busy, packed):
    busy.drop(packed)
    busy.click("Trial 1, toss 1:")
    assert "about to be replaced" in busy.headline
    busy.settle()
    assert busy.rows.values.tolist() == ["HHH", "TTH", "HTT"]


def test_a_handle_of_a_model_that_is_being_replaced_is_refused(busy):
    busy.press("Ctrl+2")
    busy.click("Lines")
    x, y = busy.target("Component 1").rect.centre
    busy.drag((x, y), (x + 20, y))
    assert "about to be replaced" in busy.headline


def test_bad_data_found_by_the_worker_leaves_the_scene(busy, packed):
    before = busy.numbers
    packed.write_bytes(gzip.compress(b"HHH\nTTH\nHxT\n"))
    busy.drop(packed)
    busy.settle()
    assert "tosses.txt.gz, line 3" in busy.tab.state.flash.text
    assert busy.numbers == before


def test_a_worker_that_dies_is_reported(busy):
    before = busy.numbers
    busy.click("Add trial")
    worker(busy).kill()
    busy.settle()
    assert "ended unexpectedly" in busy.headline
    assert busy.numbers == before


def test_a_pending_edit_is_not_saved_stale_and_survives_closing(busy, launch, tmp_path, monkeypatch):
    busy.click("Add trial")
    busy.workspace.tabs.attempt(lambda: busy.workspace.saving.save_scene_to(tmp_path / "talk.toml"))
    assert "still being computed" in busy.headline
    assert not (tmp_path / "talk.toml").exists()
    busy.window.close()
    monkeypatch.undo()
    assert len(launch().rows) == 6


def test_data_and_steps_too_large_for_one_turn_arrive_whole(busy, monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_BYTES", 100)
    monkeypatch.setattr("gui.qt.clock.PIECE_BYTES", 100)
    busy.click("Add trial")
    busy.settle()
    scene = busy.session.scene
    assert history(busy.session.run) == history(run_of(scene).finish())


def test_the_window_answers_while_data_is_taken_in_and_can_drop_it(busy, packed, monkeypatch):
    begun, go_on, before = Event(), Event(), busy.numbers
    monkeypatch.setattr(Coins, "warm_up", lambda _: (begun.set(), go_on.wait(60)))
    busy.drop(packed)
    busy.qtbot.waitUntil(lambda: begun.is_set() and "Reading the data" in busy.headline, timeout=60_000)
    assert not gc.isenabled()
    busy.click("Cancel", busy.tab.headline)
    go_on.set()
    busy.qtbot.waitUntil(gc.isenabled)
    assert (busy.numbers, len(busy.rows)) == (before, 5)


def test_a_fault_in_taking_data_in_leaves_nothing_waiting(busy, packed, monkeypatch):
    def run_out(_):
        raise MemoryError

    monkeypatch.setattr(Coins, "warm_up", run_out)
    with busy.qtbot.captureExceptions() as raised:
        busy.drop(packed)
        busy.settle()
    assert [kind for kind, *_ in raised] == [MemoryError]
    assert "lack of memory" in busy.headline
    assert len(busy.rows) == 5


def test_a_field_that_was_opened_on_the_old_scene_does_not_edit_the_new_one(busy, packed):
    busy.drop(packed)
    busy.tab.stage.ask(busy.target("Chance of heads from coin 1, "))
    QTest.keyClicks(QApplication.focusWidget(), "0.123")
    assert busy.session.pending
    assert busy.tab.stage.typing
    busy.settle()
    assert not busy.tab.stage.typing
    busy.tab.flush()
    busy.settle()
    assert len(busy.rows) == 3
    assert 0.123 not in busy.param("heads")
