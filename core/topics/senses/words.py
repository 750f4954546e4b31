"""A word of the lexicon, its line of CSV, and what makes one unacceptable."""

import csv
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.base.errors import InputError
from core.base.notice import quoted
from core.base.script import is_latin
from core.files.table.cells import as_csv

MAX_WORDS, MAX_LINKS, MAX_SENSES, MAX_NAME = 100_000, 300_000, 200, 100


class Word(NamedTuple):
    """One row of the lexicon. A row's value is its line of CSV."""

    language: str
    name: str
    uses: float  # in its own language's corpus
    senses: tuple[str, ...]
    script: str = ""  # the same word in another script

    @property
    def identity(self) -> tuple[str, str]:
        """What no two rows share."""
        return self.language, self.name

    def has_links_of(self, other: "Word") -> bool:
        """Whether it is the same word with the same senses, so that its probabilities outlast an edit."""
        return self.identity == other.identity and set(self.senses) == set(other.senses)


def as_lines(words: Iterable[Word]) -> list[str]:
    table = (
        [w.language, w.name, f"{w.uses:.15g}", " ".join(w.senses), *([w.script] if w.script else [])]
        for w in words
    )
    return as_csv(table).split("\n")[:-1]


def as_words(lines: Iterable[str]) -> list[Word]:
    return [Word(c[0], c[1], float(c[2]), tuple(c[3].split()), *c[4:]) for c in csv.reader(lines)]


def split_senses(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(cell.replace(",", " ").replace(";", " ").split()))


def validate_words(words: Sequence[Word], lines: Sequence[int], known: Sequence[str] = ()) -> tuple[str, ...]:
    """Gives the languages: those known already, then in their order of appearance."""
    languages, seen, links = list(known), set[tuple[str, str]](), 0
    for word, line in zip(words, lines, strict=True):
        links += len(word.senses)
        if word.language not in languages:
            languages.append(word.language)
        if cause := _fault(word, languages, word.identity in seen, len(seen), links):
            raise InputError(cause, line=line)
        seen.add(word.identity)
    return tuple(languages)


def _fault(word: Word, languages: list[str], repeated: bool, words: int, links: int) -> str:
    if len(languages) > 2:
        first, second, third = map(quoted, languages)
        return f"{third} is a third language: a lexicon has two languages, here {first} and {second}"
    if repeated:
        return f"the word {quoted(word.name)} is listed twice: give it one row, with all its senses"
    if not word.senses:
        return f"{quoted(word.name)} has no senses: a word needs at least one"
    if word.script and is_latin(word.script) == is_latin(word.name):
        return f"{quoted(word.script)} is not {quoted(word.name)} in another script; split senses by blanks"
    if len(word.senses) > MAX_SENSES or words >= MAX_WORDS or links > MAX_LINKS:
        return f"the limits are {MAX_WORDS:,} words, {MAX_LINKS:,} links, and {MAX_SENSES} senses to a word"
    if max(map(len, (word.language, word.name, word.script, *word.senses))) > MAX_NAME:
        return f"a name is longer than the limit of {MAX_NAME} characters"
    return ""
