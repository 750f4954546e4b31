"""As much of a sentence as can be tagged by hand, around the word that is most in doubt."""

from itertools import product
from math import exp
from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import ln
from core.base.errors import InputError
from core.decoding.tagger.viterbi import Viterbi
from core.topics.tagging.sentence import Sentence
from core.worksheets.cutting import best_cut

WORDS, FEWEST_WORDS, CELLS, DOUBTS = 7, 3, 16, 4
TAGS_A_WORD = {1: 4, 2: 2}  # by the tags that a state remembers
USUAL = 0.1  # the chance of a tag's beginning or ending a sentence, from which it seems natural there


class Excerpt(NamedTuple):
    """Some of a sentence's words, each with some of its tags."""

    columns: list[int]  # in the whole sentence's trellis
    trellis: Viterbi
    dropped: list[tuple[int, int]]  # column and tag


def greedy_errors(trellis: Viterbi) -> list[int]:
    """The columns where the greedy path leaves the best one. Where it is stuck, it has left it."""
    greedy = {t: column.tag for t, column in trellis.greedy.items()}
    return [t for t, tag in enumerate(trellis.best, start=1) if greedy.get(t) != tag]


def excerpt_of(sentence: Sentence) -> Excerpt:
    """An excerpt with an ambiguous word, in which every word has the tag that it has in the whole."""
    whole = sentence.trellis()
    if not sentence.words or not whole.possible:
        raise InputError("a worksheet needs a sentence that has a possible sequence of tags: type one")
    errors, columns = greedy_errors(whole), list(whole.columns[:-1])
    doubts = [t for t in columns if len(whole.choices[t]) > 1]
    doubts.sort(key=lambda t: (t not in errors, whole.posteriors(t).max()))
    if whole.n <= WORDS:
        return _narrowed(sentence, columns, doubts)
    stop = [] if any(map(str.isalnum, sentence.words[-1])) else [columns.pop()]
    stretches = {
        (t - before, length): None
        for t, length in product(doubts[:DOUBTS], range(WORDS - len(stop), FEWEST_WORDS - 1, -1))
        for before in range(length - 1, -1, -1)
        if 0 < t - before <= len(columns) - length + 1
    }

    def merits(excerpt: Excerpt) -> list[float]:
        """Best of all, it begins and ends as sentences do, and greedy still goes wrong."""
        kept, trellis, _ = excerpt
        ranks = [
            doubts.index(t)
            for t, tags in zip(kept, trellis.choices[1:], strict=False)
            if len(tags) > 1 and t in doubts
        ]
        if not ranks or trellis.best != tuple(whole.best[t - 1] for t in kept):
            return [False]
        chances = [exp(trellis.transitions[run]) for run in trellis.runs(trellis.best)]
        opening = 1 if kept[0] == 1 else chances[0]
        closing = 1 if columns[-1] in kept else chances[-1 - len(stop)]
        join = min(opening, closing) / USUAL
        return [True, join >= 1, bool(greedy_errors(trellis)) >= bool(errors), 1 / (1 + min(ranks)), join]

    cuts = (_narrowed(sentence, [*range(first, first + n), *stop], doubts) for first, n in stretches)
    lost = f"no {WORDS} words of this sentence keep a doubtful tag and what decides it: type a shorter one"
    return best_cut(cuts, merits, lost)


def _narrowed(sentence: Sentence, columns: list[int], doubts: list[int]) -> Excerpt:
    """Each word keeps its best tag, the greedy one, and the likeliest. The surest words lose rivals first."""
    whole, words = sentence.trellis(), [sentence.words[t - 1] for t in columns]
    emissions = ln(sentence.tagger.emissions_of(words))
    best: dict[str, list[int]] = {}  # An emission belongs to a word, wherever that stands.
    for t, word in zip(columns, words, strict=True):
        best[word] = [*dict.fromkeys([*best.get(word, []), whole.best[t - 1]])]
    tags = dict(best)
    for t, word in zip(columns, words, strict=True):
        greedy = [whole.greedy[t].tag] if t in whole.greedy else []
        likeliest = whole.choices[t][np.argsort(-whole.posteriors(t), kind="stable")].tolist()
        most = max(len(best[word]), TAGS_A_WORD[whole.memory])
        tags[word] = [*dict.fromkeys([*tags[word], *greedy, *likeliest])][:most]
    for word in (sentence.words[t - 1] for t in reversed(doubts) if t in columns):
        sizes = np.array([1, *(len(tags[each]) for each in words)])
        if (sizes[1:] * sizes[:-1] ** (whole.memory - 1)).sum() > CELLS:
            tags[word] = best[word]
    dropped = []
    for t, word, row in zip(columns, words, emissions, strict=True):
        others = np.setdiff1d(np.flatnonzero(row > -np.inf), tags[word])
        row[others] = -np.inf
        dropped += [(t, tag) for tag in others.tolist()]
    return Excerpt(columns, Viterbi(whole.transitions, emissions), dropped)
