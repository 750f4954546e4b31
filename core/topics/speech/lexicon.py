"""Words as pronunciation automata: P(W) from counts, and P(phones | W) as a product of arcs."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import ln
from core.base.caching import cached_on_first
from core.base.rows import Array, Rows, Source
from core.decoding.ranking import Ranking, Without
from core.em.model import Model
from core.files.letters import tidied
from core.files.punctuation import PAUSES
from core.topics.speech.algorithm import pronounce
from core.topics.speech.pronunciations import (
    MAX_PHONES,
    Automaton,
    automaton,
    normalised,
    phones_used,
    plain_phones,
    read_lexicon,
)

ALL_WORDS, NEAR_MISSES = 200, 12  # A larger lexicon ranks only the words that fit, and a few that nearly do.

_NO_WORDS = read_lexicon("")

Phones = tuple[str, ...]


class Move(NamedTuple):
    """An arc out of `state` is taken, and says phones[first:end]."""

    state: int
    arc: int
    first: int
    end: int


class Walk:
    """One automaton on one string of phones. Probabilities are logarithms."""

    def __init__(self, forks: Automaton, phones: Phones) -> None:
        self.forks, self.phones = forks, phones
        # By state and number of phones: the probability of getting there, having said just those.
        self.reach = pronounce(forks, phones)

    @cached_property
    def begun(self) -> list[Move]:
        """The moves out of reached states whose first phone, at least, is the right one."""
        return [
            Move(state, n, first, first + len(arc.phones))
            for state, first in self.reach
            if state < len(self.forks)
            for n, arc in enumerate(self.forks[state])
            if arc.chance and arc.phones[:1] in ((), self.phones[first : first + 1])
        ]

    def _fits(self, move: Move, t: int) -> bool:
        return self.forks[move.state][move.arc].phones[: t - move.first] == self.phones[move.first : t]

    def log_through(self, move: Move) -> float:
        return self.reach[move.state, move.first] + float(np.log(self.forks[move.state][move.arc].chance))

    def into(self, state: int, t: int) -> list[Move]:
        """The ways to be in this state after t phones."""
        return [m for m in self.begun if (m.state + 1, m.end) == (state, t) and self._fits(m, t)]

    def saying(self, t: int) -> list[Move]:
        """The arcs that can say the t-th phone, counting from 1."""
        return [m for m in self.begun if m.first < t <= m.end and self._fits(m, t)]

    def leading_to(self, moves: list[Move]) -> set[Move]:
        """These moves, and all that come before them on some path."""
        found = set(moves)
        while moves:
            moves = [*{earlier for move in moves for earlier in self.into(move.state, move.first)} - found]
            found.update(moves)
        return found

    @cached_property
    def furthest(self) -> int:
        """How many of the phones it can say."""
        return next((t for t in range(len(self.phones)) if not self.saying(t + 1)), len(self.phones))

    @property
    def log_likelihood(self) -> float:
        return float(self.reach.get((len(self.forks), len(self.phones)), -np.inf))


class Heard(NamedTuple):
    """A lexicon's answer to one string of phones."""

    words: list[int]  # each candidate's place in the lexicon
    walks: dict[int, Walk]  # by entry, for those words
    ranking: Ranking
    rival: int | None


class Lexicon:
    """A pronouncing dictionary. An entry is one line of it, and a word may have several."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.words, self.word_of, self.counts = arrays["words"], arrays["word"], arrays["count"]
        self.texts, self.lines = arrays["phones"], arrays["line"]
        self.word_counts = np.bincount(self.word_of, self.counts, len(self.words))
        self.total = float(self.counts.sum())

    def forks(self, entry: int) -> Automaton:
        return normalised(automaton(self.texts[entry]))

    def name(self, entry: int) -> str:
        return str(self.words[self.word_of[entry]])

    def entries(self, word: int) -> list[int]:
        return list(np.flatnonzero(self.word_of == word).tolist())

    def share(self, entry: int) -> float:
        """The entry's share of its word's count."""
        word = self.word_of[entry]
        total = self.word_counts[word]
        return float(self.counts[entry] / total) if total else 1 / len(self.entries(word))

    def find(self, name: str) -> int | None:
        """A word as it is typed: in any case, and perhaps with punctuation around it."""
        name = tidied(name)
        forms = (name, name.replace("’", "'").strip("".join(PAUSES)))
        spellings = dict.fromkeys(s for f in forms for s in (f, f.lower(), f.upper(), f.title()))
        return next((int(w) for each in spellings for w in np.flatnonzero(self.words == each)), None)

    @cached_property
    def branching(self) -> list[int]:
        return list(np.flatnonzero(np.strings.find(self.texts, "(") >= 0).tolist())

    @cached_property
    def inventory(self) -> list[str]:
        """The phones of a sample of its lines."""
        return phones_used(self.texts[:: 1 + len(self.texts) // 5_000].tolist())

    def word_in(self, line: str) -> int | None:
        """The word that a line begins with, if it is typed in letters and not in phones."""
        return _word_in(self, line)

    def is_spelled(self, line: str) -> bool:
        """Whether the line begins with something other than a phone."""
        return any(first not in self.inventory for first in self._typed_phones(line)[:1])

    def phones_in(self, line: str) -> Phones:
        """The phones that are typed, or those of a typed word's likeliest path."""
        if (word := self.word_in(line)) is None:
            return self._typed_phones(line)
        return _likeliest(self, word)

    def _typed_phones(self, line: str) -> Phones:
        """Commas and stops are dropped, unless phones are spelled with them here."""
        unused = set(",.!?").difference(*self.inventory)
        phones = plain_phones(line.translate(dict.fromkeys(map(ord, unused), " "))).split()
        return tuple(phones[: MAX_PHONES + 1])  # One more than a word may have shows that none fits.

    def _near(self, phones: Phones) -> Iterator[int]:
        """The words that fit, then the commonest of those that begin most alike."""
        yield from self.word_of[self.texts == " ".join(phones)].tolist()
        walks = {entry: Walk(self.forks(entry), phones) for entry in self.branching}
        yield from (int(self.word_of[e]) for e, walk in walks.items() if walk.log_likelihood > -np.inf)
        alike, texts = np.arange(len(self.texts)), self.texts
        for t in range(1, len(phones) + 1):
            closer = np.strings.startswith(texts, " ".join(phones[:t]) + " ")
            if not closer.any():
                break
            if not closer.all():
                alike, texts = alike[closer], texts[closer]
        yield from self.word_of[alike[np.argsort(-self.counts[alike], kind="stable")[:NEAR_MISSES]]].tolist()

    def hear(self, phones: Phones, without: Without = "nothing", why_not: str = "") -> Heard:
        asked, whole = self.find(why_not) if why_not else None, len(self.words) <= ALL_WORDS
        near = range(len(self.words)) if whole else self._near(phones)
        words = sorted({*near, *([] if asked is None else [asked])})
        walks = {
            e: Walk(self.forks(e), phones) for e in np.flatnonzero(np.isin(self.word_of, words)).tolist()
        }
        logs = dict.fromkeys(words, -np.inf)
        for e, walk in walks.items():
            word = int(self.word_of[e])
            logs[word] = float(np.logaddexp(logs[word], ln(np.array(self.share(e))) + walk.log_likelihood))
        ranking = Ranking(
            self.words[words].tolist(),
            ln(self.word_counts[words] / (self.total or 1)),
            np.array(list(logs.values()), float),
            without,
            found_only=not whole and without == "likelihood",
        )
        return Heard(words, walks, ranking, None if asked is None else words.index(asked))


@cached_on_first(64)
def _word_in(lexicon: Lexicon, line: str) -> int | None:
    return lexicon.find(line.split()[0]) if lexicon.is_spelled(line) else None


@cached_on_first(64)
def _likeliest(lexicon: Lexicon, word: int) -> Phones:
    forks = lexicon.forks(max(lexicon.entries(word), key=lambda entry: lexicon.counts[entry]))
    return tuple(phone for fork in forks for phone in max(fork, key=lambda arc: arc.chance).phones)


heard = cached_on_first(16)(Lexicon.hear)


def lexicon_in(rows: Rows) -> Lexicon:
    return _lexicon(rows.sources.get("lexicon") or _NO_WORDS)


@cached_on_first(1)
def _lexicon(source: Source) -> Lexicon:
    return Lexicon(source.arrays)


class Pronouncing(Model):
    """The model of a scene with a lexicon, which gives everything: there is nothing to learn."""

    def warm_up(self) -> None:
        lexicon = lexicon_in(self.rows)
        _ = lexicon.branching, lexicon.inventory
