"""Documents as numbered tokens. A token is a word or a mark; only words make features."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array, Source, text_array
from core.files.letters import JOINERS, MARKS, characters
from core.files.normal_form import dictionary_form
from core.files.punctuation import FULL_STOPS
from core.topics.sentiment.documents import Documents

# Vowel signs, joiners and inner apostrophes belong to their word.
_LETTERS = rf"[^\W_]++(?:[{MARKS}\u00ad{JOINERS}]++[^\W_]*+)*+"
TOKEN = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*+|[^\s{MARKS}{characters('Cf')}]")


def without_breaks(text: str) -> str:
    """The text on one line. Reviews from the web keep their line breaks as HTML."""
    return (re.sub(r"<br ?/?>", " ", text) if "<br" in text else text).replace("\n", " ").strip()


def one_line(text: str) -> str:
    return " ".join(text.split())


def _numbering() -> defaultdict[str, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


def _numbered(groups: Iterable[Sequence[str]], numbering: defaultdict[str, int]) -> tuple[Array, Array]:
    """The numbers of all the groups' members, end to end; and the bounds of the groups among them."""
    numbers, bounds = list[int](), [0]
    for group in groups:
        numbers += map(numbering.__getitem__, group)
        bounds.append(len(numbers))
    return np.fromiter(numbers, np.int32, len(numbers)), np.array(bounds, np.int32)


def indexed(documents: Documents) -> Source:
    """Each different run of characters between blanks is cut into tokens only once."""
    runs, forms, words = _numbering(), _numbering(), _numbering()
    texts = list(map(without_breaks, documents.texts))
    in_text, text_bounds = _numbered(map(str.split, texts), runs)
    in_runs, run_bounds = _numbered(((run,) if run.isalpha() else TOKEN.findall(run) for run in runs), forms)
    sizes = np.diff(run_bounds).take(in_text)
    before = np.zeros(len(sizes) + 1, np.int32)  # the tokens before each run of the text
    sizes.cumsum(out=before[1:])
    offsets = np.repeat(run_bounds.take(in_text) - before[:-1], sizes)
    arrays = {
        "tokens": in_runs.take(offsets + np.arange(before[-1], dtype=np.int32)),
        "lengths": np.diff(before[text_bounds]),
        "word of form": np.array(
            [words[dictionary_form(f)] if f[0].isalnum() else -1 for f in forms], np.int32
        ),
        "forms": text_array(forms),
        "words": text_array(words),
        "texts": text_array(texts),
        "classes": text_array(documents.classes),
        "labels": np.array(documents.labels, np.int32),
    }
    return Source(arrays, documents.notices, documents.reading)


class Corpus:
    """Documents, their labels, and their tokens end to end."""

    def __init__(self, source: Source) -> None:
        arrays = self._arrays = source.arrays
        self.classes: list[str] = arrays["classes"].tolist()
        self.labels, self.texts, self.words = arrays["labels"], arrays["texts"], arrays["words"]
        self.tokens, self.forms = arrays["tokens"], arrays["forms"]  # A form is a token as it is spelled.

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.classes), len(self.words)

    @cached_property
    def word_numbers(self) -> dict[str, int]:
        return {word: n for n, word in enumerate(self.words.tolist())}

    @cached_property
    def alphabetical(self) -> Array:
        """The words' numbers, in alphabetical order."""
        return np.argsort(self.words)

    @cached_property
    def word_of_token(self) -> Array:
        """Each token's word, or -1 for a mark."""
        return np.asarray(self._arrays["word of form"].take(self.tokens))

    @cached_property
    def document_of_token(self) -> Array:
        return np.repeat(np.arange(len(self), dtype=np.int32), self._arrays["lengths"])

    @cached_property
    def begins_document(self) -> Array:
        return np.diff(self.document_of_token, prepend=np.int32(-1)) > 0

    @cached_property
    def sentence_of_token(self) -> Array:
        stops = np.array([form in FULL_STOPS for form in self.forms.tolist()], bool)[self.tokens]
        begins = self.begins_document.copy()
        begins[1:] |= stops[:-1] & ~stops[1:]
        return np.cumsum(begins, dtype=np.int32) - 1

    def sentences(self) -> list[list[str]]:
        forms = np.array(self.forms.tolist(), object)[self.tokens]
        cuts = np.flatnonzero(np.diff(self.sentence_of_token)) + 1
        return [sentence.tolist() for sentence in np.split(forms, cuts) if len(sentence)]

    def words_in(self, other: "Corpus") -> Array:
        """Each token's number among the other's words; -1 if it is not one of them."""
        if other is self:
            return self.word_of_token
        numbers = [other.word_numbers.get(word, -1) for word in self.words.tolist()]
        return np.asarray(np.array([*numbers, -1], np.int32)[self.word_of_token])


@cached_on_first(1)
def corpus_of(source: Source) -> Corpus:
    return Corpus(source)


def unlabelled(texts: Sequence[str]) -> Corpus:
    return Corpus(indexed(Documents([], [], list(texts))))
