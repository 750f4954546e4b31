import errno
import json
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest

from core.base.errors import InputError
from core.publishing.folder import RECORD, write_site
from core.publishing.preview import Preview
from tests.registries import files_of

OLD = {"index.html": b"old\n", "main.js": b"same", "pictures/1.png": b"one"}
NEW = {"index.html": b"new\n", "main.js": b"same", "packs/a.zip": b"pack"}


@pytest.fixture
def site(tmp_path):
    write_site(folder := tmp_path / "course" / "site", OLD)
    return folder


def test_a_new_site_replaces_the_old_one_and_spares_what_was_added(site):
    (site / "CNAME").write_bytes(b"mine")
    (site / "index.html").write_bytes(b"old\r\n")  # as Git on Windows leaves it
    write_site(site, NEW)
    assert files_of(site) == NEW | {"CNAME": b"mine", RECORD: (site / RECORD).read_bytes()}
    assert sorted(path.name for path in site.iterdir() if path.is_dir()) == ["packs"]


@pytest.mark.parametrize("name", ["index.html", "packs/a.zip"])
def test_a_file_that_was_changed_or_added_is_not_written_over(site, name):
    (site / name).parent.mkdir(exist_ok=True)
    (site / name).write_bytes(b"mine")
    before = files_of(site)
    with pytest.raises(InputError, match="move it away"):
        write_site(site, NEW)
    assert files_of(site) == before


def test_only_what_is_in_the_folder_and_as_it_was_written_is_deleted(site):
    (site.parent / "marks.csv").write_bytes(b"one")
    record = json.loads((site / RECORD).read_text())
    record["emstep_wrote"]["../marks.csv"] = record["emstep_wrote"]["pictures/1.png"]
    (site / RECORD).write_text(json.dumps(record))
    (site / "pictures/1.png").write_bytes(b"retouched")
    write_site(site, NEW)
    assert (site.parent / "marks.csv").exists()
    assert (site / "pictures/1.png").read_bytes() == b"retouched"


@pytest.mark.parametrize("name", ["index.html", RECORD])
def test_another_folder_or_a_file_is_refused(tmp_path, name):
    (tmp_path / name).write_text("[]")
    for folder in (tmp_path, tmp_path / name):
        with pytest.raises(InputError, match=r"not a site that emstep wrote|this is a file"):
            write_site(folder, NEW)
    assert files_of(tmp_path) == {name: b"[]"}


@pytest.mark.parametrize("method", ["write_bytes", "rename"])
@pytest.mark.parametrize("name", ["site", "new/site"])
def test_a_failure_at_any_point_leaves_all_as_it_was(site, monkeypatch, method, name):
    before, real = (files_of(site), set(site.parent.rglob("*"))), getattr(Path, method)

    def failing(*arguments):
        if next(calls) == fatal:
            raise OSError(errno.ENOSPC, "")
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)
    for fatal in range(4 if (method, name) == ("rename", "site") else 3):  # noqa: B007
        calls = count()
        with pytest.raises(InputError, match="the disk is full"):
            write_site(site.parent / name, NEW)
        assert (files_of(site), set(site.parent.rglob("*"))) == before


def test_the_preview_serves_the_site_s_files_on_loopback(site):
    def get(path, **headers):
        with closing(HTTPConnection(*preview.server_address)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status == 200 and (response.headers.get_content_type(), response.read())

    (site / ".git").mkdir()
    (site / ".git" / "config").touch()
    with closing(Preview(site)) as preview:
        assert preview.socket.getsockname()[0] == "127.0.0.1"
        assert get("/") == ("text/html", b"old\n")
        assert get("/main.js") == ("text/javascript", b"same")
        assert not any([get("/pictures/"), get("/.git/config"), get("/", Host="other.invalid")])
        (site.parent / "marks.csv").write_text("private")
        (site / "pictures/index.html").symlink_to(site.parent / "marks.csv")
        (site / "up").symlink_to(site.parent)
        assert not any(map(get, ["/../marks.csv", "/up/marks.csv", "/pictures/", "/%00"]))
    with pytest.raises(InputError, match="not a site"):
        Preview(site.parent)
