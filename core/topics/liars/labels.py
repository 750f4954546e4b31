"""A table of raters' labels, with one spelling for each label and a name for every item and rater."""

import re
from itertools import chain
from typing import NamedTuple

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout
from core.base.notice import quoted
from core.files.table.cells import SPREADSHEET_ERROR, Row
from core.files.table.columns import cell_key
from core.files.table.guess import read_table
from core.files.table.summaries import refuse_total
from core.files.table.table import Table
from core.topics.liars.table import LABELS, MAX_CELLS, MAX_ITEMS, MAX_LABELS, TRUTH, label_key
from core.topics.liars.widening import tidy, too_large, widened

_QUESTION = re.compile(r"(q|question) ?\d+\b.*|.*\?", re.IGNORECASE)


class Labels(NamedTuple):
    """The labels as a wide table, with a row for each item."""

    table: Table
    header: list[str]  # "question", the raters, and perhaps the truth
    rows: list[Row]  # each as wide as the header; a missing label is empty
    labels: list[str]
    assumed: list[str]


def is_truth(name: str) -> bool:
    """Whether the last name in a `Labels.header` is that of the truth."""
    return TRUTH.is_named(name)


def read_labels(text: str, layout: Layout = GUESSED) -> Labels:
    table = read_table(text, LABELS, layout)
    item, truth, rows = table.column("item"), table.column("truth"), _all_rows(table)
    if table.column("label"):
        raters, rows, assumed = widened(table, rows)
    else:
        columns, assumed = table.roles.get("rater", []), []
        raters = [column.name if column.heading else str(n) for n, column in enumerate(columns, 1)]
        if all(_QUESTION.fullmatch(name) for name in raters) and raters:
            assumed = ["Each column is taken for a rater, though its heading is like a question's."]
        places = [column.place for column in [*columns, *filter(None, [truth])]]
        rows = [
            (line, [cells[item.place] if item else "", *(cells[n] for n in places)]) for line, cells in rows
        ]
    if len(rows) > MAX_ITEMS:
        raise too_large()
    # The last name alone tells whether there is a truth.
    last = [truth.name if is_truth(truth.name) else "truth"] if truth else []
    if not truth and raters and is_truth(raters[-1]):
        raters[-1] = f"rater {raters[-1]}"
    return Labels(table, ["question", *raters, *last], *_in_one_spelling(rows), assumed)


def _all_rows(table: Table) -> list[Row]:
    rows = []
    for row in table.rows():
        rows.append(row)
        if len(rows) * len(table.columns) > MAX_CELLS + MAX_ITEMS:
            raise too_large()
    return rows


def _in_one_spelling(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """The rows, and their labels."""
    items, *columns = [*zip(*(cells for _, cells in rows), strict=True)] or [()]
    keys = {cell: label_key(cell) for cell in dict.fromkeys(chain(*columns))}
    if "+" in keys.values():  # Then a dash is its opposite, and no gap.
        keys |= {cell: "-" for cell in keys if cell.strip() in ("-", "−")}
    labels = {"": ""}
    for cell, key in keys.items():
        labels.setdefault(key, key if cell_key(cell).lstrip("-").isdecimal() else tidy(cell))
        if key and SPREADSHEET_ERROR.fullmatch(tidy(cell)):
            raise _fault(rows, cell, "is a spreadsheet's error: correct it, or leave the cell empty")
        if len(labels) > MAX_LABELS + 1:
            raise _fault(rows, cell, f"is one answer too many: the limit is {MAX_LABELS} different ones")
    names = [tidy(cell) or str(number) for number, cell in enumerate(items, 1)]
    if names:
        refuse_total(rows[-1][0], names[-1])
    spelled = {cell: labels[key] for cell, key in keys.items()}
    table = zip(names, *(map(spelled.__getitem__, column) for column in columns), strict=True)
    respelled = [(line, list(cells)) for (line, _), cells in zip(rows, table, strict=True)]
    return respelled, sorted(filter(None, labels.values()), key=_order)


def _fault(rows: list[Row], cell: str, cause: str) -> InputError:
    return InputError(f"{quoted(cell)} {cause}", line=next(line for line, cells in rows if cell in cells[1:]))


def _order(label: str) -> str:
    """A sort key by which 2 comes before 10, also within a word."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), label.casefold())
