"""Unsaved work on disk, so that it survives closing and a kill. Each window has a locked file of its own."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from uuid import uuid4

from PySide6.QtCore import QLockFile

from core.base.errors import InputError
from core.files.atomic import ABANDONED_SECONDS, remove_abandoned, write_atomically
from core.lessons.backup import KeptLesson, decode_backup, encode_backup
from core.lessons.document import Document
from core.lessons.open_lesson import OpenLesson
from core.registry import TOPICS

NO_BACKUP = "Unsaved work cannot be backed up"
PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600
TURN_MS = 2_000  # the longest wait for another window's save


def make_private(folder: Path) -> None:
    """The backups hold whole tables, and the settings name recent files."""
    with suppress(OSError):  # Writing will say what is wrong.
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        folder.chmod(folder.stat().st_mode & PRIVATE_FOLDER)


def _lock(path: Path) -> QLockFile | None:
    """None if a living window holds it. On a full or read-only disk, a lock that holds nothing."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # A lock is stale when its process is dead, however old it is.
    # Qt cannot tell that of an empty lock, or of one made under another host name. It can be made to
    # remove those, and the system stops it from removing a living window's.
    if not lock.tryLock(0) and lock.removeStaleLockFile():
        lock.tryLock(0)
    return None if lock.error() == QLockFile.LockError.LockFailedError else lock


def _written(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # Another window has just removed it.
        return 0


class Recovery:
    """The desktop's store of backups: a folder that all its windows share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / f"unsaved-{uuid4().hex}.json"
        self._own: QLockFile | None = None
        self._adopted: list[tuple[Path, QLockFile]] = []
        self.lessons: list[tuple[OpenLesson, bool]] = []  # those adopted, and whether each was open
        self.unreadable: list[Path] = []  # They stay where they are, for an emstep that can read them.
        self.failing = False  # whether the last backup failed

    def adopt(self) -> tuple[list[Document], list[Document]]:
        """What closed or dead windows left: the work on a stage, newest last, and the work set aside."""
        on_stage: list[Document] = []
        set_aside: list[Document] = []
        for path in sorted(self.folder.glob("unsaved-*.json"), key=_written):
            if lock := _lock(path):
                try:
                    staged, aside, lessons = decode_backup(path.read_bytes(), TOPICS)
                except FileNotFoundError:  # Another window has taken it meanwhile.
                    continue
                except (InputError, OSError):
                    self.unreadable.append(path)
                    continue
                on_stage, set_aside = [*on_stage, *staged], [*aside, *set_aside]
                self.lessons += lessons
                self._adopted.append((path, lock))
        self._sweep()
        return on_stage, set_aside

    def _sweep(self) -> None:
        """What a kill leaves behind: half a backup, or the lock of a window that had nothing unsaved."""
        remove_abandoned(self.folder)
        for path in self.folder.glob("unsaved-*.lock"):
            if time() - _written(path) > ABANDONED_SECONDS:
                QLockFile(str(path)).removeStaleLockFile()

    def keep(
        self, on_stage: list[Document], set_aside: list[Document], lessons: Sequence[KeptLesson] = ()
    ) -> None:
        """Adopted files go only once their work is safe in this one."""
        spent = [path for path, _ in self._adopted]
        if on_stage or set_aside or lessons:
            self.failing = True
            self._write(on_stage, set_aside, lessons)
        else:
            spent.append(self.path)
        for path in spent:
            with suppress(OSError):  # At worst, work comes back that was not needed.
                path.unlink()
        self._adopted, self.failing = [], False

    def _write(
        self, on_stage: list[Document], set_aside: list[Document], lessons: Sequence[KeptLesson]
    ) -> None:
        try:
            make_private(self.folder)
            if not (self._own and self._own.isLocked()):
                self._own = _lock(self.path)
            write_atomically(self.path, encode_backup(on_stage, set_aside, lessons), PRIVATE_FILE)
        except InputError as error:
            cause = error.cause.removeprefix("cannot be saved: ")
            raise InputError(f"{NO_BACKUP}: {cause} ({self.folder})") from None
        except UnicodeEncodeError:
            raise InputError(f"{NO_BACKUP}: a file's name is not valid Unicode, so rename it") from None

    @contextmanager
    def turn_to_save(self) -> Iterator[None]:
        """A save reads the lesson and then writes it, so windows take turns. A failing disk forbids none."""
        make_private(self.folder)
        lock = QLockFile(str(path := self.folder / "saving.lock"))
        if not lock.tryLock(TURN_MS):
            last_try = _lock(path)
            if last_try is None and os.access(self.folder, os.W_OK):
                raise InputError("another emstep window is saving, so nothing was saved: try again")
            lock = last_try or lock
        try:
            yield
        finally:
            lock.unlock()

    def release(self) -> None:
        self._own, self._adopted = None, []
