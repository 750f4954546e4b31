"""Trials as rows: from plain lines such as HHT or from a table, and back to text."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout, Reading
from core.base.notice import counted
from core.base.rows import Array, Rows, numbered, text_array
from core.em.scene import Row, added_text
from core.em.topic import Claim
from core.files.normal_form import plain
from core.files.table.cells import Line, is_remark
from core.files.table.guess import guess_table, read_table
from core.files.text import filled_lines
from core.topics.coins.table import TRIALS, trials_in
from core.topics.coins.tosses import (
    MAX_TOSSES,
    MAX_TRIALS,
    TOO_MANY,
    is_tosses,
    mixes_letters_and_digits,
    tosses_in,
)

MAX_CHARACTERS = 65_000_000  # enough for every toss to be a word

_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]++[!?]).*")  # but no spreadsheet error
_NAMED_ROW = re.compile(r"^#\w*+[,;\t]", re.MULTILINE)
_HEADING = re.compile(
    r"""[\s"']*+(?:heads?|tails?|h[,;\t]t|,"?0"?,"?1)(?:\W++(?:heads?|tails?))?\W*+""", re.I
)


def read_trials(text: str, layout: Layout = GUESSED) -> Rows:
    """Each trial as a string of H and T."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{TOO_MANY}, in {MAX_CHARACTERS:,} characters")
    is_open = layout.separator is None and layout.header is None and not layout.roles
    if is_open and (lines := _plain_lines(text, layout)) is not None:
        try:
            rows = _rows(_trials(lines))
            return structs.replace(rows, reading=Reading(counted(len(rows), "trial"), layout))
        except InputError as error:
            if error.cause == TOO_MANY:
                raise
    table = read_table(text, TRIALS, layout)
    rows = _rows(trials_in(table))
    if not len(rows) and (above := [*table.titles, *filter(None, [table.header])]):
        raise InputError("there are no tosses here: write H or T, or 1 or 0", line=above[0][0])
    return structs.replace(rows, notices=table.notices, reading=table.reading(counted(len(rows), "trial")))


def _plain_lines(text: str, layout: Layout = GUESSED) -> Iterable[Line] | None:
    """The lines, if each may be a trial and nothing else. One at a time, so that too many cost little."""
    if layout.comments != "all" and _NAMED_ROW.search(text):
        return None
    every = enumerate((line[0] for line in re.finditer("(?m)^.*", _COMMENT.sub("", plain(text)))), 1)
    lines = ((n, line) for n, line in every if line.strip(" \t\r,;|") and not is_remark(line))
    first = list(islice(lines, 200))
    head = [line[:200] for _, line in first]
    is_headed = head[1:] and _HEADING.fullmatch(head[0]) and not any(map(str.isalpha, "".join(head[1:])))
    return None if is_headed or any(map(mixes_letters_and_digits, head)) else chain(first, lines)


def _trials(lines: Iterable[Line]) -> Iterable[Line]:
    return ((number, tosses_in(line)) for number, line in lines)


def _rows(trials: Iterable[Line]) -> Rows:
    kept, total = list[Line](), 0
    for number, trial in trials:
        if trial:
            kept.append((number, trial))
        if len(kept) > MAX_TRIALS or (total := total + len(trial)) > MAX_TOSSES:
            raise InputError(TOO_MANY, line=number)
    rows = numbered(text_array(trial for _, trial in kept))
    return structs.replace(rows, lines=np.array([number for number, _ in kept], np.int32))


def read_added(added: str | Sequence[Row], _: Rows) -> Array:
    """The trials of an edit."""
    rows = read_trials(added_text(added, "trial", "HHT"))
    if rows.notices or (rows.reading and rows.reading.layout.header):  # An edit has no title to leave out.
        raise InputError("the first line is not a trial: write H or T, or 1 or 0")
    return rows.values


def write_trials(rows: Rows) -> str:
    return "".join(f"{trial}\n" for trial in rows.values)


def claim(text: str) -> Claim:
    """Whether the text is tosses. Bits among measurements are not, nor are counts without headings."""
    lines = [line.upper() for line in filled_lines(text)[:200] if not is_remark(line)]
    if 2 * sum("H" in line or "T" in line for line in lines if is_tosses(line)) > len(lines):
        return Claim.SURE
    with suppress(InputError):
        if (plain_lines := _plain_lines(text)) and len(_rows(_trials(plain_lines))):
            return Claim.PLAUSIBLE
    try:
        table = guess_table(text, TRIALS)
    except InputError:
        return Claim.NONE
    tosses = [column for column in table.roles.get("tosses", ()) if column.cells]
    if not tosses:
        if table.header and TRIALS.shape.names_roles(table.header[1]):
            return Claim.SURE
        return Claim.AT_HOME if table.column("total") and not (table.doubt or table.fault) else Claim.NONE
    cells = [cell for column in tosses for cell in column.cells.values()]
    if sum(map(is_tosses, cells)) < 0.8 * len(cells):
        return Claim.NONE
    if not all(column.is_numeric for column in tosses):
        return Claim.SURE
    are_bits = all(set(cell) <= set("01") for column in tosses for cell in column.values)
    is_most = len(tosses) > len(table.unused) and all(column.words < 2.5 for column in table.unused)
    if are_bits and is_most:
        return Claim.PLAUSIBLE
    are_names = all(column.words < 2.5 and not column.is_numeric for column in table.unused)
    return Claim.AT_HOME if are_bits and are_names and table.header else Claim.NONE
