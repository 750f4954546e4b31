"""A tagger is two tables: P(tag | the tags before) and P(word | tag)."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from core.algorithms.mixture import ln
from core.algorithms.tagging import interpolated, relative_frequencies
from core.base.errors import InputError
from core.base.rows import Array
from core.decoding.tagger.english import NEEDED_TAGS, EnglishGuesser
from core.decoding.tagger.guesser import Guesser
from core.decoding.tagger.tuned_batch import best_tags
from core.decoding.tagger.viterbi import MAX_STEPS, Viterbi
from core.files.punctuation import usual_stop
from core.files.tagged import Corpus

MAX_TRIGRAM_TAGS, MAX_CELLS = 120, 30_000_000
FEW_WORDS = 1_000  # More are tagged in batches.


class Tagger:
    """An HMM over numbered tags. One more number, `edge`, stands before a sentence and after it."""

    def __init__(
        self, tags: Sequence[str], words: Sequence[str], transitions: Array, emissions: Array
    ) -> None:
        """`transitions` has an axis for each tag before, and one for the next. `emissions` is word by tag."""
        self.tags, self.words, self.transitions, self.emissions = tags, words, transitions, emissions
        self.edge, self.order = len(tags), transitions.ndim
        self.rows = {word: row for row, word in enumerate(words)}
        self.stop = ""  # the punctuation in which the training's sentences usually end

    @cached_property
    def log_transitions(self) -> Array:
        return ln(self.transitions)

    def spellings(self, word: str, first: bool = False) -> list[int]:
        """Its rows in the tables. Given tables cannot guess, so the word in another case will do."""
        return self._rows_of(word, word.lower(), word.capitalize())[:1]

    def _rows_of(self, *words: str) -> list[int]:
        return [self.rows[word] for word in dict.fromkeys(words) if word in self.rows]

    def row(self, word: str, first: bool = False) -> int | None:
        return next(iter(self.spellings(word, first)), None)

    def is_guessed(self, word: str, first: bool = False) -> bool:
        """Whether a guess is added to what the tables have for it."""
        return False

    def guessed(self, word: str, first: bool = False) -> Array:
        """That guess's part of P(word | tag)."""
        return np.zeros(len(self.tags))

    def emitting(self, word: str, first: bool = False) -> Array:
        """P(word | tag), for each tag."""
        probabilities: Array = self.emissions[self.spellings(word, first)].sum(axis=0)
        return probabilities + self.guessed(word, first) if self.is_guessed(word, first) else probabilities

    def emissions_of(self, words: Sequence[str]) -> Array:
        """P(word | tag) for a sentence, with a row for each word."""
        rows = [self.emitting(word, first=place == 0) for place, word in enumerate(words)]
        return np.array(rows).reshape(len(words), len(self.tags))

    def tag_numbers(self, sentences: Sequence[Sequence[str]]) -> Array:
        """The best tags of all the words, end to end; -1 throughout a sentence of probability zero."""
        firsts, others = dict[str, int](), dict[str, int]()
        for words in filter(len, sentences):
            firsts.setdefault(words[0], len(firsts))
        ids = []
        for words in filter(len, sentences):
            ids.append(firsts[words[0]])
            ids += [others.setdefault(word, len(firsts) + len(others)) for word in words[1:]]
        emissions = [*(self.emitting(word, first=True) for word in firsts), *map(self.emitting, others)]
        table = ln(np.array(emissions).reshape(len(emissions), len(self.tags)))
        lengths = np.array([len(words) for words in sentences if words], int)
        if not self._are_few(table, ids):
            return best_tags(self.log_transitions, table, np.array(ids, int), lengths)
        tags: list[int] = []
        for first, end in pairwise([0, *lengths.cumsum().tolist()]):
            tags += Viterbi(self.log_transitions, table[ids[first:end]]).best or [-1] * (end - first)
        return np.array(tags, int)

    def _are_few(self, table: Array, ids: list[int]) -> bool:
        """Whether these words can be tagged a sentence at a time, with no trellis near its limit."""
        if len(ids) > FEW_WORDS:
            return False
        choices = np.isfinite(table[ids]).sum(axis=1).clip(min=1)
        return bool((choices**self.order).sum() <= MAX_STEPS / 10)


class Trained(Tagger):
    """A tagger counted from a corpus. With `smoothing` at 0, an unseen word is impossible."""

    def __init__(self, corpus: Corpus, order: int = 3, smoothing: float = 1, english: bool = False) -> None:
        """With `english`, the corpus is small and has Penn's tags, so even a seen word may have others."""
        k, size = len(corpus.tags), len(corpus.words)
        if order == 3 and k > MAX_TRIGRAM_TAGS:
            raise InputError(
                f"there are {k} tags, and a trigram's limit is {MAX_TRIGRAM_TAGS}: use order = 2"
            )
        if k * size > MAX_CELLS:
            raise InputError(f"{size:,} different words by {k} tags is over the limit of {MAX_CELLS:,} cells")
        self.smoothing, self.english = smoothing, english and NEEDED_TAGS.issubset(corpus.tags.tolist())
        pairs = corpus.word_ids.astype(int) * k + corpus.tag_ids
        self.word_counts = np.bincount(pairs, minlength=size * k).reshape(size, k)
        self.tag_counts = [_ngram_counts(corpus, order)]  # of single tags, of pairs, and of triples
        while self.tag_counts[0].ndim > 1:
            self.tag_counts.insert(0, self.tag_counts[0].sum(axis=0))
        self.estimates = [relative_frequencies(self.tag_counts[0])]
        for counts in self.tag_counts[1:]:
            self.estimates.append(interpolated(counts, self.estimates[-1], smoothing))
        emissions = relative_frequencies(self.word_counts)
        super().__init__(corpus.tags.tolist(), corpus.words.tolist(), self.estimates[-1], emissions)
        self.stop = usual_stop(corpus.last_words())

    def spellings(self, word: str, first: bool = False) -> list[int]:
        """A first word's capital tells nothing, so it counts with one and without, if that can matter."""
        if not first:
            return self._rows_of(word)
        rows = self._rows_of(word, word.lower(), word.capitalize())
        is_ambiguous = np.count_nonzero(self.word_counts[rows].any(axis=0)) > 1
        return rows if is_ambiguous and not word[1:].isupper() else rows[:1]

    @cached_property
    def guesser(self) -> Guesser:
        if self.english:
            return EnglishGuesser(self.words, self.word_counts, self.tags)
        return Guesser(self.words, self.word_counts)

    def is_guessed(self, word: str, first: bool = False) -> bool:
        return bool(self.smoothing) and (self.english or not self.spellings(word, first))

    def guessed(self, word: str, first: bool = False) -> Array:
        """As if it had been seen once more, and that once were shared among the tags."""
        probabilities: Array = self.guesser.shares(word, first) / self.tag_counts[0][: self.edge]
        return probabilities


def _ngram_counts(corpus: Corpus, order: int) -> Array:
    """How often each n-gram of tags occurs, with the edges of the sentences."""
    edge, ends = len(corpus.tags), corpus.lengths.cumsum()
    tags = np.insert(corpus.tag_ids.astype(np.int32), np.repeat(np.append(0, ends), order - 1), edge)
    codes = tags
    for n in range(1, order):  # Each n-gram as one number, whose digits are its tags.
        codes = codes[:-1] * (edge + 1) + tags[n:]
    counts = np.bincount(codes, minlength=(edge + 1) ** order).reshape((edge + 1,) * order)
    counts[..., edge, edge] = 0  # This is only the padding between two sentences.
    return counts
