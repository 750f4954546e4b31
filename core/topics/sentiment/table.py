"""Which column of a table has the documents, and which their classes."""

import re

from core.base.errors import InputError
from core.em.topic import Claim
from core.files.letters import MARKS, letter_count
from core.files.table.columns import Column, cell_key
from core.files.table.guess import guess_table
from core.files.table.shape import Role, Shape, heading_words, in_most_lines
from core.files.table.table import Table, TableKind

MAX_CLASSES, LONGEST_LABEL = 100, 60
FORM = "write a label, a tab or a colon, and the text"
JUDGED_LINES = 30

LABEL = Role(
    "label",
    "(.* )?(label|class|category|sentiment|polarity|topic|target)s?( index| id| name)?",
    proves_header=True,
)
TEXT = Role(
    "text",
    "(.* )?(text|review|document|sentence|content|message|tweet|comment|body|phrase|post|sms|description)s?",
    takes_rest=True,
)

_OPINIONS = {"pos", "neg", "positive", "negative", "neutral", "objective", "subjective"}
_TYPED = re.compile(r'^[^\S\n]*+([^\s:,;|"#][^\s:,;|"]{0,59}):(?: |$)', re.MULTILINE)  # No tab can be typed.
_FAST_TEXT = re.compile(r"^[ \t]*+__label__(\S+?),?(?:[ \t]++(?:, )?|$)", re.MULTILINE)
_FAST_TEXT_LAST = re.compile(r"^(?!__label__)([^\t\n]*\S)[ \t]++__label__(\S++)[ \t]*$", re.MULTILINE)
_BLANK_PARTED = re.compile(r"^([-+]?\d|pos|neg|spam|ham) (?=.*[^\W\d] \S+ )", re.MULTILINE)  # as in SST
_NOT_A_LABEL = re.compile(r'[,;"]|\S+\s+\S+\s+\S+\s+\S')
# Rules, pairs, tags and trees.
_OTHER_FORMATS = re.compile(rf"->|→|\|\|\||[\w{MARKS}]/[A-Z]{{2}}|\([A-Z]+ ")


def claim(text: str) -> Claim:
    """The claim is sure if most lines are prose with one of a few labels. Reading names any bad line."""
    if _FAST_TEXT.match(text):
        return Claim.SURE
    try:
        table = guess_table(text, DOCUMENTS)
    except InputError:
        return Claim.NONE
    label, body = table.column("label"), table.column("text")
    if not (label and body) or body.is_numeric or 2 * len(body.cells) <= len(table.head) + len(table.titles):
        return Claim.NONE
    if LABEL.is_named(label.heading) and TEXT.is_named(body.heading):
        return Claim.SURE
    if _OTHER_FORMATS.search(text[:2000]) and not table.header:
        return Claim.NONE
    labels = [cell_key(label.cells[line]) for line in label.cells.keys() & body.cells.keys()]
    if len(table.columns) == 2 and labels and set(labels) <= _OPINIONS:
        return Claim.SURE
    prose = sum(len(re.findall(r"[^\W\d_]\S* ", cell[:300])) >= 2 for cell in body.cells.values())
    if 2 * prose <= len(table.head) or not all(len(each.split()) <= 2 for each in labels):
        return Claim.NONE
    has_measurements = sum(column.is_numeric for column in table.unused) > 2
    if len(set(labels)) <= 0.7 * len(labels) and not has_measurements:
        return Claim.SURE
    # A blank after a comma means that the comma is punctuation, and no separator.
    is_prose = any(cell[:1] == " " for _, cells in table.head for cell in cells[1:])
    return Claim.PLAUSIBLE if labels[1:] and not is_prose and label.words == 1 else Claim.NONE


def looks_labelled(text: str) -> bool:
    return claim(text) >= Claim.PLAUSIBLE


def _as_cells(text: str) -> str:
    """Puts a tab after the label in `pos: text`, and in fastText's `__label__pos text`."""
    if "__label__" in text[:100_000]:
        text = _FAST_TEXT_LAST.sub("\\2\t\\1", _FAST_TEXT.sub("\\1\t", text))
        if second := re.search(r"\t__label__|__label__\S*$", text, re.MULTILINE):
            cause = "this document has several labels, and Naive Bayes takes one"
            raise InputError(cause, line=text.count("\n", 0, second.start()) + 1)
        return text
    if "\t" not in text and in_most_lines(_BLANK_PARTED, text):
        return _BLANK_PARTED.sub("\\1\t", text)
    head = [line for line in text[:200_000].split("\n")[:JUDGED_LINES] if line.strip() and line[0] != "#"]
    if 2 * sum("\t" in line.strip() or bool(_TYPED.match(line)) for line in head) < len(head):
        return text
    return "\n".join(line if "\t" in line else _TYPED.sub("\\1\t", line) for line in text.split("\n"))


def _is_label(cell: str) -> bool:
    return len(cell) <= LONGEST_LABEL and not _NOT_A_LABEL.search(cell)


def _assign(table: Table) -> None:
    """The text is the column with the most letters, and the labels the one with few values."""
    if not table.head:
        return
    if not table.header and len(table.columns) == 2 and not table.roles:
        first, last = table.columns
        is_last = table.rest == 0 or (table.rest is None and _is_likelier_label(last, first))
        table.give("label", [last if is_last else first])
    table.give("text", sorted((c for c in table.named("text") if _letters(c)), key=_letters, reverse=True))
    labels = [column for column in table.named("label") if all(map(_is_label, column.cells.values()))]
    labels = [column for column in labels if len(column.values) <= MAX_CLASSES] or table.named("label")
    exact = [column for column in labels if " " not in heading_words(column.heading)]
    table.give_one_of("label", exact[:1] or [column for column in labels if column.repeats] or labels)
    texts = [column for column in table.free if _letters(column) or not table.header]
    table.give("text", sorted(texts, key=_letters, reverse=True))
    few = [column for column in table.free if _has_few_values(column)]
    varied = sorted((column for column in few if len(column.values) > 1), key=_rank_as_label)
    table.give_one_of("label", varied or few or (table.free if len(table.free) == 1 else []))
    _suspect_a_header(table)


def _suspect_a_header(table: Table) -> None:
    """Asks about a first line that has a word or two over sentences, and a label that is not used again."""
    label, body = table.column("label"), table.column("text")
    if not (label and body and table.head[1:]) or table.header or table.given.header is not None:
        return
    own, *others = [len(cell.split()) for cell in body.cells.values()] or [0]
    name = label.cells.get(table.first_line, "")
    if own <= 2 and others and min(others) >= 3 and label.values[cell_key(name)] == 1 and name[:1].isupper():
        table.ask(f"line {table.first_line} could be a header, or a document", "header", 0, table.first_line)


def _is_likelier_label(last: Column, first: Column) -> bool:
    """A column of labels repeats its values, or else has fewer words. A tie goes to the first."""
    if not all(map(_is_label, last.cells.values())):
        return False
    if first.repeats != last.repeats and len(last.values) > 1:
        return last.repeats
    return last.words < first.words


def _rank_as_label(column: Column) -> tuple[bool, int]:
    return _OPINIONS.isdisjoint(column.values), len(column.values)


def _has_few_values(column: Column) -> bool:
    is_few = column.repeats and len(column.values) <= max(2, min(MAX_CLASSES, len(column.cells) / 2))
    return is_few and all(map(_is_label, column.cells.values()))


def _letters(column: Column) -> int:
    return sum(letter_count(cell[:300]) for cell in column.cells.values())


DOCUMENTS = TableKind(
    Shape(
        (LABEL, TEXT),
        FORM,
        is_row=lambda cells: any(map(_is_label, cells)),
        notation=_as_cells,
        refuses_short_rows=True,
    ),
    _assign,
)
