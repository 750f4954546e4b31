"""A lesson that comes in a zip or a folder with its images, as a student's page downloads it."""

import shutil
from itertools import count, islice
from pathlib import Path

from core.base.errors import InputError
from core.files.archives import is_collection, open_entry
from core.files.atomic import explained_saving
from core.files.entries import Entry
from core.files.kinds import suffix_of
from core.files.paths import is_within
from core.slides.images import SUFFIXES as IMAGE_SUFFIXES


def is_lesson_file(path: Path) -> bool:
    return ".toml" in map(str.lower, path.suffixes[-2:])


def packed_lesson(path: Path) -> Path | None:
    """The lesson's file, if all else is images. A zip is first unpacked into a new folder beside it."""
    if not is_collection(path):
        return None
    with open_entry(path) as packed:
        others = (file for file in packed.files() if suffix_of(file.name) not in IMAGE_SUFFIXES)
        names = [Path(file.path) for file in islice(others, 2)]
        if len(names) != 1 or not is_lesson_file(names[0]):
            return None
        return (path if path.is_dir() else _unpacked(packed, path)) / names[0]


def _unpacked(packed: Entry, path: Path) -> Path:
    """Entries are never links or `..`, but on Windows a name may begin with a drive."""
    folder = _new_folder(path.with_suffix(""))
    try:
        for file in packed.files():
            if not is_within(place := folder / file.path, folder):
                raise InputError(f"{file.name!r} is not a possible file name")
            with explained_saving(place):
                place.parent.mkdir(parents=True, exist_ok=True)
                with place.open("xb") as out:
                    out.write(file.read())
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _new_folder(wanted: Path) -> Path:
    folder, numbers = wanted, count(2)
    with explained_saving(wanted):
        while True:
            try:
                folder.mkdir()
            except FileExistsError:
                folder = Path(f"{wanted}-{next(numbers)}")
            else:
                return folder
