"""The beam decoder. It writes English from left to right, taking the foreign words in any order.

Each step uses up one foreign word, which becomes one English word or is given to NULL. Fluency is the
language model's P(e). Faithfulness is the product of the t(f | e) used, less a cost for each position
jumped and for each word without a partner.
"""

from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from core.algorithms.mixture import ln
from core.base.rows import Array
from core.decoding.ranking import Without
from core.em.parameters import Params
from core.topics.translation import tuned_search
from core.topics.translation.algorithm import REACH, beam_search
from core.topics.translation.corpus import NULL, WORD_BITS
from core.topics.translation.hypothesis import END, Hypothesis, Models, Move
from core.topics.translation.language_model import EDGE, UNKNOWN
from core.topics.translation.model import Translation

NEGLIGIBLE = 1e-9  # of the best word's chance: EM never reaches 0, but 1e-280 is no candidate
# A search that may weigh more is left to `tuned_search`. In a corpus, few candidates share their n-grams.
FEW_CANDIDATES, FEW_IN_A_CORPUS = 6_000, 1_500
START = np.zeros(1, np.int64)
Logs = TypeVar("Logs", float, Array)


class Settings(NamedTuple):
    """What a scene says about decoding."""

    order: int
    beam: int
    reordering: float
    null_cost: float
    without: Without


class Search:
    """One foreign sentence: the moves that are worth trying, and the beams that they lead to."""

    options_tried = 6  # English words for each foreign word

    def __init__(self, model: Translation, params: Params, settings: Settings, foreign: list[str]) -> None:
        self.model, self.params, self.settings, self.foreign = model, params, settings, foreign
        self.english = model.pairs.english
        self.language = model.language_model(settings.order)
        self.columns = [self._column(word) for word in foreign]
        self.unknown = [column is None for column in self.columns]
        self.moves = [move for j in range(len(foreign)) for move in self._moves(j)]
        self.places = np.array([move.j for move in self.moves], np.int64)
        self.ids = np.array([self.id(move.english) for move in self.moves], np.int64)
        self.silent = np.array([self.id(move.silent) for move in self.moves], np.int64)
        self.gains = np.array([self.gain(move) for move in self.moves])
        fluency = np.where(self.ids == NULL, 0, np.log(self.language.probability(START, self.ids, order=1)))
        self.alone = np.where(self.silent == NULL, self.weigh(fluency, self.gains), -np.inf)
        self.outlooks = np.full(len(foreign), -np.inf)
        np.maximum.at(self.outlooks, self.places, self.alone)
        self._next_words: dict[tuple[str, ...], dict[str, float]] = {}

    def id(self, english: str) -> int:
        return self.english.ids.get(english, UNKNOWN)

    def _column(self, word: str) -> Array | None:
        """t(word | e) for every e; None if nothing can write it."""
        if (f := self.model.pairs.foreign.ids.get(word)) is None:
            return None
        column = np.where(self.english.counts > 0, self.model.parameters.column(self.params, f), 0)
        return column if column.any() else None

    def move(self, j: int, english: str) -> Move:
        return Move(j, english)

    def _moves(self, j: int) -> list[Move]:
        return [self.move(j, word) for word in self._options(j)]

    def _options(self, j: int) -> list[str]:
        """The words with the largest t(f | e) P(e), and NULL. An unknown word passes through."""
        if (column := self.columns[j]) is None:
            return [self.foreign[j]]
        joint = column * self.english.counts
        joint[NULL] = 0
        possible = np.flatnonzero(joint > NEGLIGIBLE * joint.max())
        best = possible[np.argsort(-joint[possible], kind="stable")[: self.options_tried]]
        words = [self.english.words[e] for e in best]
        return [*words, ""] if column[NULL] > NEGLIGIBLE * column.max() else words

    def t(self, move: Move) -> float:
        if (column := self.columns[move.j]) is None:
            return float(move.english == self.foreign[move.j])
        return 0.0 if (e := self.id(move.english)) == UNKNOWN else float(column[e])

    def log_t(self, move: Move) -> float:
        return float(ln(np.array(self.t(move)))) + (self.log_silence(move.silent) if move.silent else 0)

    def log_silence(self, word: str) -> float:
        """The score of an English word that writes nothing."""
        return -self.settings.null_cost

    @cached_property
    def jump_costs(self) -> Array:
        places = np.arange(len(self.foreign) + 1)
        return np.asarray(self.settings.reordering * np.abs(places[:, None] - places[:-1]))

    def gain(self, move: Move) -> float:
        return self.log_t(move) - (0 if move.english else self.settings.null_cost)

    def weigh(self, fluency: Logs, faithfulness: Logs) -> Logs:
        """Their sum, unless one is switched off."""
        if self.settings.without == "nothing":
            return fluency + faithfulness
        return faithfulness if self.settings.without == "prior" else fluency

    def _history(self, words: tuple[str, ...]) -> int:
        before, last = map(self.id, (END, END, *words[-2:])[-2:])
        return before << WORD_BITS | last

    def _log_p(self, word: str, words: tuple[str, ...]) -> float:
        """All the words that may follow a history are looked up together."""
        if (history := words[-2:]) not in self._next_words:
            probabilities = self.language.probability(
                START + self._history(history), np.concatenate([self.ids, self.silent, [EDGE]])
            )
            following = [*(move.english for move in self.moves), *(move.silent for move in self.moves), END]
            self._next_words[history] = dict(zip(following, np.log(probabilities).tolist(), strict=True))
        return self._next_words[history][word]

    @property
    def models(self) -> Models:
        return Models(
            [[move for move in self.moves if move.j == j] for j in range(len(self.foreign))],
            {move: self.log_t(move) for move in self.moves},
            self._log_p,
            self.outlooks.tolist(),
            self.jump_costs,
            self.settings.null_cost,
            self.weigh,
        )

    @property
    def is_small(self) -> bool:
        """Whether the textbook's search is quick enough, by the most candidates that it can meet."""
        options = sorted(np.bincount(self.places).tolist(), reverse=True)
        hypotheses, candidates = 1, 0
        for left in range(len(options), 0, -1):
            grown = hypotheses * sum(options[: min(left, REACH)])
            hypotheses, candidates = min(grown, self.settings.beam), candidates + grown
        return candidates <= (FEW_CANDIDATES if self.model.small else FEW_IN_A_CORPUS)

    @cached_property
    def beams(self) -> list[list[Hypothesis]]:
        """The best few after 0, 1, 2 and so on foreign words."""
        return beam_search(self.models, self.settings.beam) if self.is_small else self.tuned_beams()

    def tuned_beams(self) -> list[list[Hypothesis]]:
        options = tuned_search.Options(
            self.moves,
            self.places,
            self.ids,
            self.gains,
            self.outlooks,
            self.silent,
            np.array([move.has_place for move in self.moves]),
            self.jump_costs,
            self.language,
            self._history,
            self.weigh,
        )
        beams = [[Hypothesis(outlook=float(self.outlooks.sum()), left=tuple(range(len(self.foreign))))]]
        for _ in self.foreign:
            beams.append(tuned_search.next_beam(beams[-1], options, self.settings.beam))
        return beams

    def scored(self, words: list[str]) -> Hypothesis:
        """The hypothesis for any sentence. Its words are paired with the foreign ones, strongest first."""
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
        moves = [self.move(j, words[partners[j]] if j in partners else "") for j in range(m)]
        bare = Hypothesis(tuple(sorted(moves, key=lambda move: turns[move.j])), tuple(words))
        costs = sum(self.jump_costs[step] for step in bare.steps) - sum(map(self.log_silence, bare.silent))
        fluency = float(np.log(self.language.probabilities(list(map(self.id, words)))).sum())
        return Hypothesis(bare.moves, bare.words, fluency, sum(map(self.gain, moves)) - costs)
