"""From text to a table. What the layout leaves out is guessed here, once, from the first rows."""

from collections.abc import Sequence
from itertools import islice

from core.base.errors import InputError, unknown
from core.base.layout import GUESSED, DoubtError, Layout
from core.files.normal_form import plain
from core.files.numerals import unit_of
from core.files.table.arff import from_arff
from core.files.table.cells import MAX_COLUMNS, TAB, Dialect, Row, filled_width, numbered_lines, split_rows
from core.files.table.columns import Column, columns_of, find_column
from core.files.table.header import MOST_TITLES, find_top, first_below, typical_rows
from core.files.table.separator import find_dialect
from core.files.table.shape import Shape
from core.files.table.table import IGNORED, Table, TableKind, is_note, is_plain_comment, with_rest_joined
from core.files.text import plain_lines

HEAD_ROWS = 200


def read_table(text: str, kind: TableKind, layout: Layout = GUESSED) -> Table:
    """Refuses one that is in doubt, or lacks a column that is needed."""
    table = guess_table(text, kind, layout)
    if table.doubt and not layout.guess:
        raise DoubtError(table.doubt)
    if table.fault:
        raise table.fault
    return table


def guess_table(text: str, kind: TableKind, layout: Layout = GUESSED) -> Table:
    """Its `doubt` and `fault` say what is wrong with the roles, so that a preview can still show it."""
    shape, written = kind.shape, from_arff(plain(plain_lines(text)))
    text = shape.notation(written)
    is_notation = text.count(TAB) > written.count(TAB)
    dialect = Dialect(TAB) if is_notation and not layout.separator else find_dialect(text, shape, layout)
    rows = _first_rows(text, dialect, layout)
    header, first = _top(text, rows, shape, dialect, layout, is_notation and not shape.is_value)
    titles, head = [row for row in rows[:first] if row != header], rows[first : first + HEAD_ROWS]
    first_line = head[0][0] if head else max((line for line, _ in rows), default=0) + 1
    head = [row for row in head if not header or row[1] != header[1]] or head  # Joined files repeat it.
    while head[1:] and is_note(head[-1][1], len(head[0][1]), is_apart=head[-1][0] > head[-2][0] + 1):
        head.pop()
    headings = _headings(header[1] if header else [], head, shape, dialect)
    rest = None
    if not header and any(role.takes_rest for role in shape.roles) and _is_ragged(head, shape):
        headings, rest = [""] * shape.least_cells, _wordy_end(head, shape)
        head = [(line, _joined(cells, len(headings), rest, dialect)) for line, cells in head]
    is_default = not any(headings) and len(headings) <= len(shape.default_names)
    headings = [""] * len(shape.default_names) if is_default else headings
    columns = columns_of(headings, head, shape.default_names if is_default else ())
    table = Table(text, shape, layout, dialect, header, first_line, titles, columns, head, rest)
    table.decimal, table.pads = layout.decimal, not shape.refuses_short_rows
    try:
        _assign(table, kind)
    except InputError as error:
        table.fault = error
    if kind.fallback and (table.fault or not head):
        other = guess_table(text, kind.fallback, layout)
        return other if not other.fault and (table.fault or other.head) else table
    return table


def _first_rows(text: str, dialect: Dialect, layout: Layout) -> list[Row]:
    def is_comment(_: int, line: str) -> bool:
        cells = dialect.split(line)
        return is_plain_comment(line, layout) or len(cells) < 2 or "\n" in cells[-1]

    top = max(layout.header or 0, layout.first_row or 0)
    rows = list(islice(split_rows(text, dialect, is_comment), top + MOST_TITLES + HEAD_ROWS))
    for line, cells in rows:
        if len(cells) > MAX_COLUMNS < filled_width(cells):
            raise InputError(f"the table has more columns than the limit of {MAX_COLUMNS:,}", line=line)
    return rows


def _top(
    text: str, rows: list[Row], shape: Shape, dialect: Dialect, layout: Layout, is_notation: bool
) -> tuple[Row | None, int]:
    """The header, and the place of the first row of data."""
    header = None
    if layout.header:
        first = sum(line <= layout.header for line, _ in rows)
        first = first_below(rows, first - 1, shape)
        header = next((row for row in rows if row[0] == layout.header), None)
        header = header or _commented_header(text, layout.header, dialect)
        if header is None:
            raise InputError(f"line {layout.header} is empty, so it cannot be the header")
    else:
        place, first = find_top(rows, shape, dialect, by_names_only=is_notation)
        if layout.header == 0:
            first = first if place is None else place
        elif place is not None:
            header = rows[place]
        elif rows[first:] and shape.is_value:
            header = _numpys_header(text, rows[first], dialect)
    if layout.first_row:
        first = sum(line < max(layout.first_row, (layout.header or 0) + 1) for line, _ in rows)
    return header, first


def _commented_header(text: str, number: int, dialect: Dialect) -> Row | None:
    line = next((line for n, line in islice(numbered_lines(text), number) if n == number), "").strip()
    return (number, dialect.split(line.lstrip("# "))) if line.startswith("#") and line.strip("# ") else None


def _numpys_header(text: str, first: Row, dialect: Dialect) -> Row | None:
    """The names in a comment just above the data, as numpy.savetxt writes them."""
    header = _commented_header(text, first[0] - 1, dialect)
    if header is None or len(header[1]) != len(first[1]) or len(first[1]) < 2:
        return None
    are_names = all(cell.strip() and ":" not in cell and unit_of(cell) is None for cell in header[1])
    return header if are_names else None


def _headings(header: list[str], head: Sequence[Row], shape: Shape, dialect: Dialect) -> list[str]:
    """One for each column, without the empty columns that trailing separators make."""
    if not head:
        return header[: filled_width(header)] if filled_width(header) >= shape.least_cells else []
    if header and header[0][:1] == "#" and header[0][1:2].isalpha():
        header = [header[0][1:], *header[1:]]
    if _lacks_index_name(header, head, dialect):
        header = ["", *header]
    length = len(header or typical_rows(head, shape)[0][1])
    takes_any = not header and any(role.takes_many and role.holds_values for role in shape.roles)
    widths = [filled_width(cells) for _, cells in head if takes_any or len(cells) <= length]
    width = max([filled_width(header), *widths]) or length
    return (header + [""] * width)[:width]


def _lacks_index_name(header: list[str], head: Sequence[Row], dialect: Dialect) -> bool:
    """R's write.table starts every row with its name, and gives that column no cell in the header."""
    if len(header) < 2 or not header[-1].strip() or any(len(cells) != len(header) + 1 for _, cells in head):
        return False
    first, *_, last = columns_of(["", *header], head)
    # In a row or two, the extra cell may as well come from a comma within a cell.
    is_convincing = dialect.separator != "," or len(head) > 2
    names_rows = not first.repeats and first.words < 2 and (first.counts_rows or not first.is_numeric)
    return is_convincing and names_rows and bool(last.cells)


def _is_ragged(head: Sequence[Row], shape: Shape) -> bool:
    """Whether the separator is in the text too."""
    widths = {filled_width(cells) for _, cells in head if shape.could_be_row(cells)}
    is_cut_prose = any(cell[:1] == " " != cells[1][:1] for _, cells in head for cell in cells[2:])
    return max(widths, default=0) > shape.least_cells and (len(widths) > 1 or is_cut_prose)


def _wordy_end(head: Sequence[Row], shape: Shape) -> int:
    """The first column or the last: the one whose other end has the fewer words, or a value."""
    if shape.least_cells > 2:
        return shape.least_cells - 1
    ends = [[cells[0] for _, cells in head], [cells[filled_width(cells) - 1] for _, cells in head]]
    firsts, lasts = ((len(set(end)), sum(len(cell.split()) for cell in end)) for end in ends)
    if is_value := shape.is_value:
        return int(sum(map(is_value, ends[0])) >= sum(map(is_value, ends[1])))
    return 0 if lasts[0] < firsts[0] and lasts[1] <= len(head) < firsts[1] else 1


def _joined(cells: list[str], width: int, rest: int, dialect: Dialect) -> list[str]:
    filled = filled_width(cells)
    return with_rest_joined(cells[:filled], width, rest, dialect) if filled > width else cells


def _assign(table: Table, kind: TableKind) -> None:
    known = [role.name for role in kind.shape.roles]
    for name, given in table.given.roles.items():
        if name not in (*known, IGNORED):
            raise unknown("role", name, [*known, IGNORED])
        wanted = given if isinstance(given, list) else [given]
        if name != IGNORED and len(wanted) > 1 and not kind.shape.role(name).takes_many:
            raise InputError(f"the role {name} takes one column")
        try:
            table.roles[name] = [find_column(column, table.columns) for column in wanted]
        except InputError:
            if table.head:  # An empty table may yet get those columns.
                raise
    kind.assign(table)
    for role in kind.shape.roles:
        if role.is_needed and table.head and not table.column(role.name):
            cause = f"no column has the {role.name}: {kind.shape.form}"
            raise InputError(cause, line=table.head[0][0])
        if role.takes_rest and (column := table.column(role.name)) and table.rest is None:
            _give_rest(table, column)


def _give_rest(table: Table, column: Column) -> None:
    """If it is the last column, or the last that has a heading."""
    later = table.columns[column.place + 1 :]
    if not later or (table.header and not any(c.heading or table.role_of(c) != IGNORED for c in later)):
        table.end_with(column)
