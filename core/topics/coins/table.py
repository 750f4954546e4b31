"""Trials in a table: columns of tosses, or counts of heads with those of tails or of all the tosses."""

import re
from collections.abc import Iterator

import numpy as np

from core.base.errors import InputError
from core.base.notice import quoted
from core.files.numerals import is_number
from core.files.table.cells import Line
from core.files.table.columns import Column
from core.files.table.numbers import read_counts
from core.files.table.shape import Role, Shape, heading_words, in_most_lines
from core.files.table.summaries import rows_without_summaries
from core.files.table.table import Table, TableKind
from core.topics.coins.tosses import looks_like_tosses, tosses_in, trial_of

FORM = "write a trial a line, as H and T or 1 and 0, or give counts under the headings heads and tails"
COUNTS = ("heads", "tails", "total")

_COUNT_OF = r"((n|no|num|number|count|#)( of)? ?)?"
_NO_TOSSES = re.compile(r"(true )?(coin|label|class|truth|group)|trial|set|round|experiment|total|sum")
_OF_SO_MANY = re.compile(r"\b(?:of|in) (\d{1,7})\b|/ ?(\d{1,7})\b")
_COMMENT = re.compile(r"(?<=[^\s,;|])[ \t]++#(?!N/A|[A-Z/0]++[!?]).*")
_NAMED_TRIAL = re.compile(r"^([^\n:,;\t]{1,40})[:)][ \t]++(?=\S)", re.MULTILINE)
_LONG_LINE = re.compile(r"^[HTht01 \t,;]{2000,}$", re.MULTILINE)


def trials_in(table: Table) -> Iterator[Line]:
    if table.roles.get("tosses"):
        return _listed(table)
    return _counted(table) if table.head else iter(())


def _listed(table: Table) -> Iterator[Line]:
    places = [column.place for column in table.roles["tosses"]]
    for line, cells in table.rows():
        try:
            yield line, tosses_in("\t".join([cells[place] for place in places]))
        except InputError as error:
            raise InputError(error.cause, line=line) from None


def _counted(table: Table) -> Iterator[Line]:
    rows = list(rows_without_summaries(table))
    counts = {role: read_counts(table, column, rows) for role in COUNTS if (column := table.column(role))}
    if len(counts) == 1 and (total := _total_in_heading(table)):
        counts["total"] = np.full(len(rows), total)
    heads = counts["heads"] if "heads" in counts else counts["total"] - counts["tails"]
    tails = counts["tails"] if "tails" in counts else counts["total"] - heads
    for n, (line, _) in enumerate(rows):
        try:
            if np.isnan(heads[n] + tails[n]):
                raise InputError("a count is missing")
            if "total" in counts and heads[n] + tails[n] != counts["total"][n]:
                raise InputError("the heads and the tails do not add up to the total")
            yield line, trial_of(heads[n], tails[n])
        except InputError as error:
            raise InputError(error.cause, line=line) from None


def _total_in_heading(table: Table) -> int:
    """The total in a heading such as `heads out of 10`; 0 if there is none."""
    column = table.column("heads")
    found = _OF_SO_MANY.search(column.heading) if column else None
    return int(found[1] or found[2]) if found else 0


def _assign(table: Table) -> None:
    if not table.roles.get("tosses"):
        _assign_counts(table)
    if not any(map(table.column, COUNTS)):
        table.give("tosses", _toss_columns(table))
    if table.columns and table.columns[-1] in table.roles.get("tosses", ()):
        table.end_with(table.columns[-1])  # A later trial may be longer.
    counts = sum(map(bool, [*map(table.column, COUNTS), _total_in_heading(table)]))
    if table.head and not table.column("tosses") and counts < 2:
        cause = "counts need two of heads, tails and the total" if counts else "there are no tosses here"
        raise InputError(f"{cause}: {FORM}", line=table.first_line)


def _assign_counts(table: Table) -> None:
    """Finds the columns of counts. Numbers beside tosses in letters are only their totals."""
    numberings = _numberings(table)
    numeric = [column for column in table.free if column.is_numeric and column not in numberings]
    named = {role: [column for column in table.named(role) if column in numeric] for role in COUNTS}
    roles = [role for role in COUNTS if named[role] or table.column(role)]
    if _has_letters([*filter(_has_tosses, table.free)]) and not any(map(table.column, COUNTS)):
        return
    if roles[1:] or any(key not in ("0", "1") for role in roles for c in named[role] for key in c.values):
        for role in roles:
            table.give(role, named[role])
    others = [column for column in table.free if column in numeric]
    if len(others) == 2 and not roles and _may_be_counts(others):
        table.give("heads", [others.pop(0)])
    given = [role for role in COUNTS if table.column(role)]
    if len(given) == len(others) == 1 and not _total_in_heading(table):
        role = "heads" if given != ["heads"] else "tails" if len(others[0].values) > 1 else "total"
        if role != "heads":
            question = f"{quoted(others[0].name)} could count the tails, or all the tosses"
            table.ask(question, f"roles.{role}", table.name_of(others[0]))
        table.give(role, others)


def _may_be_counts(columns: list[Column]) -> bool:
    """A total of 10 would pass for a head and a tail."""
    return not all(map(_has_tosses, columns)) and not any(set(c.values) <= {"0", "1"} for c in columns)


def _toss_columns(table: Table) -> list[Column]:
    untaken, numberings = set(table.free), _numberings(table)
    free = [column for column in table.columns if column in untaken or not (table.header or column.cells)]
    if free and free[0] in numberings:
        del free[0]
    if not table.header:  # Any other column that has a toss has only those, or a slip.
        rows = len(table.head)
        return [c for c in free if len(c.cells) < rows or any(map(looks_like_tosses, c.cells.values()))]
    named = [c for c in free if not _NO_TOSSES.fullmatch(heading_words(c.heading)) and c not in numberings]
    tosses = [column for column in named if _has_tosses(column)] or [*filter(_has_tosses, free)]
    return [column for column in tosses if not column.is_numeric] if _has_letters(tosses) else tosses


def _has_letters(columns: list[Column]) -> bool:
    return any(column.cells and not column.is_numeric for column in columns)


def _has_tosses(column: Column) -> bool:
    """A column that is empty so far may have tosses further down."""
    return 2 * sum(map(looks_like_tosses, column.cells.values())) > len(column.cells) or not column.cells


def _numberings(table: Table) -> set[Column]:
    """The columns that number the rows. Bits are tosses, unless a heading or letters show otherwise."""
    has_letters = _has_letters([*filter(_has_tosses, table.columns)])
    firsts = [column for column in table.columns[:1] if column not in table.named("heads")]
    return {
        *filter(table.numbers_the_rows, table.columns),
        *(column for column in firsts if column.counts_rows and not set(column.values) <= {"0", "1"}),
        *(column for column in table.columns if has_letters and column.is_numeric and not column.repeats),
    }


def _as_cells(text: str) -> str:
    """Drops comments after a trial, and puts a tab after a name such as `Trial 1:`."""
    text = _COMMENT.sub("", text) if "#" in text else text
    text = _LONG_LINE.sub(lambda line: tosses_in(line[0].upper()), text)
    return _NAMED_TRIAL.sub("\\1\t", text) if in_most_lines(_NAMED_TRIAL, text) else text


TRIALS = TableKind(
    Shape(
        (
            Role("tosses", is_needed=False, takes_many=True, holds_values=True),
            *(
                Role(name, headings, is_needed=False, holds_values=True, proves_header=name != "total")
                for name, headings in (
                    ("heads", rf"{_COUNT_OF}(heads?|h|success(es)?)( count| (out )?(of|in) \d+.*| \d+)?"),
                    ("tails", rf"{_COUNT_OF}(tails?|t|failures?)( count)?"),
                    (
                        "total",
                        rf"{_COUNT_OF}(total( tosses| flips)?|tosses|flips|trials|throws|n|size|(out )?of)",
                    ),
                )
            ),
        ),
        FORM,
        is_value=lambda cell: looks_like_tosses(cell) or is_number(cell),
        least_cells=1,
        separators="\t;|, ",
        notation=_as_cells,
    ),
    _assign,
)
