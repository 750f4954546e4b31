"""A table whose layout is known: its columns and their roles, its rows, and what is left out of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from core.base.errors import InputError
from core.base.layout import ColumnName, Doubt, Layout, Reading
from core.base.notice import Notice, counted, listed, quoted
from core.files.table.cells import BLANKS, Dialect, Row, filled_width, split_rows
from core.files.table.columns import Column, cell_key
from core.files.table.separator import separator_name
from core.files.table.shape import Shape

IGNORED = "ignored"


@dataclass(eq=False)
class Table:
    """A text read as a table. A topic's `assign` gives its columns roles; then only the tallies change."""

    text: str
    shape: Shape
    given: Layout
    dialect: Dialect
    header: Row | None
    first_line: int  # of the data
    titles: list[Row]  # the rows above the data, but for the header
    columns: list[Column]
    head: list[Row]  # the first rows of data, by which the columns are judged
    rest: int | None = None  # the column that takes a row's spare cells
    pads: bool = True  # whether the cells that a short row lacks are empty, or it is refused
    roles: dict[str, list[Column]] = field(default_factory=dict)
    doubt: Doubt | None = None
    fault: InputError | None = None
    decimal: str | None = None  # once numbers have shown it
    comments: int = 0
    repeated_headers: int = 0
    notes: int = 0  # lines below the last row

    # Giving roles

    @property
    def free(self) -> list[Column]:
        taken = {column for columns in self.roles.values() for column in columns}
        return [column for column in self.columns if column not in taken and not column.is_blank]

    def lacks(self, role: str) -> bool:
        return role not in self.roles

    def give(self, role: str, columns: Sequence[Column]) -> None:
        """Unless the role has been settled. One that takes a single column takes the first."""
        if self.lacks(role) and columns:
            self.roles[role] = list(columns if self.shape.role(role).takes_many else columns[:1])

    def named(self, role: str) -> list[Column]:
        """The free columns whose headings name it."""
        return [column for column in self.free if self.shape.role(role).is_named(column.heading)]

    def ask(self, question: str, key: str, *answers: object) -> None:
        self.doubt = self.doubt or Doubt(question, key, tuple(map(str, answers)))

    def give_one_of(self, role: str, rivals: Sequence[Column]) -> None:
        """The first, with a doubt if there are others."""
        if self.lacks(role) and rivals[1:]:
            names = " or ".join(quoted(column.name) for column in rivals[:3])
            self.ask(f"the {role} could be {names}", f"roles.{role}", *map(self.name_of, rivals[:3]))
        self.give(role, rivals)

    def end_with(self, column: Column) -> None:
        """Let it take the rest of each line."""
        self.rest, self.columns = column.place, self.columns[: column.place + 1]

    def numbers_the_rows(self, column: Column) -> bool:
        """By its heading; or as the unnamed index that pandas and R write."""
        is_index = self.header is not None and not column.place and not column.heading
        return column.is_identifier or (is_index and all(map(str.isdecimal, column.cells.values())))

    def column(self, role: str) -> Column | None:
        return next(iter(self.roles.get(role, ())), None)

    def role_of(self, column: Column) -> str:
        return next((role for role, columns in self.roles.items() if column in columns), IGNORED)

    # Rows

    def rows(self) -> Iterator[Row]:
        """Each with a cell for every column."""
        self.comments = self.repeated_headers = 0
        width, first, last = len(self.columns), self.first_line, 0
        repeated = self.header[1] if self.header and self._header_is_no_row else None
        notes = list[Row]()  # unless a row follows them
        for row in split_rows(self.text, self.dialect, self._is_comment):
            line, cells = row
            if line < first:
                continue
            if cells == repeated:  # Joined files repeat their header.
                self.repeated_headers += 1
            elif " " in cells[0] and last and is_note(cells, width, is_apart=bool(notes) or line > last + 1):
                notes.append(row)
            else:
                if notes:
                    yield from (self._fitted(*note) for note in notes)
                    notes.clear()
                yield row if len(cells) == width else self._fitted(line, cells)
            last = line
        self.notes = len(notes)

    @property
    def _header_is_no_row(self) -> bool:
        is_value = self.shape.is_value or str.isdigit
        return sum(bool(column.heading) and not is_value(column.heading) for column in self.columns) > 1

    def cells(self, *roles: str) -> Iterator[tuple[int, list[str]]]:
        """Each row's line, and its cell in each of these roles. A role without a column has empty ones."""
        places = [column.place if (column := self.column(role)) else None for role in roles]
        for line, cells in self.rows():
            yield line, ["" if place is None else cells[place].strip() for place in places]

    def _is_comment(self, number: int, line: str) -> bool:
        is_header = self.header is not None and number == self.header[0]
        is_comment = not is_header and (is_plain_comment(line, self.given) or not self._fits(line))
        self.comments += is_comment
        return is_comment or is_header

    def _fits(self, line: str) -> bool:
        """Whether a line such as `#1,2,3` is a row."""
        cells, width = self.dialect.split(line), len(self.columns)
        if width < 2 or len(cells) < width or (filled_width(cells) > width and self.rest is None):
            return False
        first, role = self.columns[0], self.role_of(self.columns[0])
        if role != IGNORED and self.shape.role(role).holds_values:
            return False
        return first.values[cell_key(cells[0].strip()[1:])] < 2  # Else it is a row that was commented out.

    def _fitted(self, line: int, cells: list[str]) -> Row:
        width, filled = len(self.columns), filled_width(cells)
        if filled > width and self.rest is not None:
            return line, with_rest_joined(cells[:filled], width, self.rest, self.dialect)
        if filled > width:
            extra = next(cell for cell in cells[width:] if cell.strip())
            what = {",": "a comma", ";": "a semicolon", BLANKS: "a blank"}.get(self.dialect.separator)
            advice = f"put quotes around any cell that holds {what}" if what else "remove them"
            cause = f"the row has more cells than the table's {width}, starting with {quoted(extra)}"
            raise InputError(f"{cause}; {advice}", line=line)
        if len(cells) < (needed := self._least_cells):
            cause = f"{quoted(self.dialect.separator.join(cells))} has {counted(len(cells), 'cell')}"
            raise InputError(f"{cause}, and the table has {needed}: {self.shape.form}", line=line)
        if self.dialect.separator == BLANKS and self._may_have_moved(cells):
            cells = []
        return line, (cells + [""] * width)[:width]

    @property
    def _least_cells(self) -> int:
        needed = (role.name for role in self.shape.roles if role.is_needed and not self.pads)
        return 1 + max((column.place for role in needed for column in self.roles.get(role, ())), default=-1)

    def _may_have_moved(self, cells: list[str]) -> bool:
        """Blanks do not show which cell is missing, so no number is surely in its own column."""
        has_many = any(self.shape.role(role).takes_many for role in self.roles if role != IGNORED)
        return not has_many and any(column.is_numeric for column in self.columns[len(cells) :])

    # What was understood

    @property
    def in_use(self) -> list[Column]:
        used = {column for role, columns in self.roles.items() if role != IGNORED for column in columns}
        return [column for column in self.columns if column in used]

    @property
    def unused(self) -> list[Column]:
        used = set(self.in_use)
        return [column for column in self.columns if column not in used and not column.is_blank]

    def name_of(self, column: Column) -> ColumnName:
        """As a layout gives it."""
        return column.name if column.heading else column.place + 1

    @property
    def layout(self) -> Layout:
        """With nothing left to guess."""
        roles: dict[str, ColumnName | list[ColumnName]] = {}
        for role in self.shape.roles:
            names = [*map(self.name_of, self.roles.get(role.name, ()))]
            if names or self.unused:  # Where no column is free, a later guess can give the role none.
                roles[role.name] = names[0] if len(names) == 1 else names
        header = self.header[0] if self.header else 0
        return structs.replace(
            self.given,
            separator=separator_name(self.dialect.separator),
            quote=self.dialect.quote,
            decimal=self.decimal,
            header=header,
            first_row=self.first_line if any(line > header for line, _ in self.titles) else None,
            roles=roles,
            guess=False,
        )

    def reading(self, size: str, *left_out: str) -> Reading:
        """For after the rows were read. It takes how many there are, and what else the topic left out."""
        unused = [column.name for column in self.unused]
        lines = {
            "title line": len(self.titles),
            "comment": self.comments,
            "repeated header": self.repeated_headers,
            "note": self.notes,
        }
        missed = [
            *(unused if len(unused) <= 3 else [f"{len(unused):,} columns ({listed(unused, 2)})"]),
            *(counted(count, noun) for noun, count in lines.items() if count),
            *filter(None, left_out),
        ]
        parts = [size, ", ".join(self._uses()), f"{listed(missed, 9)} left out" if missed else ""]
        return Reading("; ".join(filter(None, parts)), self.layout, tuple(unused))

    def _uses(self) -> Iterator[str]:
        for role in self.shape.roles:
            columns = self.roles.get(role.name, [])
            names = [f"{c.name} ({c.unit})" if c.unit and role.holds_values else c.name for c in columns]
            which = listed(names) if len(names) <= 4 else f"{len(names):,} columns"
            plural = "s" if names[1:] and not role.name.endswith("s") else ""
            if names and (role.wording or which.lower() != role.name):  # A heading may say it already.
                yield f"{which} {role.wording or f'as {role.name}{plural}'}"

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Of titles; and of columns, where a role would take any number of them."""
        messages = [f"Left out as a title: line {listed(n for n, _ in self.titles)}."] if self.titles else []
        if self.unused and any(role.takes_many for role in self.shape.roles):
            names = listed(quoted(column.name) for column in self.unused)
            messages.append(f"Left out {counted(len(self.unused), 'column')}: {names}.")
        return tuple(Notice("skipped", message) for message in messages)


@dataclass(frozen=True)
class TableKind:
    """A topic's table: its shape, and how its columns get the roles that a layout leaves open."""

    shape: Shape
    assign: Callable[[Table], None]
    fallback: "TableKind | None" = None  # tried on a text that lacks what this one needs


def is_plain_comment(line: str, layout: Layout) -> bool:
    """Takes a line that begins with #."""
    return layout.comments == "all" or not line.lstrip()[1:2].strip()


def is_note(cells: list[str], width: int, is_apart: bool) -> bool:
    """Whether it is words in the first cell alone: padded as by a spreadsheet, or after an empty line."""
    return (
        width > 1 and filled_width(cells) == 1 and len(cells[0].split()) > 2 and (is_apart or len(cells) > 1)
    )


def with_rest_joined(cells: list[str], width: int, rest: int, dialect: Dialect) -> list[str]:
    end = len(cells) - (width - rest - 1)
    glue = dialect.separator if dialect.separator.isspace() else f"{dialect.separator} "
    return [*cells[:rest], glue.join(filter(None, map(str.strip, cells[rest:end]))), *cells[end:]]
