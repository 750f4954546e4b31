"""Damaged slides, addresses and stored work, as far as the screen. See core/test_fuzz for a long run."""

import json
from contextlib import closing
from functools import partial

import pytest

from core.base.errors import InputError
from core.slides.images import images_of
from gui.frame.drawer import type_data
from gui.topics.slide.panel import problems_of
from gui.web.student.address import LONGEST
from tests.core.files.media import add_links, images
from tests.core.mutations import mutated, mutated_value
from tests.core.slides.texts import LINKS, damaged_slides
from tests.core.test_fuzz import fuzz
from tests.gui.web.headless import ADDRESSES, LESSON, Page, web_host


@pytest.fixture
def site(tmp_path):
    with web_host(tmp_path):
        yield tmp_path


def test_slides_with_their_images_and_links(lecturer, tmp_path):
    (folder := tmp_path.resolve() / "talk").mkdir()
    for path in (folder / "b.png", tmp_path / "private.png"):
        path.write_bytes(images()[0][1])
    names = [*add_links(folder, folder / "b.png", tmp_path / "private.png"), "b.png", "../private.png"]
    (folder / "talk.toml").write_text('format = 2\n[[scene]]\ntopic = "slide"\n')
    lecturer.drop(folder / "talk.toml")

    def make(n, random):
        if n % 2:
            text = next(damaged_slides(1, random.random()))
        else:
            text = f"- {random.choice(LINKS)}\n---\n![a]({random.choice(names)}) ![]({random.choice(names)})"
        return (mutated(text, random) if random.random() < 0.6 else text).encode(errors="replace").decode()

    def attempt(text):
        lecturer.workspace.slides.write(0, text)
        lecturer.settle()
        lecturer.tab.stage.display.grab()
        assert lecturer.session.scene.text == text
        assert all(path.parent == folder for path in images_of([text], folder).values())
        for problem in problems_of(text, folder):
            raise problem

    fuzz(20, make, attempt, cost=3)


def test_addresses(site):
    def attempt(address):
        page.send("address", address=f"#{address}")
        said, reached = page.message, page.address
        page.send("key", key="Esc", pane="")
        page.send("address", address=reached)
        assert page.address == reached
        if said.startswith("In the address"):
            raise InputError(said)

    def make(n, random):
        if n % 2:
            return mutated(random.choice(ADDRESSES), random)
        return "&".join(random.sample("&".join(ADDRESSES).split("&"), 3))

    with closing(Page(site)) as page:
        fuzz(15, make, attempt, cost=3)


def test_an_address_past_its_limit_is_refused_and_not_cut(site):
    with closing(Page(site, "#" + "scene=1&step=M2".rjust(LONGEST, "&"))) as page:
        assert page.address == "scene=1&step=M2"
        page.send("address", address="#" + "scene=3&step=E12".rjust(LONGEST + 1, "&"))
        assert (page.address, f"{LONGEST} characters" in page.message) == ("scene=1&step=M2", True)


def test_a_slide_that_undo_has_brought_back_gives_no_address_that_would_be_refused(site):
    with closing(Page(site, "#scene=2")) as page:
        page.send("key", key="Ctrl+Z", pane="")
        assert (page.workspace.walk.index, page.address) == (None, "")


def stored_work(site, own_lesson):
    with closing(Page(site)) as page:
        if own_lesson:
            page.send("text", text=LESSON)
        type_data(page.tab.session, "HT\nTT", None)
        page.send("key", key="P", pane="")
        page.send("address", address="topic=coins&example=2")
        type_data(page.tab.session, "HHH\nTT", None)
    return page.work["own"]


def test_stored_work_and_settings(site):
    """Work that cannot be read stays in the browser, for a later version of the page."""
    backups = [stored_work(site, own_lesson) for own_lesson in (False, True)]

    def make(n, random):
        text = random.choice(backups)
        if n % 4:
            backup, key = json.loads(text), random.choice(["work", "lessons"])
            text = json.dumps(backup | {key: mutated_value(backup[key], random)})
        settings = {name: mutated("true", random) for name in ("dark", "still", "unreadable", "recent")}
        return random.choice(["", *ADDRESSES]), {"old": text if n % 4 else mutated(text, random)}, settings

    def attempt(given):
        with closing(Page(site, *given)) as page:
            said = page.message
            for document in page.workspace.tabs.set_aside:
                page.workspace.tabs.attempt(partial(page.workspace.documents.open_document, document))
                page.send("key", key="PgDown", pane="")
        if "cannot be read by this version" in said:
            assert page.work["old"] == given[1]["old"]
            raise InputError(said)

    fuzz(6, make, attempt, cost=8)
