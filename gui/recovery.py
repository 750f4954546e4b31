"""Unsaved work on disk, so that it survives closing and a kill. Each window has a locked file of its own."""

from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile

from core.atomic import write_atomically
from core.errors import InputError, within
from core.plan import Plan
from core.plan_files import recovered
from core.work import KeptLesson, Work, decode_recovery, encode_recovery, read_recovery


def _lock(path: Path) -> QLockFile | None:
    """None if a living window holds it."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # A lock is stale when its process is dead, however old it is.
    return lock if lock.tryLock(0) else None


class Recovery:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / f"unsaved-{uuid4().hex}.json"
        self._own: QLockFile | None = None
        self._adopted: list[tuple[Path, QLockFile]] = []
        self.lessons: list[tuple[Plan, bool]] = []  # those adopted, and whether each was open

    def adopt(self) -> tuple[list[Work], list[Work]]:
        """What closed or dead windows left: the work that was on a stage, and the work set aside."""
        on_stage: list[Work] = []
        set_aside: list[Work] = []
        for path in self.folder.glob("unsaved-*.json"):
            if lock := _lock(path):
                try:
                    staged, aside = decode_recovery(content := path.read_bytes())
                    lessons = read_recovery(content).lessons
                    self.lessons += [(recovered(each, [*staged, *aside]), each.is_open) for each in lessons]
                except (InputError, OSError):  # It stays where it is, for an emstep that can read it.
                    continue
                on_stage += staged
                set_aside += aside
                self._adopted.append((path, lock))
        return on_stage, set_aside

    def keep(self, on_stage: list[Work], set_aside: list[Work], lessons: Sequence[KeptLesson] = ()) -> None:
        """Adopted files go only once their work is safe in this one."""
        with within("Unsaved work cannot be backed up"):
            try:
                if on_stage or set_aside or lessons:
                    self.folder.mkdir(parents=True, exist_ok=True)
                    self._own = self._own or _lock(self.path)
                    write_atomically(self.path, encode_recovery(on_stage, set_aside, lessons))
                else:
                    self.path.unlink(missing_ok=True)
                for path, _ in self._adopted:
                    path.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(error.strerror or str(error)) from None
        self._adopted = []

    def release(self) -> None:
        self._own, self._adopted = None, []
