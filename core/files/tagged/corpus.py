"""Tagged sentences, and a corpus of them as arrays."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array, text_array

MAX_WORDS, MAX_TAGS, LONGEST_SENTENCE = 3_000_000, 500, 5_000


class Sentence(NamedTuple):
    """Words, with a tag for each."""

    words: Sequence[str]
    tags: Sequence[str]
    line: int = 0
    own_tags: Sequence[str] = ()  # a treebank's own, beside the universal ones
    joined: Sequence[tuple[str, str]] = ()  # multiword tokens, each with its words parted by tabs


class Corpus(NamedTuple):
    """Tagged sentences, end to end. Words and tags are numbered as they first occur."""

    words: Array
    tags: Array
    word_ids: Array
    tag_ids: Array
    lengths: Array  # of each sentence
    lines: Array  # where each begins
    own_tags: Array
    own_tag_ids: Array  # short of some, unless every word has one
    joined: Array  # multiword tokens, such as "cannot"
    parted: Array  # the words of each, with tabs between

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Corpus":
        words, word_ids = _numbered(chain.from_iterable(s.words for s in sentences))
        tags, tag_ids = _numbered(chain.from_iterable(s.tags for s in sentences))
        own = _numbered(chain.from_iterable(s.own_tags for s in sentences))
        lengths = np.array([len(s.words) for s in sentences], np.int32)
        lines = np.array([s.line for s in sentences], np.int32)
        parts = dict(chain.from_iterable(s.joined for s in sentences))
        multiword = text_array(parts), text_array(parts.values())
        return cls(words, _few(tags), word_ids, tag_ids, lengths, lines, *own, *multiword)

    def multiword_tokens(self) -> dict[str, list[str]]:
        parts = (each.split("\t") for each in self.parted.tolist())
        return dict(zip(self.joined.tolist(), parts, strict=True))

    def with_own_tags(self) -> "Corpus":
        if len(self.own_tag_ids) < len(self.word_ids):
            raise InputError("not every word has a tag in CoNLL-U's column 5 (XPOS)")
        return self._replace(tags=_few(self.own_tags), tag_ids=self.own_tag_ids)

    def renamed(self, names: Mapping[str, str]) -> "Corpus":
        """Tags that get the same name become one."""
        tags, ids = _numbered(names.get(tag, tag) for tag in self.tags.tolist())
        return self._replace(tags=tags, tag_ids=ids[self.tag_ids])

    def only(self, sentences: Array) -> "Corpus":
        """Takes a mask. Words and tags that no longer occur are forgotten."""
        kept = np.repeat(sentences, self.lengths)
        words, word_ids = _in_use(self.words, self.word_ids[kept])
        tags, tag_ids = _in_use(self.tags, self.tag_ids[kept])
        lengths, lines = self.lengths[sentences], self.lines[sentences]
        no_own_tags = tags[:0], tag_ids[:0]
        return Corpus(words, tags, word_ids, tag_ids, lengths, lines, *no_own_tags, self.joined, self.parted)

    def by_sentence(self, values: list[str]) -> list[list[str]]:
        """Takes something for each word."""
        return [values[a:b] for a, b in pairwise([0, *self.lengths.cumsum().tolist()])]

    def last_words(self) -> Counter[str]:
        return Counter(self.words[self.word_ids[self.lengths.cumsum() - 1]].tolist())

    def sentences(self) -> list[list[str]]:
        words = self.words.tolist()
        return self.by_sentence([words[n] for n in self.word_ids.tolist()])


def _numbered(names: Iterable[str]) -> tuple[Array, Array]:
    numbers: dict[str, int] = {}
    ids = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
    return text_array(numbers), ids


def _in_use(names: Array, ids: Array) -> tuple[Array, Array]:
    used = np.bincount(ids, minlength=len(names)) > 0
    return names[used], (used.cumsum() - 1)[ids]


def _few(tags: Array) -> Array:
    if len(tags) > MAX_TAGS:
        raise InputError(f"there are {len(tags):,} different tags; the limit is {MAX_TAGS}")
    return tags
