"""One probability of a machine, by number: the stable ids of its addresses."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

import numpy as np

from core.base.rows import Array
from core.em.model import Sums
from core.em.parameters import Params
from core.explain.notation import word
from core.topics.automaton.blueprint import Blueprint
from core.topics.automaton.hmm.chain import Strings
from core.topics.automaton.hmm.trellis import Trellis
from core.topics.automaton.machine import AXES, Key

ARCS, INITIAL, TRANSITIONS, EMISSIONS, FINAL, MEANS, VARIANCES = range(7)
PARAMETERS = tuple(AXES)
NOTABLE = 0.005  # of a count, or of a change in a probability


class Slot(NamedTuple):
    """One entry of a parameter. What its kind has no use for is -1."""

    kind: int
    state: int
    symbol: int = -1
    target: int = -1

    @classmethod
    def at(cls, parameter: str, index: list[int]) -> Self:
        kind = PARAMETERS.index(parameter)
        return cls(kind, index[0], -1, index[1]) if kind == TRANSITIONS else cls(kind, *index)

    @property
    def parameter(self) -> str:
        return PARAMETERS[self.kind]

    @property
    def place(self) -> tuple[int, ...]:
        return tuple(n for n in self[1:] if n >= 0)

    def key(self, plan: Blueprint) -> Key:
        return plan.key(self.parameter, self.place)

    def markup(self, plan: Blueprint) -> str:
        """What goes inside P( ) and C( )."""
        names = [word(name) for name in self.key(plan)[1:]]
        return (
            r"{0}\arrow{{{1}}}{2}",
            r"\text{{start}}\arrow{{}}{0}",
            r"{0}\arrow{{}}{1}",
            r"{1}\,|\,{0}",
            r"{0}\arrow{{}}\text{{stop}}",
        )[self.kind].format(*names)

    def columns(self, trellis: Trellis, first: int, last: int) -> list[int]:
        """Those after `first`, up to `last`, in which a path can use it."""
        columns = np.arange(first + 1, last + 1)
        if self.symbol >= 0:
            wanted = trellis.symbols[first:last] == self.symbol
        else:
            by_kind = {INITIAL: columns == 1, TRANSITIONS: columns > 1, FINAL: columns == trellis.length}
            wanted = by_kind[self.kind]
        found: list[int] = columns[wanted].tolist()
        return found

    def places(self, strings: Strings, end: int) -> Array:
        """The symbols before `end`, counted from 0 through all the strings, at which it can be used."""
        if self.symbol >= 0:
            return np.flatnonzero(strings.symbols[:end] == self.symbol)
        marked = np.zeros(len(strings.symbols), bool)
        marked[strings.bounds[1:] - 1 if self.kind == FINAL else strings.bounds[:-1]] = True
        return np.flatnonzero(~marked[:end] if self.kind == TRANSITIONS else marked[:end])

    def use(self, trellis: Trellis, t: int) -> float:
        """How likely it is to be used in one of its columns."""
        return float(
            trellis.xi(t)[self.state, self.target] if self.target >= 0 else trellis.gamma(t)[self.state]
        )

    def times(self, trellis: Trellis, first: int, states: tuple[int, ...]) -> int:
        """How often a path uses it."""
        places = (t - first for t in self.columns(trellis, first, first + len(states) - 1))
        if self.target >= 0:
            return sum(states[n - 1 : n + 1] == (self.state, self.target) for n in places)
        return sum(states[n] == self.state for n in places)


class Entries:
    """Slots that are made only when they are asked for: one state may have thousands of arcs."""

    def __init__(self, places: Mapping[str, Array]) -> None:
        """For each parameter, an index a row."""
        self._places = places

    def __len__(self) -> int:
        return sum(map(len, self._places.values()))

    def __getitem__(self, n: int) -> Slot:
        for name, places in self._places.items():
            if n < len(places):
                return Slot.at(name, places[n].tolist())
            n -= len(places)
        raise IndexError(n)

    def __iter__(self) -> Iterator[Slot]:
        return (Slot.at(name, index) for name, places in self._places.items() for index in places.tolist())

    def values_in(self, tables: Mapping[str, Array]) -> Array:
        return np.concatenate([tables[name][tuple(places.T)] for name, places in self._places.items()])


def most_changed(before: Params, after: Params, counts: Sums, among: Mapping[str, Array]) -> Slot | None:
    """Of the entries in these masks. Once nothing changes, one that is much used."""
    scores = {name: np.where(counts[name] > NOTABLE, np.abs(after[name] - before[name]), 0) for name in among}
    if max(values.max() for values in scores.values()) < NOTABLE:
        scores = {name: (1.01 - after[name]) * counts[name] for name in among}
    scores = {name: np.where(mask, scores[name], 0) for name, mask in among.items()}
    name = max(scores, key=lambda name: float(scores[name].max()))
    index = np.unravel_index(scores[name].argmax(), scores[name].shape)
    return Slot.at(name, list(map(int, index))) if scores[name][index] else None
