"""Pictures in a table: a column for each pixel, or one for them all, and perhaps a column of labels."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from core.base.errors import InputError
from core.base.notice import quoted
from core.em.topic import Claim
from core.files.numerals import is_missing, is_number
from core.files.table.cells import MAX_COLUMNS, filled_width
from core.files.table.columns import Column
from core.files.table.guess import guess_table
from core.files.table.shape import Role, Shape, in_most_lines
from core.files.table.table import Table, TableKind
from core.topics.pixels.blocks import block_width, joined_blocks

FORM = "write a picture a line, as 0 and 1"
LEAST_GREY_COLUMNS = 9  # Fewer are likelier to be measurements.

_BITS = re.compile(r"[01]+")
_WHOLE = re.compile(r"(-?\d{1,18})(?:[.,]0*)?(?:e\+0+)?", re.IGNORECASE)
_GREY = re.compile(r"(1?\d?\d|2[0-5]\d)([.,]\d*)?(e[-+]\d+)?", re.IGNORECASE)
_LISTED = re.compile(r"^[ \t]*\[+(.*?)\]+,?[ \t]*$", re.MULTILINE)
_LONG_LINE = re.compile(rf"^[01](?:[ \t,;]++[01]){{{MAX_COLUMNS},}}+$", re.MULTILINE)


@lru_cache(1024)
def _respelled(cell: str) -> str:
    """1 for the `1.0` of pandas, the `1.000e+00` of numpy and the `TRUE` of R."""
    cell = " ".join(unicodedata.normalize("NFKC", cell).split())
    if whole := _WHOLE.fullmatch(cell):
        return whole[1]
    return {"true": "1", "false": "0"}.get(cell.lower(), cell)


def _is_bits(cell: str) -> bool:
    return bool(_BITS.fullmatch(cell) or _respelled(cell) in ("0", "1"))


def picture_in(cells: Sequence[str]) -> str:
    """A picture's bits, from a cell for each pixel, or for each line of it, or one for all of it."""
    bits = "".join(cells)
    if len(bits) == len(cells) and all(cells) and _BITS.fullmatch(bits):
        return bits
    cells = [_respelled(cell) for cell in cells[: filled_width(cells)]]
    if cells[1:] and min(map(len, cells)) < 2:
        wrong = next((cell for cell in cells if cell not in ("0", "1")), None)
    else:
        cells = [cell.replace(" ", "") for cell in cells]
        wrong = next((cell for cell in cells if not _BITS.fullmatch(cell)), None)
    if wrong is None:
        return "".join(cells)
    if is_missing(wrong):
        raise InputError("a pixel is missing: each must be 0 or 1")
    if cells[1:] and wrong[-1].isdigit() and is_number(wrong):
        advice = "Round grey levels to 0 and 1 first; or, if its column has labels, make that the truth"
        raise InputError(f"{quoted(wrong)} is not 0 or 1. {advice}")
    stray = next(mark for mark in wrong if mark not in "01")
    raise InputError(f"{quoted(wrong if cells[1:] else stray)} is not 0 or 1: {FORM}")


def pictures_in(table: Table) -> Iterator[tuple[int, str, str]]:
    """Each row's line, pixels and label."""
    places, truth = [column.place for column in table.roles.get("pixels", ())], table.column("truth")
    for line, cells in table.rows():
        own = [cells[place] for place in places]
        if own and table.rest is not None:  # The last cell has those that the row has too many.
            own += own.pop().split(table.dialect.separator)
        try:
            bits = picture_in(own)
        except InputError as error:
            raise InputError(error.cause, line=line) from None
        label = cells[truth.place] if truth else ""
        yield line, bits, "" if is_missing(label.strip()) else _label(label)


def _label(cell: str) -> str:
    return _respelled(cell) if is_number(cell) else " ".join(cell.split())


def _assign(table: Table) -> None:
    table.give("truth", [column for column in table.named("truth") if table.free[1:]])
    free = [column for column in table.free if not _numbers_the_rows(column, table)]
    others = [column for column in free if _is_no_pixel(column)]
    pixels = [column for column in free if column not in others]
    levels = [column for column in others if column.is_numeric]
    if levels[1:] or not pixels or not all(map(_may_be_labels, levels)):
        pixels += levels  # They are grey, which the first of them is refused for.
    elif not table.header or len(others) == 1:
        table.give("truth", [column for column in others if column.repeats or not table.header][:1])
    if table.lacks("pixels") and any(_is_whole_picture(column) for column in pixels):
        # Beside whole pictures, a last column of single digits can only be their labels.
        table.give("truth", [column for column in pixels if column.cells and not _is_whole_picture(column)])
    table.give("pixels", sorted(pixels or free[:1], key=lambda column: column.place))
    if "pixels" in table.roles:
        table.roles["pixels"] = [each for each in table.roles["pixels"] if each is not table.column("truth")]
    if table.columns and table.columns[-1] in table.roles.get("pixels", ()):
        table.end_with(table.columns[-1])  # A longer picture is then refused as such.


def _numbers_the_rows(column: Column, table: Table) -> bool:
    if column.place:
        return bool(column.heading) and column.is_identifier
    return table.numbers_the_rows(column) or (len(column.cells) > 2 and column.counts_rows)


def _is_whole_picture(column: Column) -> bool:
    lengths = [len(cell) for cell in column.cells.values() if _BITS.fullmatch(cell)]
    return 2 * sum(length > 2 for length in lengths) > len(column.cells)


def _is_no_pixel(column: Column) -> bool:
    """A slip or two leave it a pixel, so that they are reported."""
    cells = column.cells.values()
    wrong = {cell for cell in set(cells) if not _is_bits(cell.replace(" ", ""))}
    count = sum(cell in wrong for cell in cells) if wrong else 0
    if count < 2:
        return count == len(cells) > 0 and not any(cell[0].isdigit() for cell in wrong)
    return 4 * count > len(cells)


def _may_be_labels(column: Column) -> bool:
    """Classes are counted from 0 or 1, where grey levels have fractions or go up to 255."""
    return all(key.lstrip("-").isdecimal() and len(key) < 3 for key in column.values)


def _as_cells(text: str) -> str:
    """Drops the brackets of lists, and puts a picture in one cell where it would have too many."""
    if block_width(text):
        return joined_blocks(text)
    text = _LISTED.sub(r"\1", text) if in_most_lines(_LISTED, text) else text
    return _LONG_LINE.sub(lambda line: "".join(_BITS.findall(line[0])), text)


PICTURES = TableKind(
    Shape(
        (
            Role("pixels", takes_many=True, holds_values=True),
            Role(
                "truth",
                r"(true )?(labels?|class|digit|truth|target|letter|glyph|category|kind|type|group)",
                is_needed=False,
            ),
        ),
        FORM,
        is_value=lambda cell: _is_bits(cell.strip()) or is_number(cell),
        least_cells=1,
        separators="\t;|, ",
        notation=_as_cells,
    ),
    _assign,
)


def claim(text: str) -> Claim:
    """Other tabs have their own uses for 0 and 1. Here, ragged or grey pictures are told what is wrong."""
    with suppress(InputError):
        table = guess_table(text, PICTURES)
        columns = table.roles.get("pixels", [])
        cells = [cell for column in columns for cell in column.cells.values()]
        if sum(map(_is_bits, cells)) > 0.8 * len(cells) and len(columns) >= len(table.unused):
            return Claim.KEPT_AT_HOME
        if len(columns) >= LEAST_GREY_COLUMNS and all(map(_GREY.fullmatch, cells)):
            return Claim.KEPT_AT_HOME
    return Claim.NONE


def opened(text: str) -> dict[str, Any]:
    """Pictures that are written as they look bring their width."""
    return {"data": text} | ({"width": width} if (width := block_width(text)) else {})
