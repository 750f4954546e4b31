"""A scene's data as rows of strings, with a line on what was understood and notices of likely slips."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.layout import GUESSED, DoubtError, Layout, Reading
from core.base.notice import Notice, counted, listed
from core.base.rows import Rows, text_array
from core.em.scene import Row, added_text
from core.files.normal_form import plain
from core.files.numerals import is_missing
from core.files.table.table import Table
from core.topics.automaton import strings
from core.topics.automaton.cells import NUMBER, are_numbers, is_decimal
from core.topics.automaton.columns import SEQUENCES, SERIES
from core.topics.automaton.fasta import is_fasta, read_fasta
from core.topics.automaton.lists import are_listed, in_brackets, lists_in, symbols_in
from core.topics.automaton.strings import (
    LISTED,
    UNITS,
    Line,
    Symbols,
    beginning,
    has_title,
    numbered_lines,
    split,
    symbols_of,
    too_long,
)
from core.topics.automaton.table_strings import has_whole_strings, is_laid_out, strings_of, table_in

SAMPLE = 20_000  # characters, by which a text is judged
LOOKED_AT = 100  # strings
LARGEST = 1e15  # of a number
SLIP_ADVICE = 'correct it, or to take each as a symbol of its own, set symbols = "list"'
FORMS = {"list": "lists of numbers or words", "fasta": "FASTA"}
_FROM_A_TABLE = re.compile(r'"[^"]*"[,;]*|.*[,;]{2}|(?:[^\s,;|]+[,;|]){2}\S*|(?:\S ?[,;|] ?){2,}\S?')


class Found(NamedTuple):
    """The strings of a text, each as a line, and where they stood."""

    strings: Iterable[Line]
    symbols: Symbols
    table: Table | None = None
    manner: str = ""
    left_out: Sequence[str] = ()


def read_strings(text: str, symbols: Symbols | None = None, layout: Layout = GUESSED) -> Rows:
    """The rows' `names` are the symbols that occur."""
    if len(text) > strings.MAX_CHARACTERS:
        raise too_long()
    text = plain(text)
    found = _found(text, symbols, layout)
    rows, total = _rows(found.strings, found.symbols)
    if symbols is None and found.symbols == "list" and any(map(is_decimal, rows.names)):
        found = found._replace(symbols="numbers")
    if found.symbols == "numbers":
        _check_numbers(rows, total)
    elif symbols is None and found.symbols == "list":
        _refuse_slips(rows)
    rows = structs.replace(rows, reading=_reading(rows, total, found, layout))
    notices = _table_notices(rows, found.table) if found.table else ()
    if found.symbols == "list":
        notices += _odd_symbols(rows)
    elif found.symbols not in ("numbers", "fasta"):
        notices += _literal_notices(rows, _guessed_form(text, symbols, layout) if symbols else "")
    return structs.replace(rows, notices=notices)


def read_added(added: str | Sequence[Row], rows: Rows) -> Rows:
    """An edit has a string a line, cut as these rows were."""
    text, symbols = plain(added_text(added, "string", "abb")), symbols_of(rows)
    new, total = _rows(_cut(list(numbered_lines(text)), symbols), symbols)
    if symbols == "numbers":
        _check_numbers(new, total)
    return new


def written(rows: Rows, symbols: Symbols) -> str:
    """The brackets keep lists from being taken for a table."""
    lines = rows.values.tolist()
    return "".join(f"[{line.replace(' ', ', ')}]\n" if symbols in LISTED else f"{line}\n" for line in lines)


def _found(text: str, symbols: Symbols | None, layout: Layout) -> Found:
    """Letters, text and words take each line as it stands, unless the layout says that it is a table."""
    is_free = not is_laid_out(layout)
    if is_free and symbols in (None, "fasta") and is_fasta(text):
        records, manner, left_out = read_fasta(_within_lines(text))
        return Found(records, "fasta", None, manner, left_out)
    if is_free and symbols not in (None, *LISTED):
        manner = "counting blanks" if symbols == "text" else ""
        return Found(numbered_lines(text), symbols or "letters", manner=manner)
    sample = beginning(_within_lines(text), SAMPLE)
    kind = SERIES if symbols == "numbers" else SEQUENCES
    table = None if is_free and in_brackets(sample) else table_in(text, layout, kind)
    is_said_to_be_lists = (
        is_free and symbols and table and table.doubt and table.columns[1:] and not table.header
    )
    if table and not is_said_to_be_lists:
        return _found_in(table, symbols)
    if not (symbols or are_listed(lists_in(sample)[0])):
        return Found(numbered_lines(text), "letters")
    lists, others = lists_in(text)
    left_out = [f"{counted(others, 'line')} of titles or comments"] if others else []
    return Found(symbols_in(lists), symbols or "list", left_out=left_out)


def _found_in(table: Table, symbols: Symbols | None) -> Found:
    if table.fault:
        raise table.fault
    if table.doubt and not table.given.guess:
        raise DoubtError(table.doubt)
    found = strings_of(table)
    if not has_whole_strings(table):
        return Found(found, symbols or "list", table)
    symbols = symbols or ("list" if are_listed(_unbracketed(found[:LOOKED_AT])) else "letters")
    return Found(_cut(found, symbols), symbols, table)


def _within_lines(text: str) -> str:
    if text.count("\n") > strings.MAX_LINES:
        raise InputError(f"the limit is {strings.MAX_LINES:,} lines")
    return text


def _cut(lines: list[Line], symbols: Symbols) -> Iterable[Line]:
    return symbols_in(_unbracketed(lines)) if symbols in LISTED else lines


def _unbracketed(lines: list[Line]) -> list[Line]:
    return [(n, inside) for n, line in lines for _, inside in in_brackets(line) or [(n, line)]]


def _rows(found: Iterable[Line], symbols: Symbols) -> tuple[Rows, int]:
    """With the number of symbols in all."""
    values: list[str] = []
    lines, names, total = [], set[str](), 0
    for number, line in found:
        letters = split(line, UNITS[symbols])
        total += len(letters)
        if len(values) == strings.MAX_STRINGS or total > strings.MAX_SYMBOLS:
            raise too_long(number)
        names.update(letters)
        values.append(line)
        lines.append(number)
    ids = np.arange(1, len(values) + 1, dtype=np.int32)
    return Rows(text_array(values), ids, np.array(lines, np.int32), len(ids), tuple(sorted(names))), total


def _places(rows: Rows, odd: set[str]) -> list[tuple[str, int | None]]:
    """The first few of these symbols, each with its line if there are several."""
    lines = rows.lines.tolist() if len(rows) > 1 else [None] * len(rows)
    strings = zip(rows.values.tolist(), lines, strict=True) if odd else ()
    return [*islice(((word, line) for each, line in strings for word in each.split() if word in odd), 9)]


def _refuse_slips(rows: Rows) -> None:
    """A word that occurs once among numbers, as a second title or a total does."""
    words = {name for name in rows.names if not NUMBER.fullmatch(name)}
    if 3 * len(words) <= len(rows.names) and 0 < len(places := _places(rows, words)) <= len(words):
        word, line = places[0]
        raise InputError(f"{word[:20]!r} stands among numbers: {SLIP_ADVICE}", line=line)


def _check_numbers(rows: Rows, total: int) -> None:
    if total > strings.MAX_NUMBERS:
        raise InputError(f"there are {total:,} numbers, and the limit is {strings.MAX_NUMBERS:,}")
    for word, line in _places(rows, {name for name in rows.names if not NUMBER.fullmatch(name)}):
        raise InputError(f"{word[:20]!r} is not a number: {SLIP_ADVICE}", line=line)
    for word, line in _places(rows, {name for name in rows.names if abs(float(name)) > LARGEST}):
        raise InputError(f"{word[:20]} is too large: the limit is {LARGEST:g}", line=line)


def _reading(rows: Rows, total: int, found: Found, layout: Layout) -> Reading:
    kind = "letter"
    if UNITS[found.symbols] == "words":
        kind = "whole number" if are_numbers(rows.names) and not any(map(is_decimal, rows.names)) else "word"
    different = ", ".join(filter(None, [counted(len(rows.names), f"different {kind}"), found.manner]))
    size = f"{counted(len(rows), 'string')}, {counted(total, 'symbol')}; {different}"
    if found.symbols == "numbers":
        size = f"{counted(len(rows), 'string')}, {counted(total, 'number')}"
    left_out = f"; {listed(found.left_out)} left out" if found.left_out else ""
    reading = found.table.reading(size) if found.table else Reading(size + left_out, layout)
    return structs.replace(reading, settled={"symbols": found.symbols})


def _table_notices(rows: Rows, table: Table) -> tuple[Notice, ...]:
    if len(rows) < 2 or not table.column("symbol") or table.column("sequence"):
        return ()
    return (
        Notice("parted", f"An empty line ends a string: a new one begins at line {listed(rows.lines[1:])}."),
    )


def _odd_symbols(rows: Rows) -> tuple[Notice, ...]:
    odd = [name[:20] for name in rows.names if (name[1:] and is_missing(name)) or is_decimal(name)]
    return (Notice("literal", f"Taken as symbols like any other: {listed(odd)}."),) if odd else ()


def _guessed_form(text: str, symbols: Symbols, layout: Layout) -> str:
    """What the text would be read as without `symbols`, if that gives other strings."""
    try:
        own, other = (_found(beginning(text, SAMPLE), each, layout) for each in (symbols, None))
        first, second = ([[*split(s, UNITS[each.symbols])] for _, s in each.strings] for each in (own, other))
    except InputError:
        return ""
    if first == second or any(map(is_decimal, chain(*second))):
        return ""
    return "a table" if other.table and not own.table else FORMS.get(other.symbols, "")


def _literal_notices(rows: Rows, guessed_form: str) -> tuple[Notice, ...]:
    """Any character can be a symbol, so nothing is left out; but what looks like a slip is named."""
    comments = rows.lines[np.strings.startswith(rows.values, "#")].tolist()
    sample = [line[:200] for line in rows.values[:LOOKED_AT].tolist()]
    messages = []
    if 0 < len(comments) < len(rows):
        messages.append(f"A # is read as a symbol, not as a comment: line {listed(comments)}.")
    elif symbols_of(rows) != "words" and has_title(sample):
        messages.append(f"Line {rows.lines[0]} is read as a string. If it is a title, delete it.")
    if sum(bool(_FROM_A_TABLE.fullmatch(line)) for line in sample) > len(sample) / 3:
        messages.append("Commas, semicolons, bars and quotes are read as symbols: only blanks part them.")
    if guessed_form:
        first = messages[0] if messages else f"The data is cut into {UNITS[symbols_of(rows)]} as it stands."
        return (Notice("symbols", f"{first} Without the key symbols, it is read as {guessed_form}."),)
    return tuple(Notice("literal", message) for message in messages)
