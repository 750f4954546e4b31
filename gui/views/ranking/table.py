"""What a topic says about its ranking, and the scale of its bars."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, exp, floor, inf, log

from gui.picture.picture import Target
from gui.picture.rect import Rect

LN_TEN = log(10)


@dataclass(frozen=True)
class LogScale:
    """Bars that are empty at one power of ten, and full at a higher one."""

    low: float  # logarithms
    high: float

    @classmethod
    def holding(cls, logs: Sequence[float]) -> "LogScale":
        finite = [value / LN_TEN for value in logs if value > -inf] or [0]
        high = ceil(max(finite))
        return cls(LN_TEN * min(floor(min(finite) - 0.3), high - 2), LN_TEN * high)

    def share(self, value: float) -> float:
        return min(1, max(0, (value - self.low) / (self.high - self.low)))


class LinearScale:
    """From 0 to 1: a bar's length is its probability."""

    def share(self, value: float) -> float:
        """`value` is a logarithm."""
        return exp(min(0, value))


Scale = LogScale | LinearScale


@dataclass(frozen=True)
class Table:
    """What a topic says about its ranking."""

    question: tuple[int, ...]
    known: int  # how many of the columns the steps have brought in; the last two come together
    top: int
    rival: int | None = None  # the candidate that was asked about
    noun: str = "candidate"
    prior_name: str = "Prior"
    prior_parts: tuple[str, ...] = ()  # headings for `prior_factors`, which then take the prior's place
    row_height: float = 1.9
    name: Callable[[int], str] | None = None  # of a candidate, in place of its label
    detail: Callable[[Rect, int], object] | None = None  # draws more about a candidate, beside its name
    detail_name: str = ""
    detail_width: float = 30  # the most that it needs, in units
    certain: bool = False  # every likelihood is 1: only the prior and the posterior are shown, compactly
    folds: bool = False  # where the names would be cut, columns make room
    with_zeros: bool = False  # list the impossible candidates too
    total: float | None = None  # the number of candidates, where the ranking has only the best
    equip_prior: Callable[[Target, int], object] | None = None  # makes a prior's number editable
    choose: Callable[[int], object] | None = None  # a click on a name
    chosen: int | None = None
    # Makes a prior or a likelihood draggable: takes the column, candidate, track, scale and number.
    slide: Callable[[str, int, Rect, LogScale, Target], object] | None = None
    scale: LogScale | None = None  # one for the factors and products, which holds still during a drag
    gloss: Callable[[float, float, str, int], object] | None = None  # under a bar: x, y, column and candidate

    @property
    def lists_zeros(self) -> bool:
        """What can be edited stays on show, even at zero."""
        return self.with_zeros or self.slide is not None
