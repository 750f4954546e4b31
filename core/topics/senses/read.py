"""Reading and writing the lexicon, reading tagged counts, and telling the two apart."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs

from core.base.errors import InputError, unknown
from core.base.layout import GUESSED, Layout
from core.base.notice import quoted
from core.base.rows import Array, Rows, Source, text_array
from core.em.position import Position
from core.em.reading import SMALL_BYTES
from core.em.scene import MAX_ITERATIONS, Row, added_text
from core.files.letters import is_letters
from core.files.table.guess import guess_table
from core.files.table.table import TableKind
from core.files.text import open_text
from core.topics.senses.scene import SensesScene
from core.topics.senses.table import LEXICON, TAGGED, read_records
from core.topics.senses.words import (
    MAX_LINKS,
    MAX_WORDS,
    Word,
    as_lines,
    as_words,
    split_senses,
    validate_words,
)

ROWS_JUDGED = 200  # to tell what kind of table it is


def _read(text: str, known: Sequence[str], layout: Layout = GUESSED) -> Rows:
    cells, counts, lines, notices, reading = read_records(text, LEXICON, layout, MAX_WORDS)
    senses = map(split_senses, cells["senses"])
    spelt = {name.casefold(): name for name in reversed([*known, *cells["language"]])}  # as it first is
    spelt_languages = (spelt[name.casefold()] for name in cells["language"])
    words = list(map(Word, spelt_languages, cells["word"], counts.tolist(), senses, cells["script"]))
    languages, ids = validate_words(words, lines, known), np.arange(1, len(words) + 1, dtype=np.int32)
    values = text_array(as_lines(words))
    return Rows(
        values, ids, np.array(lines, np.int32), len(words), names=languages, notices=notices, reading=reading
    )


def read_lexicon(text: str, scene: SensesScene) -> Rows:
    """Its `names` are the languages, in the order in which they are updated.

    One language alone is for the model to refuse: a large file is judged by a beginning that may have one.
    """
    rows = _read(text, (), scene.layout_of("data"))
    if len(rows.names) < 2 or scene.first in (None, rows.names[0]):
        return rows
    if scene.first not in rows.names:
        raise unknown("language", str(scene.first), rows.names, where="first")
    return structs.replace(rows, names=rows.names[::-1])


def read_added(added: str | Sequence[Row], rows: Rows) -> Array:
    new = _read(added_text(added, "word", "hindi,galaa,40,neck voice"), rows.names)
    if new.notices or (new.reading and new.reading.layout.header):  # An edit has nothing to leave out.
        raise InputError("each row needs a language, a word, a count and senses")
    return new.values


def write_lexicon(rows: Rows) -> str:
    lines: list[str] = rows.values.tolist()
    words = as_words(lines)
    if words and rows.names and words[0].language != rows.names[0]:  # The first row says which goes first.
        lines = as_lines(sorted(words, key=lambda word: word.language != rows.names[0]))
    has_script = any(word.script for word in words)
    header = ",".join(role.name for role in LEXICON.shape.roles if role.is_needed or has_script)
    return "".join(f"{line}\n" for line in [header, *lines])


def _has_header(text: str, kind: TableKind) -> bool:
    header = guess_table(text, kind).header
    return header is not None and bool(kind.shape.names_roles(header[1]))


def is_lexicon(text: str) -> bool:
    """By its header; without one, by a sense that two languages share, or many words of one."""
    try:
        if _has_header(text, LEXICON):
            return True
        rows = _read("\n".join(text[:20_000].split("\n")[:ROWS_JUDGED]), ())
    except InputError:
        return False
    words = as_words(rows.values.tolist())
    senses = [{s for w in words if w.language == language for s in w.senses} for language in rows.names]
    ambiguous = any(len(word.senses) > 1 for word in words)
    named = all(map(is_letters, rows.names))
    if not (named and ambiguous) or (len(senses) == 1 and len(words) < ROWS_JUDGED):
        return False
    return any(not sense.isdecimal() for sense in senses[0] & senses[-1])


def is_tagged(text: str) -> bool:
    """By its header. With a language column, only its repeated words tell it from a lexicon."""
    try:
        if not _has_header(text, LEXICON):
            return _has_header(text, TAGGED)
        cells = read_records(
            "\n".join(text.split("\n", ROWS_JUDGED)[:ROWS_JUDGED]), LEXICON, GUESSED, MAX_WORDS
        ).cells
    except InputError:
        return False
    words = list(zip(cells["language"], cells["word"], strict=True))
    return 1.2 * len(set(words)) < len(words) and not any(" " in cell for cell in cells["senses"])


def read_tagged(text: str, layout: Layout = GUESSED) -> Source:
    cells, counts, lines, notices, reading = read_records(text, TAGGED, layout, MAX_LINKS)
    for cell, line in zip(cells["senses"], lines, strict=True):
        if " " in cell:
            raise InputError(f"{quoted(cell)} is several senses: a tagged count is of one", line=line)
    names = {name: text_array(cells[name]) for name in ("language", "word", "senses")}
    return Source(names | {"count": counts}, notices, reading)


def opened_path(path: Path, staged: SensesScene | None) -> dict[str, Any]:
    """Tagged counts that are dropped or opened join the lexicon on the stage."""
    try:
        if staged is None or not path.is_file() or path.stat().st_size > SMALL_BYTES:
            return {}
        text = open_text(path).text
    except (InputError, OSError):  # Whoever takes the file will say what is wrong with it.
        return {}
    if not is_tagged(text[:SMALL_BYTES]):
        return {}
    inline = len(text) <= SMALL_BYTES
    keys = {"test": text if inline else None, "test_file": None if inline else str(path), "imported": True}
    return structs.asdict(staged) | keys | {"view": "score", "step": str(Position(2 * MAX_ITERATIONS))}
