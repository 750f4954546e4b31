"""Words in running text, and lists of words with their counts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from core.errors import InputError
from core.formats.strings import plain
from core.notice import Notice, counted, listed

MAX_WORDS = 2_000_000  # different ones
MAX_LETTERS = 100  # in a word
JUDGED = 200  # lines, by which a list is told from running text

_WORD = r"\p{L}[\p{L}\p{M}\u200c\u200d]*+(?:['’]\p{L}[\p{L}\p{M}]*+)*+"
_WHOLE_WORD = regex.compile(_WORD)
# An address, or anything with a digit in it, is matched whole and so passed over.
_TOKEN = regex.compile(rf"\w++://\S*+|www\.\S*+|[\w.+-]{{1,64}}+@\w\S*+|({_WORD})(?!\w)|\w++")
_NUMBER = r"[-−]?(?:\d{1,3}(?:[, ]\d{3})+|\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?)"
_WORD_FIRST = re.compile(rf'"?([^\d"][^"]*?)"?[\s,;:|=]+"?({_NUMBER})"?[\s,;]*')
_COUNT_FIRST = re.compile(rf'"?({_NUMBER})"?[\s,;:|]+"?([^\d"][^"]*?)"?[\s,;]*')


class Token(NamedTuple):
    start: int
    end: int
    word: str  # as `folded` gives it


class Counted(NamedTuple):
    words: Counter[str]
    pairs: Counter[tuple[str, ...]]  # of neighbours, if it was running text
    notices: tuple[Notice, ...] = ()


def folded(text: str) -> str:
    return (text if text.isascii() else plain(text).replace("’", "'")).lower()


def is_word(text: str) -> bool:
    simple = text.isascii() and text.isalpha()
    return len(text) <= MAX_LETTERS and (simple or _WHOLE_WORD.fullmatch(text) is not None)


def tokens(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        if match[1] and len(match[1]) <= MAX_LETTERS:
            yield Token(match.start(), match.end(), folded(match[1]))


def read_counted(text: str) -> Counted:
    """A word and its count a line, either way round; or else any text, whose words are counted."""
    if (entries := read_counts(text, 1)) is None:
        return _count_text(text)
    return Counted(Counter({words[0]: count for words, count in entries[0].items()}), Counter(), entries[1])


def read_counts(text: str, size: int) -> tuple[dict[tuple[str, ...], float], tuple[Notice, ...]] | None:
    """Lines of so many words and a count. None if the text is no such list."""
    lines = folded(text).split("\n")
    filled = (line for line in map(str.strip, lines) if line.strip(',;"') and not line.startswith("#"))
    sample = [_entry(line) for line in islice(filled, JUDGED)]
    if not sample or 2 * sum(entry is not None and len(entry[0]) <= size + 1 for entry in sample) < len(
        sample
    ):
        return None
    counts: dict[tuple[str, ...], float] = {}
    skipped, titles = list[int](), list[int]()
    for number, line in enumerate(lines, start=1):
        *words, last = line.split() or [""]
        if len(words) == size and last.isdecimal() and len(last) < 20 and all(map(str.isalpha, words)):
            entry: tuple[tuple[str, ...], float] | None = tuple(words), int(last)
        elif not line.strip(',;" \t') or line.lstrip().startswith("#"):
            continue
        else:
            entry = _entry(line.strip())
        if entry is None and not counts and len(titles) < 5:
            titles.append(number)
        elif entry is None and (len(words) != size or not last.isdecimal()):
            raise InputError(
                f"write {counted(size, 'word')} and then a count, not {line.strip()[:40]!r}", line=number
            )
        elif entry and not 0 <= entry[1] < 1e30:
            raise InputError("a count must be from 0 to 1e30", line=number)
        elif entry is None or len(entry[0]) != size or not all(map(is_word, entry[0])):
            skipped.append(number)
        else:
            counts[entry[0]] = counts.get(entry[0], 0) + entry[1]
        if len(counts) > MAX_WORDS:
            raise InputError(f"the limit is {MAX_WORDS:,} entries", line=number)
    causes = (("as a title", titles), ("for what is not a word", skipped))
    return counts, tuple(
        Notice("skipped", f"Left out of the counts {why}: {counted(len(found), 'line')} ({listed(found)}).")
        for why, found in causes
        if found
    )


def _entry(line: str) -> tuple[tuple[str, ...], float] | None:
    if len(line) > 4 * MAX_LETTERS:
        return None
    if match := _WORD_FIRST.fullmatch(line):
        words, count = match.groups()
    elif match := _COUNT_FIRST.fullmatch(line):
        count, words = match.groups()
    else:
        return None
    grouped = re.fullmatch(r"[1-9]\d{0,2}(?:[, ]\d{3})+", count)
    count = re.sub("[, ]", "", count) if grouped else count.replace(",", ".").replace(" ", "")
    return tuple(re.split(r"[\s,;|\"]+", words)), float(count.replace("−", "-"))


def _count_text(text: str) -> Counted:
    found = Counted(Counter(), Counter())
    for line in text.split("\n"):
        words = list(tokens(line))
        found.words.update(token.word for token in words)
        found.pairs.update((a.word, b.word) for a, b in pairwise(words) if line[a.end : b.start].isspace())
        if len(found.words) > MAX_WORDS:
            raise InputError(f"the limit is {MAX_WORDS:,} different words")
    return found
