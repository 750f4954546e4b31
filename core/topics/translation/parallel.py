"""Parallel text: `foreign ||| english`, a table, or two texts that match line by line."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout, Reading
from core.base.notice import Notice, counted, listed
from core.files.table.guess import read_table
from core.topics.translation.table import BAR, FORM, PAIRS, languages_in
from core.topics.translation.tokeniser import tokenise_all

MAX_PAIRS, MAX_WORDS, MAX_LINKS = 200_000, 200, 20_000_000
MAX_CHARACTERS = 60_000_000


class Pair(NamedTuple):
    """A sentence and its translation, with single blanks between their words."""

    line: int
    foreign: str
    english: str

    @classmethod
    def of(cls, line: int, foreign: str, english: str) -> "Pair":
        return cls(line, " ".join(foreign.split()), " ".join(english.split()))

    def __str__(self) -> str:
        return f"{self.foreign} {BAR} {self.english}"


class Bitext(NamedTuple):
    """The pairs that have both their sides."""

    pairs: list[Pair]
    notices: tuple[Notice, ...]
    reading: Reading
    languages: tuple[str, ...] = ()  # both, if a header names them


def composed(text: str) -> str:
    """Letters that look the same are the same, however a keyboard put them together."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", ""))


def read_parallel(text: str, tokenised: bool = True, layout: Layout = GUESSED) -> Bitext:
    """Text that is not `tokenised` already is tokenised and lower-cased."""
    _check_size(text)
    table = read_table(text, PAIRS, layout)
    pairs = [Pair.of(line, *sides) for line, sides in table.cells("foreign", "english")]
    if table.titles and not pairs:
        raise InputError(f"this line has no translation: {FORM}", line=table.titles[0][0])
    kept, halves, notices = _checked(pairs, tokenised)
    reading = table.reading(counted(len(kept), "pair"), halves)
    return Bitext(kept, table.notices + notices, reading, languages_in(table))


def read_sides(foreign: str, english: str, names: tuple[str, str], tokenised: bool = True) -> Bitext:
    """`names` are those of the two files or keys."""
    sides = _lines(foreign), _lines(english)
    if len(sides[0]) != len(sides[1]):
        sizes = [f"{name} has {counted(len(side), 'line')}" for name, side in zip(names, sides, strict=True)]
        raise InputError(f"{' but '.join(sizes)}: parallel files must be of equal length")
    pairs = [Pair.of(n, f, e) for n, (f, e) in enumerate(zip(*sides, strict=True), start=1)]
    if marked := next((pair for pair in pairs if BAR in pair.foreign or BAR in pair.english), None):
        raise InputError(f"a file of one language cannot have {BAR} in it", line=marked.line)
    kept, halves, notices = _checked(pairs, tokenised)
    return Bitext(
        kept, notices, Reading(counted(len(kept), "pair") + (f"; {halves} left out" if halves else ""))
    )


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS or text.count("\n") > 2 * MAX_PAIRS:
        raise InputError(f"the limit is {MAX_PAIRS:,} pairs, in {MAX_CHARACTERS:,} characters")


def _lines(text: str) -> list[str]:
    _check_size(text)
    return composed(text).rstrip(" \n").split("\n") if text.strip() else []


def _tokenised(pairs: list[Pair]) -> Iterator[Pair]:
    foreign = tokenise_all([pair.foreign for pair in pairs])
    english = tokenise_all([pair.english for pair in pairs])
    return map(Pair, (pair.line for pair in pairs), foreign, english)


def _checked(pairs: list[Pair], tokenised: bool) -> tuple[list[Pair], str, tuple[Notice, ...]]:
    """The whole pairs; and the others in words, and as a notice."""
    kept, halves, links = list[Pair](), list[int](), 0
    for pair in pairs if tokenised else _tokenised(pairs):
        m, n = pair.foreign.count(" ") + 1, pair.english.count(" ") + 1
        if (longest := max(m, n)) > MAX_WORDS:
            cause = f"this sentence has {longest:,} words, and the limit is {MAX_WORDS}: split it"
            raise InputError(cause, line=pair.line)
        if pair.foreign and pair.english:
            kept.append(pair)
        elif pair.foreign or pair.english:
            halves.append(pair.line)
        links += m * n
        if len(kept) > MAX_PAIRS or links > MAX_LINKS:
            limit = f"{MAX_PAIRS:,} pairs, with {MAX_LINKS:,} possible links between their words"
            raise InputError(f"the limit is {limit}", line=pair.line)
    some = f"{counted(len(halves), 'pair')} with an empty side" if halves else ""
    return kept, some, (Notice("skipped", f"Left out {some}: line {listed(halves)}."),) if halves else ()
