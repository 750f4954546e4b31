"""What a killed process leaves is never taken as whole, and does not stand in the way of another try."""

import os

import pytest

from core.files.atomic import write_atomically
from core.publishing.folder import RECORD, write_site
from gui.worksheets.class_folder import class_folder
from tests.killing import age_drafts, drafts_in, kills
from tests.registries import files_of

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the process to kill is a fork")

OLD = {"index.html": b"page", "lesson.zip": b"with notes", "site.json": b"1", "pictures/1.png": b"one"}
NEW = {"index.html": b"page", "lesson.zip": b"without", "site.json": b"2", "packs/a.zip": b"pack"}
NEWER = {"index.html": b"other", "lesson.zip": b"mended", "site.json": b"3"}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder"


def served(site):
    return {name: content for name, content in files_of(site).items() if name[0] != "." and name != RECORD}


@pytest.mark.parametrize("earlier", [OLD, {}], ids=["over a site", "the first time"])
def test_a_site_has_its_page_only_while_it_is_whole_and_can_be_published_again(folder, earlier):
    if earlier:
        write_site(folder, earlier)
    for _ in kills(folder, lambda: write_site(folder, NEW)):
        assert served(folder) in (earlier, NEW) or "index.html" not in served(folder)
        write_site(folder, NEWER)
        assert (served(folder), drafts_in(folder)) == (NEWER, [])
    assert served(folder) == NEW


def test_a_hidden_draft_of_a_class_s_answers_goes_at_the_next_try(folder):
    def write():
        with class_folder(folder):
            pass

    for _ in kills(folder, write):
        if not (folder / "answers.csv").exists():
            write()
            assert drafts_in(folder) == []
    assert (folder / "students").is_dir()


def test_a_file_s_draft_is_removed_once_it_is_too_old_to_be_in_use(folder):
    (path := folder / "talk.toml").write_bytes(b"old")
    left = 0
    for _ in kills(folder, lambda: write_atomically(path, b"new")):
        assert path.read_bytes() == b"old"
        write_atomically(path, b"newer")
        left += len(drafts_in(folder))
        age_drafts(folder)
        write_atomically(path, b"newer")
        assert drafts_in(folder) == []
    assert left
