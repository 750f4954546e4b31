"""A workbook's sheets as tab-separated text. `workbooks.py` runs this as a program."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from functools import reduce
from io import BytesIO
from typing import TYPE_CHECKING
from zipfile import ZipFile

from msgspec import Struct, msgpack

from core.files.formulas import sheets_without_results

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_CELLS = 10_000_000  # from A1 to a sheet's last row and column, filled or not
MAX_MEMORY = 2_000_000_000

VAST = (
    f"the cells span more than the limit of {MAX_CELLS:,}, or hold too much: "
    "delete any stray cell far from the data, or save the sheet as CSV"
)
UNREADABLE = "the workbook is damaged, or far too large: open it in a spreadsheet program, and save it anew"
OUT_OF_MEMORY = re.compile(b"memory allocation|MemoryError")
_NO_RESULT = "it has formulas with no stored value: open it in a spreadsheet program, and save it anew"
_FILEPASS = re.compile(rb"\x09\x08\x10\0\0\x06\x05\0.{12}(\x86\0\0\0)?\x2f\0", re.DOTALL)  # a locked .xls
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>/]*>')
_ODS_TAG = re.compile(rb"<table:table(-row|-cell|)(\s[^<>]*|)>")
_REPEATED = re.compile(rb'-repeated="(\d+)"')
_BREAK = re.compile("\r\n|[\0\t-\r\x1c-\x1e\x85\u2028\u2029]")


class Request(Struct):
    """A workbook, and the only sheet that is needed, if that is known."""

    content: bytes
    wanted: str | None
    most_characters: int


class Sheet(Struct):
    """A sheet as text, in which line N is row N. One that was not wanted has only its name."""

    name: str
    is_visible: bool = True
    text: str = ""
    columns: int = 0  # that have anything in them
    cells: int = 0
    errors: int = 0
    first_error: str = ""  # such as "#DIV/0! in row 3"
    fault: str = ""  # why it must not be used


def sheet_number(names: Sequence[str], wanted: str) -> int | None:
    """From 0, of the sheet that has this name or else this number from 1."""
    keys = [name.strip().casefold() for name in names] + [str(n) for n in range(1, len(names) + 1)]
    if wanted in names:
        return names.index(wanted)
    return keys.index(key) % len(names) if (key := wanted.strip().casefold()) in keys else None


def read_sheets(request: Request) -> list[Sheet] | str:
    """The sheets, or why there are none."""
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    try:
        workbook = load_workbook(BytesIO(request.content))
    except CalamineError:
        is_locked = _has_password(request.content)
        return "the workbook has a password: save a copy without one" if is_locked else UNREADABLE
    sheets = [Sheet(each.name, each.visible == SheetVisibleEnum.Visible) for each in workbook.sheets_metadata]
    room, lacking = request.most_characters, sheets_without_results(request.content)
    for n, (sheet, about) in enumerate(zip(sheets, workbook.sheets_metadata, strict=True)):
        is_wanted = request.wanted is None or n == sheet_number(workbook.sheet_names, request.wanted)
        if not is_wanted or about.typ != SheetTypeEnum.WorkSheet:
            continue
        try:
            _fill(sheet, workbook.get_sheet_by_index(n, load_merged_cells=False))
        except CalamineError as error:
            sheet.fault = VAST if "limit" in str(error) else UNREADABLE
        if sheet.name in lacking:
            sheet.fault = _NO_RESULT
        if (room := room - len(sheet.text)) < 0:
            return VAST
    return sheets


def read_unguarded(request: Request) -> list[Sheet] | str:
    """In the caller's own process, as in a browser, where running out of memory would end the program."""
    try:
        return VAST if _spans_too_much(request.content) else read_sheets(request)
    except MemoryError:
        return VAST
    except BaseException:  # Rust's panic is no Exception.
        return UNREADABLE


def _spans_too_much(workbook: bytes) -> bool:
    """Of an .xlsx or an .ods, by its cells' places: calamine makes room for all that lies between them."""
    if not workbook.startswith(b"PK"):
        return False
    with ZipFile(BytesIO(workbook)) as archive:
        for name in filter(re.compile(r"(?i)worksheets/[^/]*\.xml$").search, archive.namelist()):
            rows = columns = 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                column = reduce(lambda number, letter: 26 * number + letter - ord("@"), cell[1], 0)
                rows, columns = max(rows, int(cell[2])), max(columns, column)
            if rows * columns > MAX_CELLS:
                return True
        return "content.xml" in archive.namelist() and _repeats_too_much(archive.read("content.xml"))


def _repeats_too_much(content: bytes) -> bool:
    """An .ods may say that a row or a cell is repeated. Empty ones at the end take no room."""
    row = column = width = 0
    for kind, attributes in (tag.groups() for tag in _ODS_TAG.finditer(content)):
        count = int(repeated[1]) if (repeated := _REPEATED.search(attributes)) else 1
        if not kind:
            row = width = 0
        elif kind == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in attributes and row * (width := max(width, column)) > MAX_CELLS:
                return True
    return False


def _has_password(workbook: bytes) -> bool:
    """Given bytes, calamine does not say why it failed."""
    if workbook.startswith(b"PK"):
        archive, manifest = ZipFile(BytesIO(workbook)), "META-INF/manifest.xml"
        return manifest in archive.namelist() and b"encryption-data" in archive.read(manifest)
    return "EncryptedPackage".encode("utf-16-le") in workbook or _FILEPASS.search(workbook) is not None


def _fill(sheet: Sheet, source: "CalamineSheet") -> None:
    from python_calamine import CellError

    last_row, last_column = source.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        sheet.fault = VAST
        return
    rows, filled = list[list[str]](), set[int]()
    grid: Sequence[Sequence[object]] = source.to_python(skip_empty_area=False, preserve_errors=True)
    blank = [""] * (last_column + 1)
    for number, values in enumerate(grid, start=1):
        if values == blank:  # A stray cell far below the data makes a million of these.
            rows.append(blank)
            continue
        errors = [value.value for value in values if isinstance(value, CellError)]
        if errors and not sheet.errors:
            sheet.first_error = f"{errors[0]} in row {number:,}"
        sheet.errors += len(errors)
        rows.append(
            row := [cell_text(each.value if isinstance(each, CellError) else each) for each in values]
        )
        filled.update(places := [n for n, cell in enumerate(row) if cell.strip()])
        sheet.cells += len(places)
    sheet.columns = len(filled)
    if len(filled) == 1:
        sheet.text = "".join(f"{row[min(filled)]}\n" for row in rows)
    elif filled:
        width = max(filled) + 1
        sheet.text = "".join("\t".join(map(_quoted, row[:width] if any(row) else ())) + "\n" for row in rows)


def cell_text(value: object) -> str:
    match value:
        case float():
            return repr(value).removesuffix(".0")
        case str():
            return _BREAK.sub(" ", value)
        case bool():
            return str(value).upper()
        case date() | time():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(abs(value.total_seconds()), 60)
            sign = "-" if value < timedelta() else ""
            return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    return str(value)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell and cell.lstrip()[0] == '"' else cell


def _limit_memory() -> None:
    """Where the system allows it. Elsewhere calamine's own limit of 100,000,000 cells holds."""
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MAX_MEMORY)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    _limit_memory()
    sys.stdout.buffer.write(
        msgpack.encode(read_sheets(msgpack.decode(sys.stdin.buffer.read(), type=Request)))
    )
