"""Which separator parts the cells: the likeliest one that makes rows of the topic's shape."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from core.base.errors import InputError, unknown
from core.base.layout import Layout
from core.files.numerals import is_number
from core.files.table.cells import BLANKS, SEPARATORS, TAB, Dialect, Row, declared_separator, split_rows
from core.files.table.shape import Shape

JUDGED_ROWS, JUDGED_CELLS, JUDGED_CHARACTERS = 60, 60, 300_000

_SINGLE_QUOTED = re.compile(r"(^|[;|,]) *'[^'\n]*[;|,][^'\n]*'($|[;|,])", re.MULTILINE)
_TOKEN = re.compile(r"[^\t;| ]+")


def find_dialect(text: str, shape: Shape, layout: Layout) -> Dialect:
    if layout.separator is not None:
        return Dialect(_separator_named(layout.separator), layout.quote)
    if declared := declared_separator(text):
        return Dialect(declared)
    head = text[:JUDGED_CHARACTERS]
    marks = [mark for mark in shape.separators if mark in head or mark == BLANKS] or [shape.separators[0]]
    quotes = "'\"" if '"' not in head and _SINGLE_QUOTED.search(head) else '"'
    dialects = [Dialect(mark, quote) for mark in marks for quote in quotes]
    merits = {dialect: _merit(head, dialect, shape) for dialect in dialects} if dialects[1:] else {}
    # The likeliest separator stands, unless another makes twice as many rows.
    best = max(merits.values(), default=0)
    mark = next((dialect.separator for dialect, merit in merits.items() if 2 * merit > best), marks[0])
    if mark == BLANKS and shape.least_cells == 1 and _is_one_column(head):
        return Dialect(TAB)  # Its heading may have several words.
    return max((each for each in dialects if each.separator == mark), key=lambda each: merits.get(each, 0))


def _is_one_column(head: str) -> bool:
    lines = [line.split() for line in head.split("\n", JUDGED_ROWS)[:JUDGED_ROWS] if line.strip()]
    return 3 * sum(len(words) == 1 for words in lines) >= 2 * len(lines)


def separator_name(separator: str) -> str:
    return next((name for name, mark in SEPARATORS.items() if mark == separator), separator)


def _separator_named(name: str) -> str:
    if len(name) == 1 and name not in "\"'\n\r\0":
        return name
    if name.lower() not in SEPARATORS:
        raise unknown("separator", name, SEPARATORS)
    return SEPARATORS[name.lower()]


def _merit(head: str, dialect: Dialect, shape: Shape) -> float:
    """How many rows it makes. Those as wide as most count for more, and a header that names roles for all."""
    rows: list[Row] = []
    with suppress(InputError):  # The rows before an open quote still tell.
        rows += islice(split_rows(head, dialect, lambda _, line: line.lstrip()[1:2] in " "), JUDGED_ROWS)
    table = [cells[:JUDGED_CELLS] for _, cells in rows if not _cuts_numbers(cells, dialect)]
    widths = Counter(len(cells) for cells in table if cells[1:] and shape.could_be_row(cells))
    headers = [cells for cells in table[:10] if len(shape.names_roles(cells)) > 1]
    names = bool(headers) and (not table[1:] or any(cells[1:] for cells in table if cells not in headers))
    return widths.total() + max(widths.values(), default=0) + (2 * JUDGED_ROWS if names else 0)


def _cuts_numbers(cells: list[str], dialect: Dialect) -> bool:
    """Whether the commas or blanks that made these cells are within numbers or cells that others part."""
    line = dialect.separator.join(cells[:JUDGED_CELLS])
    if dialect.separator == BLANKS:
        return cells[0].endswith((",", ";")) and len(cells) > 1
    if dialect.separator != ",":
        return False
    tokens = _TOKEN.findall(line)
    return sum(map(is_number, tokens)) > 1 and all(is_number(token) for token in tokens if "," in token)
