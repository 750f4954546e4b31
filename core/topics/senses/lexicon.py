"""The lexicon as a graph: words and senses, joined by links. A word's links lie together, in its order."""

from functools import cached_property

import numpy as np

from core.base.caching import cached_while_referenced
from core.base.devanagari import Devanagari
from core.base.rows import Array, Rows
from core.base.script import is_latin, search_key, spellings
from core.topics.senses.words import as_words, validate_words

FIRST, SECOND = 0, 1  # the sides: the language that the E-step updates, and the one that the M-step does


def is_numbered(sense: str) -> bool:
    """Whether its name is a synset's number, such as 08420278-n, which tells a reader nothing."""
    return 2 * sum(map(str.isdigit, sense)) >= len(sense)


class Lexicon:
    """The rows as arrays, with an entry for each word or for each link."""

    def __init__(self, rows: Rows) -> None:
        self.words = as_words(rows.values.tolist())
        # A row that an edit made may clash with its namesakes, or with the languages.
        made = {self.words[n].name for n in np.flatnonzero(rows.lines == 0)}
        suspects = [word for word in self.words if word.name in made]
        languages = validate_words(suspects, [0] * len(suspects), rows.names)
        self.languages = (*languages, *("first", "second")[len(languages) :])
        self.sense_named: dict[str, int] = {}
        senses = [self.sense_named.setdefault(s, len(self.sense_named)) for w in self.words for s in w.senses]
        self.senses = list(self.sense_named)
        # For each word:
        self.sides = np.array([word.language != self.languages[FIRST] for word in self.words], int)
        self.counts = np.array([word.uses for word in self.words], float)
        self.sizes = np.array([len(word.senses) for word in self.words], int)
        self.starts = np.cumsum(self.sizes) - self.sizes
        # For each link:
        self.word = np.repeat(np.arange(len(self.words)), self.sizes)
        self.sense = np.array(senses, int)
        self.side, self.count = self.sides[self.word], self.counts[self.word]
        self.uniform = 1 / self.sizes[self.word]

    def by_word(self, values: Array) -> Array:
        """Add up values that are given for each link."""
        return np.bincount(self.word, values, len(self.words))

    def by_sense(self, values: Array) -> Array:
        return np.bincount(self.sense, values, len(self.senses))

    def links_of(self, word: int) -> range:
        return range(self.starts[word], self.starts[word] + self.sizes[word])

    def links_to(self, sense: int, side: int) -> Array:
        return np.flatnonzero((self.sense == sense) & (self.side == side))

    def link(self, word: int, sense: str) -> int:
        return int(self.starts[word]) + self.words[word].senses.index(sense)

    def ranked_senses(self, word: int) -> list[int]:
        """Its senses, by how common their translations are. No step changes this order."""
        translated = self.by_sense(self.count * (self.side != self.sides[word]))
        return sorted(self.sense[self.links_of(word)].tolist(), key=lambda sense: -translated[sense])

    def latin(self, word: int) -> str:
        """Its name for formulas and sentences."""
        own, latin = spellings(self.words[word].name, self.words[word].script)
        return latin or own

    @cached_property
    def heads(self) -> Array:
        """For each sense and side, the word that says it best: common, with few other senses. -1 if none."""
        merit, place = self.count / self.sizes[self.word] ** 2, 2 * self.sense + self.side
        most = np.zeros(2 * len(self.senses))
        np.maximum.at(most, place, merit)
        heads, best = np.full(len(most), -1), merit == most[place]
        np.maximum.at(heads, place[best], self.word[best])
        return heads.reshape(-1, 2)

    def label(self, sense: str, letters: int) -> str:
        """A word of each language, cut to this length. Senses that would read alike are numbered."""
        if (s := self.sense_named.get(sense)) is None:
            return sense
        heads = self.heads[s]
        words = [int(n) for n in heads if n >= 0]
        alike = sorted(n for n in self.sense[self.links_of(words[0])] if (self.heads[n] == heads).all())
        number = f" {alike.index(s) + 1}" if alike[1:] else ""
        text, room = "/".join(map(self.latin, words)), letters - len(number)
        return (text if len(text) <= room else f"{text[: room - 2]}..") + number

    @cached_property
    def word_named(self) -> dict[tuple[str, str], int]:
        return {word.identity: n for n, word in enumerate(self.words)}

    @cached_property
    def spelt(self) -> list[tuple[str, int]]:
        """Every spelling of every word, the commonest words first."""
        order: list[int] = np.argsort(-self.counts, kind="stable").tolist()
        words = self.words
        return [(search_key(s), n) for n in order for s in spellings(words[n].name, words[n].script) if s]

    @cached_property
    def _devanagari(self) -> Devanagari:
        return Devanagari({key for key, _ in self.spelt if not is_latin(key)})

    def search(self, typed: str) -> list[int]:
        """The words spelt so, then those that begin so, then those with a sense so named."""
        language, colon, name = typed.strip().partition(":")
        if colon and (exact := self.word_named.get((language, name))) is not None:
            return [exact]
        wanted = search_key(typed.strip())
        if not wanted:
            return []
        found = sorted(
            (each for each in self.spelt if each[0].startswith(wanted)), key=lambda e: e[0] != wanted
        )
        if not (found and found[0][0] == wanted) and (own := self._devanagari.read(wanted)) != wanted:
            found = [each for each in self.spelt if each[0] == search_key(own)] + found
        linked = self.word[self.sense == self.sense_named.get(typed.strip(), -1)].tolist()
        return list(dict.fromkeys([*(word for _, word in found), *linked]))

    def key(self, word: int) -> str:
        """What `search` finds only this word by."""
        return ":".join(self.words[word].identity)

    @cached_property
    def default_word(self) -> int:
        """A word worth looking at first: it has a few senses, and as many as possible have translations."""
        spoken = [self.by_sense(self.side == side)[self.sense] > 0 for side in (FIRST, SECOND)]
        shared = self.by_word(spoken[FIRST] & spoken[SECOND])
        return int(np.lexsort((-self.counts, self.sides, self.sizes > 4, -np.minimum(shared, 3)))[0])


@cached_while_referenced
def lexicon_of(rows: Rows) -> Lexicon:
    return Lexicon(rows)
