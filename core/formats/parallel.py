"""Parallel text: `foreign ||| english`, the same with a tab, or two texts that match line by line."""

import re
import unicodedata
from typing import NamedTuple

from core.errors import InputError
from core.formats.languages import LANGUAGES
from core.notice import Notice, counted, listed

BAR = "|||"
MAX_PAIRS, MAX_WORDS, MAX_LINKS = 200_000, 200, 20_000_000
FORM = "write a sentence, ||| or a tab, and its translation"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Pair(NamedTuple):
    """Words are parted by single blanks."""

    line: int
    foreign: str
    english: str

    @classmethod
    def of(cls, line: int, foreign: str, english: str) -> "Pair":
        return cls(line, " ".join(foreign.split()), " ".join(english.split()))

    def __str__(self) -> str:
        return f"{self.foreign} {BAR} {self.english}"


Reading = tuple[list[Pair], list[Notice]]


def composed(text: str) -> str:
    """Letters that look the same are the same, however a keyboard put them together."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", ""))


def read_parallel(text: str) -> Reading:
    lines, pairs, headings = _lines(text), list[Pair](), list[int]()
    for number, line in enumerate(lines, start=1):
        sides = line.split(BAR) if BAR in line else _cells(line)
        if len(sides) == 2:
            pairs.append(Pair.of(number, *sides))
        elif len(sides) > 2:
            raise InputError(f"this line has {len(sides)} parts, not 2: {FORM}", line=number)
        elif line.strip() and not line.lstrip().startswith(("#", "```")):
            raise InputError(f"this line has no translation: {FORM}", line=number)
    if len(pairs) > 1 and _is_header(pairs[0]):
        headings.append(pairs.pop(0).line)
    kept, notices = _checked(pairs)
    return kept, [
        *(
            Notice(
                "skipped",
                f"Line {n} is left out as a header. The first column is translated into the second.",
            )
            for n in headings
        ),
        *notices,
    ]


def read_sides(foreign: str, english: str, names: tuple[str, str]) -> Reading:
    """`names` are those of the two files or keys."""
    sides = _lines(foreign), _lines(english)
    if len(sides[0]) != len(sides[1]):
        sizes = [f"{name} has {counted(len(side), 'line')}" for name, side in zip(names, sides, strict=True)]
        raise InputError(f"{' but '.join(sizes)}: parallel files must be of equal length")
    pairs = [Pair.of(n, f, e) for n, (f, e) in enumerate(zip(*sides, strict=True), start=1)]
    if marked := next((pair for pair in pairs if BAR in pair.foreign or BAR in pair.english), None):
        raise InputError(f"a file of one language cannot have {BAR} in it", line=marked.line)
    return _checked(pairs)


def _lines(text: str) -> list[str]:
    if text.count("\n") > 2 * MAX_PAIRS:
        raise InputError(f"the limit is {MAX_PAIRS:,} pairs")
    return composed(text).rstrip(" \n").split("\n") if text.strip() else []


def _cells(line: str) -> list[str]:
    """A spreadsheet pads a row with empty cells, and wraps in quotes a cell that has quotes or commas."""
    cells = line.split("\t")
    if len(cells) > 2:
        cells = [cell for cell in cells if cell.strip()]
    return [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(cell.strip())) else cell for cell in cells]


def _is_header(pair: Pair) -> bool:
    return len({pair.foreign.lower(), pair.english.lower()} & LANGUAGES.keys()) == 2


def named_by_header(text: str) -> tuple[str, str] | None:
    line = composed(text[:200]).lstrip().partition("\n")[0]
    sides = line.split(BAR) if BAR in line else _cells(line)
    if len(sides) != 2 or not _is_header(pair := Pair.of(1, *sides)):
        return None
    return LANGUAGES[pair.foreign.lower()], LANGUAGES[pair.english.lower()]


def _checked(pairs: list[Pair]) -> Reading:
    kept, halves, links = list[Pair](), list[int](), 0
    for pair in pairs:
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
    message = f"Left out {counted(len(halves), 'pair')} with an empty side: line {listed(halves)}."
    return kept, [Notice("skipped", message)] * bool(halves)
