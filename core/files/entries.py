"""Files and folders, which are read alike on disk and inside a zip."""

import os
import re
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from core.base.errors import InputError
from core.files.paths import BACKSLASHES, is_within

MAX_BYTES = 250_000_000
MAX_ENTRIES, MAX_DEPTH = 250_000, 50

_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_ABOUT = re.compile(
    r"(?<![a-z])read_?me|(?<![a-z])licen[cs]e(?![a-z]|[_ ][a-z])|\.names$|^(citation|changelog|olac)\.",
    re.IGNORECASE,
)


class Entry(ABC):
    """A file or a folder."""

    name: str
    path: str  # from the folder or zip that was opened, with / between names
    is_folder: bool
    is_link: bool = False

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def open(self) -> AbstractContextManager[IO[bytes]]:
        """Whatever goes wrong in reading is an InputError."""

    @abstractmethod
    def _listing(self) -> Iterator["Entry"]: ...

    @property
    def leads_outside(self) -> bool:
        return False

    @property
    def is_about(self) -> bool:
        """Whether it describes the data, as a README does."""
        return _ABOUT.search(self.name) is not None

    def read(self) -> bytes:
        check_size(self.size)
        with self.open() as file:
            return file.read(self.size + 1)

    def entries(self) -> list["Entry"]:
        """In order of name, without what a system or an archiver leaves about."""
        check_depth(self.path.count("/"))
        found = []
        for count, each in enumerate(self._listing(), start=1):
            check_count(count)
            if not each.name.startswith((".", "~$")) and each.name not in _LITTER:
                found.append(each)
        return sorted(found, key=lambda each: each.name)

    def subfolders(self) -> list["Entry"]:
        return [each for each in self.entries() if each.is_folder]

    def walk(self) -> Iterator["Entry"]:
        """Everything below it. Links to folders are not entered, since they may go round."""
        waiting, count = self.entries()[::-1], 0
        while waiting:
            yield (each := waiting.pop())
            check_count(count := count + 1)
            if each.is_folder and not each.is_link:
                waiting += each.entries()[::-1]

    def files(self) -> Iterator["Entry"]:
        return (each for each in self.walk() if not each.is_folder)

    def _inner(self, name: str) -> str:
        return f"{self.path}/{name}" if self.path else name


@dataclass(eq=False)
class DiskEntry(Entry):
    """A file or a folder on disk, at `path` below `root`."""

    root: Path
    name: str
    path: str = ""
    is_folder: bool = False
    is_link: bool = False

    @classmethod
    def at(cls, path: Path) -> "DiskEntry":
        return cls(path, path.name, is_folder=os.path.isdir(path))  # noqa: PTH112  Path's own may raise.

    @property
    def size(self) -> int:
        with _explaining(place := self.root / self.path):
            return place.stat().st_size

    @property
    def leads_outside(self) -> bool:
        return self.is_link and not is_within(self.root / self.path, self.root)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.is_folder:
            raise InputError("this is a folder, not a file")
        with _explaining(place := self.root / self.path):
            if not stat.S_ISREG(place.stat().st_mode):  # Opening a pipe can wait for ever.
                raise InputError("this is a device or a pipe, not a file; save the data to a file first")
            with place.open("rb") as file:
                yield file

    def _listing(self) -> Iterator[Entry]:
        try:
            with os.scandir(self.root / self.path) as found:
                for each in found:
                    is_link = each.is_symlink()
                    is_folder = os.path.isdir(each) if is_link else each.is_dir()  # noqa: PTH112
                    yield DiskEntry(self.root, each.name, self._inner(each.name), is_folder, is_link)
        except OSError as error:
            raise InputError(f"the folder {self.name!r} cannot be read: {error.strerror}") from None


def check_size(size: int, what: str = "the file is") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} larger than the limit of {MAX_BYTES / 1e6:g} MB")


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise InputError(f"it holds more than the limit of {MAX_ENTRIES:,} files and folders")


def check_depth(folders: int) -> None:
    if folders > MAX_DEPTH:
        raise InputError(f"its folders are nested deeper than the limit of {MAX_DEPTH}")


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    if "\0" in str(path):
        raise InputError("this is not a possible file name")
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise _not_there(path, "there is no such file") from None
    except PermissionError:
        raise InputError("you have no permission to read the file") from None
    except OSError as error:
        raise _not_there(path, f"the file cannot be read: {error.strerror}") from None
    except UnicodeEncodeError:
        raise InputError("this is not a possible file name") from None


def _not_there(path: Path, cause: str) -> InputError:
    """In TOML a backslash escapes the next letter, and only Windows parts folders by one."""
    has_backslash = any(mark in part for part in path.parts[1:] for mark in "\\\b\t\n\f\r")
    return InputError(f"{cause}; {BACKSLASHES}" if has_backslash else cause)
