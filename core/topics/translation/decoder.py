"""The beam decoder. It writes English from left to right, taking the foreign words in any order.

Each step uses up one foreign word, which becomes one English word or is given to NULL. Fluency is the
language model's P(e). Faithfulness is the product of the t(f | e) used, less a cost for each position
jumped and for each word without a partner.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import ln
from core.model import Params
from core.ranking import Without
from core.rows import Array
from core.topics.translation.corpus import NULL
from core.topics.translation.language import EDGE, UNKNOWN, following
from core.topics.translation.model import Translation

OPTIONS = 6  # English words tried for each foreign word
NEGLIGIBLE = 1e-9  # of the best word's chance: EM never reaches 0, but 1e-280 is no candidate
REACH = 5  # the next word is one of the first so many that are left
START = np.zeros(1, np.int64)


class Settings(NamedTuple):
    order: int
    beam: int
    reordering: float
    null_cost: float
    without: Without


class Move(NamedTuple):
    j: int  # the foreign word's place
    english: str  # "" for NULL


@dataclass(frozen=True)
class Hypothesis:
    moves: tuple[Move, ...] = ()
    words: tuple[str, ...] = ()
    fluency: float = 0  # logarithms
    faithfulness: float = 0
    outlook: float = 0  # a guess at what the words that are left will cost
    history: int = 0
    parent: int = 0  # its place in the beam before

    @property
    def jumps(self) -> int:
        places = [-1, *(move.j for move in self.moves)]
        return int(np.abs(np.diff(places) - 1).sum())

    @property
    def unpartnered(self) -> int:
        written = sum(bool(move.english) for move in self.moves)
        return len(self.moves) - written + len(self.words) - written


class Search:
    def __init__(self, model: Translation, params: Params, settings: Settings, foreign: list[str]) -> None:
        self.model, self.params, self.settings, self.foreign = model, params, settings, foreign
        self.language = model.language(settings.order)
        self.columns = [self._column(word) for word in foreign]
        self.unknown = [column is None for column in self.columns]
        options = [(j, word) for j in range(len(foreign)) for word in self._options(j)]
        self.moves = [Move(*option) for option in options]
        self.places = np.array([j for j, _ in options], np.int64)
        self.ids = np.array([self.id(word) for _, word in options], np.int64)
        self.gains = np.array([self.gain(move) for move in self.moves])
        self.alone = self._weighed(self._fluency(START, self.ids, order=1), self.gains)
        self.outlooks = np.full(len(foreign), -np.inf)
        np.maximum.at(self.outlooks, self.places, self.alone)

    def id(self, english: str) -> int:
        return self.model.corpus.english.ids.get(english, UNKNOWN)

    def _column(self, word: str) -> Array | None:
        """t(word | e) for every e; None if nothing can write it."""
        f = self.model.corpus.foreign.ids.get(word)
        column = None if f is None else self.model.column(self.params, f) * (self.model.english.counts > 0)
        return column if column is not None and column.any() else None

    def _options(self, j: int) -> list[str]:
        """The words with the largest t(f | e) P(e), and NULL. An unknown word passes through."""
        if (column := self.columns[j]) is None:
            return [self.foreign[j]]
        joint = column * self.model.english.counts
        joint[NULL] = 0
        possible = np.flatnonzero(joint > NEGLIGIBLE * joint.max())
        best = possible[np.argsort(-joint[possible], kind="stable")[:OPTIONS]]
        return [self.model.english.words[e] for e in best] + [""] * bool(
            column[NULL] > NEGLIGIBLE * column.max()
        )

    def t(self, move: Move) -> float:
        if (column := self.columns[move.j]) is None:
            return float(move.english == self.foreign[move.j])
        return 0.0 if (e := self.id(move.english)) == UNKNOWN else float(column[e])

    def gain(self, move: Move) -> float:
        return float(ln(np.array(self.t(move)))) - self.settings.null_cost * (not move.english)

    def _fluency(self, histories: Array, words: Array, order: int | None = None) -> Array:
        return np.where(words == NULL, 0, np.log(self.language.chance(histories, words, order)))

    def _weighed(self, fluency: Array, faithfulness: Array) -> Array:
        without = self.settings.without
        return np.asarray(fluency * (without != "prior") + faithfulness * (without != "likelihood"))

    @cached_property
    def beams(self) -> list[list[Hypothesis]]:
        """The best few after 0, 1, 2 and so on foreign words."""
        beams = [[Hypothesis(outlook=float(self.outlooks.sum()))]]
        for _ in self.foreign:
            beams.append(self._extended(beams[-1]))
        return beams

    def _extended(self, beam: list[Hypothesis]) -> list[Hypothesis]:
        left = np.ones((len(beam), len(self.foreign)), bool)
        for row, old in zip(left, beam, strict=True):
            row[[move.j for move in old.moves]] = False
        # Every hypothesis with every move that is open to it, scored all at once.
        parents, moves = np.nonzero((left & (left.cumsum(axis=1) <= REACH))[:, self.places])
        places, words = self.places[moves], self.ids[moves]
        histories = np.array([old.history for old in beam])[parents]
        jumps = np.abs(places - np.array([old.moves[-1].j + 1 if old.moves else 0 for old in beam])[parents])
        fluency = np.array([old.fluency for old in beam])[parents] + self._fluency(histories, words)
        faithfulness = np.array([old.faithfulness for old in beam])[parents] + self.gains[moves]
        faithfulness -= self.settings.reordering * jumps
        outlook = (left @ self.outlooks)[parents] - self.outlooks[places]
        histories = np.where(words == NULL, histories, following(histories, words))
        if finished := len(beam[0].moves) + 1 == len(self.foreign):
            fluency += np.log(self.language.chance(histories, START + EDGE))
        kept: dict[object, Hypothesis] = {}
        scores = np.round(self._weighed(fluency, faithfulness) + outlook, 9)
        for n in np.lexsort((-faithfulness.round(9), -scores)).tolist():
            old, move = beam[parents[n]], self.moves[moves[n]]
            written = (*old.words, move.english) if move.english else old.words
            # Of two ways to the same words with the same future, only the better can win.
            key = written if finished else (written, move.j, left[parents[n]].tobytes())
            if key not in kept and (written or not finished):
                logs = float(fluency[n]), float(faithfulness[n]), float(outlook[n])
                kept[key] = Hypothesis((*old.moves, move), written, *logs, int(histories[n]), int(parents[n]))
            if len(kept) == self.settings.beam:
                break
        return list(kept.values())

    def scored(self, words: list[str]) -> Hypothesis:
        """Any sentence at all. Its words are paired off with the foreign ones, strongest link first."""
        m, partners = len(self.foreign), dict[int, int]()
        links = [
            (self.settings.reordering * abs(j - i * m / len(words)) - self.gain(Move(j, word)), j, i)
            for j in range(m)
            for i, word in enumerate(words)
            if self.t(Move(j, word)) > self.t(Move(j, "")) * np.exp(-2 * self.settings.null_cost)
        ]
        for _, j, i in sorted(links):
            if j not in partners and i not in partners.values():
                partners[j] = i
        turns: list[int] = []  # A word that goes to NULL is taken straight after its neighbour.
        for j in range(m):
            turns.append(partners.get(j, turns[-1] if turns else -1))
        moves = [Move(j, words[partners[j]] if j in partners else "") for j in range(m)]
        bare = Hypothesis(tuple(sorted(moves, key=lambda move: turns[move.j])), tuple(words))
        costs = self.settings.reordering * bare.jumps + self.settings.null_cost * (len(words) - len(partners))
        fluency = float(np.log(self.language.chances(list(map(self.id, words)))).sum())
        return Hypothesis(bare.moves, bare.words, fluency, sum(map(self.gain, moves)) - costs)
