"""Where the counts of the matrices lie: the commonest slips, their examples, the busiest rows and columns."""

from collections.abc import Sequence

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array
from core.topics.spelling.edits import Cell
from core.topics.spelling.guesses import words_behind
from core.topics.spelling.model import Spelling

EXAMPLES = 8
SHORT = 5  # a word of fewer letters is hard to know in its typo
SEARCHED = 2_000  # misspellings or bare typos, for one cell's examples


def commonest(counts: Array, alphabet: str, kinds: Sequence[int], most: int) -> list[Cell]:
    """counts: (4, A, A). The cells of these kinds that have a count, the largest first."""
    own = counts[list(kinds)]
    used = np.flatnonzero(own)
    if len(used) > most:  # A large alphabet has too many cells to sort.
        used = used[own.take(used) >= np.partition(own.take(used), -most)[-most]]
    largest = used[np.argsort(-own.take(used), kind="stable")[:most]]
    places = zip(*np.unravel_index(largest, own.shape), strict=True)
    return [Cell(kinds[kind], alphabet[x], alphabet[y]) for kind, x, y in places]


def busiest(counts: Array, frequencies: Array) -> list[int]:
    """The rows by their largest count, then by their total, then by how common their letter is."""
    return [int(row) for row in np.lexsort((-frequencies, -counts.sum(axis=1), -counts.max(axis=1)))]


@cached_on_first(256)
def examples(model: Spelling, cell: Cell, pairs: int) -> list[tuple[str, str]]:
    """Typos with the words meant, from the first so many pairs. Commoner words come first."""
    lexicon, training = model.lexicon, model.training
    if training is None:
        typos = model.rows.values[:SEARCHED].tolist()
        found = [(typo, meant) for typo in typos for meant in words_behind(typo, cell, lexicon)]
    else:
        numbers, _ = training.behind(cell, pairs)
        found = [training.pair(n)[:2] for n in numbers[:: 1 + len(numbers) // SEARCHED].tolist()]
    decent = (pair for pair in dict.fromkeys(found) if not lexicon.is_barred(*pair))
    return sorted(decent, key=lambda pair: (len(pair[1]) < SHORT, -lexicon.count(pair[1])))[:EXAMPLES]
