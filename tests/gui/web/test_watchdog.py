"""A turn whose time runs out at a chosen place. The alarm is rung by hand, so no test waits for it."""

import signal
from contextlib import closing
from types import FunctionType

import pytest

from core.base.errors import InputError
from core.em.track import Track
from core.publishing.limits import OPENING_SECONDS
from gui.frame.composer import Composer
from gui.frame.drawer import type_data
from gui.session import jobs
from gui.topics.points.cloud import Cloud
from gui.web import watchdog
from gui.web.packs import Packs
from gui.web.student import download, storage
from tests.gui.web.headless import Page, web_host

TOO_MUCH = "too much for a browser"


@pytest.fixture
def site(tmp_path):
    with web_host(tmp_path):
        yield tmp_path


def ring():
    signal.raise_signal(signal.SIGINT)


@pytest.fixture
def ring_in(monkeypatch):
    """The alarm rings as this function next begins."""

    def patched(owner, name):
        def late(*arguments, **named):
            monkeypatch.setattr(owner, name, function)
            # The watchdog goes by the module that is running.
            FunctionType(ring.__code__, {"__name__": function.__module__, "signal": signal})()
            return function(*arguments, **named)

        function = getattr(owner, name)
        monkeypatch.setattr(owner, name, late)

    return patched


def test_a_published_scene_has_the_time_that_the_slowest_device_needs(site, ring_in):
    alarms = []
    with closing(Page(site, "scene=1", alarm=alarms.append)) as page:
        ring_in(Track, "within")
        page.send("key", key="PgDown", pane="")
        assert (page.address, page.message) == ("scene=1&step=E1", "")
        assert watchdog.SLOWEST_DEVICE * OPENING_SECONDS in alarms


def test_an_edit_that_is_slow_to_draw_is_taken_back(site, ring_in):
    with closing(Page(site, "scene=1")) as page:
        before = page.tab.session.scene
        page.application.bridge.on("edit", lambda: type_data(page.tab.session, "HT", None))
        ring_in(Composer, "draw")
        page.send("edit")
        assert (page.tab.session.scene, TOO_MUCH in page.message) == (before, True)


def test_work_in_another_tab_outlasts_an_opening_that_is_broken_off_there(site, ring_in, monkeypatch):
    with closing(Page(site, "topic=coins&example=2")) as page:
        session = page.tab.session
        type_data(session, "HT", None)
        page.send()
        page.send("address", address="scene=3")
        monkeypatch.setattr(page.application.watchdog, "_extension", lambda: 0)
        session.proposed.connect(lambda: ring_in(Track, "within"))
        page.send("address", address="scene=1&step=M2")
        assert TOO_MUCH in page.message
        assert session.scene.data == "HT"


def test_a_cloud_is_never_left_half_laid_out(site, ring_in, monkeypatch):
    monkeypatch.setattr(watchdog.Watchdog, "_extension", lambda _: 0)
    ring_in(Cloud, "_pixel_of")
    with closing(Page(site, "scene=3")) as page:
        assert (page.address, page.message) == ("scene=3&step=start", "")


def test_work_is_read_and_downloaded_however_long_that_takes(site, ring_in, monkeypatch):
    with closing(Page(site, "scene=1")) as page:
        type_data(page.tab.session, "HT", None)
        page.send()
    monkeypatch.setattr(watchdog.Watchdog, "_extension", lambda _: 0)
    ring_in(storage, "decode_backup")
    with closing(Page(site, "scene=1", page.work)) as page:
        assert page.tab.session.scene.data == "HT"
        ring_in(download, "arranged")
        page.send("key", key="Ctrl+S", pane="")
        assert "your work are in week-1.toml" in page.message


def test_kept_work_whose_job_is_broken_off_makes_way_for_its_scene(site, ring_in, monkeypatch):
    with closing(Page(site, "scene=1")) as page:
        type_data(page.tab.session, "HT", None)
        page.send()
    monkeypatch.setattr(watchdog.Watchdog, "_extension", lambda _: 0)
    monkeypatch.setattr(jobs, "is_quick_to_read", lambda _, scene, __: scene.data != "HT")
    ring_in(jobs, "scene_json")
    with closing(Page(site, "scene=1", page.work)) as page:
        assert TOO_MUCH in page.message
        page.send("address", address="scene=1")
        assert page.tab.session.scene.data == "HHT\nTTH\nHHH"
        assert [each.scene.data for each in page.workspace.tabs.set_aside] == ["HT"]


def test_the_wait_for_a_download_does_not_count_even_if_it_fails():
    outcomes, heard = [True, False], []
    packs = Packs({"words": "packs/words.zip"}, lambda _: outcomes.pop())
    packs.loading.connect(lambda: heard.append(len(outcomes)))
    with pytest.raises(InputError):
        packs.supply("words")
    for _ in range(2):
        packs.supply("words")
    assert heard == [1, 0]
