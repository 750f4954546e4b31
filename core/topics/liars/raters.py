"""What the two models of the inhabitants have in common, and which of them a scene has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from core.base.errors import InputError, unknown
from core.base.notice import Notice
from core.base.rows import Array, Rows
from core.em.mixture import new_weights
from core.em.model import Sums
from core.em.parameters import Params
from core.topics.liars.scene import PARAMETER_OF, LiarsScene, ModelName
from core.topics.liars.survey import Survey
from core.topics.liars.table import label_key

MARGIN = 1e-15  # that a learned chance keeps from 0, or one flipped answer would be impossible
ANSWERS_A_CELL = 5  # from the median rater, for a matrix to be worth learning
MAX_MATRIX_CELLS = 100_000  # inhabitants times the square of the answers


class Raters(ABC):
    """How the inhabitants answer, given the truth. `values` is their parameter, an inhabitant a row."""

    name: ClassVar[ModelName]
    statistic: ClassVar[str]  # the E-step's sum, from which the M-step makes the values
    # The textbook's functions. They take the table, the known answers, the prior and the values.
    log_joint: Callable[[Array, Array, Array, Array], Array]
    e_step: Callable[[Array, Array, Array, Array], tuple[Array, Array, float]]
    # The same for a large table: ln P(what was said | a), (k, n), from the values;
    tuned_log_likelihoods: Callable[[Survey, Array], Array]
    tuned_statistic: Callable[[Survey, Array], Array]  # and the statistic, from the posteriors.

    def __init__(self, survey: Survey) -> None:
        self.survey, self.k = survey, len(survey.answers)
        self.parameter = PARAMETER_OF[self.name]
        self.shape: tuple[int, ...] = (len(survey.inhabitants),)

    @abstractmethod
    def drawn_start(self, random: np.random.Generator, known: Array) -> Params:
        """The values and the prior."""

    def first_start(self, known: Array, drawn: Callable[[], Params]) -> Params:
        """What a scene begins with. Further restarts are always drawn."""
        return drawn()

    @abstractmethod
    def m_step(self, sums: Sums, old: Array) -> tuple[Array, Array]:
        """The prior and the values."""

    @abstractmethod
    def expected_log_likelihood(self, sums: Sums, values: Array) -> float:
        """Their part of Q: E ln P(what was said | the truth)."""

    @abstractmethod
    def truths(self, sums: Sums) -> Array:
        """Each inhabitant's expected number of true answers."""

    @abstractmethod
    def honesties(self, params: Params) -> Array:
        """Each inhabitant's chance of a true answer."""

    @abstractmethod
    def matrix(self, value: Array) -> Array:
        """One inhabitant's P(says b | the truth is a), by a and b."""

    @abstractmethod
    def with_cell(self, value: Array, a: int, b: int, chance: float) -> Array:
        """One inhabitant's value, changed to give that matrix this entry."""

    @abstractmethod
    def signals(self, values: Array) -> Array:
        """For each inhabitant, how much the truth matters to what they say. 0 is not at all."""

    @abstractmethod
    def mirrored(self, values: Array) -> Array:
        """The values with the meanings of two answers swapped."""

    @abstractmethod
    def read(self, given: Any, old: Array) -> Array:
        """One inhabitant's value, as a lesson writes it."""

    @abstractmethod
    def written(self, value: Array) -> Any: ...

    def validate(self, values: Array) -> tuple[Array, list[Notice]]:
        return values, []


def model_name(scene: LiarsScene, rows: Rows, k: int) -> ModelName:
    """The model that the scene names; else the one whose parameter it names; else what its data can fit."""
    if scene.model:
        return scene.model
    named = [*scene.start, *scene.fixed]
    named += [name for edit in scene.edit for name in edit.set or edit.fixed or ()]
    for model, parameter in PARAMETER_OF.items():
        if any(name.partition(".")[0] == parameter for name in named):
            return model
    asked = rows.sources["data"].arrays["asked"]  # As it was opened, so no edit changes the model.
    fits = len(asked) * k * k <= MAX_MATRIX_CELLS
    return "confusion" if fits and can_fill_matrices(asked, k) else "honesty"


def can_fill_matrices(asked: Array, k: int) -> bool:
    return len(asked) > 0 and bool(np.median(asked) >= ANSWERS_A_CELL * k * k)


def answer_place(answers: Sequence[str], key: str) -> int:
    if key in answers:
        return answers.index(key)
    if label_key(key) in (spellings := [*map(label_key, answers)]):
        return spellings.index(label_key(key))
    raise unknown("answer", key, answers[:30])


def read_chance(given: Any, where: str = "") -> float:
    if type(given) not in (int, float) or not 0 <= given <= 1:
        raise InputError("a probability must be a number from 0 to 1", where=where)
    return float(given)


def by_name(given: Any, what: str, noun: str) -> Mapping[str, Any]:
    if not isinstance(given, dict):
        raise InputError(f"give a table with {what} for each {noun}, by name")
    return given


def read_distribution(given: Any, old: Array, answers: Sequence[str]) -> Array:
    """Answers that are not named share what is left."""
    values, named = old.copy(), np.zeros(len(old), bool)
    for key, value in by_name(given, "a number", "answer").items():
        place = answer_place(answers, key)
        values[place], named[place] = read_chance(value, key), True
    return new_weights(values + 1e-200, values, named)
