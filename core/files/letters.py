"""Letters in any script. To `str.isalpha` and `re`, a vowel sign is not one, so they cut Devanagari."""

import re
import unicodedata
from collections.abc import Iterator

from core.base.needs import REGEX, require
from core.files.normal_form import plain

# Beyond these there are only ideographs, and characters for private use.
_CODES = range(0x20000), range(0xE0000, 0xE0200)
_CATEGORIES = ["".join(map(unicodedata.category, map(chr, codes))) for codes in _CODES]


def characters(category: str) -> str:
    """What stands between a pattern's brackets for a Unicode category, such as `Lu` or `N[lo]`."""
    return "".join(
        f"{re.escape(chr(codes[run.start() // 2]))}-{re.escape(chr(codes[run.end() // 2 - 1]))}"
        for codes, categories in zip(_CODES, _CATEGORIES, strict=True)
        for run in re.finditer(f"{category}(?:{category})*", categories)
    )


MARKS = characters("M.")  # accents and vowel signs
MARK = rf"(?:[^\0-\xff](?<=[{MARKS}]))"  # The first test spares most text the second, which is slow.
JOINERS = "\u200c\u200d"  # Some scripts spell with them.
ALPHA = rf"[^\W\d_{characters('N[lo]')}]"  # as for `str.isalpha`
LETTER = f"(?:{ALPHA}|{MARK}|[{JOINERS}])"
_LETTERS = re.compile(f"(?:[A-Za-z]++|{LETTER})++")
_PLAIN = re.compile("[\0-\xff\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff]")  # Latin-1, kana and ideographs
_STANDS_ALONE = re.compile("L[ul]|S[mc]|[NPZ].")  # categories


def is_letters(text: str) -> bool:
    return _LETTERS.fullmatch(text) is not None


def letter_count(text: str) -> int:
    return sum(map(len, _LETTERS.findall(text)))


def letter_runs(text: str) -> list[str]:
    return _LETTERS.findall(text)


def may_join(text: str) -> bool:
    """Whether several of its characters may be one letter to a reader."""
    others = _PLAIN.sub("", "".join(set(text)))
    return not all(_STANDS_ALONE.match(unicodedata.category(each)) for each in others)


def graphemes(text: str) -> Iterator[str]:
    """What a reader takes for letters: accents and vowel signs go with theirs."""
    if not may_join(text):
        return iter(text)
    require(REGEX, "telling the letters of this script apart")
    import regex

    return (letter[0] for letter in regex.finditer(r"\X", text))


def tidied(text: str) -> str:
    """As `plain` gives it, and without soft hyphens."""
    return plain(text.replace("\xad", ""))


def caseless(word: str) -> str:
    """The same in any case, and with either apostrophe."""
    return word.casefold().replace("’", "'")
