"""What the browser's host does in Python, which needs no browser."""

import json
from types import SimpleNamespace

import pytest

from core.base.errors import InputError
from core.em.run import Run
from core.files import sheets
from core.lessons.lesson import check_scene
from core.publishing import limits
from core.registry import TOPICS, run_of
from gui.host.services import Font, host
from gui.picture.display import Showing
from gui.picture.glide import Glide
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.theme import BLACK, Look
from gui.session.jobs import Job
from gui.web import clock
from gui.web.packs import Packs
from gui.web.services import CanvasText
from gui.web.strokes import painting
from tests.core.files.packed import ods


@pytest.fixture
def large_job(monkeypatch, tmp_path):
    """A job that the desktop would give to a process."""
    monkeypatch.setattr(host, "clock", clock.WebClock(), raising=False)
    data = "\n".join(f"{n % 7 + 9 * (n % 2)}, {n % 11}" for n in range(12_000))
    scene = check_scene({"topic": "points", "k": 2, "iterations": 3, "data": data}, tmp_path, TOPICS)
    return Job(scene, run_of(scene).rows)


def finish(job):
    errors = []
    job.failed.connect(errors.append)
    job.start()
    while host.clock.wait is not None:
        host.clock.run_due()
    return [error.cause for error in errors]


def test_a_large_run_is_computed_in_turns_with_the_same_result(large_job):
    assert not large_job.run.is_small
    assert finish(large_job) == []
    list((plain := run_of(large_job.scene)).steps())
    assert large_job.run.last_stop == plain.last_stop
    assert large_job.run.iterations[-1].last.params["means"] == pytest.approx(
        plain.iterations[-1].last.params["means"]
    )


def test_a_run_that_is_too_large_for_a_browser_is_refused_before_its_first_pass(large_job, monkeypatch):
    monkeypatch.setattr(limits, "MOST_COST", 1)
    assert finish(large_job) == [clock.TOO_LARGE]
    assert not large_job.run.iterations


def test_a_run_ends_at_a_pass_that_is_broken_off(large_job, monkeypatch):
    def broken_off(_):
        raise clock.TooSlowError

    monkeypatch.setattr(Run, "_iterate", broken_off)
    assert finish(large_job) == [clock.TOO_LARGE]
    assert len(large_job.run.iterations) == 1


def test_a_pack_is_downloaded_once_and_tried_again_after_a_failure():
    outcomes = [True, False]
    packs = Packs({"words": "packs/words.zip"}, lambda _: outcomes.pop())
    with pytest.raises(InputError, match="could not be downloaded"):
        packs.supply("words")
    for name in ("words", "words", "other"):
        packs.supply(name)
    assert not outcomes


def test_text_is_cut_to_fit_at_its_end_or_in_its_middle():
    text = CanvasText(lambda text, pixels, _: SimpleNamespace(width=pixels * len(text)))
    assert [text.elided("rater 12", Font(10), width) for width in (80, 55, 5)] == ["rater 12", "rate…", ""]
    assert text.elided("rater 12", Font(10), 55, in_the_middle=True) == "ra…12"


def test_a_growing_line_is_sent_as_stills_with_as_many_points_each():
    old, new = Picture(Look(), 9, 9), Picture(Look(), 9, 9)
    old.line([(0, 0), (1, 1)], Style(stroke=BLACK), "trail")
    new.line([(0, 0), (1, 1), (5, 2)], Style(stroke=BLACK), "trail")
    moves = json.loads(bytes(painting(Showing(new, Glide(old.marks, new))).moves))
    assert [still[3] for still in moves["0"]] == [[[0, 0, 1, 1, 1, 1]], [[0, 0, 1, 1, 5, 2]]]


def test_an_ods_that_repeats_a_cell_too_often_is_refused_before_it_is_read(monkeypatch):
    cell = '<table:table-cell {} table:number-columns-repeated="{}"/>'
    filled = 'office:value-type="float" office:value="1"'
    monkeypatch.setattr(sheets, "read_sheets", lambda _: "read")
    answers = [
        sheets.read_unguarded(sheets.Request(ods(cells, 6_000), None, 100))
        for cells in (cell.format(filled, 16_000), cell.format(filled, 2) + cell.format("", 16_000))
    ]
    assert answers == [sheets.VAST, "read"]


def test_restarts_do_not_count_against_a_run(tmp_path):
    scene = check_scene({"topic": "automaton", "data": "ab" * 500, "restarts": 90}, tmp_path, TOPICS)
    run = run_of(scene)
    assert run.cost > limits.MOST_COST
    assert not limits.is_too_costly(run.topic, scene, run.rows)
