"""Numbers as people and spreadsheets write them."""

import math
import re
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from core.base.errors import InputError
from core.base.notice import quoted

MAX_MAGNITUDE = 1e30

_MISSING_MARKS = ["", "-", "--", "–", "—", "−", ".", "..", "?"]
_MISSING_WORDS = ["na", "n/a", "n.a.", "<na>", "#n/a", "#nv", "nan", "-nan", "null", "none", "missing"]
_MISSING = frozenset(_MISSING_MARKS + _MISSING_WORDS)
_SIGN = "[-+−–]?"
_NUMBER = re.compile(
    rf"""(?P<sign>{_SIGN})
    (?: (?P<plain> \d+ (?:\.\d*|,\d+)? | \.\d+ )
      | (?P<grouped> [1-9]\d{{0,2}} (?P<group>[., '’\u00a0\u2009\u202f]) \d{{3}} (?:(?P=group)\d{{3}})*
                     (?: (?!(?P=group)) [.,]\d+ )? ) )
    (?P<exponent> [eE]{_SIGN}\d+ )?""",
    re.VERBOSE,
)
_FAILED_NUMBER = re.compile(rf"{_SIGN}(inf|infinity|∞)|#[A-Z/0]+[!?]", re.IGNORECASE)
_TWO_READINGS = rf"{_SIGN}[1-9]\d{{0,2}}([.,])\d{{3}}"
AMBIGUOUS = re.compile(rf"^[^\S\n]*{_TWO_READINGS}[^\S\n]*$", re.MULTILINE)
_DIGIT = re.compile(r"\d")
_OTHER_MARK = {".": ",", ",": "."}
_CURRENCY = r"[$€£¥₹]|Rs\.?|USD|EUR|INR"
_UNIT = re.compile(
    rf"[(\[].*[)\]]|[%‰°].?|{_CURRENCY}|[kMcmµμnd]?(m|g|s|l|L|V|W|Hz|Pa|J|mol)([/^²³23].*)?|1/\w+"
    r"|h|K|N|in|ft|lbs?|deg|rad|px|ppm|mph|yrs?|(min|sec|minute|second|hour|day|year|metre|meter)s?"
)
_WITH_UNIT = re.compile(
    rf"{_SIGN}(?P<before>{_CURRENCY})\s?(?P<priced>.*\d)|(?P<number>.*?\d)(?P<gap>\s?)(?P<after>[^\d\s.,]\S{{0,11}})"
)


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_number(cell: str) -> bool:
    """Whether the cell stands for a number, usable or not: inf and #DIV/0! do."""
    cell = cell.strip()
    return bool(_NUMBER.fullmatch(cell) or _FAILED_NUMBER.fullmatch(cell))


def is_unit(cell: str) -> bool:
    return _UNIT.fullmatch(cell) is not None


def unit_of(cell: str) -> str | None:
    """The cm of 160 cm, or the $ of $5. Empty for a plain number, and None for what is no number."""
    if is_number(cell):
        return ""
    if not _DIGIT.search(cell):
        return None
    match = _WITH_UNIT.fullmatch(cell.strip()) if len(cell) < 50 else None
    if match is None or not is_number(match["priced"] or match["number"]):
        return None
    if match["before"]:
        return match["before"]
    unit = match["after"]
    if not is_unit(unit) and not (match["gap"] and unit.islower() and unit.isalpha()):
        return None  # 10A and 2nd are names.
    return unit.removesuffix("s") if len(unit) > 3 else unit


def without_unit(cells: str, unit: str) -> str:
    """Takes cells, one a line. Another unit stays, to be refused."""
    own = re.escape(unit) + ("s?" if len(unit) > 2 else "")
    return (
        re.sub(rf"(?m)(?<=\d)[^\S\n]?{own}[^\S\n]*$|{own}[^\S\n]?(?={_SIGN}[\d.])", "", cells)
        if unit
        else cells
    )


def grouping_marks(cells: str) -> set[str]:
    """Which of point and comma these cells, one a line, prove to group thousands."""
    return {mark for mark in ".," if mark in cells and re.search(rf"[{mark}]\d\d\d[.,]\d", cells)}


def decimal_marks(cells: str) -> set[str]:
    """Which of them they prove to mark decimals."""
    decimal = {mark for mark in ".," if mark in cells and _has_decimal(cells, mark)}
    return decimal | {_OTHER_MARK[mark] for mark in grouping_marks(cells)}


def parse_numbers(cells: str, lines: NDArray[np.int32], decimal: str, name: str) -> NDArray[np.float64]:
    """The values of a column's cells, given one a line. A missing one is NaN. `decimal` settles 1,234."""
    written = cells.split("\n")
    plain = _for_float(cells, decimal)
    values = np.full(len(written), np.inf) if plain is None else _floats(plain.split("\n"))
    for index in np.flatnonzero(np.abs(values) > MAX_MAGNITUDE).tolist():
        try:
            values[index] = _parse_number(written[index].strip(), decimal)
        except ValueError as fault:
            cause = f"{quoted(written[index])} in {name} {fault}"
            raise InputError(cause, line=int(lines[index])) from None
    return values


def _has_decimal(cells: str, mark: str) -> bool:
    pattern = rf"^(?![^\S\n]*{_TWO_READINGS}[^\S\n]*$)[^.,\n]*[{mark}]\d[^.,\n]*$"
    return re.search(pattern, cells, re.MULTILINE) is not None


def _for_float(cells: str, decimal: str) -> str | None:
    """The cells spelled so that `float` reads them rightly or not at all, if that can be done in bulk."""
    if "_" in cells:  # Python would take 1_0 for ten.
        return None
    if decimal == ".":
        return cells.replace("−", "-")
    if "." not in cells:
        return cells.replace("−", "-").replace(",", ".")
    return None


def _floats(cells: list[str]) -> NDArray[np.float64]:
    """Infinity stands for a cell that needs a closer look."""
    values: list[float] = []
    remaining = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(remaining)
        except ValueError:
            values.append(math.inf)
    return np.array(values)


def _parse_number(cell: str, decimal: str) -> float:
    if is_missing(cell):
        return math.nan
    number = _NUMBER.fullmatch(cell)
    if number is None and unit_of(cell):
        raise ValueError("has another unit than the rest; give the whole column in one")
    if number is None:
        kind = "a finite number" if is_number(cell) else "a number"
        raise ValueError(f"is not {kind}; correct it, or leave it empty to skip the row")
    if ambiguous := AMBIGUOUS.fullmatch(cell):
        cell = cell if ambiguous[1] == decimal else cell.replace(ambiguous[1], "")
    elif number["group"]:
        cell = cell.replace(number["group"], "")
    value = float(cell.replace(",", ".").replace("−", "-").replace("–", "-"))
    if abs(value) > MAX_MAGNITUDE:
        raise ValueError(f"is beyond the limit of ±{MAX_MAGNITUDE:g}; rescale the column")
    return value


def read_number(text: str) -> float:
    """One number as it is typed: 0.5, 0,5, 1/2 or 50%."""
    word = text.strip().replace("−", "-").replace(",", ".")
    try:
        value = float(Fraction(word)) if "/" in word else float(word.removesuffix("%"))
    except (ValueError, ZeroDivisionError, OverflowError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{text.strip()[:20]!r} is not a number")
    return value / 100 if word.endswith("%") else value


def read_numbers(text: str) -> list[float]:
    """Numbers parted by blanks, commas or semicolons."""
    return [read_number(word) for word in re.split(r"[\s,;\[\]()]+", text) if word]


def read_typed_numbers(text: str, count: int | None = None) -> list[float]:
    """The same, but commas are decimal in `0,6 0,4`, unless the other reading gives `count` numbers."""
    words, parted = re.split(r"[\s;]+", text.strip()), read_numbers(text)
    may_be_decimal = len(parted) != count and (len(words) > 1 or count == 1)
    if may_be_decimal and all(re.fullmatch(r"[-−]?\d+(,\d+)?", word) for word in words):
        return list(map(read_number, words))
    return parted
