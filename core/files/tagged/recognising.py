"""Whether a dropped or pasted text is tagged text, and not another topic's table."""

import re
from itertools import pairwise
from typing import NamedTuple

from core.base.errors import InputError
from core.files.letters import MARKS
from core.files.table.guess import guess_table
from core.files.tagged.boundaries import STOP
from core.files.tagged.columns import TAGGED_COLUMNS
from core.files.tagged.conllu import is_conllu, is_surely_conllu
from core.files.tagged.inline import JUDGED_CHARACTERS, first_lines, is_inline, joiner_of
from core.files.tagged.tags import familiar_share, tag_share

_SLASHED = re.compile(rf"[^/]+/[^\W\d][\w{MARKS}$+*-]{{0,11}}")


class _Evidence(NamedTuple):
    """The evidence that a table's columns are words and tags."""

    has_familiar_tags: bool = False
    has_sentences: bool = False  # by empty lines or stops
    is_numbered: bool = False  # by a column of its words' or its sentences' numbers
    is_usual: bool = False  # with the word first, and no doubt


def is_tagged(text: str) -> bool:
    """Whether it is surely meant so."""
    if is_conllu(text):
        return is_surely_conllu(text)
    if is_inline(text):
        return _is_surely_inline(text)
    found = _evidence(text)
    return found.has_familiar_tags and found.is_usual and (found.has_sentences or found.is_numbered)


def may_be_tagged(text: str) -> bool:
    """Two bare columns could also be words with their classes, or with their translations."""
    if is_conllu(text) or is_inline(text):
        return is_conllu(text) or _is_surely_inline(text)
    found = _evidence(text)
    return found.has_familiar_tags + found.has_sentences + found.is_usual >= 2


def _is_surely_inline(text: str) -> bool:
    """After a slash, any short word may be a tag; but first_name has none."""
    tokens = [token for line in first_lines(text) for token in line]
    joiner = joiner_of(tokens)
    tags = [token.rpartition(joiner)[2] if joiner in token[1:] else "" for token in tokens]
    own = sum(bool(_SLASHED.fullmatch(token)) for token in tokens)
    has_words = sum(any(map(str.isalpha, tag)) and "," not in tag for tag in tags) >= 2
    return has_words and max(tag_share(tags), own / len(tokens)) > 0.6


def _evidence(text: str) -> _Evidence:
    try:
        table = guess_table(text[:JUDGED_CHARACTERS], TAGGED_COLUMNS)
    except InputError:
        return _Evidence()
    word, tag = table.column("word"), table.column("tag")
    if table.fault or not (word and tag) or len(tag.values) < 2 or word.words >= 1.5:
        return _Evidence()
    rows = [(line, cells) for line, cells in table.head if len(cells) > max(word.place, tag.place)]
    if len(rows) < 0.9 * len(table.head) - 1:
        return _Evidence()
    steps = [b - a for (a, _), (b, _) in pairwise(table.head)]
    has_stops = any(STOP.fullmatch(cells[word.place].strip()) for _, cells in rows)
    return _Evidence(
        has_familiar_tags=familiar_share(tag.cells.values()) > 0.5,
        has_sentences=has_stops or len(set(steps)) > 1,
        is_numbered=bool(table.column("sentence") or table.column("number")),
        is_usual=word.place < tag.place and not table.doubt,
    )
