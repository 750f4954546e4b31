"""`algorithm.next_beam` for a long sentence or a wide beam. It scores every move at once, on arrays."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.topics.translation.algorithm import REACH
from core.topics.translation.corpus import NULL
from core.topics.translation.hypothesis import Hypothesis, Move
from core.topics.translation.language_model import EDGE, LanguageModel, following


class Options(NamedTuple):
    """`Models` as arrays, with an entry for each move."""

    moves: list[Move]
    places: Array
    words: Array
    gains: Array  # ln t, less the cost of NULL
    outlooks: Array  # for each foreign word
    silent: Array  # the word before, or NULL
    has_place: Array
    jump_costs: Array
    language: LanguageModel
    history: Callable[[tuple[str, ...]], int]
    weigh: Callable[[Array, Array], Array]


def next_beam(beam: list[Hypothesis], options: Options, width: int) -> list[Hypothesis]:
    is_left = np.zeros((len(beam), len(options.outlooks)), bool)
    for row, old in zip(is_left, beam, strict=True):
        row[list(old.left)] = True
    parents, moves = np.nonzero((is_left & (is_left.cumsum(axis=1) <= REACH))[:, options.places])
    places, words = options.places[moves], options.words[moves]
    histories = np.array([options.history(old.words) for old in beam], np.int64)[parents]
    fluency = np.array([old.fluency for old in beam], float)[parents]
    if len(longer := np.flatnonzero(silent := options.silent[moves])):
        fluency[longer] += np.log(options.language.probability(histories[longer], silent[longer]))
        histories[longer] = following(histories[longer], silent[longer])
    fluency += np.where(words == NULL, 0, np.log(options.language.probability(histories, words)))
    if len(beam[0].left) == 1:
        histories = np.where(words == NULL, histories, following(histories, words))
        fluency += np.log(options.language.probability(histories, np.array([EDGE])))
    jumps = options.jump_costs[np.array([old.next_place for old in beam])[parents], places]
    faithfulness = np.array([old.faithfulness for old in beam])[parents] + options.gains[moves]
    faithfulness -= jumps * options.has_place[moves]
    outlook = (is_left @ options.outlooks)[parents] - options.outlooks[places]
    scores = options.weigh(fluency, faithfulness) + outlook
    best: dict[object, Hypothesis] = {}
    for n in np.lexsort((-faithfulness.round(9), -scores.round(9))).tolist():
        old, move = beam[parents[n]], options.moves[moves[n]]
        written = old.words + move.words
        left = tuple([j for j in old.left if j != move.j])
        logs = float(fluency[n]), float(faithfulness[n]), float(outlook[n])
        new = Hypothesis((*old.moves, move), written, *logs, left, int(parents[n]))
        if written or left:
            best.setdefault(new.future, new)
        if len(best) == width:
            break
    return list(best.values())
