"""What a topic supplies to the EM loop: a model of its data, which may be one that learns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import numpy as np
from msgspec import Struct

from core.base.errors import InputError
from core.base.notice import Notice
from core.base.rows import Array, Rows
from core.em.parameters import Parameters, Params

Sums = Mapping[str, Array]


class Fault(Struct, frozen=True):
    """Why EM cannot go on from here. The window shows the scene with it; `emstep run` refuses the scene."""

    kind: str
    cause: str
    where: str = ""
    line: int | None = None
    advice: str = ""  # for the command line; the window has a button

    def error(self) -> InputError:
        return InputError(
            ". ".join(filter(None, [self.cause, self.advice])), where=self.where, line=self.line
        )


class Expectation(Struct, frozen=True, eq=False):
    """What the E-step hands to the M-step: the sufficient statistics, and how good the parameters are."""

    objective: float
    sums: dict[str, Array]
    fault: Fault | None = None


class State(Struct, frozen=True, eq=False):
    """Parameters and their E-step. Posteriors are not kept, so history does not grow with the data."""

    params: Params
    expectation: Expectation
    notices: tuple[Notice, ...]
    digest: dict[str, Array] = {}


class Model:
    """A model on one set of data, given or counted. Its run is its start. Its methods are pure."""

    k = 0  # its components or states, if it has any

    def __init__(self, rows: Rows, parameters: Parameters | None = None) -> None:
        self.rows, self.parameters = rows, parameters or Parameters()
        self.compiled = False  # whether it may wait for a compiler

    @property
    def learns(self) -> bool:
        return False

    @property
    def objective_scale(self) -> object:
        """Runs share a plot of their objectives only where this is the same."""
        return type(self)

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        """Refuse values that the model cannot have, or mend them and say so. Good values pass unchanged."""
        return params, []

    def expect(self, params: Params) -> Expectation:
        """The pass over the data, which for large data is made in the worker."""
        return Expectation(0, {})

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        return []

    def digest(self, params: Params) -> dict[str, Array]:
        """What a worker sends along with a step, so that the window need not go over all the data."""
        return {}

    def warm_up(self) -> None:
        """Fill the caches that a first picture of large data needs, while the window is not waiting."""

    def warm_up_for(self, start: State) -> None:
        """The same for caches that depend on the parameters."""


class Learner(Model, ABC):
    """A model that EM fits: a start, an E-step and an M-step."""

    objective_name: ClassVar[str] = "log_likelihood"
    objective_sign: ClassVar[int] = 1  # -1 where less is better
    step_names: ClassVar[tuple[str, str]] = ("E-step", "M-step")  # Their initials label the timeline.
    seeded: ClassVar[bool] = True  # whether the seed changes the default start
    start_follows_rows: ClassVar[bool] = True  # whether other rows would give another default start

    @property
    def learns(self) -> bool:
        """A topic may learn in some scenes only."""
        return True

    @property
    def cap(self) -> int:
        """The most iterations of a run that names no number."""
        return 1_000

    @abstractmethod
    def default_start(self, random: np.random.Generator) -> Params: ...

    def scattered_start(self, random: np.random.Generator) -> Params:
        """One that may lie anywhere, where the default is chosen to do well."""
        return self.default_start(random)

    @abstractmethod
    def expect(self, params: Params) -> Expectation: ...

    @abstractmethod
    def maximize(self, sums: Sums, old: Params) -> Params:
        """It must leave what is fixed as it is."""

    def expected_log_joint(self, sums: Sums, params: Params) -> float | None:
        """Q: E ln P(data, hidden | params), under the posterior that gave `sums`. None if it has no bound."""
        return None

    def change(self, old: Params, new: Params) -> float:
        """The largest move of any parameter, as a share of its scale."""
        return max(float(np.abs(new[name] - old[name]).max(initial=0)) for name in self.parameters.shapes)
