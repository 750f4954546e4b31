"""How much there is to read at a path, found without reading it."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path

from core.base.errors import InputError
from core.files.archives import gunzip, identify, open_entry, open_zip
from core.files.entries import MAX_BYTES, DiskEntry, Entry
from core.files.kinds import GZIP, WORKBOOK, ZIP, kind_by_name, suffix_of

LOOKED_AT_BYTES, LOOKED_AT_ENTRIES = 5_000_000, 3_000
USUAL_PACKING = 20  # Few files shrink by more.


def unpacks_to_at_most(path: Path, most_bytes: int) -> bool:
    return unpacked_size(path, most_bytes + 1) <= most_bytes


def unpacked_size(path: Path, most_unpacked: int = LOOKED_AT_BYTES) -> int:
    """In bytes. A generous estimate where counting would be slow, and 0 if it cannot be read."""
    with suppress(InputError):
        file = DiskEntry.at(path)
        if os.path.isfile(path):  # noqa: PTH113  Path's own raises on a long name.
            return _of_file(file, most_unpacked)
        with open_entry(path) as entry:
            return _of_folder(entry) if entry.is_folder else _estimate(entry)
    return 0


def _of_file(file: DiskEntry, most_unpacked: int) -> int:
    kind = identify(file)
    if kind not in (GZIP, WORKBOOK, ZIP):
        return file.size
    if file.size > LOOKED_AT_BYTES:
        return USUAL_PACKING * file.size
    if kind is GZIP:  # The size that it states is only that of its last part.
        size = len(gunzip(file, most_unpacked))
        return size if size < most_unpacked else max(size, USUAL_PACKING * file.size)
    if kind is ZIP:
        with open_entry(file.root) as folder:
            return _of_folder(folder)
    with file.open() as stream:
        if stream.read(2) != b"PK":
            return file.size
        with open_zip(stream) as workbook:
            return sum(member.file_size for member in workbook.infolist())


def _of_folder(folder: Entry) -> int:
    found = list(islice(folder.walk(), LOOKED_AT_ENTRIES + 1))
    if len(found) > LOOKED_AT_ENTRIES:
        return MAX_BYTES
    return sum(_estimate(entry) for entry in found if not entry.is_folder)


def _estimate(file: Entry) -> int:
    is_packed = suffix_of(file.name) == ".gz" or kind_by_name(file.name) is WORKBOOK
    with suppress(InputError):
        return file.size * (USUAL_PACKING if is_packed else 1)
    return 0
