"""The numbers at one position of a run. Each has an address, by which it can be found again."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial, wraps
from math import exp
from typing import Any, ClassVar, Self, TypeVar, cast

import numpy as np
from msgspec import structs

from core.base.notice import Notice
from core.base.rows import Array
from core.em.model import Model
from core.em.parameters import Params
from core.em.position import Position
from core.em.run import Run
from core.em.scene import LECTURE, TEXTBOOK, Edit, Scene
from core.explain.formula import Address, Quantity, Why
from core.explain.naming import Notation
from core.explain.notation import SIGNIFICANT
from core.explain.textbook import UNCHANGED, SymbolRules

Place = int | tuple[int, ...]  # in a parameter: a component, one entry, or () for all of it
Method = TypeVar("Method", bound=Callable[..., Quantity])
LARGEST_LOG = 700  # whose exponential a float holds


class NoSuchNumberError(LookupError):
    """This run lacks that number. Ghosts are asked for another run's, so raise it at once, not in `why`."""


def quantity(method: Method) -> Method:
    """Gives the number that a method makes its address: the method's name, and its arguments as the ids.

    Keyword arguments are not ids. A number that another method has addressed passes as it is.
    """
    name, count, defaults = method.__name__, method.__code__.co_argcount - 1, method.__defaults__ or ()

    @wraps(method)
    def addressed(self: "Numbers", *ids: int, **keywords: Any) -> Quantity:
        made = method(self, *ids, **keywords)
        if made.address.quantity:
            return made
        left_out = defaults[len(ids) - count :] if len(ids) < count else ()
        position, _, _, run = made.address
        return made.with_address(Address(position, name, (*ids, *left_out), run))

    return cast(Method, addressed)


class Numbers:
    """The numbers at one position of a run.

    A topic's subclass has a `@quantity` for each kind of number, and narrows `model` and `scene`.
    """

    # A sentence for the start, the E-step and the M-step.
    headlines: ClassVar[tuple[str, str, str]] = (
        "Begin with a guess",
        "Work out what is hidden, from the present parameters",
        "Estimate the parameters from the expected counts",
    )
    untwinned: ClassVar[tuple[str, ...]] = ()  # quantities whose ids carry values, so no other run has them
    textbook: ClassVar[SymbolRules] = UNCHANGED  # how its symbols are respelled, if the scene asks for that

    def __init__(self, run: Run, position: Position, run_name: str = "") -> None:
        self.run, self.position, self.run_name = run, position, run_name
        self.state = run.state(position)
        self.params = self.state.params
        self.rows = run.model(position.moment).rows

    @property
    def model(self) -> Model:
        return self.run.model(self.position.moment)

    @property
    def scene(self) -> Scene:
        return self.run.scene

    @property
    def notation(self) -> Notation:
        return Notation(self.scene.notation == TEXTBOOK, self.textbook, self.scene.names)

    def in_default_notation(self) -> Self:
        """The same numbers without the scene's notation and names, for programs to read."""
        scene = structs.replace(self.scene, notation=LECTURE, names=())
        if scene == self.scene:
            return self
        run = copy(self.run)
        run.scene = scene
        return type(self)(run, self.position, self.run_name)

    def state_notices(self) -> Sequence[Notice]:
        return self.state.notices

    @property
    def title(self) -> str:
        return self.run.title(self.position)

    def headline(self) -> str:
        """One plain sentence on what this step does."""
        start, e_step, m_step = self.headlines
        if not self.position.stop:
            return start
        return e_step if self.position.is_e_step else m_step

    def objective(self) -> Quantity:
        raise NoSuchNumberError("nothing is learned here")

    @property
    def edits_since_e_step(self) -> list[Edit]:
        """At an M-step, the edits that the posteriors and counts on show know nothing of."""
        return self.run.edits_at.get(self.position.moment, []) if self.position.is_m_step else []

    def find(self, address: Address) -> Quantity:
        source = self.at(address.position)
        found: Quantity = getattr(source, address.quantity)(*address.ids)
        return found

    def at(self, position: Position) -> Self:
        return self if position == self.position else type(self)(self.run, position, self.run_name)

    @cached_property
    def previous(self) -> Self:
        """The stop before: at an M-step, the E-step whose posteriors it used."""
        return self.at(Position(self.position.stop - 1))

    @property
    def learned(self) -> Params:
        """What the latest M-step gave, before any edit."""
        return self.run.iterations[self.position.moment.after].learned

    @property
    def e_step(self) -> Self | None:
        """The E-step whose posteriors are on show here; at the start there is none yet."""
        return self if self.position.is_e_step else self.previous if self.position.stop else None

    def in_e_step(self, indices: Array) -> Array:
        """False for each row that was added or changed after the posteriors on show were computed."""
        e_step, ids = self.e_step, self.rows.ids[indices]
        if e_step is None or e_step is self:
            return np.full(len(ids), e_step is self)
        changed = [int(row) for edit in self.edits_since_e_step for row in edit.replace or ()]
        known: Array = (ids <= e_step.rows.last_id) & ~np.isin(ids, changed)
        return known

    def number(
        self,
        symbol: str,
        value: float,
        why: Callable[[], Why],
        *,
        component: int | None = None,
        decimals: int = 2,
        log: float | None = None,
        unit: str = "",
    ) -> Quantity:
        """A number of this step, in the scene's notation, for a `@quantity` method to return."""
        if self.run.scene.notation == TEXTBOOK:
            spell = self.notation.spell
            symbol, why = spell(symbol), partial(_respelled, why, spell)
        address = Address(Position(self.position.stop), "", (), self.run_name)
        return Quantity(address, symbol, float(value), why, component, decimals, log, unit)

    def from_log(
        self,
        symbol: str,
        log: float,
        why: Callable[[], Why],
        *,
        component: int | None = None,
        decimals: int = SIGNIFICANT,
    ) -> Quantity:
        """A probability may be too small for a float, and a product of densities or odds too large."""
        value = exp(min(log, LARGEST_LOG))
        return self.number(symbol, value, why, component=component, decimals=decimals, log=float(log))

    def datum(self, symbol: str, value: float, sentence: str, decimals: int = 0) -> Quantity:
        """A number that is read off the data, where a chain of explanations ends."""
        return self.number(symbol, value, lambda: Why(sentence, source="data"), decimals=decimals)

    def parameter(
        self, name: str, place: Place, symbol: str, learned: Callable[[Self], Why], **look: Any
    ) -> Quantity:
        """`learned` takes the M-step that chose its value, and explains that. `look` is as for `number`."""
        at = self.owner(name, place)
        why = at.unless_given(name, place, lambda: learned(at))
        return at.number(symbol, at.params[name][place], why, **look)

    def owner(self, parameter: str, place: Place) -> Self:
        """Where a parameter got its present value: an E-step inherits it, unless it was edited there."""
        inherited = self.position.is_e_step and not self._edited(parameter, place)
        return self.previous if inherited else self

    def unless_given(self, parameter: str, place: Place, learned: Callable[[], Why]) -> Callable[[], Why]:
        """The M-step's explanation of a parameter, unless the M-step did not choose it."""

        def why() -> Why:
            if self._edited(parameter, place):
                return Why("An edit at this step gave it this value.", source="edit")
            if not self.position.stop:
                drawn = self.is_drawn(parameter) or self.run.scene.restarts > 1
                how = f", made with seed {self.run.scene.seed}" if drawn else ""
                return Why(f"This is the starting guess{how}.", source="start")
            parameters = self.previous.model.parameters
            index = place if isinstance(place, tuple) else (place,)
            # A parameter may be fixed by whole rows, and explained entry by entry.
            if parameters.fixed and (mask := parameters.is_fixed[parameter])[index[: mask.ndim]]:
                return Why("It is fixed, so the M-step leaves it as it is.", source="setting")
            return learned()

        return why

    def is_drawn(self, parameter: str) -> bool:
        """Whether the scene leaves its start to the seed."""
        return parameter not in self.run.scene.start

    def _edited(self, parameter: str, place: Place) -> bool:
        if self.position.moment not in self.run.edits_at:
            return False
        before = self.previous.params if self.position.is_e_step else self.learned
        return not np.array_equal(before[parameter][place], self.params[parameter][place])


def _respelled(why: Callable[[], Why], spell: Callable[[str], str]) -> Why:
    return replace(made := why(), formula=spell(made.formula))


def numbers_at(run: Run, position: Position, run_name: str = "") -> Numbers:
    numbers: Numbers = run.topic.numbers(run.scene)(run, position, run_name)
    return numbers
