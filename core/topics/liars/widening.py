"""From a row for each label to a row for each item."""

import re
import unicodedata
from collections.abc import Callable

from core.base.errors import InputError
from core.base.notice import counted, listed, quoted
from core.files.numerals import is_missing
from core.files.table.cells import MAX_COLUMNS, SPREADSHEET_ERROR, Row
from core.files.table.columns import cell_key
from core.files.table.table import Table
from core.topics.liars.table import MAX_CELLS, MAX_ITEMS

_PEOPLE = ("Na", "Nan")  # not gaps, when they are written as names are


def tidy(cell: str) -> str:
    return " ".join(cell.split())


def too_large() -> InputError:
    return InputError(f"the table is past the limit of {MAX_ITEMS:,} questions or {MAX_CELLS:,} cells")


def widened(long: Table, rows: list[Row]) -> tuple[list[str], list[Row], list[str]]:
    """The raters, the rows, and what had to be assumed. A row has its item, the labels, and any truth."""
    item_at, rater_at, label_at = (long.roles[role][0].place for role in ("item", "rater", "label"))
    items, raters = ([tidy(cells[n]) for _, cells in rows] for n in (item_at, rater_at))
    _refuse_unnamed("rater", raters, rows, lambda name: is_missing(name) and name not in _PEOPLE)
    _refuse_unnamed("question", items, rows, lambda name: name.lower() in ("", "n/a"))
    raters, same_raters = _one_spelling(raters, items)
    items, same_items = _one_spelling(items, raters)
    truth = [column.place for column in long.roles.get("truth", ())]
    places = {name: n for n, name in enumerate(dict.fromkeys(raters), 1)}
    width = len(places) + len(truth)
    if width >= MAX_COLUMNS:
        raise InputError(
            f"there are {len(places):,} raters, and the limit is {MAX_COLUMNS - 1 - len(truth):,}"
        )
    if len(set(items)) * width > MAX_CELLS:
        raise too_large()
    table, again = dict[str, Row](), list[int]()
    for (line, cells), item, rater in zip(rows, items, raters, strict=True):
        if item not in table:
            table[item] = line, [item, *[""] * width]
        row, label = table[item][1], tidy(cells[label_at])
        if not row[places[rater]]:
            row[places[rater]] = label
        elif not is_missing(label) or label.lower() == "none":
            row[places[rater]] = label
            again.append(line)
        if truth and is_missing(row[-1]):
            row[-1] = tidy(cells[truth[0]]) or row[-1]
    assumed = []
    if same := same_raters + same_items:
        assumed.append(f"Spelled in two ways, so reading {listed(same, 3)}.")
    if again:
        some = counted(len(again), "answer")
        assumed.append(
            f"Left out {some} that the same rater gave again, keeping the last: line {listed(again)}."
        )
    return list(places), list(table.values()), assumed


def _refuse_unnamed(what: str, names: list[str], rows: list[Row], is_gap: Callable[[str], bool]) -> None:
    for name in dict.fromkeys(names):
        if is_gap(name) or SPREADSHEET_ERROR.fullmatch(name):
            only = f", only {quoted(name)}" if name else ""
            cause = f"this label has no {what}{only}: name one"
            raise InputError(cause, line=rows[names.index(name)][0])


def _one_spelling(names: list[str], partners: list[str]) -> tuple[list[str], list[str]]:
    """Each name as it first appears, and those that were merged.

    Names that differ in case are two if they share a partner, as Polish and polish would.
    """
    spellings = dict.fromkeys(names)
    for key in (cell_key, _cased_key):
        firsts = dict[str, str]()
        usual = {name: firsts.setdefault(key(name), name) for name in spellings}
        if len(firsts) == len(spellings):
            break
        merged = [usual[name] for name in names]
        pairs = (len(set(zip(each, partners, strict=True))) for each in (names, merged))
        if key is _cased_key or len(set(pairs)) == 1:
            return merged, [f"{quoted(b)} for {quoted(a)}" for a, b in usual.items() if a != b]
    return names, []


def _cased_key(name: str) -> str:
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", unicodedata.normalize("NFKC", name))
