"""Scoring against tagged counts. A method gives every token of a word that word's best sense."""

from collections import Counter
from functools import cached_property

import numpy as np

from core.base.notice import Notice, counted
from core.base.rows import Array, Source
from core.base.script import search_key
from core.topics.senses.lexicon import Lexicon

METHODS = {
    "em": "EM",
    "random": "Random",
    "pagerank": "Personalised PageRank",
    "commonest": "Commonest sense",
}
EM, COMMONEST = 0, 3  # their places in METHODS
DAMPING, ROUNDS = 0.85, 70  # each round shrinks the error by DAMPING², to 1e-10 in all
TIE = 1e-9


def pagerank(lexicon: Lexicon) -> Array:
    """Of each sense, for a walk along the links that restarts at a word in proportion to its count.

    Agirre and Soroa (2009) restart at the words of a sentence. Counts have no sentences: the corpus is one.
    """
    restart = (1 - DAMPING) * lexicon.counts / (lexicon.counts.sum() or 1)
    degrees = lexicon.by_sense(np.ones(len(lexicon.sense)))
    words = restart
    for _ in range(ROUNDS):
        senses = DAMPING * lexicon.by_sense((words / lexicon.sizes)[lexicon.word])
        words = restart + DAMPING * lexicon.by_word((senses / degrees)[lexicon.sense])
    return senses


def best(lexicon: Lexicon, merits: Array) -> Array:
    """For each link, whether it is its word's best, alone or in a tie."""
    tops: Array = merits >= np.maximum.reduceat(merits, lexicon.starts)[lexicon.word] * (1 - TIE)
    return tops


class Gold:
    """The gold standard: tagged counts laid on a lexicon. Only its ambiguous words are scored."""

    def __init__(self, lexicon: Lexicon, tagged: Source) -> None:
        self.lexicon = lexicon
        self.tagged = np.zeros(len(lexicon.sense))  # for each link
        self.tokens = np.zeros(len(lexicon.words))  # for each word, with those of senses that it lacks
        columns = [tagged.arrays[name].tolist() for name in ("language", "word", "senses", "count")]
        # The names come last, so that one word's name counts for more than another's script.
        spellings = [(n, word.script) for n, word in enumerate(lexicon.words) if word.script]
        spellings += [(n, word.name) for n, word in enumerate(lexicon.words)]
        known = {(search_key(lexicon.words[n].language), search_key(text)): n for n, text in spellings}
        names, languages = list(map(search_key, columns[1])), list(map(search_key, lexicon.languages))
        found = Counter(language for name in names for language in languages if (language, name) in known)
        languages.sort(key=lambda language: -found[language])  # for the rows that do not say which
        unknown, unlinked = set(), 0
        for language, name, sense, count in zip(columns[0], names, *columns[2:], strict=True):
            places = [(each, name) for each in ([search_key(language)] if language else languages)]
            if (n := next((known[place] for place in places if place in known), None)) is None:
                unknown.add(name)
            elif len(senses := lexicon.words[n].senses) > 1:
                self.tokens[n] += count
                if sense in senses:
                    self.tagged[lexicon.link(n, sense)] += count
                else:
                    unlinked += 1
        self.total = float(self.tokens.sum())
        self.notices = self._notices(len(unknown), unlinked)

    def _notices(self, unknown: int, unlinked: int) -> list[Notice]:
        messages = {
            "No tagged count is of an ambiguous word of this lexicon: nothing is scored.": not self.total,
            f"Not scored: {counted(unknown, 'tagged word')} that the lexicon lacks.": unknown,
            f"Wrong for every method: {counted(unlinked, 'tagged sense')} with no link.": unlinked,
        }
        return [Notice("unknown", message) for message, holds in messages.items() if holds]

    @cached_property
    def baselines(self) -> dict[str, Array]:
        """Each one's merit for each link. The commonest sense has seen the answers: none can beat it."""
        return {
            "random": np.ones(len(self.tagged)),
            "pagerank": pagerank(self.lexicon)[self.lexicon.sense],
            "commonest": self.tagged,
        }

    def right(self, merits: Array) -> Array:
        """For each word, the tokens that get their sense. A tie earns what drawing lots would on average."""
        chosen = best(self.lexicon, merits)
        right: Array = self.lexicon.by_word(self.tagged * chosen) / self.lexicon.by_word(chosen)
        return right

    def score(self, p: Array) -> dict[str, object]:
        right = float(self.right(p).sum())
        return {
            "right": right,
            "total": self.total,
            "accuracy": right / self.total,
            "baselines": {m: float(self.right(v).sum()) / self.total for m, v in self.baselines.items()},
        }
