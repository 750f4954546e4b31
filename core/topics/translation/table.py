"""Which two columns of a table are a sentence and its translation."""

import re

from core.base.errors import InputError
from core.em.topic import Claim
from core.files.table.columns import Column
from core.files.table.guess import guess_table
from core.files.table.shape import Role, Shape, heading_words
from core.files.table.table import Table, TableKind
from core.topics.translation.languages import LANGUAGES

BAR = "|||"
FORM = "write a sentence, ||| or a tab, and its translation"

_BESIDE = "(sentence|word|text|phrase|translation|language)s?"
_HEADING = rf"({_BESIDE} )?({'|'.join(LANGUAGES)})( {_BESIDE})*"
_BARRED_LINE = re.compile(r"^.*\|\|\|.*$", re.MULTILINE)
_CREDIT = re.compile(r"CC[- ]BY|https?://")  # as in the last column of Tatoeba's pairs


def language_of(heading: str) -> str:
    """The language that a heading names; empty if it names none."""
    is_named = PAIRS.shape.role("foreign").is_named(heading)
    return (
        next(LANGUAGES[word] for word in heading_words(heading).split() if word in LANGUAGES)
        if is_named
        else ""
    )


def languages_in(table: Table) -> tuple[str, ...]:
    """Both languages, if the header names them."""
    columns = filter(None, map(table.column, ("foreign", "english")))
    names = tuple(filter(None, (language_of(column.heading) for column in columns)))
    return names if len(set(names)) == 2 else ()


def claim(text: str) -> Claim:
    """A table is parallel text if both columns have sentences that vary, as labels do not."""
    lines = [line for line in text[:5000].split("\n")[:40] if line.strip() and not line.startswith("#")]
    if 2 * sum(BAR in line for line in lines) > len(lines):
        return Claim.SURE
    try:
        table = guess_table(text, PAIRS)
    except InputError:
        return Claim.NONE
    sides = [*filter(None, map(table.column, ("foreign", "english")))]
    if languages_in(table):
        return Claim.SURE
    if table.fault or len(sides) < 2 or len(table.titles) > len(table.head):
        return Claim.NONE
    has_tabs, widths = table.dialect.separator == "\t", {len(cells) for _, cells in table.head}
    is_regular = has_tabs or (len(table.head) > 2 and widths == {len(table.columns)})
    if not is_regular or any(side.is_numeric or 3 * len(side.values) <= len(side.cells) for side in sides):
        return Claim.NONE
    if table.doubt is None and all(side.words > 1.3 for side in sides):
        return Claim.SURE if has_tabs or all(side.words > 2 for side in sides) else Claim.PLAUSIBLE
    return Claim.PLAUSIBLE if has_tabs else Claim.NONE


def _as_cells(text: str) -> str:
    if BAR not in text:
        return text
    return _BARRED_LINE.sub(lambda line: line[0].replace("\t", " ").replace(BAR, "\t"), text)


def _is_text(column: Column) -> bool:
    return not column.is_numeric and not all(map(_CREDIT.search, column.cells.values()))


def _assign(table: Table) -> None:
    """The first language is translated into the second."""
    named = table.named("foreign")
    table.pads = table.header is not None  # Else a line alone has lost its separator.
    wanted = [role for role in ("foreign", "english") if table.lacks(role)]
    texts = table.free if len(table.free) <= len(wanted) else [*filter(_is_text, table.free)]
    rivals = named if len(named) >= len(wanted) else texts
    if wanted and len(rivals) > len(wanted):
        question = f"there are {len(rivals)} columns of text, and a pair has two"
        table.ask(question, f"roles.{wanted[0]}", *map(table.name_of, rivals[:3]))
    for role, column in zip(wanted, rivals, strict=False):
        table.give(role, [column])


PAIRS = TableKind(
    Shape(
        (
            Role("foreign", _HEADING, wording="translated"),
            Role("english", _HEADING, wording="as the translation"),
        ),
        FORM,
        separators="\t;,",
        notation=_as_cells,
        header="named",
        refuses_short_rows=True,
    ),
    _assign,
)
