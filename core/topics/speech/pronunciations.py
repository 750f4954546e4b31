"""A pronouncing dictionary: `tomato 3 t (ow 0.2 | ah 0.8) m ey t ow`, or CMUdict's lines."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout, Reading
from core.base.notice import Notice, counted, listed
from core.base.rows import Source, text_array
from core.files.letters import is_letters
from core.files.numerals import read_number

MAX_LINES, MAX_BRANCHING, MAX_PHONES, MAX_ARCS, MAX_COUNT = 500_000, 2_000, 60, 6, 1e15
MAX_CHARACTERS = 30_000_000
ROUNDING, SLACK = 1e-9, 0.02
MAX_VARIANT, OUT_OF_TURN = 5, 0.02  # CMUdict's highest number, and the share of lines that an edit may upset
SKIP = "-"  # an arc that says nothing

_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,/]*(?:[eE][-+]?\d+)?%?")
_STRESS = re.compile(r"(?<=[a-z])[012](?=[\s|)]|$)|[ˈˌ]")
# Three of CMUdict's words begin with #.
_COMMENT = re.compile(r"^\s*(?:;;;|#(?!(?:HASH-MARK|POUND-SIGN|SHARP-SIGN)\s)).*|\s#.*")
_VARIANT = re.compile(r"(?<=.)\(\d+\)$")
_CELLS = re.compile(r"[^,;][,;]")  # CMUdict has words that begin so, such as ,COMMA.
_PIECE = re.compile(r"\(([^()]*)\)|([^\s()|]+)|(\S)")
_CMUDICT = re.compile(r"\S+\s+(?:\d\s+)?(?:[A-Z]{1,2}\s+)*[A-Z]{2}[012](?:\s+[A-Z]{1,2}[012]?)*")
_NUMBERED = re.compile(r"\S+\s+\d+(?:\s+[A-Z]{1,2}[012]?)+")


class PhoneArc(NamedTuple):
    """In a word's automaton: the phones that it says."""

    phones: tuple[str, ...]
    chance: float = 1


class Entry(NamedTuple):
    """A line of a lexicon."""

    word: str
    number: float | None  # its count, or in NLTK's CMUdict which of the word's pronunciations it is
    phones: str
    line: int
    text: str


Fork = tuple[PhoneArc, ...]  # the arcs from one state to the next
Automaton = tuple[Fork, ...]


def plain_phones(text: str) -> str:
    """The phones in lower case, without marks of stress or a transcription's slashes and brackets."""
    phones = unicodedata.normalize("NFC", text).lower().strip().strip("/[]")
    return " ".join(_STRESS.sub("", phones).split())


@lru_cache(4 * MAX_BRANCHING)
def automaton(text: str) -> Automaton:
    """The probabilities are as written; those that are left out share what the others leave."""
    forks: list[Fork] = []
    for inside, phone, stray in _PIECE.findall(text):
        if stray:
            raise InputError(f"a {stray!r} is out of place: write (ow 0.2 | ah 0.8), and no brackets inside")
        forks.append((PhoneArc(_phones([phone])),) if phone else _fork(inside))
    if not any(arc.phones for fork in forks for arc in fork):
        raise InputError("a word needs phones, as in: tomato 3 t (ow 0.2 | ah 0.8) m ey t ow")
    if sum(max(1, *(len(arc.phones) for arc in fork)) for fork in forks) > MAX_PHONES:
        raise InputError(f"a word may have {MAX_PHONES} phones at most")
    return tuple(forks)


def _phones(words: list[str]) -> tuple[str, ...]:
    if number := next(filter(_NUMBER.fullmatch, words), None):
        raise InputError(f"{number[:20]} is no phone: a probability ends a choice, as in (ow 0.2 | ah 0.8)")
    return tuple(word for word in words if word != SKIP)


def _fork(text: str) -> Fork:
    arcs = [part.split() for part in text.split("|")]
    if len(arcs) > MAX_ARCS:
        raise InputError(f"a bracket may have {MAX_ARCS} choices at most")
    given = [read_number(arc.pop()) if arc and _NUMBER.fullmatch(arc[-1]) else None for arc in arcs]
    if not all(0 <= (chance or 0) <= 1 for chance in given):
        raise InputError(f"in ({text[:40]}), a probability is outside 0 to 1")
    total, blanks = sum(filter(None, given)), given.count(None)
    if (total - 1 if blanks else abs(total - 1)) > SLACK + ROUNDING:
        raise InputError(f"the probabilities in ({text[:40]}) sum to {total:.6g}, and must sum to 1")
    rest = max(0, 1 - total) / max(1, blanks)
    return tuple(PhoneArc(_phones(arc), rest if p is None else p) for arc, p in zip(arcs, given, strict=True))


def phones_used(texts: Iterable[str]) -> list[str]:
    pieces = set(re.sub(r"[()|]", " ", " ".join(texts)).split())
    return sorted(piece for piece in pieces if piece != SKIP and not _NUMBER.fullmatch(piece))


def normalised(forks: Automaton) -> Automaton:
    totals = [sum(arc.chance for arc in fork) for fork in forks]
    return tuple(
        tuple(PhoneArc(arc.phones, arc.chance / total) for arc in fork) if abs(total - 1) > ROUNDING else fork
        for fork, total in zip(forks, totals, strict=True)
    )


def arc_label(arc: PhoneArc) -> str:
    """A function, since a notebook cannot write out a tuple that has properties."""
    return " ".join(arc.phones) or SKIP


def written(forks: Iterable[Fork]) -> str:
    return " ".join(
        arc_label(fork[0])
        if len(fork) == 1
        else f"({' | '.join(f'{arc_label(w)} {w.chance:.12g}' for w in fork)})"
        for fork in forks
    )


def read_entry(line: str) -> tuple[str, float | None, str]:
    """The word, its count if it has one, and its automaton as text."""
    word, *rest = line.split(None, 2)
    if _CELLS.search(word):
        raise InputError(
            "part the word, its count and its phones by blanks or tabs, not commas or semicolons"
        )
    count = read_number(rest.pop(0)) if rest and _NUMBER.fullmatch(rest[0]) else None
    if not 0 <= (count or 0) <= MAX_COUNT:
        raise InputError(f"a count must be from 0 to {MAX_COUNT:g}")
    text = plain_phones(" ".join(rest))
    if not is_letters(text.replace(" ", "")) or text.count(" ") >= MAX_PHONES:  # Else it is plainly good.
        forks = automaton(text)
        text = written(forks) if all(len(fork) == 1 for fork in forks) else text
    return unicodedata.normalize("NFC", _VARIANT.sub("", word)), count, text


def read_lexicon(text: str, layout: Layout = GUESSED) -> Source:
    """An entry for each line. A word's lines without counts share a count of 1."""
    entries = _entries(text)
    numbered, notices = _variant_lines(entries)
    given = [None if entry.line in numbered else entry.number for entry in entries]
    variants = Counter(entry.word for entry in entries)
    places = {word: place for place, word in enumerate(variants)}
    counts = np.array([1 / variants[e.word] if n is None else n for e, n in zip(entries, given, strict=True)])
    if entries and not counts.any():
        raise InputError("every count is 0, so no word can be said")
    branching = ((entry.word, automaton(entry.phones)) for entry in entries if "(" in entry.phones)
    if mended := listed(repr(word) for word, forks in branching if normalised(forks) != forks):
        notices.append(Notice("normalised", f"Choices in {mended} did not quite sum to 1; now they do."))
    arrays = {
        "words": text_array(variants),
        "word": np.array([places[entry.word] for entry in entries], int),
        "count": counts.astype(float),
        "phones": text_array(entry.phones for entry in entries),
        "line": np.array([entry.line for entry in entries], int),
    }
    with_counts = len(given) - given.count(None)
    numbers = f"{with_counts:,} with a count" if with_counts else "no counts"
    if numbered:
        numbers = f"the number after a word is its variant, as in NLTK's CMUdict; {numbers}"
    summary = f"{counted(len(variants), 'word')}, {counted(len(entries), 'pronunciation')}; {numbers}"
    return Source(arrays, tuple(notices), Reading(summary, layout))


def _entries(text: str) -> list[Entry]:
    if len(text) > MAX_CHARACTERS or text.count("\n") >= MAX_LINES:
        raise InputError(f"the limit is {MAX_LINES:,} lines and {MAX_CHARACTERS:,} characters")
    entries, branching = [], 0
    for number, line in enumerate(text.split("\n"), start=1):
        if not (line := _COMMENT.sub("", line).strip()):
            continue
        try:
            entries.append(Entry(*read_entry(line), number, line))
        except InputError as error:
            raise InputError(error.cause, line=number) from None
        branching += "(" in entries[-1].phones
        if branching > MAX_BRANCHING:
            raise InputError(f"{MAX_BRANCHING:,} lines at most may have brackets", line=number)
    return entries


def _variant_lines(entries: list[Entry]) -> tuple[set[int], list[Notice]]:
    """NLTK's CMUdict numbers each word's pronunciations from 1, where a count would stand.

    Only lines in its capitals and marks of stress can be such, so one that is retyped keeps its count.
    """
    turns, numbered, out_of_turn = Counter[str](), [], []
    for entry in entries:
        turns[entry.word] += 1
        if _NUMBERED.fullmatch(entry.text):
            numbered.append(entry)
            if entry.number != turns[entry.word]:
                out_of_turn.append(entry.line)
    is_stressed = any(_CMUDICT.fullmatch(entry.text) for entry in numbered)
    small = {entry.line for entry in numbered if 1 <= (entry.number or 0) <= MAX_VARIANT}
    if is_stressed and len(out_of_turn) <= OUT_OF_TURN * len(numbered):
        return small, []
    if not is_stressed or len(small) < len(numbered):
        return set(), []
    message = (
        f"The numbers are read as counts: as CMUdict's variants, line {out_of_turn[0]}'s is out of turn."
    )
    return set(), [Notice("counts", message)]


def looks_like_lexicon(text: str) -> bool:
    """It goes by what no other data has: CMUdict's marks of stress, or a choice after a word and a count."""
    lines = [line for raw in text[:20_000].split("\n") if (line := _COMMENT.sub("", raw).strip())]
    if sum(bool(_CMUDICT.fullmatch(line)) for line in lines) > 0.8 * len(lines):
        return True
    has_counts = all(re.match(r"\S+\s+\d\S*\s+[^\d\s]", line) and "->" not in line for line in lines)
    return has_counts and any(re.search(r"\([^()|]+\d\s*\|[^()]+\)", line) for line in lines)
