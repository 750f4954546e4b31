"""Reading bare typos, and telling what pasted or dropped text is. `sources.py` reads the lists."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout
from core.base.notice import counted
from core.base.rows import Array, Rows, text_array
from core.em.scene import Row, added_text
from core.em.topic import Claim
from core.files.table.guess import guess_table, read_table
from core.files.text import filled_lines, is_mostly_digits
from core.topics.spelling.misspellings import ARROW, COMMENT, MAX_CHARACTERS, MISSPELLINGS
from core.topics.spelling.word_lists import PAIR_COUNTS, is_count_list
from core.topics.spelling.words import tokens

MAX_TYPOS = 100_000
LONGEST_PASTED_INPUT = 2_000  # characters; longer text is taken for a corpus
_TWO_SPELLINGS = re.compile(r"\s*([^\s:,]{1,50})(?: ?: *|[\t,](?=[^\s,]+$))([^\s,]{1,50}).*")


def read_typos(text: str, layout: Layout = GUESSED) -> Rows:
    """Every word is a typo. Of a line `wrong->right`, or a table headed so, only the wrong one counts."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the limit is {MAX_TYPOS:,} typos, in {MAX_CHARACTERS:,} characters")
    table = read_table(text, MISSPELLINGS, layout) if layout.separator or _headed(text) else None
    typos, lines = list[str](), list[int]()
    for number, (wrong,) in table.cells("wrong") if table else _wrong_sides(text):
        typos += (token.word for token in islice(tokens(wrong), MAX_TYPOS + 1))
        lines += [number] * (len(typos) - len(lines))
        if len(typos) > MAX_TYPOS:
            raise InputError(f"the limit is {MAX_TYPOS:,} typos", line=number)
    ids, size = np.arange(1, len(typos) + 1, dtype=np.int32), counted(len(typos), "typo")
    return Rows(
        text_array(typos),
        ids,
        np.array(lines, np.int32),
        len(typos),
        names=tuple(sorted(set("".join(typos)))),
        notices=table.notices if table else (),
        reading=table.reading(size) if table else None,
    )


def _headed(text: str) -> bool:
    try:
        header = guess_table(text, MISSPELLINGS).header
    except InputError:  # Prose opens quotes that it never closes.
        return False
    return bool(header and MISSPELLINGS.shape.names_roles(header[1]))


def _wrong_sides(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if line and not line.lstrip().startswith("#"):
            yield number, ARROW.split(COMMENT.split(line, maxsplit=1)[0], maxsplit=1)[:1]


def read_added(added: str | Sequence[Row], _: Rows) -> Array:
    return read_typos(added_text(added, "typo", "teh")).values


def write_typos(rows: Rows) -> str:
    return "".join(f"{typo}\n" for typo in rows.values)


def _are_alike(lines: list[str]) -> bool:
    """Whether most lines begin with two words that look alike, as a label and its text do not."""
    pairs = filter(None, map(_TWO_SPELLINGS.fullmatch, lines))
    alike = sum(SequenceMatcher(None, pair[1], pair[2]).ratio() >= 0.6 for pair in pairs)
    return 2 * alike > len(lines) and not is_mostly_digits("".join(lines))


def _head(text: str) -> str:
    lines = (line for line in text[:5000].split("\n")[:50] if line.strip() and not line.startswith("#"))
    return "\n".join(lines)


def _key_for(text: str) -> str | None:
    """Of a list that this topic knows by its look."""
    lines = filled_lines(_head(text))
    pairs = sum(ARROW.search(line) is not None and not any(map(str.isdigit, line)) for line in lines)
    if 2 * pairs > len(lines) or _headed(text[:5000]) or _are_alike(lines):
        return "errors"
    if text.lstrip().startswith("$") and all(len(line.split()) <= 2 for line in lines):
        return "errors"
    return "words" if len(lines) > 1 and is_count_list(_head(text), 1) else None


def text_keys(text: str) -> dict[str, Any]:
    sample = text[:5000]
    if key := _key_for(sample):
        return {key: text, "view": "matrices" if key == "errors" else ""}
    if "\n" in sample.strip() and is_count_list(sample, 2):
        return {"bigrams": text, "prior": "bigram"}
    if is_mostly_digits(sample):
        return {}  # A table of numbers is another topic's.
    if len(text) > LONGEST_PASTED_INPUT:
        return {"words": text, "view": ""}
    return {"input": text, "view": "text" if len(text.split()) > 1 else ""}


def claim(text: str) -> Claim:
    """A word and a count among other columns may be part of another topic's table."""
    if (key := _key_for(text)) == "words" and guess_table(_head(text), PAIR_COUNTS).unused:
        return Claim.PLAUSIBLE
    return Claim.SURE if key else Claim.NONE
