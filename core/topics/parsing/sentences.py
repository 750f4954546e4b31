"""From a sentence as people type it to the words of a grammar."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from core.base.devanagari import Devanagari
from core.base.errors import InputError
from core.decoding.tagger.english import RUN_TOGETHER, final_stop
from core.files.letters import caseless, tidied
from core.files.punctuation import (
    CONTRACTION,
    INITIAL,
    PARTING,
    PENN_BRACKETS,
    is_pause,
    is_punctuation,
    known_spelling,
    lacks_stop,
)
from core.topics.parsing.scene import MAX_WORDS
from core.topics.parsing.word_classes import ClassesOf, classes_of

MAX_SENTENCES, MAX_CHARACTERS = 100_000, 30_000_000
LONGEST_WORD = 200  # characters; more are not searched for words
ABBREVIATION = re.compile(f"{INITIAL}+")


def numbered_sentences(text: str) -> dict[int, str]:
    """The lines that hold anything, by their numbers."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the limit is {MAX_SENTENCES:,} sentences, in {MAX_CHARACTERS:,} characters")
    filled = ((n, line) for n, line in enumerate(map(str.strip, text.split("\n")), start=1) if line)
    lines = dict(islice(filled, MAX_SENTENCES + 1))
    if len(lines) > MAX_SENTENCES:
        raise InputError(f"the limit is {MAX_SENTENCES:,} sentences", line=max(lines))
    return lines


class Sentence(NamedTuple):
    """A sentence's tokens, as they were typed and as the grammar knows them."""

    typed: tuple[str, ...]  # as they appear in trees
    words: tuple[str, ...]  # the grammar's own, or classes of rare words
    unknown: tuple[str, ...]  # those that no rule can write
    added: str = ""  # a final stop that was not typed

    def as_typed(self) -> "Sentence":
        return Sentence(self.typed[:-1], self.words[:-1], self.unknown) if self.added else self


class Vocabulary:
    """A grammar's words, by which typed text is tokenised."""

    def __init__(
        self, words: Collection[str], guesses: bool, stop: str = "", english_classes: ClassesOf | None = None
    ) -> None:
        """With `guesses`, an unseen word is taken for one of the rare words that are like it."""
        self.words, self.guesses, self.stop = words, guesses, stop
        self.classes_of, self.is_english = english_classes or classes_of, english_classes is not None

    @cached_property
    def _by_caseless(self) -> dict[str, str]:
        return {caseless(word): word for word in sorted(self.words)}  # Lower case sorts last, and wins.

    @cached_property
    def devanagari(self) -> Devanagari:
        return Devanagari(self.words)

    @cached_property
    def _longest_phrase(self) -> int:
        return 1 + max((word.count(" ") for word in self.words), default=0)

    @cached_property
    def _is_of_letters(self) -> bool:
        """As a grammar for RNA is, whose sentences are written without blanks."""
        return not self.guesses and all(len(word) == 1 for word in self.words)

    def known(self, token: str) -> str | None:
        if token in self.words:
            return token
        return self._by_caseless.get(caseless(known_spelling(token, self.words.__contains__)))

    def read(self, text: str, tokenised: bool) -> Sentence:
        if self.is_english and text.isupper():  # Caps Lock makes no names.
            text = text.lower()
        chunks = tidied(text).split(maxsplit=10 * MAX_WORDS)
        if not tokenised:
            chunks = (
                self.devanagari.read(" ".join(chunks[: 10 * MAX_WORDS])).split() + chunks[10 * MAX_WORDS :]
            )
        tokens = list(islice(chunks if tokenised else self._tokens(chunks), MAX_WORDS + 1))
        if len(tokens) > MAX_WORDS or len(chunks) > 10 * MAX_WORDS:
            raise InputError(f"this sentence is too long: the limit is {MAX_WORDS} words")
        if self.stop and not tokenised and lacks_stop(tokens):
            stop = final_stop(tokens, self.stop, self.words)
            return self.sentence([*tokens, stop])._replace(added=stop)
        return self.sentence(tokens)

    def sentence(self, tokens: list[str]) -> Sentence:
        words = [self._word(token, not any(map(str.isalnum, tokens[:n]))) for n, token in enumerate(tokens)]
        unknown = [token for token, word in zip(tokens, words, strict=True) if word not in self.words]
        typed = [t if t in self.words or not self.guesses else PENN_BRACKETS.get(t, t) for t in tokens]
        return Sentence(tuple(typed), tuple(words), tuple(dict.fromkeys(unknown)))

    def _word(self, token: str, is_first: bool) -> str:
        if token in self.words or not self.guesses:
            return self.known(token) or token
        # In mid-sentence a capital marks a name, even one that is spelled like a known word.
        if (is_first or not token.istitle()) and (known := self.known(token)):
            return known
        return next((name for name in self.classes_of(token, is_first) if name in self.words), token)

    def _tokens(self, chunks: list[str]) -> Iterator[str]:
        place = 0
        while place < len(chunks):
            for size in range(min(self._longest_phrase, len(chunks) - place), 0, -1):
                pieces = self._split(" ".join(chunks[place : place + size]), place + size == len(chunks))
                if any(piece.count(" ") == size - 1 and self.known(piece) for piece in pieces):
                    break
            place += size
            if pieces[0] == '"' and len(pieces) > 1:
                pieces[0] = known_spelling('"', self.words.__contains__, opens=True)
            yield from (piece for piece in pieces if self.known(piece) or not is_pause(piece))

    def _split(self, chunk: str, is_last: bool) -> list[str]:
        """Marks come off the ends, but as few as will leave a known word."""
        if len(chunk) > LONGEST_WORD:
            return [chunk]
        letters = [n for n, letter in enumerate(chunk) if not is_punctuation(letter)]
        if not letters:
            return self._marks(chunk)
        first, last = letters[0], letters[-1] + 1
        cuts = [(a, b) for b in range(min(len(chunk), last + 3), last - 1, -1) for a in range(first + 1)[-3:]]
        # At the end, the full stop of "no." is the sentence's.
        cuts.insert(0, (first, last) if is_last and self.guesses else (0, len(chunk)))
        for a, b in cuts:
            if self.known(chunk[a:b]):
                return [*self._marks(chunk[:a]), chunk[a:b], *self._marks(chunk[b:])]
        if chunk[last : last + 1] == "." and not is_last and ABBREVIATION.fullmatch(chunk[first : last + 1]):
            last += 1
        return [*self._marks(chunk[:first]), *self._parts(chunk[first:last]), *self._marks(chunk[last:])]

    def _marks(self, marks: str) -> list[str]:
        return [marks] if marks and self.known(marks) else re.findall(r"\.{3}|--|.", marks)

    def _parts(self, word: str) -> list[str]:
        """Of an unknown word: dog's, or a+b, if the grammar has those parts."""
        if self._is_of_letters and all(map(self.known, word)):
            return list(word)
        if len(parts := list(filter(None, PARTING.split(word)))) > 1:
            return parts
        if clitic := CONTRACTION.fullmatch(word):
            for ending in filter(self.known, (clitic[2], clitic[2].replace("’", "'"))):
                return [clitic[1], ending]
        if self.is_english and word.lower() in RUN_TOGETHER:
            return list(RUN_TOGETHER[word.lower()])
        parts = "".join(f" {letter} " if is_punctuation(letter) else letter for letter in word).split()
        usable = all(self.known(part) or part == "," for part in parts)
        return parts if usable and not self.guesses else [word]
