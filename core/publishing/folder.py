"""Writing a site into its folder: all of it or none, and over nothing but an earlier site's own files."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from core.base.errors import InputError
from core.files.atomic import DRAFT, draft_folder, explained_saving

RECORD, PAGE = "published.json", "index.html"
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}  # A folder with only these is empty.


class _Record(msgspec.Struct):
    """What emstep wrote in a folder."""

    emstep_wrote: dict[str, str]  # each file's checksum


def check_folder(folder: Path) -> dict[str, str]:
    """What emstep wrote there; or InputError, if the folder is another's."""
    with explained_saving(folder):
        if not os.path.lexists(folder):
            return {}
        if not folder.is_dir():
            raise InputError("this is a file, and a site is a folder", where=str(folder))
        if all(path.name in LITTER or path.name.startswith(DRAFT) for path in folder.iterdir()):
            return {}
        with suppress(FileNotFoundError, IsADirectoryError, ValueError):
            return msgspec.json.decode((folder / RECORD).read_bytes(), type=_Record).emstep_wrote
    cause = "this folder has other files, and is not a site that emstep wrote: name a new or empty one"
    raise InputError(cause, where=str(folder))


def write_site(folder: Path, files: Mapping[str, bytes], pulse: Callable[[], object] = lambda: None) -> None:
    """Files that the lecturer has added stay. One that they have changed is never replaced or deleted."""
    earlier = check_folder(folder)
    digests = {name: _digest(content) for name, content in files.items()}
    with explained_saving(folder):
        present = {name: _found(folder, name) for name in {*earlier, *files}}
        for name in files:
            if present[name] not in (None, earlier.get(name), digests[name]):
                cause = "this is not as emstep wrote it, and the new site needs its name: move it away first"
                raise InputError(cause, where=str(folder / name))
        stale = [name for name in earlier if name not in files and present[name] == earlier[name]]
        new = {name: files[name] for name in files if present[name] != digests[name] or name == PAGE}
        _exchange(folder, new, stale, json.dumps({"emstep_wrote": digests}, indent=1).encode(), pulse)
    for name in stale:
        with suppress(OSError):
            (folder / name).parent.rmdir()  # only if it is empty now


def _exchange(
    folder: Path, new: Mapping[str, bytes], stale: list[str], record: bytes, pulse: Callable[[], object]
) -> None:
    """All is on the disk before anything is moved, and each move is undone if a later one fails.

    A kill undoes nothing. So the record changes between the old files' going and the new ones' coming, and is
    always true; and the page goes first and comes last, so that half a site never opens.
    """
    names = sorted([*new, *stale], key=lambda name: name == PAGE)
    with ExitStack() as made:
        _make(folder, made)
        with draft_folder(folder) as draft, ExitStack() as undo:
            for n, name in enumerate(names):
                if name in new:
                    pulse()
                    (draft / f"new{n}").write_bytes(new[name])
            for n, name in reversed(list(enumerate(names))):
                if (path := folder / name).exists():
                    undo.callback(path.rename(draft / f"old{n}").replace, path)
            _replace_record(folder / RECORD, record, draft, undo)
            for n, name in enumerate(names):
                if name in new:
                    _make((folder / name).parent, undo)
                    undo.callback((draft / f"new{n}").rename(folder / name).unlink)
            undo.pop_all()
        made.pop_all()


def _replace_record(path: Path, record: bytes, draft: Path, undo: ExitStack) -> None:
    (draft / "new").write_bytes(record)
    if path.exists():
        (draft / "old").write_bytes(path.read_bytes())
        undo.callback((draft / "old").replace, path)
    else:
        undo.callback(path.unlink, missing_ok=True)
    (draft / "new").replace(path)


def _make(folder: Path, undo: ExitStack) -> None:
    if not folder.exists():
        _make(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _found(folder: Path, name: str) -> str | None:
    """The file's checksum, or None if there is none. A link, or what lies beyond one, matches nothing."""
    path = Path(os.path.realpath(folder), name)
    if Path(os.path.realpath(path)) != path or Path(name).anchor or path.is_dir():
        return "another's"
    return _digest(path.read_bytes()) if path.exists() else None


def _digest(content: bytes) -> str:
    """Git may change the ends of lines, and that is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
