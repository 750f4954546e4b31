"""What the refined decoder counts, once the table has linked each pair's words one to one.

Model 1 lets a rare word collect every stray word of its pair. Here it can have only one.
"""

import numpy as np

from core.base.rows import Array
from core.topics.translation.corpus import NULL, add_up, ranges, starts_of
from core.topics.translation.pairs import Pairs

WEAKEST = 1e-3  # of t(f | e) P(e | f), for a link
TABLE_WEIGHT = 0.5  # of EM's table, in a link's probability
UNSEEN = 1  # occurrences of a word that are taken to have written something new
TURN_WEIGHT = 3  # of the turns of all words, among one word's own
TURNS = ("the next word", "the word before", "a later word", "an earlier word")
ARRIVING, LEAVING = range(2)


def turn_of(last: Array | int, j: Array | int) -> Array:
    """Which of `TURNS` leads from one foreign place to another."""
    step = np.asarray(j - last)
    return np.select([step == 1, step == -1, step > 0], [0, 1, 2], 3)


def linked(foreign: Array, english: Array, strengths: Array) -> Array:
    """Competitive linking: the strongest link is made, its two words leave, and so on.

    Each round makes every link that is the strongest for both its words. Gives the places of those made.
    """
    left = np.flatnonzero(strengths > WEAKEST)
    left = left[np.argsort(-strengths[left], kind="stable")]
    made = [left[:0]]
    while len(left):
        of_f, of_e = (np.unique(side[left], return_index=True)[1] for side in (foreign, english))
        made.append(new := left[np.intersect1d(of_f, of_e)])
        left = left[~(np.isin(foreign[left], foreign[new]) | np.isin(english[left], english[new]))]
    return np.concatenate(made)


class Linking:
    """The counts of links, of words without one, and of the turns from each link to the next."""

    def __init__(self, pairs: Pairs, table: Array) -> None:
        self.pairs = pairs
        corpus, links, foreign, english = pairs.corpus, pairs.links, pairs.foreign, pairs.english
        # The two ends of every possible link, as places in the whole text and in their pair.
        f = np.repeat(np.arange(len(foreign.tokens)), links.widths)
        e = ranges(np.repeat(starts_of(english.lengths), foreign.lengths), links.widths)
        j, i = (ranges(0 * side.lengths, side.lengths) for side in (foreign, english))
        joint = table * english.counts[corpus.cell_english] * (corpus.cell_english != NULL)
        totals = np.bincount(corpus.cell_foreign, joint)[corpus.cell_foreign]
        strengths = (table * joint / np.where(totals, totals, 1))[links.cells]
        made = linked(f, e, strengths * (1 - 1e-6 * np.abs(j[f] - i[e])))  # A tie goes to the nearer.
        made = made[np.argsort(e[made])]
        f, e = f[made], e[made]
        self.links = np.bincount(links.cells[made], minlength=len(table))
        self.dropped = foreign.counts - np.bincount(foreign.tokens[f], minlength=len(foreign.words))
        self.silent = english.counts - np.bincount(english.tokens[e], minlength=len(english.words))
        self.silent[NULL] = 0
        self.places = int(english.counts[1:].sum() + self.dropped.sum())  # at which NULL may write
        opens = np.diff(f - j[f], prepend=-1) != 0  # whether a link is its pair's first
        turns = turn_of(np.where(opens, -1, np.roll(j[f], 1)), j[f])
        self.start, self.unknown = len(foreign.words), len(foreign.words) + 1  # as foreign words
        ends = foreign.tokens[f], np.where(opens, self.start, np.roll(foreign.tokens[f], 1))
        size = (self.unknown + 1) * len(TURNS)
        counts = [add_up(words * len(TURNS) + turns, np.ones(len(f)), size) for words in ends]
        self.turns = np.reshape(counts, (2, -1, len(TURNS)))  # by ARRIVING or LEAVING, word and turn
        self.all_turns = self.turns[ARRIVING].sum(axis=0)
        self.usual_turns = (self.all_turns + 1) / (self.all_turns + 1).sum()

    def column(self, f: int, t: Array) -> Array:
        """s(f | e) for every e, from the table's column."""
        corpus, n = self.pairs.corpus, self.pairs.english.counts
        links, cells = np.zeros(len(n)), corpus.cells_of(f)
        links[corpus.cell_english[cells]] = self.links[cells]
        column: Array = (links + TABLE_WEIGHT * n * t) / (n + TABLE_WEIGHT * n + UNSEEN)
        column[NULL] = self.dropped[f] / self.places if self.pairs.has_null else 0
        return column

    def silence(self, word: str) -> tuple[int, int]:
        """How often an English word has no link, and how often it occurs."""
        e = self.pairs.english.ids.get(word)
        return (0, 0) if e is None else (int(self.silent[e]), int(self.pairs.english.counts[e]))

    def turn_shares(self, end: int, word: int) -> Array:
        counts = self.turns[end, word]
        shares: Array = (counts + TURN_WEIGHT * self.usual_turns) / (counts.sum() + TURN_WEIGHT)
        return shares
