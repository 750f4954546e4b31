"""A folder with a worksheet for each student, their keys apart, and the answers. It replaces nothing."""

import os
import shutil
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from core.base.errors import InputError
from core.files.atomic import draft_folder, explained_saving
from core.files.paths import file_stem
from core.worksheets.homework import Copy
from core.worksheets.students import Student
from gui.worksheets.marking import HEADINGS, answer_rows, as_bytes

SHEETS, KEYS, ANSWERS = "students", "keys", "answers.csv"


def check_free(folder: Path) -> None:
    if folder.suffix.lower() == ".pdf" or os.path.isfile(folder):  # noqa: PTH113  Path's raises on a long name.
        raise InputError("each student gets a file, so name a folder for them", where=str(folder))
    for name in (SHEETS, KEYS, ANSWERS):
        if os.path.lexists(folder / name):
            raise InputError(f"it has {name} already: move that, or choose another folder", where=str(folder))


def file_stems(students: Sequence[Student]) -> list[str]:
    """They differ on a disk that ignores case too. Which of two gets the number is not up to the list."""
    stems, taken = [""] * len(students), set[str]()
    for place in sorted(range(len(students)), key=students.__getitem__):
        stem = own = file_stem(" ".join(students[place])) or "student"
        count = 1
        while (key := unicodedata.normalize("NFKC", stem).casefold()) in taken:
            stem = f"{own}-{(count := count + 1)}"
        stems[place] = stem
        taken.add(key)
    return stems


class ClassFolder:
    """A class's folder, written one student at a time so that memory does not grow with the class."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for name in (SHEETS, KEYS):
            (folder / name).mkdir()
        # Without the byte order mark, Excel garbles names.
        (folder / ANSWERS).write_bytes(BOM_UTF8 + as_bytes([HEADINGS]))

    def add(self, copy: Copy, stem: str, worksheet: bytes, key: bytes) -> None:
        name = f"{stem}-worksheet.pdf"  # With an ending, no name is one of Windows' devices, such as CON.
        (self._folder / SHEETS / name).write_bytes(worksheet)
        (self._folder / KEYS / f"{stem}-key.pdf").write_bytes(key)
        with (self._folder / ANSWERS).open("ab") as answers:
            answers.write(as_bytes(answer_rows(copy, name)))


@contextmanager
def class_folder(folder: Path) -> Iterator[ClassFolder]:
    """What is added appears only at the end, and not at all after an error."""
    check_free(folder)
    is_new = not os.path.lexists(folder)
    try:
        with explained_saving(folder):
            folder.mkdir(parents=True, exist_ok=True)
            with draft_folder(folder) as draft:
                yield ClassFolder(draft)
                check_free(folder)
                for name in (ANSWERS, KEYS, SHEETS):
                    shutil.move(draft / name, folder / name)
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # if it is still empty
