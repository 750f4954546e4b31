"""A stretch of the data that is short enough to work by hand, and still makes the machine choose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.base.rows import Array
from core.em.parameters import Params
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.hmm.trellis import Trellis
from core.worksheets.cutting import SEARCHED, speaks_for
from core.worksheets.posing import Random

TRIED, TRIED_AT_RANDOM = 300, 40  # stretches of each length


class Stretch(NamedTuple):
    """Some symbols in a row, as a string of their own."""

    first: int  # its place in the data
    trellis: Trellis
    is_telling: bool  # no stretch of its length has symbols that speak for more states


def stretches(
    e: AutomatonNumbers, params: Params, lengths: Sequence[int], random: Random | None
) -> Iterator[Stretch]:
    """Those that the machine can write, each once, and of each length the most telling first."""
    symbols, bounds = e.model.strings
    logs = e.model.logs(params)
    for length in (n for n in lengths if n <= len(symbols)):
        windows = sliding_window_view(symbols[:SEARCHED], length)
        starts = np.arange(len(windows))
        starts = starts[bounds.searchsorted(starts, "right") == bounds.searchsorted(starts + length)]
        starts = starts[np.sort(np.unique(windows[starts], axis=0, return_index=True)[1])]
        starts = random.permutation(starts) if random else starts
        merits = np.zeros(len(starts))
        if e.hmm:
            telling = speaks_for(params["emissions"])[:, windows[starts]]
            telling[params["initial"] == 0, :, 0] = False  # The machine cannot be there yet.
            merits = telling.any(axis=2).sum(axis=0)
        for n in np.argsort(-merits, kind="stable")[: TRIED_AT_RANDOM if random else TRIED]:
            if (trellis := Trellis(logs, windows[starts[n]])).log_evidence > -np.inf:
                yield Stretch(int(starts[n]), trellis, bool(merits[n] == merits.max()))


def path_counts(trellis: Trellis, length: int) -> list[float]:
    """How many paths write the first symbol, the first two, and so on."""
    ways, counts = np.eye(trellis.logs.k)[0], []
    for t in range(1, length + 1):
        ways = ways @ np.isfinite(trellis.step(t))
        counts.append(float(ways @ np.isfinite(trellis.logs.final)))
    return counts


def best_states(trellis: Trellis) -> Array:
    """The best path's state at each symbol."""
    return np.array([trellis.best(t) for t in range(1, trellis.length + 1)])


def scenes_states(e: AutomatonNumbers) -> list[Array]:
    """The same for each of the scene's strings, as far as they are searched."""
    symbols, bounds = e.model.strings
    strings = np.split(symbols[:SEARCHED], bounds[1:-1][bounds[1:-1] < SEARCHED])
    logs = e.model.logs(e.params)
    trellises = (Trellis(logs, string) for string in strings)
    return [best_states(each) if each.log_evidence > -np.inf else 0 * each.symbols for each in trellises]
