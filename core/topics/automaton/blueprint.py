"""What stays the same through a run: the states, the alphabet, and the kind of machine."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice, repeat
from math import prod
from string import ascii_uppercase

import numpy as np

from core.base.errors import InputError, within
from core.base.rows import Rows
from core.em.parameters import Params, Shapes
from core.em.scene import Edit, Moment
from core.topics.automaton.data import read_added
from core.topics.automaton.machine import (
    AXES,
    MAX_PARAMETERS,
    MAX_STATES,
    MOMENTS,
    STATE,
    SYMBOL,
    Key,
    Machine,
    is_hmm,
    names_in,
    read_machine,
)
from core.topics.automaton.scene import AutomatonScene
from core.topics.automaton.strings import UNITS, Symbols, Unit, symbols_of
from core.topics.automaton.tables import overlaid, parameters_of

FIRST_ALPHABET = ("a", "b")  # of a random machine that has no data yet


def drawn(parameter: str) -> str:
    """Beside each parameter is a mask of the entries that the machine has, even at probability 0."""
    return f"{parameter} drawn"


@dataclass(frozen=True, eq=False)
class Blueprint:
    """A machine without its probabilities. It turns names into places in the arrays, and back."""

    hmm: bool
    gaussian: bool  # an HMM whose states write numbers, and so has no alphabet
    stops: bool
    unit: Unit
    states: tuple[str, ...]
    alphabet: tuple[str, ...]
    first_symbols: frozenset[str]  # those that a random start can write: a later edit must not move it
    given: Machine  # by `machine` and `start`
    given_parameters: frozenset[str]

    @cached_property
    def shapes(self) -> Shapes:
        sizes = {STATE: len(self.states), SYMBOL: len(self.alphabet)}
        absent = {*(["emissions"] if self.gaussian else MOMENTS), *([] if self.stops else ["final"])}
        names = [name for name in parameters_of(self.hmm) if name not in absent]
        return {name: tuple(sizes[axis] for axis in AXES[name]) for name in names}

    @cached_property
    def distributions(self) -> Shapes:
        """The parameters that are probabilities."""
        return {name: shape for name, shape in self.shapes.items() if name not in MOMENTS}

    @property
    def model(self) -> str:
        return "hmm" if self.hmm else "arcs"

    @property
    def first_column(self) -> int:
        """The first of a trellis that has states. Before its first symbol, an HMM is in none."""
        return 1 if self.hmm else 0

    @property
    def symbols(self) -> Symbols:
        """How to read what it writes."""
        return "numbers" if self.gaussian else self.unit

    @cached_property
    def numbering(self) -> dict[str, dict[str, int]]:
        axes = {STATE: self.states, SYMBOL: self.alphabet}
        return {axis: {name: n for n, name in enumerate(names)} for axis, names in axes.items()}

    def index(self, key: Key) -> tuple[int, ...]:
        """A key that is cut short indexes all the entries that begin with it."""
        if key[0] == "final" and not self.stops:
            raise InputError("the machine has no stop probabilities: give them in its start")
        if key[0] not in self.shapes:
            raise InputError(
                f"the machine writes {'numbers' if self.gaussian else 'symbols'}, so it has no {key[0]}"
            )
        for name, axis in zip(key[1:], AXES[key[0]], strict=False):
            if name not in self.numbering[axis]:
                raise InputError(f"the machine has no {axis} {name[:40]!r}")
        return tuple(self.numbering[axis][name] for name, axis in zip(key[1:], AXES[key[0]], strict=False))

    def key(self, parameter: str, index: Sequence[int]) -> Key:
        axes = zip(index, AXES[parameter], strict=False)
        return parameter, *((self.states if axis == STATE else self.alphabet)[n] for n, axis in axes)

    def visited(self, first: int, path: Sequence[int]) -> list[str]:
        """The states of a path that begins in column `first`."""
        return [self.states[j] for j in (path if first else path[self.first_column :])]

    def params(self, machine: Machine) -> Params:
        params = {name: np.zeros(shape) for name, shape in self.shapes.items()}
        masks = {name: np.zeros(shape, bool) for name, shape in self.shapes.items()}
        for state in machine.states:
            self.index((next(iter(self.shapes)), state))
        for key, chance in machine.chances.items():
            index = self.index(key)
            params[key[0]][index], masks[key[0]][index] = chance, True
        return params | {drawn(name): mask for name, mask in masks.items()}

    def machine(self, params: Params) -> Machine:
        chances: dict[Key, float] = {}
        for name in self.shapes:
            mask = params[drawn(name)]
            axes = (self.states if axis == STATE else self.alphabet for axis in AXES[name])
            columns = (np.array(names, object)[at] for names, at in zip(axes, mask.nonzero(), strict=True))
            chances.update(zip(zip(repeat(name), *columns), params[name][mask].tolist(), strict=True))
        return Machine(self.states, chances)


def state_names(hmm: bool, symbols: Sequence[str] = ()) -> Iterator[str]:
    """The lecture's q and r, or the textbooks' capitals; but S1 and S2 where A is a symbol, as in DNA."""
    if hmm and "A" in symbols:
        return (f"S{n}" for n in count(1))
    letters = ascii_uppercase if hmm else "qrstuvwx"
    return chain(letters, (f"{letters[0]}{n}" for n in count(len(letters) + 1)))


def states_apart(symbols: Sequence[str], k: int = 2) -> str:
    """A random HMM that names its states. Saved scenes that name none rely on A and B."""
    return f"states: {' '.join(islice(state_names(True, symbols), k))}"


def machine_text(scene: AutomatonScene, rows: Rows) -> str:
    return rows.attached["machine"] if scene.machine_file else scene.machine or ""


def blueprint_of(scene: AutomatonScene, rows: Rows) -> Blueprint:
    is_arcs = symbols_of(rows) != "numbers" or "arcs" in scene.start
    hmm = scene.model == "hmm" if scene.model or is_arcs else is_hmm(machine_text(scene, rows), True)
    with within(scene.machine_file or "machine"):
        typed = read_machine(machine_text(scene, rows), hmm)
        if scene.machine_file and not typed.states:
            raise InputError("there is no machine in this file")
    with within("start"):
        given = overlaid(typed, scene.start, hmm)
    named = {key[0] for key in given.chances} | scene.start.keys()
    if given.states and not hmm:
        named.add("arcs")
    states, gaussian = _states(scene, given.states, hmm), _is_gaussian(scene, rows, hmm, named)
    first, alphabet = (set[str](), ()) if gaussian else _alphabets(scene, rows, hmm, given)
    stops = hmm and (scene.stops or "final" in named)
    unit = UNITS[symbols_of(rows)]
    plan = Blueprint(hmm, gaussian, stops, unit, states, alphabet, frozenset(first), given, frozenset(named))
    if (size := sum(map(prod, plan.shapes.values()))) > MAX_PARAMETERS:
        advice = "" if hmm else "; an HMM needs fewer"
        raise InputError(
            f"{len(states)} states and {len(alphabet):,} symbols make {size:,} parameters, and the limit is "
            f"{MAX_PARAMETERS:,}{advice}"
        )
    return plan


def shape(scene: AutomatonScene, rows: Rows) -> Hashable:
    """An edit that brings a new symbol changes the arrays of the whole run."""
    plan = blueprint_of(scene, rows)
    return plan.alphabet, plan.first_symbols


def _is_gaussian(scene: AutomatonScene, rows: Rows, hmm: bool, named: set[str]) -> bool:
    """Unless the scene says numbers, a machine with symbols takes decimals as symbols too."""
    has_symbols, are_numbers = bool(named & {"arcs", "emissions"}), symbols_of(rows) == "numbers"
    if not are_numbers or (has_symbols and not scene.symbols):
        if named.intersection(MOMENTS):
            raise InputError('means and variances need symbols = "numbers", and a machine with no emissions')
        return False
    if not hmm:
        raise InputError('numbers are written by states, not on arcs: they need model = "hmm"')
    if has_symbols:
        raise InputError("states that write numbers have means and variances, in place of emissions")
    return True


def _alphabets(
    scene: AutomatonScene, rows: Rows, hmm: bool, given: Machine
) -> tuple[set[str], tuple[str, ...]]:
    """The symbols at the start, and those of the whole run."""
    first = {*rows.names, *names_in(given.chances, SYMBOL)}
    first |= {s for edit in scene.edit if edit.moment == Moment(0) for s in _brought_by(edit, rows, hmm)}
    first = first or set(FIRST_ALPHABET)
    return first, tuple(sorted(first.union(*(_brought_by(edit, rows, hmm) for edit in scene.edit))))


def _states(scene: AutomatonScene, named: tuple[str, ...], hmm: bool) -> tuple[str, ...]:
    k = (len(named) or 2) if scene.k is None else scene.k
    if not 1 <= k <= MAX_STATES:
        raise InputError(
            f"there must be 1 to {MAX_STATES} states, not {k}", where="start" if scene.k is None else "k"
        )
    if named and k != len(named):
        raise InputError(
            f"is {k}, but the machine names {len(named)} states: leave out one or the other", where="k"
        )
    return named or tuple(islice(state_names(hmm), k))


def _brought_by(edit: Edit, rows: Rows, hmm: bool) -> Sequence[str]:
    """Its symbols. A bad edit has none. It is refused, by name, when the run comes to it."""
    added = edit.add or list((edit.replace or {}).values())
    try:
        if edit.set:
            return names_in(overlaid(Machine(), edit.set, hmm).chances, SYMBOL)
        return read_added(added, rows).names
    except InputError:
        return ()
