"""Pictures as rows: from a table or an edit, and back to text. `Rows.width` is the pixels in each."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.notice import Notice, counted
from core.base.rows import Array, Rows, numbered, text_array
from core.em.scene import Row
from core.files.table.cells import as_csv
from core.files.table.guess import read_table
from core.topics.pixels.pictures import MAX_PICTURES, MAX_PIXELS, MAX_SIZE, parts_of, row_of
from core.topics.pixels.scene import PixelsScene
from core.topics.pixels.table import FORM, PICTURES, picture_in, pictures_in

BLANK_WIDTH = 5  # of the first picture on an empty board
MAX_CHARACTERS = 100_000_000
TOO_MANY = f"the limit is {MAX_PICTURES:,} pictures and {MAX_PIXELS:,} pixels"

_SEPARATORS = re.compile(r"[\s,;|]+")


def read_pictures(text: str, scene: PixelsScene) -> Rows:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{TOO_MANY}, in {MAX_CHARACTERS:,} characters")
    table = read_table(text, PICTURES, scene.layout_of("data"))
    lines, pictures, sizes, unlabelled, total = list[int](), list[str](), list[int](), 0, 0
    for line, bits, label in pictures_in(table):
        if len(bits) > MAX_SIZE:
            raise InputError(f"a picture has {len(bits):,} pixels, and the limit is {MAX_SIZE:,}", line=line)
        if len(pictures) == MAX_PICTURES or (total := total + len(bits)) > MAX_PIXELS:
            raise InputError(TOO_MANY, line=line)
        lines.append(line)
        pictures.append(row_of(bits, label))
        sizes.append(len(bits))
        unlabelled += not label
    if not total and (above := [*table.titles, *filter(None, [table.header]), *table.head]):
        raise InputError(f"there are no pictures here: {FORM}", line=above[0][0])
    size = _common_size(sizes, lines) if total else min(MAX_SIZE, (scene.width or BLANK_WIDTH) ** 2)
    truth, notices = table.column("truth"), table.notices
    if truth and unlabelled:
        message = f"Left out of the score, for lack of a label: {counted(unlabelled, 'picture')}."
        notices += (Notice("skipped", message),)
    return structs.replace(
        numbered(text_array(pictures)),
        lines=np.array(lines, np.int32),
        width=size,
        names=(truth.heading,) if truth and truth.heading else (),
        notices=notices,
        reading=table.reading(f"{counted(len(pictures), 'picture')} of {counted(size, 'pixel')}"),
    )


def _common_size(sizes: list[int], lines: list[int]) -> int:
    size = Counter(filter(None, sizes)).most_common(1)[0][0]
    for own, line in zip(sizes, lines, strict=True):
        if own != size:
            raise _ragged(own, size, line)
    return size


def _ragged(own: int, size: int, line: int | None = None) -> InputError:
    cause = f"this picture has {counted(own, 'pixel')}, and the others have {size:,}: all must be one size"
    return InputError(cause, line=line)


def read_added(added: str | Sequence[Row], rows: Rows) -> Array:
    """The pictures of an edit. One that is written without separators may have a label after it."""
    pictures = []
    for row in added.strip().split("\n") if isinstance(added, str) else added:
        text = row.strip() if isinstance(row, str) else " ".join(f"{value:g}" for value in row)
        first, *rest = _SEPARATORS.split(text, maxsplit=1)
        is_whole = len(first) == rows.width
        bits = picture_in([first] if is_whole else _SEPARATORS.split(text))
        if len(bits) != rows.width:
            raise _ragged(len(bits), rows.width)
        pictures.append(row_of(bits, " ".join("".join(rest).split()) if is_whole else ""))
    if len(rows) + len(pictures) > min(MAX_PICTURES, MAX_PIXELS // rows.width):
        raise InputError(TOO_MANY)
    return text_array(pictures)


def write_pictures(rows: Rows) -> str:
    table = [parts_of(row) for row in rows.values.tolist()]
    if any(label for _, label in table):
        return as_csv([("picture", *(rows.names or ["label"])), *table])
    return "".join(f"{bits}\n" for bits, _ in table)


def fitted(scene: PixelsScene, rows: Rows) -> PixelsScene:
    """The scene without a width or a start that was for pictures of another size."""
    if scene.width and rows.width % scene.width:
        scene = structs.replace(scene, width=0)
    if "pixels" in scene.start and np.shape(scene.start["pixels"])[1:] != (rows.width,):
        return structs.replace(scene, k=len(scene.start["pixels"]), start={})
    return scene
